//! Visual weapon recoil (view punch): an impulse on a critically damped spring.

use glam::DQuat;
use serde::Deserialize;

use crate::math::{Angles, Damper, Response};
use crate::report::Fault;
use crate::stages::check::{POSITIVE, numbers};
use crate::stages::toolkit::total_recoil;
use crate::stages::{Context, Shot, Stage};

/// `recoil`: rotates the view by each kick that the game sends, and springs it back. It does not
/// change the control rotation, so the view returns exactly to the player's current aim.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recoil {
    /// How long the return takes. A kick peaks after 15% of this. Too low is a flicker; too high
    /// and the view stays off target between shots.
    pub return_s: f64,
    /// The largest total rotation. Too low and automatic fire feels flat; too high and the target
    /// is lost.
    pub max_deg: f64,
    #[serde(skip)]
    punch: Damper<Angles>,
}

impl Default for Recoil {
    fn default() -> Self {
        Self { return_s: 0.4, max_deg: 6.0, punch: Damper::default() }
    }
}

impl Stage for Recoil {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        self.punch.kick(total_recoil(cx).clamp_length_max(self.max_deg), self.return_s);
        let punch = self.punch.trail(Angles::ZERO, Response::Spring.over(self.return_s), cx.dt);
        let turn = punch.clamp_length_max(self.max_deg) * (shot.amounts.shake * cx.comfort().shake);
        if turn != Angles::ZERO {
            // Yaw about the world's up and pitch about the camera's right, so that there is no
            // roll.
            let yaw = DQuat::from_axis_angle(cx.up(), turn.yaw_deg.to_radians());
            let pitch = DQuat::from_rotation_x(turn.pitch_deg.to_radians());
            shot.pose.rotation = yaw * shot.pose.rotation * pitch;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.punch = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.punch = old.punch;
    }

    numbers!(return_s: POSITIVE; max_deg: 0.0..=45.0);
}
