//! A hard limit that keeps points out from under the HUD, for a body whose damping lags behind them.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::cues::SafeArea;
use crate::stages::{Context, Shot};

/// Moves the camera by the least that puts all `points` in the safe area. It moves across the view
/// first, and back, by `max_back` at most, only if they do not fit. It has no state, and does nothing
/// on an axis with no covered edge.
pub fn uncover(
    points: impl Iterator<Item = DVec3>,
    max_back: f64,
    shot: &mut Shot,
    cx: &Context<'_>,
) {
    let clear = cx.safe_area();
    if *clear == SafeArea::WHOLE {
        return;
    }
    let shape = DVec2::new(cx.aspect(), 1.0);
    let [low, high] = [DVec2::NEG_ONE, DVec2::ONE].map(|corner| clear.place(corner) * shape);
    // Each point allows an interval of moves across the view. This is their intersection.
    let mut least = DVec2::MIN;
    let mut most = DVec2::MAX;
    for local in points.map(|point| shot.pose.to_local(point)) {
        let half_height = shot.lens.half_height((-local.z).max(shot.lens.near));
        least = least.max(local.xy() - high * half_height);
        most = most.min(local.xy() - low * half_height);
    }
    let is_covered = clear.size().cmplt(DVec2::ONE);
    let least = DVec2::select(is_covered, least, DVec2::ZERO);
    let most = DVec2::select(is_covered, most, DVec2::ZERO);

    let slope = shot.lens.slope();
    let growth = ((least - most) / (high - low)).max_element();
    let back = if slope > 0.0 { (growth / slope).min(max_back).max(0.0) } else { 0.0 };
    let least = least - high * slope * back;
    let most = most - low * slope * back;
    // If they still do not fit, both edges cover the same amount.
    let middle = least.midpoint(most);
    let across = DVec2::ZERO.max(least.min(middle)).min(most.max(middle));
    shot.pose.position = shot.pose.to_world(across.extend(back));
}
