//! A landing dip: an impulse on a critically damped spring.

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{LENGTH, POSITIVE, numbers};
use crate::stages::toolkit::CarrierMotion;
use crate::stages::{Context, Shot, Stage};

/// `dip`: when the goal lands, lowers the camera in proportion to the fall speed, and springs it
/// back. It never rotates the camera.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dip {
    /// The depth in metres for each metre a second of the fall. Too low and landings have no
    /// weight; too high and every hop is a crouch.
    pub per_speed: f64,
    /// The largest depth from one landing. Too low and all falls feel the same; too high and the
    /// eye nears the floor.
    pub max: f64,
    /// How long the return takes. The camera is lowest after 15% of this. Too low is a jolt; too
    /// high feels like sinking in mud.
    pub return_s: f64,
    /// The highest downward speed since the goal left the ground. The peak is kept, because some
    /// games zero the velocity one frame before they report the landing.
    #[serde(skip)]
    fall_speed: f64,
    #[serde(skip)]
    depth: Damper<f64>,
    #[serde(skip)]
    carrier: CarrierMotion,
}

impl Default for Dip {
    fn default() -> Self {
        Self {
            per_speed: 0.012,
            max: 0.2,
            return_s: 0.5,
            fall_speed: 0.0,
            depth: Damper::default(),
            carrier: CarrierMotion::default(),
        }
    }
}

impl Stage for Dip {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let floor = self.carrier.step(shot.goal.as_ref(), cx).velocity;
        match &shot.goal {
            Some(goal) if !goal.grounded => {
                self.fall_speed = self.fall_speed.max(-goal.velocity.dot(cx.up()));
            }
            _ => {
                // A lift that is going down takes some of the fall's speed.
                let impact = std::mem::take(&mut self.fall_speed) + floor.dot(cx.up()).min(0.0);
                let depth = impact.max(0.0) * self.per_speed;
                self.depth.kick(depth.min(self.max), self.return_s);
            }
        }
        let depth = self.depth.trail(0.0, Response::Spring.over(self.return_s), cx.dt);
        shot.pose.position -= cx.up() * (depth * shot.amounts.bob * cx.comfort().bob);
        Ok(())
    }

    fn reset(&mut self) {
        self.fall_speed = 0.0;
        self.depth = Damper::default();
        self.carrier = CarrierMotion::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.fall_speed = old.fall_speed;
        self.depth = old.depth;
        self.carrier = old.carrier;
    }

    numbers!(per_speed, max: LENGTH; return_s: POSITIVE);
}
