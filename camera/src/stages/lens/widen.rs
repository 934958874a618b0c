//! A field-of-view kick, as for a sprint.

use serde::Deserialize;

use crate::cues::Name;
use crate::math::Ramp;
use crate::report::Fault;
use crate::stages::check::{PITCH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `widen`: widens the lens while a state is on.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Widen {
    /// The state that turns it on.
    pub when: Name,
    /// How much is added to the vertical field of view. Too low goes unnoticed; too high can cause
    /// motion sickness.
    pub by_deg: f64,
    /// How long widening takes. Too low pops; too high and the sprint has no kick.
    pub in_s: f64,
    /// How long returning takes. Too low pops; too high and the lens is still moving when the
    /// player aims.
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

    fn inherit_state(&mut self, old: &Self) {
        self.ramp = old.ramp;
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, by_deg: PITCH; in_s, out_s: SECONDS);
        Ok(())
    }
}
