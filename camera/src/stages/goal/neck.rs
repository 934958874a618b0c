//! A head that is thrown about by acceleration.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{AMOUNT, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

const GRAVITY: f64 = 9.806_65;

/// `neck`: moves and tips the goal against its acceleration: forward under braking, outward in a
/// bend and down on landing. The player's `sway` setting scales it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Neck {
    /// How far one g moves the head: sideways, up and in depth.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub travel: DVec3,
    /// How far one g tips it, the way that it is thrown.
    pub tilt_deg: f64,
    /// The most g that it feels, so that a crash cannot throw it out of its seat.
    pub max_g: f64,
    /// How long it takes to answer.
    pub damping_s: f64,
    /// A spring after the velocity. Its own rate of change is then the acceleration as a mass on a
    /// spring feels it, and nothing is divided by the frame's length.
    #[serde(skip)]
    velocity: Damper<DVec3>,
}

impl Default for Neck {
    fn default() -> Self {
        let (travel, velocity) = (DVec3::new(0.03, 0.015, 0.03), Damper::default());
        Self { travel, tilt_deg: 1.0, max_g: 3.0, damping_s: 0.7, velocity }
    }
}

impl Stage for Neck {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        self.velocity.follow(goal.velocity, Response::Spring.over(self.damping_s), cx.dt);
        let felt_g = goal.rotation.conjugate() * self.velocity.velocity() / -GRAVITY;
        let thrown = felt_g.clamp_length_max(self.max_g) * cx.comfort().sway;
        shot.move_goal(goal.rotation * (thrown * self.travel));
        shot.turn_goal(DQuat::from_scaled_axis(
            DVec3::Y.cross(thrown) * self.tilt_deg.to_radians(),
        ));
        Ok(())
    }

    fn reset(&mut self) {
        self.velocity = Damper::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, travel: LENGTH; tilt_deg, max_g: AMOUNT; damping_s: SECONDS);
        Ok(())
    }
}
