//! What a player, a bot or the computer asks of an army.

use glam::{DVec2, DVec3, DVec4};
use serde::{Deserialize, Serialize};

use super::kinds::Kind;

/// One tick's wishes, in world space. They are carried out in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    pub(crate) select: Option<Selection>,
    /// The selection is added to the last, and does not replace it.
    pub(crate) adds: bool,
    /// For the selected units. With none, it moves the point at which new ones gather.
    pub(crate) order: Option<Order>,
    pub(crate) build: Option<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Selection {
    Nobody,
    /// The unit in this slot.
    One(usize),
    /// Those in front of four planes, each a normal and an offset. A box on the screen is a
    /// pyramid in the world, which picks the right units on a hillside, as no outline would.
    Within([DVec4; 4]),
    Everybody,
}

impl Selection {
    /// Those over a rectangle of the map.
    pub(crate) fn rectangle(min: DVec2, max: DVec2) -> Self {
        Self::Within([
            DVec3::X.extend(-min.x),
            DVec3::NEG_X.extend(max.x),
            DVec3::Z.extend(-min.y),
            DVec3::NEG_Z.extend(max.y),
        ])
    }

    pub(crate) fn takes(&self, slot: usize, at: DVec3) -> bool {
        match self {
            Self::Nobody => false,
            Self::One(own) => *own == slot,
            Self::Within(planes) => planes.iter().all(|plane| plane.dot(at.extend(1.0)) >= 0.0),
            Self::Everybody => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// Go there, and stop for nothing.
    Move(DVec2),
    /// Go there at the pace of the slowest, and fight whatever is on the way.
    Advance(DVec2),
    /// Destroy the unit in this slot.
    Attack(usize),
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        *self = Self::default();
    }
}
