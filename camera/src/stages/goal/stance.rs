//! First-person eye height, with crouch and stair smoothing.
//!
//! Height changes on the ground go into a lag that a spring removes. Height changes in the air do
//! not, so jumps stay crisp.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{FRACTION, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `stance`: raises the goal to its target's eyes, and smooths crouches and stairs. Jumps, falls
/// and horizontal movement have no lag.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stance {
    /// The eye height, as a fraction of the target's height. Too low feels like a child; too high
    /// and the eye clips ceilings.
    pub eye: f64,
    /// How long the eyes take to follow a change in the target's height. Too low pops; too high and
    /// they stay above cover after a crouch.
    pub crouch_s: f64,
    /// How long the eyes take to follow a step. Too low and stairs judder; too high and the eyes
    /// sink on a climb.
    pub step_s: f64,
    /// The largest lag from steps, in metres. Lower than a step and stairs judder; too high and the
    /// eyes sink on a long flight.
    pub max_step: f64,
    #[serde(skip)]
    state: EyeState,
}

#[derive(Clone, Copy, Debug, Default)]
struct EyeState {
    height: Damper<f64>,
    /// The smoothed height of the feet minus their real height.
    lag: Damper<f64>,
    /// Where the feet were in the last step, if they were on the ground.
    last_ground: Option<DVec3>,
}

impl Default for Stance {
    fn default() -> Self {
        Self { eye: 0.9, crouch_s: 0.3, step_s: 0.3, max_step: 0.5, state: EyeState::default() }
    }
}

impl Stage for Stance {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        let state = &mut self.state;
        let last_ground = goal.grounded.then_some(goal.position);
        let climbed = std::mem::replace(&mut state.last_ground, last_ground).map_or(0.0, |from| {
            let risen = (goal.position - from).dot(cx.up());
            let rising = goal.velocity.dot(cx.up());
            match (goal.grounded, rising > 0.0) {
                (true, _) => risen,
                (false, true) => 0.0,
                // A character controller snaps down over a ledge before it falls, and one frame can
                // contain both. Smooth only the part that the velocity does not explain.
                (false, false) => (risen - rising * cx.dt).min(0.0),
            }
        });
        let lag = state.lag.trail(climbed, cx.smoothing(Response::Spring, self.step_s), cx.dt);
        state.lag.set_gap(lag.clamp(-self.max_step, self.max_step));

        let crouching = cx.smoothing(Response::Spring, self.crouch_s);
        let height = state.height.approach(goal.height * self.eye, crouching, cx.dt);
        let rise = cx.up() * (height + state.lag.gap());
        shot.move_goal(rise);
        for point in [&mut shot.focus, &mut shot.pivot].into_iter().flatten() {
            *point += rise;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.state = EyeState::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.state.last_ground = self.state.last_ground.map(|feet| feet + by);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, eye: FRACTION; crouch_s, step_s: SECONDS; max_step: LENGTH);
        Ok(())
    }
}
