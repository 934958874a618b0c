//! What a player, or a bot, asks of a hero. Places are (x, z).

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// What a click asks for. It stands until it is done, or until the player asks for something else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    Go(DVec2),
    /// Closes on the monster with this number, and strikes it.
    Hunt(usize),
}

/// What a hero is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Free,
    Strike,
    Bolt,
    Nova,
    Dash,
    Down,
    Cheer,
}

impl Deed {
    /// When it takes effect, and when it ends.
    pub(crate) fn timing_s(self) -> (f64, f64) {
        match self {
            Self::Strike => (0.13, 0.38),
            Self::Bolt => (0.1, 0.32),
            Self::Nova => (0.2, 0.45),
            Self::Dash => (0.0, 0.25),
            Self::Free | Self::Down | Self::Cheer => (f64::INFINITY, f64::INFINITY),
        }
    }

    pub(crate) fn mana(self) -> f64 {
        match self {
            Self::Bolt => 11.0,
            Self::Nova => 40.0,
            _ => 0.0,
        }
    }
}

/// One tick's wishes, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Where a stick or the keys lead, with a length of 1 for a full run.
    pub(crate) movement: DVec2,
    pub(crate) order: Option<Order>,
    /// The way that the player points. Without one, a hero picks the nearest monster.
    pub(crate) aim: Option<DVec2>,
    /// These two repeat while they are held.
    pub(crate) strike: bool,
    pub(crate) bolt: bool,
    /// A deed to do once, as soon as the hero can.
    pub(crate) press: Option<Deed>,
    pub(crate) drink: bool,
}

impl Command {
    /// A recording can be edited, so the movement's length is not trusted.
    pub(super) fn heading(&self) -> DVec2 {
        let heading = self.movement.clamp_length_max(1.0);
        if heading.is_finite() { heading } else { DVec2::ZERO }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        (self.order, self.press, self.drink) = (None, None, false);
    }
}
