//! The command that a player or a bot sends on each tick. Recordings store its field names.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// One tick's input, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// The direction to glide in. Its length is ignored.
    pub(crate) glide: DVec3,
    pub(crate) teleport: Option<DVec3>,
    /// The head's yaw and pitch in degrees. The rules ignore it; it is used to show demos and
    /// replays.
    pub(crate) gaze_deg: DVec2,
    pub(crate) fists: [HandCommand; 2],
}

/// One hand's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HandCommand {
    /// The hand's position relative to the player's floor, so that it moves with a lift.
    pub(crate) offset: DVec3,
    /// The velocity that a released orb gets.
    pub(crate) throw: DVec3,
    /// The index of the orb that it holds. Changing to `None` throws the orb.
    pub(crate) holds: Option<usize>,
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.teleport = None;
    }
}
