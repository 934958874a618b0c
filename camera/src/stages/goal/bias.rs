//! Showing more on one side of the goal than on the other.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{COORDINATE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `bias`: moves the goal by a fixed offset while a state is on, so that the picture shows more of
/// one side: the way that a team attacks, say. The subject stays where it is.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bias {
    /// How far, along the world's axes.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// The state. With none, it always applies.
    pub when: Option<Name>,
    /// How long it takes to come and to go.
    pub damping_s: f64,
    #[serde(skip)]
    weight: Damper<f64>,
}

impl Default for Bias {
    fn default() -> Self {
        Self { offset: DVec3::ZERO, when: None, damping_s: 1.0, weight: Damper::default() }
    }
}

impl Stage for Bias {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let on = self.when.as_ref().is_none_or(|state| cx.cues().state(state));
        let damping = Response::Spring.over(self.damping_s);
        shot.move_goal(self.offset * self.weight.approach(f64::from(on), damping, cx.dt));
        Ok(())
    }

    fn reset(&mut self) {
        self.weight = Damper::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, offset: COORDINATE; damping_s: SECONDS);
        Ok(())
    }
}
