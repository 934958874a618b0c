//! The command that a player or a bot sends on each tick. Recordings store its field names.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// One player's input for one tick, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Movement direction as (x, z). A length of 1 is full speed.
    pub(crate) movement: DVec2,
    pub(crate) sprint: bool,
    pub(crate) jump: bool,
    pub(crate) jump_held: bool,
    /// Swings the sword, or fires an arrow while aiming.
    pub(crate) attack: bool,
    /// Starts a conversation, or advances it to the next line.
    pub(crate) talk: bool,
    /// The point that the bow aims at. `None` when not aiming.
    pub(crate) aim: Option<DVec3>,
    /// The index of the lock-on target.
    pub(crate) lock: Option<usize>,
}

impl Command {
    /// The movement as a horizontal vector. It is clamped and checked, because a recording can be
    /// edited.
    pub(super) fn heading(&self) -> DVec3 {
        let heading = DVec3::new(self.movement.x, 0.0, self.movement.y).clamp_length_max(1.0);
        if heading.is_finite() { heading } else { DVec3::ZERO }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.jump = false;
        self.attack = false;
        self.talk = false;
    }
}
