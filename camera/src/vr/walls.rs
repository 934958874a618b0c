//! Fades to black when the head enters a wall. Pushing the view back would cause motion sickness.

use glam::DVec3;

use crate::query::{Layer, WorldQuery};
use crate::view::View;

/// The view is fully black while the near plane is still this far from a wall.
const MARGIN_M: f64 = 0.01;
/// The distance over which it fades.
const FADE_DISTANCE_M: f64 = 0.08;

/// The fade for one eye, from 0 to 1.
pub(super) fn fade(eye: &View, world: &dyn WorldQuery) -> f64 {
    let reach_m = eye.lens.near_radius(eye.aspect) + MARGIN_M + FADE_DISTANCE_M;
    let overlap = world.overlap(eye.pose.position, reach_m, Layer::Solid);
    overlap.map_or(0.0, |overlap| (overlap.depth / FADE_DISTANCE_M).clamp(0.0, 1.0))
}

/// Whether something solid lies between the head and its last free position. An overlap test alone
/// would miss a head that is beyond a thin wall, or inside a hollow mesh.
pub(super) fn is_behind_wall(last_free: DVec3, head: DVec3, world: &dyn WorldQuery) -> bool {
    last_free != head && world.ray(last_free, head, Layer::Solid).is_some()
}
