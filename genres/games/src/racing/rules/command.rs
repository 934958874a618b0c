//! The command that a player, bot or rival gives a car.

use serde::{Deserialize, Serialize};

/// One tick's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// From −1 (full right) to 1 (full left).
    pub(crate) steer: f32,
    /// From 1 (full power) to −1, which brakes and then reverses.
    pub(crate) throttle: f32,
    pub(crate) drift: bool,
    /// Resets the car on to the road, at rest.
    pub(crate) recover: bool,
}

impl Command {
    /// The command with its values in range, because a recording may have been edited.
    pub(super) fn clamped(self) -> Self {
        let bound = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        Self { steer: bound(self.steer), throttle: bound(self.throttle), ..self }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.recover = false;
    }
}
