//! The rise and fall of a walk.

use std::f64::consts::{PI, TAU};

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{LENGTH, POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// How long the bob takes to build, and to die away.
const SETTLE_S: f64 = 0.4;

/// `bob`: moves the camera in time with the goal's steps. It never turns it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bob {
    /// How far it rises and falls, at full speed.
    pub height: f64,
    /// How far it swings to each side, at full speed.
    pub width: f64,
    /// The metres travelled in one step.
    pub stride: f64,
    /// Full speed, in metres a second.
    pub speed: f64,
    #[serde(skip)]
    gait: Gait,
}

#[derive(Clone, Copy, Debug, Default)]
struct Gait {
    /// Half a turn for each step.
    phase: f64,
    last_speed: f64,
    weight: Damper<f64>,
}

impl Default for Bob {
    fn default() -> Self {
        Self { height: 0.02, width: 0.015, stride: 1.6, speed: 5.0, gait: Gait::default() }
    }
}

impl Stage for Bob {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let gait = &mut self.gait;
        let walking = shot.goal.filter(|goal| goal.grounded);
        let speed = walking.map_or(0.0, |goal| cx.horizontal(goal.velocity).length());
        gait.phase =
            (gait.phase + gait.last_speed.midpoint(speed) * cx.dt * PI / self.stride) % TAU;
        gait.last_speed = speed;
        let wanted = (speed / self.speed).min(1.0);
        let weight = gait.weight.follow(wanted, Response::Spring.over(SETTLE_S), cx.dt);
        let amount = weight * shot.amounts.bob * cx.comfort().bob;
        if amount > 0.0 {
            let rise = cx.up() * (self.height * (2.0 * gait.phase).sin());
            shot.pose.position +=
                (rise + shot.pose.right() * (self.width * gait.phase.sin())) * amount;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.gait = Gait::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, height, width: LENGTH; stride, speed: POSITIVE);
        Ok(())
    }
}
