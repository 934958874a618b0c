//! Steering behaviours on the ground plane: seek, arrive, turn and separation.
//!
//! A position is a `DVec2` of (x, z), or a `DVec3` whose height is ignored. Every result is
//! horizontal, and is finite even when two positions coincide.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::{Angles, wrap_deg};

/// A vector shorter than this has no usable direction.
const MIN_LENGTH_M: f64 = 1e-6;

/// A position or a direction on the ground plane.
pub(crate) trait Ground: Copy {
    fn flat(self) -> DVec2;
    fn from_flat(flat: DVec2) -> Self;
}

impl Ground for DVec2 {
    fn flat(self) -> DVec2 {
        self
    }

    fn from_flat(flat: DVec2) -> Self {
        flat
    }
}

impl Ground for DVec3 {
    fn flat(self) -> DVec2 {
        self.xz()
    }

    fn from_flat(flat: DVec2) -> Self {
        Self::new(flat.x, 0.0, flat.y)
    }
}

/// The velocity towards `to` at full `speed`. A negative speed flees.
pub(crate) fn seek<P: Ground>(from: P, to: P, speed: f64) -> P {
    P::from_flat((to.flat() - from.flat()).normalize_or_zero() * speed)
}

/// Like [`seek`], but slows down over the last `braking_m`. If that is `speed * dt`, it stops
/// exactly on `to`.
pub(crate) fn arrive<P: Ground>(from: P, to: P, speed: f64, braking_m: f64) -> P {
    let distance_m = from.flat().distance(to.flat());
    seek(from, to, if distance_m < braking_m { speed * distance_m / braking_m } else { speed })
}

/// Turns `yaw_deg` towards `direction` by the shorter arc, by at most `max_deg`.
pub(crate) fn turn_toward(yaw_deg: f64, direction: impl Ground, max_deg: f64) -> f64 {
    wrap_deg(yaw_deg + signed_angle_deg(yaw_deg, direction).clamp(-max_deg, max_deg))
}

/// The signed angle from `yaw_deg` to `direction`, from −180° to 180°. Positive is to the left.
pub(crate) fn signed_angle_deg(yaw_deg: f64, direction: impl Ground) -> f64 {
    if direction.flat().length() < MIN_LENGTH_M {
        return 0.0;
    }
    wrap_deg(Angles::toward(DVec3::from_flat(direction.flat())).yaw_deg - yaw_deg)
}

/// The displacement, in metres, that pushes `at` away from each of `others` nearer than `apart_m`.
/// `others` may include `at` itself, which adds nothing.
pub(crate) fn separation<P: Ground>(at: P, others: impl IntoIterator<Item = P>, apart_m: f64) -> P {
    let push = |other: P| {
        let away = at.flat() - other.flat();
        let is_near = away.length_squared() < apart_m * apart_m;
        is_near.then(|| away.normalize_or_zero() * apart_m - away)
    };
    P::from_flat(others.into_iter().filter_map(push).sum())
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;

    #[test]
    fn seek_is_horizontal_and_at_full_speed() {
        let velocity = seek(DVec3::ZERO, dvec3(3.0, 9.0, 4.0), 10.0);
        assert!(velocity.abs_diff_eq(dvec3(6.0, 0.0, 8.0), 1e-12));
        assert_eq!(seek(DVec2::ONE, DVec2::ONE, 10.0), DVec2::ZERO);
    }

    #[test]
    fn arriving_slows_in_proportion_and_never_overshoots() {
        assert_eq!(arrive(DVec2::ZERO, dvec2(0.5, 0.0), 4.0, 2.0), dvec2(1.0, 0.0));
        assert_eq!(arrive(DVec2::ONE, DVec2::ONE, 4.0, 0.0), DVec2::ZERO);
        let mut at = DVec2::ZERO;
        let to = dvec2(1.0, 0.0);
        let dt = 0.1;
        for _ in 0..3 {
            at += arrive(at, to, 4.0, 4.0 * dt) * dt;
        }
        assert!(at.abs_diff_eq(to, 1e-12));
    }

    #[test]
    fn a_turn_takes_the_shorter_arc_and_is_limited() {
        // +X is at −90°, which is 100° to the left of 170°.
        assert!((turn_toward(170.0, DVec2::X, 30.0) + 160.0).abs() < 1e-9);
        assert!((turn_toward(170.0, DVec2::X, 120.0) + 90.0).abs() < 1e-9);
        assert_eq!(turn_toward(25.0, DVec3::Y, 30.0), 25.0);
    }

    #[test]
    fn separation_sums_the_overlaps() {
        let others = [DVec2::ZERO, dvec2(0.75, 0.0), dvec2(0.0, -0.5), dvec2(2.0, 0.0)];
        assert_eq!(separation(DVec2::ZERO, others, 1.0), dvec2(-0.25, 0.5));
    }
}
