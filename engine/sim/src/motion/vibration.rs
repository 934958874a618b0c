//! A thing's own trembling, which is no part of its path and no camera's shake.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec3;

/// A seeded tremor at about `hz`, from −1 to 1 on each axis. Scale it, and add it where the thing is
/// drawn.
pub fn vibration(seed: u64, hz: f64, time_s: f64) -> DVec3 {
    let mut rng = Rng::with_seed(seed);
    let mut tone = || (TAU * (hz * (0.6 + 0.8 * rng.f64()) * time_s + rng.f64())).sin();
    DVec3::from_array(std::array::from_fn(|_| tone().midpoint(tone())))
}
