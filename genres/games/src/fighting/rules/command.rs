//! What a player, or a bot, asks of a fighter.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// One tick's wishes, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Where to go, as (x, z). In a duel, across the line to the foe is a sidestep.
    pub(crate) movement: DVec2,
    pub(crate) block: bool,
    pub(crate) press: Option<Press>,
}

/// A button that acts once.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Press {
    Light,
    Heavy,
    Jump,
    Super,
}

impl Command {
    /// The level direction of the movement, or zero. A fighter has one pace, however far a stick leans.
    pub(super) fn heading(&self) -> DVec3 {
        const LEAST_LEAN: f64 = 0.3;
        let heading = DVec3::new(self.movement.x, 0.0, self.movement.y);
        if heading.length() > LEAST_LEAN { heading.normalize_or_zero() } else { DVec3::ZERO }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.press = None;
    }
}
