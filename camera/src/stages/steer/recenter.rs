//! Automatic recentring behind the target, after a delay with no look input.

use serde::Deserialize;

use crate::math::{Angles, Damper, Response};
use crate::report::Fault;
use crate::stages::check::{ANGLE, HALF_TURN, PITCH, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// Below this speed, in metres a second, the target counts as standing still.
const STILL_SPEED: f64 = 0.2;
/// A target that turns faster than this has turned at once, at the start of the step.
const MAX_TURN_DEG_S: f64 = 1500.0;

/// `recenter`: once the player is idle, turns the camera to face the same way as its target. List
/// it after the other steering stages.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recenter {
    /// How long after the last look input it starts. Too low fights the player; too high and they
    /// must always steer the camera themselves.
    pub delay_s: f64,
    /// The yaw to return to, relative to the target's facing. 0 is directly behind; far from 0,
    /// forward on the stick keeps turning the target.
    pub yaw_deg: f64,
    /// The pitch to return to. Too steep hides the horizon; too flat hides the ground ahead.
    pub pitch_deg: f64,
    /// The yaw does not follow a moving target that faces further than this from the camera's
    /// direction. Too low and it rarely recentres; too high and running sideways curves into a
    /// circle.
    pub moving_within_deg: f64,
    /// How long recentring takes. Too low swings at every turn; too high and it never catches up.
    pub damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    #[serde(skip)]
    turn: Damper<Angles>,
    #[serde(skip)]
    facing: Option<Angles>,
}

impl Default for Recenter {
    fn default() -> Self {
        Self {
            delay_s: 2.0,
            yaw_deg: 0.0,
            pitch_deg: -12.0,
            moving_within_deg: 75.0,
            damping_s: 3.0,
            response: Response::Spring,
            turn: Damper::default(),
            facing: None,
        }
    }
}

impl Stage for Recenter {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?;
        let facing = Angles::new(cx.facing(goal).yaw_deg + self.yaw_deg, self.pitch_deg);
        let facing = facing.nearest_to(shot.control);
        let before = self.facing.replace(facing).unwrap_or(facing).nearest_to(facing);
        let dt = cx.assist_dt(self.delay_s);
        if dt == 0.0 {
            if cx.dt > 0.0 {
                self.turn = Damper::default();
            }
            return Ok(());
        }
        // Measure the gap again on each step, because other stages turn the camera too. A turn that
        // an earlier stage proposes counts as the goal moving the other way.
        let mut gap = shot.control - before;
        let mut moved = facing - before - shot.steering.turn;
        let away_deg = (facing - shot.control).yaw_deg.abs();
        if cx.horizontal(goal.velocity).length() > STILL_SPEED {
            // Only the part of the step that is within the limit counts, so that the frame rate
            // does not decide when a turning target crosses it.
            let least_deg = away_deg.min(gap.yaw_deg.abs());
            let span_deg = (away_deg - gap.yaw_deg.abs()).abs().max(1e-9);
            let within = if span_deg > MAX_TURN_DEG_S * cx.dt {
                f64::from(away_deg <= self.moving_within_deg)
            } else {
                ((self.moving_within_deg - least_deg) / span_deg).clamp(0.0, 1.0)
            };
            gap.yaw_deg *= within;
            moved.yaw_deg *= within;
        }
        self.turn.set_gap(gap);
        shot.steering.turn +=
            self.turn.trail(moved, self.response.over(self.damping_s), dt) + moved - gap;
        Ok(())
    }

    fn reset(&mut self) {
        self.turn = Damper::default();
        self.facing = None;
    }

    fn inherit_state(&mut self, old: &Self) {
        self.turn = old.turn;
        self.facing = old.facing;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(delay_s, damping_s: SECONDS; yaw_deg: ANGLE; pitch_deg: PITCH; moving_within_deg: HALF_TURN);
}
