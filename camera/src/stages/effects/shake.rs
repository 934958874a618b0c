//! Trauma shake, after Eiserloh.

use serde::Deserialize;

use super::handheld::jostle;
use crate::cues::Cue;
use crate::report::Fault;
use crate::stages::check::{POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `shake`: turns the camera by smooth noise. Trauma adds up to at most 1, and the shake is its
/// square, so that small blows are subtle and many together are no worse than one big one.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Shake {
    /// The furthest that full trauma turns the camera.
    pub max_deg: f64,
    /// How many times a second it changes direction.
    pub frequency: f64,
    /// How much trauma is lost each second.
    pub decay: f64,
    /// Goes on while game time is stopped or slowed.
    pub through_hit_stop: bool,
    /// Picks the noise.
    pub seed: u64,
    #[serde(skip)]
    trauma: f64,
    #[serde(skip)]
    elapsed_s: f64,
}

impl Default for Shake {
    fn default() -> Self {
        Self {
            max_deg: 6.0,
            frequency: 18.0,
            decay: 1.5,
            through_hit_stop: false,
            seed: 0,
            trauma: 0.0,
            elapsed_s: 0.0,
        }
    }
}

impl Stage for Shake {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        for event in cx.cues().events() {
            if let Cue::Trauma(more) = event {
                self.trauma = (self.trauma + more).clamp(0.0, 1.0);
            }
        }
        let dt = if self.through_hit_stop { cx.real_dt() } else { cx.dt };
        self.trauma = (self.trauma - self.decay * dt).max(0.0);
        self.elapsed_s += dt;
        let amount = self.trauma.powi(2) * shot.amounts.shake * cx.comfort().shake;
        jostle(shot, self.max_deg * amount, self.seed, self.elapsed_s * self.frequency);
        Ok(())
    }

    fn reset(&mut self) {
        self.trauma = 0.0;
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, max_deg: 0.0..=45.0; frequency, decay: POSITIVE);
        Ok(())
    }
}
