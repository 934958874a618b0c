//! Quick tests, with rays, of whether a character can walk in a straight line.

use glam::{DVec3, Vec3Swizzles};

use super::Physics;

/// The distance between ground probes along a path.
const PROBE_SPACING_M: f64 = 0.5;
/// The height of the obstacle rays, which is above any step.
pub const KNEE_HEIGHT_M: f64 = 0.55;
/// A path must be clear for this distance on both sides.
const SIDE_CLEARANCE_M: f64 = 0.45;
/// Ground is too steep if its normal's y is below this.
const MIN_GROUND_NORMAL_Y: f32 = 0.7;

/// Follows the ground from `from` towards `to`. Returns the end point, which is above or below
/// `to`, or `None` if the walk is blocked.
pub fn walk(physics: &Physics, from: DVec3, to: DVec3) -> Option<DVec3> {
    let probes = (from.xz().distance(to.xz()) / PROBE_SPACING_M).ceil();
    (1..=probes as u32).try_fold(from, |last, probe| {
        let next = from.lerp(to, f64::from(probe) / probes).with_y(last.y);
        let ground =
            physics.cast_ray(next + DVec3::Y * KNEE_HEIGHT_M, next - DVec3::Y * KNEE_HEIGHT_M)?;
        (ground.normal.y > MIN_GROUND_NORMAL_Y && is_clear(physics, last, ground.point))
            .then_some(ground.point)
    })
}

/// Whether nothing is in the way from `from` to `to`, at the height of the knees and the chest.
pub fn is_clear(physics: &Physics, from: DVec3, to: DVec3) -> bool {
    let aside = (to - from).cross(DVec3::Y).normalize_or_zero() * SIDE_CLEARANCE_M;
    [DVec3::Y * 2.0 * KNEE_HEIGHT_M, DVec3::ZERO, aside, -aside].into_iter().all(|offset| {
        let offset = offset + DVec3::Y * KNEE_HEIGHT_M;
        physics.cast_ray(from + offset, to + offset).is_none()
    })
}
