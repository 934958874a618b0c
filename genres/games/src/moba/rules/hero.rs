//! What sets a hero apart: abilities, growth, and coming back from the dead.

use glam::DVec2;
use sightline_sim::tick::StateHash;

use super::command::Order;
use crate::kit::rounds::Respawn;

/// A player's hero starts this much mightier than the computer's. It is the game's difficulty.
const CHAMPION_MIGHT: f64 = 1.4;
const MIGHT_A_LEVEL: f64 = 0.05;
const EXPERIENCE_A_LEVEL: f64 = 13.0;
const TOP_LEVEL: u32 = 12;
/// The wait to come back, and what each level adds to it.
const RESPAWN_S: (f64, f64) = (6.0, 1.5);

/// An aimed ability.
pub(crate) struct Ability {
    pub(crate) cooldown_s: f64,
    pub(crate) range_m: f64,
    pub(crate) radius_m: f64,
    pub(crate) damage: f64,
}

/// A spear of light that goes through everyone in a line.
pub(crate) const LANCE: usize = 0;
/// A star that is seen coming, and dazes everyone under it.
pub(crate) const STARFALL: usize = 1;
pub(crate) const ABILITIES: [Ability; 2] = [
    Ability { cooldown_s: 3.5, range_m: 13.0, radius_m: 0.55, damage: 85.0 },
    Ability { cooldown_s: 8.0, range_m: 10.5, radius_m: 3.0, damage: 135.0 },
];

/// A use of an ability.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub(crate) at_s: f64,
    pub(crate) aim: DVec2,
}

/// What a hero has beyond being a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hero {
    pub(crate) is_champion: bool,
    pub(crate) order: Option<Order>,
    /// The last use of each ability.
    pub(crate) casts: [Option<Cast>; 2],
    pub(crate) respawn: Respawn,
    /// How many times they have come into play.
    pub(crate) lives: u32,
    pub(crate) kills: u32,
    pub(crate) deaths: u32,
    /// The slot of whatever last killed them.
    pub(crate) killer: Option<usize>,
    /// When they last harmed another hero, which draws that team's towers' fire.
    pub(crate) provoked_at_s: Option<f64>,
    pub(super) experience: f64,
}

impl Hero {
    /// From 1, with the way to the next as its fraction.
    pub(crate) fn level(&self) -> f64 {
        (1.0 + self.experience / EXPERIENCE_A_LEVEL).min(TOP_LEVEL.into())
    }

    /// How long until an ability can be used again.
    pub(crate) fn cooldown_s(&self, ability: usize, time_s: f64) -> f64 {
        let left_s = |cast: Cast| cast.at_s + ABILITIES[ability].cooldown_s - time_s;
        self.casts[ability].map_or(0.0, left_s).max(0.0)
    }

    pub(super) fn might(&self) -> f64 {
        let born = if self.is_champion { CHAMPION_MIGHT } else { 1.0 };
        born * (1.0 + MIGHT_A_LEVEL * (self.level().floor() - 1.0))
    }

    pub(super) fn die(&mut self, by: usize) {
        (self.order, self.killer, self.deaths) = (None, Some(by), self.deaths + 1);
        self.respawn = Respawn::after(RESPAWN_S.0 + RESPAWN_S.1 * self.level().floor());
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.lives, self.kills));
        hash.add_floats([self.experience, self.respawn.left_s().unwrap_or_default()]);
        hash.add_floats(self.casts.iter().flatten().map(|cast| cast.at_s));
    }
}
