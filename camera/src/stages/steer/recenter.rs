//! Drifting back behind the target.

use serde::Deserialize;

use crate::math::{Angles, Damper, Response};
use crate::report::Fault;
use crate::stages::check::{ANGLE, HALF_TURN, PITCH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// Below this speed, in metres a second, the target is standing still.
const STILL: f64 = 0.2;

/// `recenter`: once the player is idle, turns the camera to face the way that its target does.
/// List it after the other steering stages.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recenter {
    /// How long after the player's last input it starts.
    pub delay_s: f64,
    /// The yaw to return to, from the way that the target faces.
    pub yaw_deg: f64,
    /// The pitch to return to.
    pub pitch_deg: f64,
    /// A moving target that faces further from the camera's way than this is not chased round, so
    /// that running across the picture or toward it stays a straight line.
    pub moving_within_deg: f64,
    /// How long it takes.
    pub damping_s: f64,
    /// `exponential` or `spring`.
    pub response: Response,
    #[serde(skip)]
    swing: Damper<Angles>,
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
            swing: Damper::default(),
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
                self.swing = Damper::default();
            }
            return Ok(());
        }
        // The gap is taken afresh, because other stages turn the camera too. What those before
        // this one propose counts as the goal moving the other way.
        let (mut gap, mut moved) = (shot.control - before, facing - before - shot.steering.turn);
        let away_deg = (facing - shot.control).yaw_deg.abs();
        if away_deg > self.moving_within_deg && cx.horizontal(goal.velocity).length() > STILL {
            (gap.yaw_deg, moved.yaw_deg) = (0.0, 0.0);
        }
        self.swing.set_gap(gap);
        shot.steering.turn +=
            self.swing.trail(moved, self.response.over(self.damping_s), dt) + moved - gap;
        Ok(())
    }

    fn reset(&mut self) {
        (self.swing, self.facing) = Default::default();
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, delay_s, damping_s: SECONDS; yaw_deg: ANGLE; pitch_deg: PITCH; moving_within_deg: HALF_TURN);
        Ok(())
    }
}
