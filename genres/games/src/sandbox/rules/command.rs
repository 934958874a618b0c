//! The ways of moving, and the command that a player or a bot sends. Recordings store their names.

use std::str::FromStr;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::kit::car;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Movement {
    #[default]
    Walk,
    FirstPerson,
    Click,
    Side,
    Drive,
    Boat,
}

impl Movement {
    const ALL: [Self; 6] =
        [Self::Walk, Self::FirstPerson, Self::Click, Self::Side, Self::Drive, Self::Boat];

    pub(crate) fn name(self) -> &'static str {
        ["walk", "first-person", "click", "side", "drive", "boat"][self as usize]
    }

    /// The movement that the built-in rig `name` is made for.
    pub(crate) fn for_rig(name: &str) -> Self {
        match name {
            "fps" => Self::FirstPerson,
            "rts" | "moba" | "arpg" => Self::Click,
            "platformer" | "fighting" => Self::Side,
            "racing" | "ball_cam" | "flight" => Self::Drive,
            "boat" => Self::Boat,
            _ => Self::Walk,
        }
    }

    pub(crate) fn next(self, has_harbour: bool) -> Self {
        let next = Self::ALL.get(self as usize + 1).copied();
        next.filter(|next| has_harbour || *next != Self::Boat).unwrap_or_default()
    }
}

impl FromStr for Movement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|movement| movement.name() == text);
        found.ok_or("use walk, first-person, click, side, drive or boat")
    }
}

/// One player's input for one tick, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// The direction to go in, as (x, z). A length of 1 is full speed.
    pub(crate) direction: DVec2,
    /// The direction to face. By default it is that of travel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) facing: Option<DVec2>,
    /// A point to walk to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) destination: Option<DVec3>,
    pub(crate) sprint: bool,
    pub(crate) jump: bool,
    pub(crate) jump_held: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) car: Option<car::Command>,
    pub(crate) respawn: bool,
    /// Changes how every player moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) movement: Option<Movement>,
}

/// A direction as a horizontal vector. It is clamped and checked, because a recording can be edited.
pub(super) fn horizontal(direction: DVec2) -> DVec3 {
    Some(DVec3::new(direction.x, 0.0, direction.y).clamp_length_max(1.0))
        .filter(|it| it.is_finite())
        .unwrap_or_default()
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.destination = None;
        self.jump = false;
        self.respawn = false;
        self.movement = None;
    }
}
