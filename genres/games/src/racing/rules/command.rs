//! What a player, a bot or a rival asks of a car.

use serde::{Deserialize, Serialize};

/// One tick's wishes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// From −1, full right, to 1, full left.
    pub(crate) steer: f32,
    /// From 1, full power, to −1, which brakes and then reverses.
    pub(crate) throttle: f32,
    pub(crate) drift: bool,
    /// Puts the car back on the road, at rest.
    pub(crate) recover: bool,
}

impl Command {
    /// The same, in range. A recording can be edited, so its numbers are not trusted.
    pub(super) fn bounded(self) -> Self {
        let bound = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        Self { steer: bound(self.steer), throttle: bound(self.throttle), ..self }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.recover = false;
    }
}
