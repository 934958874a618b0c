//! The kick of a shot.

use glam::DQuat;
use serde::Deserialize;

use crate::cues::Cue;
use crate::math::{Angles, Damper, Response};
use crate::report::Fault;
use crate::stages::check::{POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `recoil`: turns the picture by each kick that the game sends, and springs it back. The player's
/// aim is not touched, so the picture returns to exactly that, wherever it has moved meanwhile.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recoil {
    /// How long the return takes. A kick is at its height after 15% of this.
    pub return_s: f64,
    /// The furthest that many kicks together turn the picture.
    pub max_deg: f64,
    #[serde(skip)]
    climb: Damper<Angles>,
}

impl Default for Recoil {
    fn default() -> Self {
        Self { return_s: 0.4, max_deg: 6.0, climb: Damper::default() }
    }
}

/// This frame's kicks, together.
pub(super) fn kicks(cx: &Context<'_>) -> Angles {
    cx.cues().events().iter().fold(Angles::ZERO, |sum, event| match event {
        Cue::Recoil(kick) => sum + *kick,
        _ => sum,
    })
}

impl Stage for Recoil {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        self.climb.strike(kicks(cx).at_most(self.max_deg), self.return_s);
        let climb = self.climb.trail(Angles::ZERO, Response::Spring.over(self.return_s), cx.dt);
        let turn = climb.at_most(self.max_deg) * (shot.amounts.shake * cx.comfort().shake);
        if turn != Angles::ZERO {
            // Yaw is about the world's up, and pitch about the camera's side, so nothing rolls.
            let yaw = DQuat::from_axis_angle(cx.up(), turn.yaw_deg.to_radians());
            let pitch = DQuat::from_rotation_x(turn.pitch_deg.to_radians());
            shot.pose.rotation = yaw * shot.pose.rotation * pitch;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.climb = Damper::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, return_s: POSITIVE; max_deg: 0.0..=45.0);
        Ok(())
    }
}
