//! A Dutch angle: rolls the camera to create unease.

use glam::DQuat;
use serde::Deserialize;

use crate::cues::Name;
use crate::report::Fault;
use crate::stages::check::{PITCH, SECONDS, numbers};
use crate::stages::{Context, Driven, Input, Shot, Stage};

/// `dutch`: rolls the camera as a signal rises, scaled by the player's `sway` setting. It adds to
/// the lens's own `roll_deg`, which is part of the composition and never changes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dutch {
    /// The signal. It is clamped from 0 to 1.
    pub signal: Name,
    /// The roll to the left when the signal is 1. Too low goes unnoticed; too high looks comic, and
    /// confuses the controls.
    pub roll_deg: f64,
    /// How long the roll takes. Too low looks like a hit; too high and the moment passes first.
    pub damping_s: f64,
}

impl Default for Dutch {
    fn default() -> Self {
        Self { signal: "dread".into(), roll_deg: 8.0, damping_s: 2.0 }
    }
}

impl Stage for Dutch {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let roll_deg = self.roll_deg * cx.weight() * cx.comfort().sway.max(0.0);
        if roll_deg != 0.0 {
            shot.pose.rotation *= DQuat::from_rotation_z(roll_deg.to_radians());
            shot.status.intended_roll_deg += roll_deg;
        }
        Ok(())
    }

    fn weight(&self) -> Option<Driven> {
        Some(Driven::new(Input::Signal(self.signal.clone())).trailing(self.damping_s))
    }

    numbers!(roll_deg: PITCH; damping_s: SECONDS);
}
