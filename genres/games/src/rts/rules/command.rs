//! The commands that a player, a bot or the computer gives an army.

use glam::{DVec2, DVec3, DVec4};
use serde::{Deserialize, Serialize};

use super::kinds::UnitKind;

/// One tick's input, in world space. The fields are applied in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    pub(crate) select: Option<Selection>,
    /// Add to the current selection instead of replacing it.
    #[serde(rename = "adds")]
    pub(crate) add_to_selection: bool,
    /// An order for the selected units. If none are selected, it moves the rally point.
    pub(crate) order: Option<Order>,
    pub(crate) build: Option<UnitKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Selection {
    Nobody,
    /// The unit in this slot.
    One(usize),
    /// The units in front of four planes, each a normal and an offset. A box on the screen is a
    /// frustum in the world. Unlike an outline on the ground, it selects the right units on a
    /// slope.
    Within([DVec4; 4]),
    Everybody,
}

impl Selection {
    /// The units over a rectangle of the map.
    pub(crate) fn rectangle(min: DVec2, max: DVec2) -> Self {
        Self::Within([
            DVec3::X.extend(-min.x),
            DVec3::NEG_X.extend(max.x),
            DVec3::Z.extend(-min.y),
            DVec3::NEG_Z.extend(max.y),
        ])
    }

    pub(crate) fn contains(&self, slot: usize, position: DVec3) -> bool {
        match self {
            Self::Nobody => false,
            Self::One(own) => *own == slot,
            Self::Within(planes) => {
                planes.iter().all(|plane| plane.dot(position.extend(1.0)) >= 0.0)
            }
            Self::Everybody => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// Move there without fighting.
    Move(DVec2),
    /// Move there at the slowest unit's speed, and fight any enemies on the way.
    #[serde(rename = "advance")]
    AttackMove(DVec2),
    /// Destroy the unit in this slot.
    Attack(usize),
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        *self = Self::default();
    }
}
