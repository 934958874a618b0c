//! What a player, or a bot, does with their body.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// One tick's wishes, along the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// The way to glide. Its length does not matter.
    pub(crate) glide: DVec3,
    pub(crate) teleport: Option<DVec3>,
    /// The head's yaw and pitch in degrees. It decides nothing, and is for whoever watches.
    pub(crate) gaze_deg: DVec2,
    pub(crate) fists: [Fist; 2],
}

/// One hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Fist {
    /// From the player's floor, so that it keeps up with a lift.
    pub(crate) offset: DVec3,
    /// What an orb leaves it with.
    pub(crate) throw: DVec3,
    /// The orb that it closes on. Letting go throws it.
    pub(crate) holds: Option<usize>,
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.teleport = None;
    }
}
