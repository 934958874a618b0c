//! What a player, or a bot, asks of a hero.

use serde::{Deserialize, Serialize};

/// One tick's wishes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// From −1, a full run toward −X, to 1.
    pub(crate) run: f64,
    pub(crate) jump: bool,
    pub(crate) jump_held: bool,
    pub(crate) dash: bool,
}

impl Command {
    /// A recording can be edited, so its `run` is not trusted.
    pub(super) fn way(&self) -> f64 {
        if self.run.is_finite() { self.run.clamp(-1.0, 1.0) } else { 0.0 }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        (self.jump, self.dash) = (false, false);
    }
}
