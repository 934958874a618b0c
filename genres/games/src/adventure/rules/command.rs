//! What a player, or a bot, asks of a hero.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// One tick's wishes, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Where to go, as (x, z), with a length of 1 for a full run.
    pub(crate) movement: DVec2,
    pub(crate) sprint: bool,
    pub(crate) jump: bool,
    pub(crate) jump_held: bool,
    /// Swings the sword, or looses an arrow while aiming.
    pub(crate) attack: bool,
    /// Starts a conversation, or moves on to its next line.
    pub(crate) talk: bool,
    /// The point that the bow is drawn at.
    pub(crate) aim: Option<DVec3>,
    /// The foe to keep facing.
    pub(crate) lock: Option<usize>,
}

impl Command {
    /// The movement as a level vector. A recording can be edited, so its length is not trusted.
    pub(super) fn heading(&self) -> DVec3 {
        let heading = DVec3::new(self.movement.x, 0.0, self.movement.y).clamp_length_max(1.0);
        if heading.is_finite() { heading } else { DVec3::ZERO }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        (self.jump, self.attack, self.talk) = (false, false, false);
    }
}
