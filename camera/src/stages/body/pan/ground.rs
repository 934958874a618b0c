//! Feeling the ground from above.

use glam::{DVec2, DVec3};

use super::Pan;
use super::spot::Spot;
use crate::lens::Lens;
use crate::math::Pose;
use crate::query::{Layer, Ray};
use crate::stages::Context;
use crate::stages::probe::Probe;

/// The ground is looked for this far above and below where it last was.
const RELIEF: f64 = 500.0;
/// It is felt this part of the camera's distance away on each side.
const SPREAD: f64 = 0.2;
/// A line of sight that falls less steeply than this meets the ground too far off to hold.
const LEAST_DIP: f64 = 0.05;

/// Where the line of sight through `screen` comes down to the height `y`.
pub(super) fn at_height(
    pose: Pose,
    lens: &Lens,
    screen: DVec2,
    y: f64,
    cx: &Context<'_>,
) -> Option<DVec3> {
    let ray = Ray::through(pose, lens, cx.aspect(), screen);
    ray.level(y).filter(|_| ray.direction.y < -LEAST_DIP)
}

/// The ground that shows at `screen`. Where nothing is there, it is taken to be level, at `y`.
pub(super) fn pick(
    pan: &Pan,
    pose: Pose,
    lens: &Lens,
    screen: DVec2,
    y: f64,
    cx: &Context<'_>,
) -> Option<DVec3> {
    let ray = Ray::through(pose, lens, cx.aspect(), screen);
    let hit = pan.follow_ground.then(|| ray.cast(cx.world(), lens.far, Layer::Solid)).flatten();
    at_height(pose, lens, screen, hit.map_or(y, |hit| hit.y), cx)
}

/// The height of the ground about a spot, or `otherwise` where there is none. It is the median of
/// five, so that a tower or a pit is not taken for a hill or a valley.
pub(super) fn height(spot: &Spot, otherwise: f64, cx: &Context<'_>) -> f64 {
    let mut heights = [DVec3::ZERO, DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z].map(|side| {
        let above = spot.center + side * (SPREAD * spot.distance()) + DVec3::Y * RELIEF;
        let hit = cx.world().ray(above, above - DVec3::Y * (2.0 * RELIEF), Layer::Solid);
        hit.map_or(otherwise, |hit| above.y - hit.distance)
    });
    heights.sort_unstable_by(f64::total_cmp);
    heights[2]
}

/// How far an eye must rise to be `clearance` above everything.
pub(super) fn lift(eye: DVec3, lens: &Lens, clearance: f64, cx: &Context<'_>) -> f64 {
    let probe = Probe::for_lens(cx.world(), lens, cx.aspect()).at_least(clearance);
    probe.sweep(eye + DVec3::Y * RELIEF, eye).map_or(0.0, |hit| RELIEF - hit.distance)
}
