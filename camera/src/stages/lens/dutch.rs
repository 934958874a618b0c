//! A horizon that tips as something goes wrong.

use glam::DQuat;
use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{PITCH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `dutch`: rolls the camera as a signal rises, under the player's `sway` setting. It adds to the
/// lens's own `roll_deg`, which is part of the composition and never changes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dutch {
    /// The signal, which is taken from 0 to 1.
    pub signal: Name,
    /// How far the top of the camera leans to the left when the signal is 1.
    pub roll_deg: f64,
    /// How long it takes to get there.
    pub damping_s: f64,
    #[serde(skip)]
    weight: Damper<f64>,
}

impl Default for Dutch {
    fn default() -> Self {
        Self { signal: "dread".into(), roll_deg: 8.0, damping_s: 2.0, weight: Damper::default() }
    }
}

impl Stage for Dutch {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let signal = cx.cues().signal(&self.signal);
        let wanted = if signal > 0.0 { signal.min(1.0) } else { 0.0 };
        let weight = self.weight.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        let roll_deg = self.roll_deg * weight * cx.comfort().sway.max(0.0);
        if roll_deg != 0.0 {
            shot.pose.rotation *= DQuat::from_rotation_z(roll_deg.to_radians());
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.weight = Damper::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, roll_deg: PITCH; damping_s: SECONDS);
        Ok(())
    }
}
