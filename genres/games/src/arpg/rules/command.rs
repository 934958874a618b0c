//! The commands that a player or bot gives a hero. Positions are (x, z).

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The result of a click. It stays active until it completes or the player gives another command.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    #[serde(rename = "go")]
    MoveTo(DVec2),
    /// Approach the enemy with this index, and strike it.
    #[serde(rename = "hunt")]
    Attack(usize),
}

/// What a hero is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HeroAction {
    #[serde(rename = "free")]
    Idle,
    Strike,
    Bolt,
    Nova,
    Dash,
    Down,
    Cheer,
}

impl HeroAction {
    /// The times after its start at which the action takes effect, and ends.
    pub(crate) fn timing_s(self) -> (f64, f64) {
        match self {
            Self::Strike => (0.13, 0.38),
            Self::Bolt => (0.1, 0.32),
            Self::Nova => (0.2, 0.45),
            Self::Dash => (0.0, 0.25),
            Self::Idle | Self::Down | Self::Cheer => (f64::INFINITY, f64::INFINITY),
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

/// One tick's input, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Direct movement from a stick or keys. A length of 1 is full speed.
    pub(crate) movement: DVec2,
    pub(crate) order: Option<Order>,
    /// The aim direction. Without one, the hero aims at the nearest enemy.
    pub(crate) aim: Option<DVec2>,
    /// `strike` and `bolt` repeat while held.
    pub(crate) strike: bool,
    pub(crate) bolt: bool,
    /// An action to start once, as soon as the hero can.
    pub(crate) press: Option<HeroAction>,
    pub(crate) drink: bool,
}

impl Command {
    /// The movement, clamped and checked, because a recording may have been edited.
    pub(super) fn move_direction(&self) -> DVec2 {
        let move_direction = self.movement.clamp_length_max(1.0);
        if move_direction.is_finite() { move_direction } else { DVec2::ZERO }
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.order = None;
        self.press = None;
        self.drink = false;
    }
}
