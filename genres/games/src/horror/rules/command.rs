//! What a player, or a bot, asks of a guest.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// One tick's wishes. No view is needed to read them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Where to go, as (x, z), with a length of 1 for full speed. With `tank`, it is how hard to
    /// turn right, and to go ahead.
    pub(crate) movement: DVec2,
    pub(crate) tank: bool,
    /// Where to point the torch, as (x, z). With no length, it points the way that the guest goes.
    pub(crate) aim: DVec2,
    pub(crate) run: bool,
    /// Turns the torch up full, and on her if she is in sight.
    pub(crate) flare: bool,
    pub(crate) switch_torch: bool,
    /// Takes a key, unlocks a door, or helps a friend up.
    pub(crate) act: bool,
}

impl Command {
    /// A recording can be edited, so its directions are not trusted.
    pub(super) fn sound(self) -> Self {
        let sound = |way: DVec2| Some(way.clamp_length_max(1.0)).filter(|way| way.is_finite());
        let [movement, aim] = [self.movement, self.aim].map(|way| sound(way).unwrap_or_default());
        Self { movement, aim, ..self }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        (self.switch_torch, self.act) = (false, false);
    }
}
