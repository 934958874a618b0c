//! An object's visual vibration, separate from its path and from camera shake.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec3;

/// Seeded noise at about `hz`, from −1 to 1 on each axis. Scale it, and add it to the position at
/// which the object is drawn.
pub fn vibration(seed: u64, hz: f64, time_s: f64) -> DVec3 {
    let mut rng = Rng::with_seed(seed);
    let mut tone = || (TAU * (hz * (0.6 + 0.8 * rng.f64()) * time_s + rng.f64())).sin();
    DVec3::from_array(std::array::from_fn(|_| tone().midpoint(tone())))
}
