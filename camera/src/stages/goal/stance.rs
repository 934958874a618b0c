//! Following the eyes of someone who crouches and climbs steps.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{FRACTION, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `stance`: raises the goal to its target's eyes. They ease to a new height when it crouches, and
/// glide up and down steps. A jump, a fall and all level movement have no lag.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stance {
    /// The eyes' height, as a part of the target's own.
    pub eye: f64,
    /// How long the eyes take to follow a change in the target's height.
    pub crouch_s: f64,
    /// How long they take to follow a step.
    pub step_s: f64,
    /// The furthest that steps may leave them behind.
    pub max_step: f64,
    #[serde(skip)]
    legs: Legs,
}

#[derive(Clone, Copy, Debug, Default)]
struct Legs {
    height: Damper<f64>,
    /// How far above the feet the eyes take them to be.
    lag: Damper<f64>,
    /// Where the feet were in the last step, if they were on the ground.
    footing: Option<DVec3>,
}

impl Default for Stance {
    fn default() -> Self {
        Self { eye: 0.9, crouch_s: 0.3, step_s: 0.3, max_step: 0.5, legs: Legs::default() }
    }
}

impl Stage for Stance {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (goal, legs) = (*shot.goal()?, &mut self.legs);
        let footing = goal.grounded.then_some(goal.position);
        let climbed = std::mem::replace(&mut legs.footing, footing).map_or(0.0, |from| {
            let (risen, rising) = ((goal.position - from).dot(cx.up()), goal.velocity.dot(cx.up()));
            match (goal.grounded, rising > 0.0) {
                (true, _) => risen,
                (false, true) => 0.0,
                // A capsule snaps down round a ledge before it falls, and one frame can hold both.
                (false, false) => (risen - rising * cx.dt).min(0.0),
            }
        });
        let lag = legs.lag.trail(climbed, cx.smoothing(Response::Spring, self.step_s), cx.dt);
        legs.lag.set_gap(lag.clamp(-self.max_step, self.max_step));

        let crouching = cx.smoothing(Response::Spring, self.crouch_s);
        let height = legs.height.approach(goal.height * self.eye, crouching, cx.dt);
        let rise = cx.up() * (height + legs.lag.gap());
        shot.move_goal(rise);
        [&mut shot.focus, &mut shot.pivot].into_iter().flatten().for_each(|point| *point += rise);
        Ok(())
    }

    fn reset(&mut self) {
        self.legs = Legs::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.legs.footing = self.legs.footing.map(|feet| feet + by);
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, eye: FRACTION; crouch_s, step_s: SECONDS; max_step: LENGTH);
        Ok(())
    }
}
