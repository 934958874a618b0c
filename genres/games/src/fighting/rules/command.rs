//! The command that a player or a bot sends on each tick. Recordings store its field names.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// One player's input for one tick, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Movement direction as (x, z). In a duel, moving across the line to the opponent is a
    /// sidestep.
    pub(crate) movement: DVec2,
    pub(crate) block: bool,
    pub(crate) press: Option<Press>,
}

/// A button press.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Press {
    Light,
    Heavy,
    Jump,
    Super,
}

impl Command {
    /// The horizontal unit direction of movement, or zero. Speed does not depend on stick
    /// deflection.
    pub(super) fn heading(&self) -> DVec3 {
        const DEAD_ZONE: f64 = 0.3;
        let heading = DVec3::new(self.movement.x, 0.0, self.movement.y);
        if heading.length() > DEAD_ZONE { heading.normalize_or_zero() } else { DVec3::ZERO }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.press = None;
    }
}
