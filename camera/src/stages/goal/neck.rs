//! Head movement under g-force, for a cockpit view.
//!
//! A spring follows the goal's velocity. The spring's own rate of change is then a smoothed
//! acceleration. Nothing is divided by the frame time, so uneven frames add no noise.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{AMOUNT, LENGTH, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

const GRAVITY: f64 = 9.806_65;

/// `neck`: moves and tilts the goal against its acceleration: forward under braking, outward in a
/// bend and down on landing. The player's `sway` setting scales it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Neck {
    /// How far 1 g moves the head, in metres: sideways, up and in depth. Too low feels bolted to
    /// the car; too high and the cockpit swims.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub travel: DVec3,
    /// How far 1 g tilts the head, in the direction that it moves. Too low feels stiff; too high
    /// can cause motion sickness.
    pub tilt_deg: f64,
    /// The acceleration is clamped to this. Too low and all forces feel the same; too high and a
    /// crash throws the head through the cockpit.
    pub max_g: f64,
    /// How long the head takes to respond. Too low rattles at every bump; too high feels drunk.
    pub damping_s: f64,
    #[serde(skip)]
    velocity: Damper<DVec3>,
}

impl Default for Neck {
    fn default() -> Self {
        let travel = DVec3::new(0.03, 0.015, 0.03);
        let velocity = Damper::default();
        Self { travel, tilt_deg: 1.0, max_g: 3.0, damping_s: 0.7, velocity }
    }
}

impl Stage for Neck {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        self.velocity.follow(goal.velocity, Response::Spring.over(self.damping_s), cx.dt);
        let force_g = goal.rotation.conjugate() * self.velocity.velocity() / -GRAVITY;
        let deflection = force_g.clamp_length_max(self.max_g) * cx.comfort().sway;
        shot.move_goal(goal.rotation * (deflection * self.travel));
        shot.turn_goal(DQuat::from_scaled_axis(
            DVec3::Y.cross(deflection) * self.tilt_deg.to_radians(),
        ));
        Ok(())
    }

    fn reset(&mut self) {
        self.velocity = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.velocity = old.velocity;
    }

    numbers!(travel: LENGTH; tilt_deg, max_g: AMOUNT; damping_s: SECONDS);
}
