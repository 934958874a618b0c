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

/// The ground's height at a point, or `otherwise` where there is no ground.
fn height_at(point: DVec3, otherwise: f64, cx: &Context<'_>) -> f64 {
    let above = point + DVec3::Y * CAST_HEIGHT;
    let hit = cx.world().ray(above, above - DVec3::Y * (2.0 * CAST_HEIGHT), Layer::Solid);
    hit.map_or(otherwise, |hit| above.y - hit.distance)
}

/// The ground height around a view's centre. It is the median of five ray casts, so that a tower or
/// a hole does not move the camera.
pub(super) fn height(view: &MapView, otherwise: f64, cx: &Context<'_>) -> f64 {
    let spacing = SAMPLE_SPACING * view.distance();
    let mut heights = [DVec3::ZERO, DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z]
        .map(|side| height_at(view.center + side * spacing, otherwise, cx));
    heights.sort_unstable_by(f64::total_cmp);
    heights[2]
}

/// The height of the rim, if a view's centre is over a pit or a trench that is narrower than the
/// view. Otherwise it is no higher than the ground there.
///
/// On each axis it takes the lowest of three spans that are as long as the view and include the
/// centre. A span is as high as its higher end. This is a morphological closing.
pub(super) fn rim(
    view: &MapView,
    pose: Pose,
    lens: &Lens,
    otherwise: f64,
    cx: &Context<'_>,
) -> f64 {
    let height = 2.0 * lens.half_height(view.distance());
    let across = pose.right() * (height * cx.aspect());
    let along = DVec3::Y.cross(pose.right()) * (height / -pose.forward().y);
    let rims = [across, along].map(|span| {
        let [far_back, back, ahead, far_ahead] =
            [-1.0, -0.5, 0.5, 1.0].map(|part| height_at(view.center + span * part, otherwise, cx));
        far_back.min(back.max(ahead)).min(far_ahead)
    });
    rims[0].max(rims[1])
}

/// Roughly the highest ground within `radius` of a point: where a falling sphere first touches.
pub(super) fn highest_near(point: DVec3, radius: f64, cx: &Context<'_>) -> Option<DVec3> {
    let above = point + DVec3::Y * (CAST_HEIGHT + radius);
    let hit = cx.world().sweep(above, point - DVec3::Y * CAST_HEIGHT, radius, Layer::Solid)?;
    Some(above - DVec3::Y * hit.distance - hit.normal * radius)
}

/// How far a probe at `eye` must rise to be above all geometry.
pub(super) fn lift(eye: DVec3, probe: &Probe<'_>) -> f64 {
    probe.sweep(eye + DVec3::Y * CAST_HEIGHT, eye).map_or(0.0, |hit| CAST_HEIGHT - hit.distance)
}
