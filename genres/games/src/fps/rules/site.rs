//! The arena, and what the game reads from it once.

use glam::DVec3;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;

use crate::kit::navigation::Waypoints;

pub(crate) struct Site {
    pub(crate) level: Level,
    pub(crate) physics: Physics,
    pub(crate) waypoints: Waypoints,
}

/// The game's level.
pub(crate) fn arena() -> Level {
    Level::from_toml(sightline_assets::SUN_COURT)
        .unwrap_or_else(|why| panic!("the built-in arena: {why}"))
}

impl Site {
    pub(super) fn survey(tick_s: f64) -> Self {
        let level = arena();
        let physics = Physics::new(&level, tick_s);
        let ways = level.markers_named("way").map(|marker| marker.position).collect();
        Self { waypoints: Waypoints::link(&physics, ways), level, physics }
    }

    /// Whether nothing stands between two points.
    pub(crate) fn is_open(&self, from: DVec3, to: DVec3) -> bool {
        self.physics.cast_ray(from, to).is_none()
    }

    /// The nearest waypoint that can be seen from knee height, if any can.
    pub(super) fn waypoint_near(&self, feet: DVec3) -> usize {
        const KNEE: DVec3 = DVec3::new(0.0, 0.5, 0.0);
        const HIDDEN_M: f64 = 100.0;
        let cost = |point: DVec3| {
            let is_walkable = point.y < feet.y + 1.0 && self.is_open(feet + KNEE, point + KNEE);
            point.distance(feet) + if is_walkable { 0.0 } else { HIDDEN_M }
        };
        let costs = self.waypoints.points().iter().map(|&point| cost(point)).enumerate();
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}
