//! The arena: its level, its collision and its waypoint graph.

use glam::DVec3;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;

use crate::kit::navigation::Waypoints;

pub(crate) struct Layout {
    pub(crate) level: Level,
    pub(crate) physics: Physics,
    pub(crate) waypoints: Waypoints,
}

/// The built-in level.
pub(crate) fn arena() -> Level {
    Level::from_toml(sightline_assets::SUN_COURT)
        .unwrap_or_else(|error| panic!("the built-in arena: {error}"))
}

impl Layout {
    pub(super) fn build(tick_s: f64) -> Self {
        let level = arena();
        let physics = Physics::new(&level, tick_s);
        let positions = level.markers_named("way").map(|marker| marker.position).collect();
        Self { waypoints: Waypoints::link(&physics, positions), level, physics }
    }

    /// Whether a ray between two points hits nothing.
    pub(crate) fn has_line_of_sight(&self, from: DVec3, to: DVec3) -> bool {
        self.physics.cast_ray(from, to).is_none()
    }

    /// The nearest waypoint, preferring those with line of sight at knee height.
    pub(super) fn waypoint_near(&self, feet: DVec3) -> usize {
        const KNEE: DVec3 = DVec3::new(0.0, 0.5, 0.0);
        const UNREACHABLE_COST_M: f64 = 100.0;
        let cost = |point: DVec3| {
            let is_walkable =
                point.y < feet.y + 1.0 && self.has_line_of_sight(feet + KNEE, point + KNEE);
            point.distance(feet) + if is_walkable { 0.0 } else { UNREACHABLE_COST_M }
        };
        let costs = self.waypoints.points().iter().map(|&point| cost(point)).enumerate();
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}
