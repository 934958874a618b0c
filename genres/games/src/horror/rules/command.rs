//! The command that a player or a bot sends on each tick. Recordings store its field names.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// One player's input for one tick. It does not depend on any view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Movement direction as (x, z), where a length of 1 is full speed. With `tank`, x turns right
    /// and y moves forward.
    pub(crate) movement: DVec2,
    pub(crate) tank: bool,
    /// The torch's direction as (x, z). If zero, the torch points along the movement.
    pub(crate) aim: DVec2,
    pub(crate) run: bool,
    /// Sets the torch to full power, and aims it at the stalker if she is in sight.
    pub(crate) flare: bool,
    pub(crate) switch_torch: bool,
    /// Takes a key, unlocks a door, or revives a teammate.
    pub(crate) act: bool,
}

impl Command {
    /// Clamps the directions and replaces non-finite ones, because a recording can be edited.
    pub(super) fn sanitized(self) -> Self {
        let sanitize = |direction: DVec2| {
            Some(direction.clamp_length_max(1.0)).filter(|direction| direction.is_finite())
        };
        let [movement, aim] =
            [self.movement, self.aim].map(|direction| sanitize(direction).unwrap_or_default());
        Self { movement, aim, ..self }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.switch_torch = false;
        self.act = false;
    }
}
