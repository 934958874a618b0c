//! Knees that give on landing.

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{LENGTH, POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `dip`: when the goal lands, sinks the camera by the speed of the fall, and springs it back. It
/// never turns it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dip {
    /// How far it sinks for each metre a second of the fall.
    pub per_speed: f64,
    /// The furthest that one landing sinks it.
    pub max: f64,
    /// How long the return takes. It is lowest after 15% of this.
    pub return_s: f64,
    /// The greatest downward speed since the goal left the ground. Some games have already stopped
    /// a fall in the last frame before they call it a landing.
    #[serde(skip)]
    fall_speed: f64,
    #[serde(skip)]
    depth: Damper<f64>,
}

impl Default for Dip {
    fn default() -> Self {
        Self {
            per_speed: 0.012,
            max: 0.2,
            return_s: 0.5,
            fall_speed: 0.0,
            depth: Damper::default(),
        }
    }
}

impl Stage for Dip {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        match &shot.goal {
            Some(goal) if !goal.grounded => {
                self.fall_speed = self.fall_speed.max(-goal.velocity.dot(cx.up()));
            }
            _ => {
                let depth = std::mem::take(&mut self.fall_speed) * self.per_speed;
                self.depth.strike(depth.min(self.max), self.return_s);
            }
        }
        let depth = self.depth.trail(0.0, Response::Spring.over(self.return_s), cx.dt);
        shot.pose.position -= cx.up() * (depth * shot.amounts.bob * cx.comfort().bob);
        Ok(())
    }

    fn reset(&mut self) {
        (self.fall_speed, self.depth) = Default::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, per_speed, max: LENGTH; return_s: POSITIVE);
        Ok(())
    }
}
