//! Head bob. Its phase advances with the distance walked, so it keeps time with footsteps at any
//! speed.

use std::f64::consts::{PI, TAU};

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{LENGTH, POSITIVE, numbers};
use crate::stages::toolkit::CarrierMotion;
use crate::stages::{Context, Shot, Stage};

/// How long the bob takes to fade in and out.
const SETTLE_S: f64 = 0.4;

/// `bob`: moves the camera in time with the goal's steps. It never rotates the camera, and a ride on
/// a carrier does not count as walking.
#[doc(alias("HeadBob"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bob {
    /// The vertical amplitude at full speed, in metres. Too low feels like gliding; too high causes
    /// motion sickness.
    pub height: f64,
    /// The sideways amplitude at full speed, in metres. Too low feels mechanical; too high looks
    /// like a waddle.
    pub width: f64,
    /// The distance per step, in metres. Too low feels like a scurry; too high feels like wading.
    pub stride: f64,
    /// The speed at which the bob is full, in metres a second. Too low and a creep bobs like a run;
    /// too high and it barely shows.
    pub speed: f64,
    #[serde(skip)]
    gait: Gait,
}

#[derive(Clone, Copy, Debug, Default)]
struct Gait {
    /// In radians. Each step adds π.
    phase: f64,
    last_speed: f64,
    weight: Damper<f64>,
    carrier: CarrierMotion,
}

impl Default for Bob {
    fn default() -> Self {
        Self { height: 0.02, width: 0.015, stride: 1.6, speed: 5.0, gait: Gait::default() }
    }
}

impl Stage for Bob {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let gait = &mut self.gait;
        let floor = gait.carrier.step(shot.goal.as_ref(), cx).velocity;
        let walking = shot.goal.filter(|goal| goal.grounded);
        let speed = walking.map_or(0.0, |goal| cx.horizontal(goal.velocity - floor).length());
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

    fn inherit_state(&mut self, old: &Self) {
        self.gait = old.gait;
    }

    numbers!(height, width: LENGTH; stride, speed: POSITIVE);
}
