//! Turns a chase camera toward the direction of travel, by a fraction of the slip angle.

use serde::Deserialize;

use crate::math::{Angles, Damper, Response, smoothstep};
use crate::report::Fault;
use crate::stages::check::{FRACTION, HALF_TURN, LENGTH, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// `drift`: turns the goal toward its velocity, so that a sliding vehicle is seen from the side and
/// the road ahead stays on screen. It has no effect at low speed or in reverse.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Drift {
    /// The fraction of the slip angle (between facing and velocity) to turn by. Too low and the
    /// view swings with the nose; too high and steering feels disconnected.
    pub amount: f64,
    /// The largest turn. Too low and big slides lose the road; too high and a spin throws the view
    /// around.
    pub max_deg: f64,
    /// The forward speeds at which it starts, and has its full effect. Too low and the view wobbles
    /// while parking; too high and slow slides do not show.
    pub speed: [f64; 2],
    /// How long the turn takes. Too low twitches at every bump; too high and it lags behind a
    /// slide.
    pub damping_s: f64,
    #[serde(skip)]
    yaw_deg: Damper<f64>,
}

impl Default for Drift {
    fn default() -> Self {
        let yaw_deg = Damper::default();
        Self { amount: 0.8, max_deg: 45.0, speed: [2.0, 8.0], damping_s: 0.15, yaw_deg }
    }
}

impl Stage for Drift {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?;
        let velocity = goal.rotation.conjugate() * goal.velocity;
        let weight = self.amount * smoothstep(self.speed[0], self.speed[1], -velocity.z);
        let wanted = (Angles::toward(velocity).yaw_deg * weight).clamp(-self.max_deg, self.max_deg);
        let yaw_deg = self.yaw_deg.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.turn_goal(Angles::new(yaw_deg, 0.0).rotation());
        Ok(())
    }

    fn reset(&mut self) {
        self.yaw_deg = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.yaw_deg = old.yaw_deg;
    }

    numbers!(amount: FRACTION; max_deg: HALF_TURN; speed: LENGTH; damping_s: SECONDS);
}
