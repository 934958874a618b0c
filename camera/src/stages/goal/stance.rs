//! First-person eye height, with crouch and stair smoothing.
//!
//! A step is the part of the feet's rise that no motion explains: not the target's velocity, nor its
//! carrier's, nor the slope of the ground. It goes into a lag that a spring removes. So lifts, ramps
//! and jumps have no lag.
//!
//! A change of height moves the eyes on another spring. In the air, the feet may move instead of the
//! head (a crouch jump). That part is taken out at once, so the eyes stay on the head's arc.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Target;
use crate::math::{Damper, JumpDetector, JumpThreshold, Response};
use crate::query::Layer;
use crate::report::Fault;
use crate::stages::check::{FRACTION, LENGTH, SECONDS, numbers};
use crate::stages::toolkit::CarrierMotion;
use crate::stages::{Context, Shot, Stage};

/// Some games derive velocity from positions, so that a step shows as a spike in it. This is the
/// smallest such spike, in metres.
const SPIKE: JumpThreshold = JumpThreshold { speed: 10.5, size: 0.0 };
/// The rise per metre of the steepest ground that a character walks on: 56°.
const MAX_SLOPE: f64 = 1.5;
/// The ray for the ground's slope reaches this far above and below the feet.
const GROUND_RAY: f64 = 0.4;
/// A smaller rise is rounding, and is not worth that ray.
const MIN_RISE: f64 = 1e-4;

/// `stance`: raises the goal to its target's eyes, and smooths crouches and stairs. Jumps, falls,
/// lifts, ramps and horizontal movement have no lag.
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
    /// How far tucked legs have moved the eyes from their usual fraction of the height.
    tuck_offset: f64,
    /// The goal in the last step.
    last: Option<Target>,
    /// The upward speed of the jump or fall, without any movement of the legs.
    arc_speed: f64,
    spikes: JumpDetector,
    carrier: CarrierMotion,
}

impl EyeState {
    /// The part of the feet's rise since `last` that is a step.
    fn step_height(&mut self, last: &Target, goal: &Target, cx: &Context<'_>) -> f64 {
        let carried = self.carrier.step(Some(goal), cx).velocity * cx.dt;
        let moved = goal.position - last.position;
        let risen = moved.dot(cx.up());
        let [was_rising, rising] = [last, goal].map(|it| it.velocity.dot(cx.up()) * cx.dt);
        let run = cx.horizontal(moved - carried);
        let is_spike = self.spikes.step(rising.abs(), SPIKE, cx.dt)
            && run.length() > MIN_RISE
            && rising.abs() > MAX_SLOPE * run.length();
        if !last.grounded {
            return 0.0;
        }
        if !goal.grounded {
            // A character controller snaps down over a ledge before it falls, and one frame can
            // contain both.
            return if rising > 0.0 { 0.0 } else { (risen - rising).min(0.0) };
        }
        // The speed may have changed at any time in the step.
        let unexplained = if is_spike { risen } else { excess(risen, was_rising, rising) };
        let unexplained = excess(unexplained, 0.0, carried.dot(cx.up()));
        if unexplained.abs() < MIN_RISE {
            return unexplained;
        }
        excess(unexplained, 0.0, slope_rise(goal.position, run, cx))
    }

    /// The part of the change in height since `last` that moved the feet, and not the head.
    fn leg_extension(&mut self, last: &Target, goal: &Target, cx: &Context<'_>) -> f64 {
        let grown = goal.height - last.height;
        let speed = goal.velocity.dot(cx.up());
        // A crouch on landing is a crouch on the ground.
        if grown == 0.0 || (goal.grounded && (last.grounded || grown < 0.0)) {
            self.arc_speed = speed;
            return 0.0;
        }
        let risen = (goal.position - last.position).dot(cx.up());
        let arc_speed = if last.grounded { speed } else { self.arc_speed };
        // A capsule is resized about its feet, its centre or its head. Rounding to one of those
        // removes the error that gravity adds to the predicted rise.
        let share = ((arc_speed * cx.dt - risen) / grown).clamp(0.0, 1.0);
        let extension = grown * (share * 2.0).round() / 2.0;
        if cx.dt > 0.0 {
            self.arc_speed = (risen + extension) / cx.dt;
        }
        extension
    }
}

/// How far `value` lies outside the range between `a` and `b`.
fn excess(value: f64, a: f64, b: f64) -> f64 {
    value - value.max(a.min(b)).min(a.max(b))
}

/// How far the ground under `feet` rises over `run`. Many character controllers leave this out of
/// their velocity.
fn slope_rise(feet: DVec3, run: DVec3, cx: &Context<'_>) -> f64 {
    let reach = cx.up() * GROUND_RAY;
    let ground = cx.world().ray(feet + reach, feet - reach, Layer::Solid);
    let normal = ground.map_or(cx.up(), |hit| hit.normal);
    let upward = normal.dot(cx.up());
    if upward * MAX_SLOPE > cx.horizontal(normal).length() {
        -run.dot(normal) / upward
    } else {
        0.0
    }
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
        let last = state.last.replace(goal).unwrap_or(goal);

        let climbed = state.step_height(&last, &goal, cx);
        let lag = state.lag.trail(climbed, cx.smoothing(Response::Spring, self.step_s), cx.dt);
        state.lag.set_gap(lag.clamp(-self.max_step, self.max_step));

        let extension = state.leg_extension(&last, &goal, cx);
        state.height.shift(extension);
        state.tuck_offset =
            if goal.grounded { 0.0 } else { state.tuck_offset + extension * (1.0 - self.eye) };
        let eye_height = (goal.height * self.eye + state.tuck_offset).min(goal.height).max(0.0);
        let crouching = cx.smoothing(Response::Spring, self.crouch_s);
        let height = state.height.approach(eye_height, crouching, cx.dt);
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
        if let Some(last) = &mut self.state.last {
            last.position += by;
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
    }

    numbers!(eye: FRACTION; crouch_s, step_s: SECONDS; max_step: LENGTH);
}
