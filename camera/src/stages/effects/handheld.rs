//! Handheld camera sway: slow, continuous rotation noise.

use serde::Deserialize;

use crate::math::Integral;
use crate::report::Fault;
use crate::stages::check::{POSITIVE, numbers};
use crate::stages::toolkit::add_rotation_noise;
use crate::stages::{Context, Shot, Stage};

/// `handheld`: sways the camera slowly, all the time.
#[doc(alias("BasicMultiChannelPerlin"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Handheld {
    /// The largest rotation. Too low looks like a tripod; too high looks drunk.
    pub max_deg: f64,
    /// Changes of direction per second. Too low feels like a boat; too high looks like a tremor.
    pub frequency: f64,
    /// The noise seed. Each value gives a different motion of the same character.
    pub seed: u64,
    #[serde(skip)]
    phase: Integral,
}

impl Default for Handheld {
    fn default() -> Self {
        Self { max_deg: 1.2, frequency: 0.7, seed: 1, phase: Integral::default() }
    }
}

impl Stage for Handheld {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let phase = self.phase.step(self.frequency, cx.dt);
        let amount = shot.amounts.sway * cx.comfort().sway;
        add_rotation_noise(shot, self.max_deg * amount, self.seed, phase);
        Ok(())
    }

    fn inherit_state(&mut self, old: &Self) {
        self.phase = old.phase;
    }

    numbers!(max_deg: 0.0..=45.0; frequency: POSITIVE);
}
