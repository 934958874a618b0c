//! The commands that a player gives their hero. Positions are (x, z) on the ground.

use glam::DVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Stays active until it completes or another replaces it.
    pub(crate) order: Option<Order>,
    /// Where each ability is aimed, if it is used.
    pub(crate) casts: [Option<DVec2>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    #[serde(rename = "go")]
    MoveTo(DVec2),
    /// Attack the unit in this slot.
    Attack(usize),
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        *self = Self::default();
    }
}
