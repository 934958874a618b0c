//! A field-of-view kick, as for a sprint.

use serde::Deserialize;

use crate::cues::Condition;
use crate::report::Fault;
use crate::stages::check::{PITCH, SECONDS, numbers};
use crate::stages::{Context, Driven, Input, Shot, Stage};

/// `widen`: widens the lens while a state is on.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Widen {
    /// The state or condition that turns it on.
    pub when: Condition,
    /// How much is added to the vertical field of view. Too low goes unnoticed; too high can cause
    /// motion sickness.
    pub by_deg: f64,
    /// How long widening takes. Too low pops; too high and the sprint has no kick.
    pub in_s: f64,
    /// How long returning takes. Too low pops; too high and the lens is still moving when the
    /// player aims.
    pub out_s: f64,
}

impl Default for Widen {
    fn default() -> Self {
        Self { when: "sprint".into(), by_deg: 6.0, in_s: 0.15, out_s: 0.3 }
    }
}

impl Stage for Widen {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.lens.widen(self.by_deg * cx.weight() * cx.comfort().fov_effects);
        Ok(())
    }

    fn weight(&self) -> Option<Driven> {
        Some(Driven::new(Input::State(self.when.clone())).ramped(self.in_s, self.out_s))
    }

    numbers!(by_deg: PITCH; in_s, out_s: SECONDS);
}
