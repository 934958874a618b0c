//! Darkness for a head that goes into a wall, since pushing it back would make its owner sick.

use glam::DVec3;

use crate::query::{Layer, WorldQuery};
use crate::view::View;

/// The picture is black while a near plane is still this far from a wall.
const MARGIN_M: f64 = 0.01;
/// It darkens over this much of the way there.
const DUSK_M: f64 = 0.08;

/// How dark one eye's picture must be, from 0 to 1.
pub(super) fn darkness(eye: &View, world: &dyn WorldQuery) -> f64 {
    let reach_m = eye.lens.near_radius(eye.aspect) + MARGIN_M + DUSK_M;
    let overlap = world.overlap(eye.pose.position, reach_m, Layer::Solid);
    overlap.map_or(0.0, |overlap| (overlap.depth / DUSK_M).clamp(0.0, 1.0))
}

/// Whether a head has got from `open` to `head` by way of something solid. Beyond a thin wall, or
/// inside a hollow mesh, nothing overlaps it.
pub(super) fn is_beyond(open: DVec3, head: DVec3, world: &dyn WorldQuery) -> bool {
    open != head && world.ray(open, head, Layer::Solid).is_some()
}
