//! The drift of a camera held in the hands.

use glam::DQuat;
use serde::Deserialize;

use crate::math::noise3;
use crate::report::Fault;
use crate::stages::check::{POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// A lens narrower than this magnifies a turn, so it is given less.
const NORMAL_VFOV_DEG: f64 = 60.0;

/// `handheld`: sways the camera slowly, all the time.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Handheld {
    /// The furthest that it turns the camera.
    pub max_deg: f64,
    /// How many times a second it changes direction.
    pub frequency: f64,
    /// Picks the noise.
    pub seed: u64,
    #[serde(skip)]
    elapsed_s: f64,
}

impl Default for Handheld {
    fn default() -> Self {
        Self { max_deg: 1.2, frequency: 0.7, seed: 1, elapsed_s: 0.0 }
    }
}

/// Turns a shot by noise, by at most `max_deg`.
pub(super) fn jostle(shot: &mut Shot, max_deg: f64, seed: u64, phase: f64) {
    if max_deg > 0.0 {
        let narrow = (shot.lens.vfov_deg / NORMAL_VFOV_DEG).min(1.0);
        let scale = if shot.lens.is_orthographic() { 1.0 } else { narrow };
        let turn = noise3(seed, phase).clamp_length_max(1.0) * (max_deg * scale).to_radians();
        shot.pose.rotation *= DQuat::from_scaled_axis(turn);
    }
}

impl Stage for Handheld {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        self.elapsed_s += cx.dt;
        let amount = shot.amounts.sway * cx.comfort().sway;
        jostle(shot, self.max_deg * amount, self.seed, self.elapsed_s * self.frequency);
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, max_deg: 0.0..=45.0; frequency: POSITIVE);
        Ok(())
    }
}
