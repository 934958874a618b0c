//! A wider lens while sprinting.

use serde::Deserialize;

use crate::cues::Name;
use crate::math::Ramp;
use crate::report::Fault;
use crate::stages::check::{PITCH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `widen`: opens the lens while a state is on.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Widen {
    /// The state.
    pub when: Name,
    /// How much is added to the vertical field of view.
    pub by_deg: f64,
    /// How long it takes to open.
    pub in_s: f64,
    /// How long it takes to close again.
    pub out_s: f64,
    #[serde(skip)]
    ramp: Ramp,
}

impl Default for Widen {
    fn default() -> Self {
        Self { when: "sprint".into(), by_deg: 6.0, in_s: 0.15, out_s: 0.3, ramp: Ramp::default() }
    }
}

impl Stage for Widen {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let on = cx.cues().state(&self.when);
        let weight = self.ramp.step(on, if on { self.in_s } else { self.out_s }, cx.dt);
        shot.lens.widen(self.by_deg * weight * cx.comfort().fov_effects);
        Ok(())
    }

    fn reset(&mut self) {
        self.ramp = Ramp::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, by_deg: PITCH; in_s, out_s: SECONDS);
        Ok(())
    }
}
