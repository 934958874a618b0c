//! A fixed offset of the goal, which shows more of one side.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Condition;
use crate::report::Fault;
use crate::stages::check::{COORDINATE, SECONDS, numbers};
use crate::stages::{Context, Driven, Input, Shot, Stage};

/// `bias`: offsets the goal while a state is on, so that the screen shows more of one side, such as
/// the direction of a team's attack. The focus does not move.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bias {
    /// The offset, on the world's axes. Too small goes unnoticed; too large and threats from behind
    /// arrive unseen.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// The state or condition that turns it on. With none, it is always on.
    pub when: Option<Condition>,
    /// How long the offset takes to come and go. Too low looks like a cut; too high and the view
    /// drifts for a long time.
    pub damping_s: f64,
}

impl Default for Bias {
    fn default() -> Self {
        Self { offset: DVec3::ZERO, when: None, damping_s: 1.0 }
    }
}

impl Stage for Bias {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.move_goal(self.offset * cx.weight());
        Ok(())
    }

    fn weight(&self) -> Option<Driven> {
        Some(Driven::new(Input::State(self.when.clone()?)).damped(self.damping_s))
    }

    numbers!(offset: COORDINATE; damping_s: SECONDS);
}
