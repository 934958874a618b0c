//! The command that a player or a bot sends on each tick. Recordings store its field names.

use serde::{Deserialize, Serialize};

/// One player's input for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// From −1 (full speed toward −X) to 1.
    pub(crate) run: f64,
    pub(crate) jump: bool,
    pub(crate) jump_held: bool,
    pub(crate) dash: bool,
}

impl Command {
    /// `run`, clamped and checked, because a recording can be edited.
    pub(super) fn run_axis(&self) -> f64 {
        if self.run.is_finite() { self.run.clamp(-1.0, 1.0) } else { 0.0 }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.jump = false;
        self.dash = false;
    }
}
