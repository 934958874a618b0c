//! The command that a player, bot or rival gives a car.

use serde::{Deserialize, Serialize};
use sightline_engine::input::{Action, PlayerInput};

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
    /// Reads the movement stick, and the actions that accelerate, brake and drift.
    pub(crate) fn from_input(input: &PlayerInput, [throttle, brake, drift]: [Action; 3]) -> Self {
        let stick = input.movement().as_vec2();
        let (steer, arrows) = match input.device().has_sticks() {
            // A response curve, for finer control near the centre.
            true => (stick.x * (0.5 + 0.5 * stick.x.abs()), 0.0),
            // Two keys give a diagonal of length 1, so round each axis back to full input.
            false => stick.round().into(),
        };
        let power = (arrows + input.value(throttle) as f32).clamp(-1.0, 1.0);
        let brake = input.value(brake) as f32;
        Self {
            steer: -steer,
            // The brake takes over from the throttle as it is pressed.
            throttle: power * (1.0 - brake) - brake,
            drift: input.held(drift),
            recover: false,
        }
    }

    /// The command with its values in range, because a recording may have been edited.
    pub(crate) fn clamped(self) -> Self {
        let bound = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        Self { steer: bound(self.steer), throttle: bound(self.throttle), ..self }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.recover = false;
    }
}
