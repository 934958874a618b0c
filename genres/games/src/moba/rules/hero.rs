//! The state that only heroes have: abilities, levels and respawning.

use glam::DVec2;
use sightline_sim::tick::StateHash;

use super::command::Order;
use crate::kit::rounds::Respawn;

/// A player's hero is this many times as strong as the computer's. This sets the difficulty.
const PLAYER_STRENGTH: f64 = 1.4;
const STRENGTH_PER_LEVEL: f64 = 0.05;
const EXPERIENCE_PER_LEVEL: f64 = 13.0;
const MAX_LEVEL: u32 = 12;
const RESPAWN_BASE_S: f64 = 6.0;
const RESPAWN_PER_LEVEL_S: f64 = 1.5;

/// An aimed ability.
pub(crate) struct Ability {
    pub(crate) cooldown_s: f64,
    pub(crate) range_m: f64,
    pub(crate) radius_m: f64,
    pub(crate) damage: f64,
}

/// A skill shot that hits every enemy on a line.
pub(crate) const LANCE: usize = 0;
/// A delayed area attack that slows the enemies it hits.
pub(crate) const STARFALL: usize = 1;
pub(crate) const ABILITIES: [Ability; 2] = [
    Ability { cooldown_s: 3.5, range_m: 13.0, radius_m: 0.55, damage: 85.0 },
    Ability { cooldown_s: 8.0, range_m: 10.5, radius_m: 3.0, damage: 135.0 },
];

/// A use of an ability.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AbilityUse {
    pub(crate) at_s: f64,
    pub(crate) aim: DVec2,
}

/// A hero's state, in addition to its `Unit`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hero {
    pub(crate) is_player: bool,
    pub(crate) order: Option<Order>,
    /// The last use of each ability.
    pub(crate) casts: [Option<AbilityUse>; 2],
    pub(crate) respawn: Respawn,
    pub(crate) spawn_count: u32,
    pub(crate) kills: u32,
    pub(crate) deaths: u32,
    /// The slot of the unit that last killed this hero.
    pub(crate) killer: Option<usize>,
    /// When this hero last damaged an enemy hero, which draws tower aggro.
    pub(crate) aggro_at_s: Option<f64>,
    pub(super) experience: f64,
}

impl Hero {
    /// The level, from 1. The fractional part is the progress to the next level.
    pub(crate) fn level(&self) -> f64 {
        (1.0 + self.experience / EXPERIENCE_PER_LEVEL).min(MAX_LEVEL.into())
    }

    /// How long until an ability can be used again.
    pub(crate) fn cooldown_s(&self, ability: usize, time_s: f64) -> f64 {
        let left_s = |cast: AbilityUse| cast.at_s + ABILITIES[ability].cooldown_s - time_s;
        self.casts[ability].map_or(0.0, left_s).max(0.0)
    }

    pub(super) fn strength(&self) -> f64 {
        let base = if self.is_player { PLAYER_STRENGTH } else { 1.0 };
        base * (1.0 + STRENGTH_PER_LEVEL * (self.level().floor() - 1.0))
    }

    pub(super) fn die(&mut self, by: usize) {
        self.order = None;
        self.killer = Some(by);
        self.deaths += 1;
        self.respawn = Respawn::after(RESPAWN_BASE_S + RESPAWN_PER_LEVEL_S * self.level().floor());
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.spawn_count, self.kills));
        hash.add_floats([self.experience, self.respawn.left_s().unwrap_or_default()]);
        hash.add_floats(self.casts.iter().flatten().map(|cast| cast.at_s));
    }
}
