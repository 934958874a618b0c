//! A spent rocket stage separating from its vehicle.

use std::f64::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use glam::{DQuat, DVec3};
use sightline_camera::Pose;

/// It accelerates to this drift speed over `PUSH_S`.
const DRIFT: f64 = 5.0;
const PUSH_S: f64 = 0.6;
/// It tilts by a random angle in this range over `TILT_S`, and then tumbles at a random rate.
const TILT_DEG: Range<f64> = 10.0..30.0;
const TILT_S: f64 = 2.0;
const TUMBLE_RAD_S: Range<f64> = 0.06..0.15;

/// Detaches in place, drifts back along −Y, tilts, and tumbles on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Staging {
    axis: DVec3,
    tilt_rad: f64,
    tumble_rad_s: f64,
}

impl Staging {
    /// The seed picks the tilt's axis and angle, and the tumble rate.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut between = |range: Range<f64>| range.start + (range.end - range.start) * rng.f64();
        Self {
            axis: DQuat::from_rotation_y(between(0.0..TAU)) * DVec3::X,
            tilt_rad: between(TILT_DEG).to_radians(),
            tumble_rad_s: between(TUMBLE_RAD_S),
        }
    }

    /// Its pose `age_s` after separation, relative to its pose at separation.
    pub fn at(&self, age_s: f64) -> Pose {
        let age_s = age_s.max(0.0);
        let pushed_s = age_s.min(PUSH_S);
        let drift_m = DRIFT * (pushed_s * pushed_s / (2.0 * PUSH_S) + age_s - pushed_s);
        // A cubic Hermite curve from rest to the tilt angle, ending at the tumble rate.
        let u = (age_s / TILT_S).min(1.0);
        let tilt_rad =
            u * u * (self.tilt_rad * (3.0 - 2.0 * u) + self.tumble_rad_s * TILT_S * (u - 1.0));
        let turn_rad = tilt_rad + self.tumble_rad_s * (age_s - TILT_S).max(0.0);
        Pose::new(DVec3::NEG_Y * drift_m, DQuat::from_axis_angle(self.axis, turn_rad))
    }
}
