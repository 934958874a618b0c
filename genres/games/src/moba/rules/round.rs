//! The state of a match, and the questions that everyone asks of it.

use std::ops::Range;

use glam::{DVec2, FloatExt};
use sightline_sim::tick::StateHash;

use super::hero::Hero;
use super::missile::Missile;
use super::unit::{Kind, Team, Unit};
use super::vale::{LANES, Vale};
use crate::kit::health::Health;
use crate::kit::journal::Journal;
use crate::kit::projectiles::Projectiles;
use crate::kit::ticks::Interpolate;

/// Units keep their slots: the heroes first, then each team's structures, then the minions.
pub(crate) const HEROES: usize = 6;
const STRUCTURES_A_TEAM: usize = 2 * LANES + 1;
pub(crate) const STRUCTURES: Range<usize> = HEROES..HEROES + 2 * STRUCTURES_A_TEAM;
pub(super) const MINIONS: Range<usize> = STRUCTURES.end..STRUCTURES.end + 96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    /// A hero was harmed by another, or by a structure.
    Wounded {
        hero: usize,
        by: usize,
    },
    Pierced {
        by: usize,
    },
    Blasted {
        by: usize,
    },
    Fell {
        slot: usize,
        by: usize,
    },
    Promoted,
    Healed,
}

#[derive(Debug, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(super) tick: u32,
    pub(crate) units: Vec<Unit>,
    pub(crate) heroes: [Hero; HEROES],
    pub(crate) missiles: Projectiles<Missile, 64>,
    /// When each shrine can next heal someone.
    pub(crate) shrines_ready_at_s: [f64; 2],
    pub(crate) winner: Option<Team>,
    /// The slot of the last hero or structure to fall.
    pub(crate) last_loss: Option<usize>,
    pub(crate) journal: Journal<Happening>,
}

/// Written out so that `clone_from`, which every tick and frame calls, reuses the list of units.
impl Clone for Round {
    fn clone(&self) -> Self {
        self.with_units(self.units.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.units.clone_from(&source.units);
        *self = source.with_units(std::mem::take(&mut self.units));
    }
}

impl Round {
    /// The first `people` heroes are the players'.
    pub(super) fn new(vale: &Vale, people: usize) -> Self {
        let unborn = Unit::new(Kind::Footman, Team::Azure, 0, DVec2::ZERO, f64::MIN);
        let nobody = Unit { health: Health::full(0.0), ..unborn };
        let mut round = Self { units: vec![nobody; MINIONS.end], ..Self::default() };
        for hero in 0..HEROES {
            round.heroes[hero].is_champion = hero < people;
            round.spawn_hero(hero, vale);
        }
        for team in Team::BOTH {
            for (place, &(kind, at)) in vale.side(team).structures.iter().enumerate() {
                round.units[Self::tower(team, 0) + place] =
                    Unit::new(kind, team, place / 2, at, 0.0);
            }
        }
        round
    }

    fn with_units(&self, units: Vec<Unit>) -> Self {
        Self { units, missiles: self.missiles.clone(), journal: self.journal.clone(), ..*self }
    }

    /// The slot of a lane's outer tower. The inner one's is the next.
    pub(crate) const fn tower(team: Team, lane: usize) -> usize {
        STRUCTURES.start + team as usize * STRUCTURES_A_TEAM + 2 * lane
    }

    pub(crate) const fn core(team: Team) -> usize {
        Self::tower(team, LANES)
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().filter(|(_, unit)| unit.is_alive())
    }

    /// Whether both of `team`'s towers in one of its lanes are down.
    pub(crate) fn is_breached(&self, team: Team, lane: usize) -> bool {
        !self.units[Self::tower(team, lane) + 1].is_alive()
    }

    /// Structures fall in order: an outer tower, the inner one behind it, and then the core.
    pub(crate) fn is_shielded(&self, slot: usize) -> bool {
        let Unit { kind, team, lane, .. } = self.units[slot];
        match kind {
            Kind::Tower => slot != Self::tower(team, lane) && self.units[slot - 1].is_alive(),
            Kind::Core => !(0..LANES).any(|lane| self.is_breached(team, lane)),
            _ => false,
        }
    }

    /// Whether `team` can harm whatever is in `slot`, which may be any number.
    pub(crate) fn is_prey(&self, team: Team, slot: usize) -> bool {
        self.units.get(slot).is_some_and(|unit| unit.team != team && unit.is_alive())
            && !self.is_shielded(slot)
    }

    /// Of all that `team` can harm within `range_m` of `from`, the one whose distance is least once
    /// `handicap_m` is added. One with no handicap is passed over.
    pub(crate) fn choose_prey(
        &self,
        team: Team,
        from: DVec2,
        range_m: f64,
        handicap_m: impl Fn(usize, &Unit) -> Option<f64>,
    ) -> Option<usize> {
        let near = self.living().filter(|(slot, unit)| {
            unit.team != team && unit.gap_m(from) <= range_m && !self.is_shielded(*slot)
        });
        let ranked = near
            .filter_map(|(slot, unit)| Some((slot, unit.gap_m(from) + handicap_m(slot, unit)?)));
        ranked.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
    }

    /// How many of the other team's minions a structure has in range.
    pub(crate) fn besiegers(&self, structure: &Unit) -> usize {
        let is_one = |unit: &&Unit| {
            unit.is_alive() && unit.team != structure.team && structure.reaches(unit)
        };
        self.units[MINIONS].iter().filter(is_one).count()
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.tick, self.winner));
        hash.add_floats(self.shrines_ready_at_s);
        self.living().for_each(|(_, unit)| unit.hash(hash));
        self.heroes.iter().for_each(|hero| hero.hash(hash));
        self.missiles.hash(self.time_s, hash);
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (slot, (unit, was)) in self.units.iter_mut().zip(before.units.iter()).enumerate() {
            // One who has just been born did not come from where the slot's last holder was.
            if unit.born_at_s == was.born_at_s && (slot < HEROES || unit.is_alive()) {
                unit.walker.interpolate_from(&was.walker, alpha);
            }
        }
    }
}
