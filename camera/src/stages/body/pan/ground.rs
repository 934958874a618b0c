//! Terrain queries for `pan`: picking, ground height and clearance.

use glam::{DVec2, DVec3};

use super::Pan;
use super::map_view::MapView;
use crate::lens::Lens;
use crate::math::Pose;
use crate::query::{Layer, Ray};
use crate::stages::Context;
use crate::stages::probe::Probe;

/// Ground casts extend this far above and below the last known height.
const CAST_HEIGHT: f64 = 500.0;
/// The spacing of the height samples, as a fraction of the camera's distance.
const SAMPLE_SPACING: f64 = 0.2;
/// A ray with a smaller downward slope meets the ground too far away to be stable.
const MIN_DOWNWARD_SLOPE: f64 = 0.05;

/// Where the ray through `screen` meets the horizontal plane at the height `y`.
pub(super) fn at_height(
    pose: Pose,
    lens: &Lens,
    screen: DVec2,
    y: f64,
    cx: &Context<'_>,
) -> Option<DVec3> {
    let ray = Ray::through(pose, lens, cx.aspect(), screen);
    ray.level(y).filter(|_| ray.direction.y < -MIN_DOWNWARD_SLOPE)
}

/// The ground point under `screen`. If the ray hits nothing, it uses the plane at the height `y`.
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

/// The ground height around a view, or `otherwise` where there is no ground. It is the median of
/// five ray casts, so that a tower or a pit does not move the camera.
pub(super) fn height(view: &MapView, otherwise: f64, cx: &Context<'_>) -> f64 {
    let mut heights = [DVec3::ZERO, DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z].map(|side| {
        let above =
            view.center + side * (SAMPLE_SPACING * view.distance()) + DVec3::Y * CAST_HEIGHT;
        let hit = cx.world().ray(above, above - DVec3::Y * (2.0 * CAST_HEIGHT), Layer::Solid);
        hit.map_or(otherwise, |hit| above.y - hit.distance)
    });
    heights.sort_unstable_by(f64::total_cmp);
    heights[2]
}

/// How far the camera must rise to be `clearance` above all geometry.
pub(super) fn lift(eye: DVec3, lens: &Lens, clearance: f64, cx: &Context<'_>) -> f64 {
    let probe = Probe::for_lens(cx.world(), lens, cx.aspect()).at_least(clearance);
    probe.sweep(eye + DVec3::Y * CAST_HEIGHT, eye).map_or(0.0, |hit| CAST_HEIGHT - hit.distance)
}
