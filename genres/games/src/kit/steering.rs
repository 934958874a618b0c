//! Steering over the ground: where to go, which way to face, and how to keep out of a crowd.
//!
//! A place is a `DVec2` of (x, z), or a `DVec3` whose height is ignored. Every result is level, and
//! is finite when two places coincide.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::{Angles, wrap_deg};

/// A way shorter than this has no direction worth turning to.
const LEAST_WAY_M: f64 = 1e-6;

/// A place on the ground, or a way across it.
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

/// The velocity that heads for `to` at full `speed`. A negative speed flees.
pub(crate) fn seek<P: Ground>(from: P, to: P, speed: f64) -> P {
    P::from_flat((to.flat() - from.flat()).normalize_or_zero() * speed)
}

/// As [`seek`], but slowing over the last `braking_m`. With `speed * dt` there, it stops dead on `to`.
pub(crate) fn arrive<P: Ground>(from: P, to: P, speed: f64, braking_m: f64) -> P {
    let left_m = from.flat().distance(to.flat());
    seek(from, to, if left_m < braking_m { speed * left_m / braking_m } else { speed })
}

/// `yaw_deg`, turned the short way toward `way` by at most `most_deg`.
pub(crate) fn turn_toward(yaw_deg: f64, way: impl Ground, most_deg: f64) -> f64 {
    wrap_deg(yaw_deg + turn_to(yaw_deg, way).clamp(-most_deg, most_deg))
}

/// How far to the left of `yaw_deg` the `way` lies, from −180° to 180°.
pub(crate) fn turn_to(yaw_deg: f64, way: impl Ground) -> f64 {
    if way.flat().length() < LEAST_WAY_M {
        return 0.0;
    }
    wrap_deg(Angles::toward(DVec3::from_flat(way.flat())).yaw_deg - yaw_deg)
}

/// The move, in metres, that takes `at` out of each of `others` that is nearer than `apart_m`.
/// `others` may include `at` itself, which pushes nowhere.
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
    fn seeking_is_level_and_at_full_speed() {
        let velocity = seek(DVec3::ZERO, dvec3(3.0, 9.0, 4.0), 10.0);
        assert!(velocity.abs_diff_eq(dvec3(6.0, 0.0, 8.0), 1e-12));
        assert_eq!(seek(DVec2::ONE, DVec2::ONE, 10.0), DVec2::ZERO);
    }

    #[test]
    fn arriving_slows_in_proportion_and_never_overshoots() {
        assert_eq!(arrive(DVec2::ZERO, dvec2(0.5, 0.0), 4.0, 2.0), dvec2(1.0, 0.0));
        assert_eq!(arrive(DVec2::ONE, DVec2::ONE, 4.0, 0.0), DVec2::ZERO);
        let (mut at, to, dt) = (DVec2::ZERO, dvec2(1.0, 0.0), 0.1);
        for _ in 0..3 {
            at += arrive(at, to, 4.0, 4.0 * dt) * dt;
        }
        assert!(at.abs_diff_eq(to, 1e-12));
    }

    #[test]
    fn a_turn_goes_the_short_way_and_is_capped() {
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
