//! The level, and the data that the game derives from it at load: spawns, waypoints and water.

use sightline_camera::clips::Clip;
use sightline_sim::level::{Level, Marker};
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Setup, SetupError};

use super::hero::Hero;
use super::moat::Basin;
use crate::kit::navigation::Waypoints;
use crate::kit::site::Site;

pub(crate) struct Layout {
    pub(crate) level: Level,
    /// One for each player.
    pub(crate) spawns: Vec<Marker>,
    pub(crate) waypoints: Waypoints,
    pub(crate) basins: Vec<Basin>,
    /// The opening camera clip, if this match has one.
    pub(crate) opening: Option<Clip>,
    /// A character below this height has fallen out of the level.
    pub(super) kill_plane_y: f64,
}

/// The built-in level.
pub(crate) fn keep_level() -> Level {
    Level::from_toml(sightline_assets::KEEP)
        .unwrap_or_else(|error| panic!("the built-in keep: {error}"))
}

impl Layout {
    pub(super) fn build(
        level: Level,
        setup: &Setup,
        tick_s: f64,
    ) -> Result<(Self, Physics), SetupError> {
        let Site { level, physics, spawns, kill_plane_y } =
            Site::new(level, setup, &Hero::BODY, tick_s)?;
        let waypoint_positions =
            level.markers_named("way").take(Waypoints::MAX_POINTS).map(|marker| marker.position);
        let waypoints = Waypoints::link(&physics, waypoint_positions.collect());
        let basins = Basin::all(&level);
        Ok((Self { level, spawns, waypoints, basins, opening: None, kill_plane_y }, physics))
    }
}
