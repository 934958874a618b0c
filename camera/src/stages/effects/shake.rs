//! Trauma-based screen shake (Squirrel Eiserloh, GDC 2016).
//!
//! Events add trauma, which is capped at 1 and decays linearly. The amplitude is the square of the
//! trauma, so small hits are subtle, and many together are no worse than one big one. It only
//! rotates the camera, so it cannot push it into a wall.

use serde::Deserialize;

use crate::cues::Cue;
use crate::math::Integral;
use crate::report::Fault;
use crate::stages::check::{POSITIVE, numbers};
use crate::stages::toolkit::add_rotation_noise;
use crate::stages::{Context, Shot, Stage};

/// `shake`: rotates the camera by smooth noise. Trauma adds up to at most 1, and the amplitude is
/// its square.
#[doc(alias("CameraShake", "ScreenShake"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Shake {
    /// The largest rotation, at full trauma. Too low and explosions feel weak; too high and the
    /// player cannot aim.
    pub max_deg: f64,
    /// Changes of direction per second. Too low feels like swaying; too high is a buzz, and aliases
    /// at low frame rates.
    pub frequency: f64,
    /// The trauma lost per second. Too low and the view never settles; too high and a hit is over
    /// before it is felt.
    pub decay: f64,
    /// Whether it continues while game time is stopped or slowed.
    pub through_hit_stop: bool,
    /// The noise seed. Each value gives a different motion of the same character.
    pub seed: u64,
    #[serde(skip)]
    trauma: f64,
    #[serde(skip)]
    phase: Integral,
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
            phase: Integral::default(),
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
        let phase = self.phase.step(self.frequency, dt);
        let amount = self.trauma.powi(2) * shot.amounts.shake * cx.comfort().shake;
        add_rotation_noise(shot, self.max_deg * amount, self.seed, phase);
        Ok(())
    }

    fn reset(&mut self) {
        self.trauma = 0.0;
    }

    fn inherit_state(&mut self, old: &Self) {
        self.trauma = old.trauma;
        self.phase = old.phase;
    }

    numbers!(max_deg: 0.0..=45.0; frequency, decay: POSITIVE);
}
