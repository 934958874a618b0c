//! The state of a round, and queries on it.

use std::ops::Range;

use glam::{DVec2, FloatExt};
use sightline_sim::tick::{Journal, StateHash};

use super::hero::Hero;
use super::layout::{LANE_COUNT, Layout};
use super::payload::Payload;
use super::unit::{Team, Unit, UnitKind};
use crate::kit::health::Health;
use crate::kit::projectiles::Projectiles;
use crate::kit::ticks::Interpolate;

/// Each unit has a fixed slot: first the heroes, then each team's structures, then the minions.
pub(crate) const HERO_COUNT: usize = 6;
const STRUCTURES_PER_TEAM: usize = 2 * LANE_COUNT + 1;
pub(crate) const STRUCTURES: Range<usize> = HERO_COUNT..HERO_COUNT + 2 * STRUCTURES_PER_TEAM;
pub(super) const MINIONS: Range<usize> = STRUCTURES.end..STRUCTURES.end + 96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    /// A hero was damaged by another hero or by a structure.
    HeroDamaged {
        hero: usize,
        by: usize,
    },
    LanceHit {
        by: usize,
    },
    StarfallImpact {
        by: usize,
    },
    Killed {
        slot: usize,
        by: usize,
    },
    LevelUp,
    Healed,
}

#[derive(Debug, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(super) tick: u32,
    pub(crate) units: Vec<Unit>,
    pub(crate) heroes: [Hero; HERO_COUNT],
    pub(crate) projectiles: Projectiles<Payload, 64>,
    /// When each shrine can next heal someone.
    pub(crate) shrines_ready_at_s: [f64; 2],
    pub(crate) winner: Option<Team>,
    /// The slot of the last hero or structure to be killed.
    pub(crate) last_killed: Option<usize>,
    pub(crate) journal: Journal<GameEvent>,
}

/// Implemented by hand so that `clone_from`, which runs on every tick and frame, reuses the unit
/// list's allocation.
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
    /// Players control the first `player_count` heroes.
    pub(super) fn new(layout: &Layout, player_count: usize) -> Self {
        let placeholder = Unit::new(UnitKind::Footman, Team::Azure, 0, DVec2::ZERO, f64::MIN);
        let empty_slot = Unit { health: Health::full(0.0), ..placeholder };
        let mut round = Self { units: vec![empty_slot; MINIONS.end], ..Self::default() };
        for hero in 0..HERO_COUNT {
            round.heroes[hero].is_player = hero < player_count;
            round.spawn_hero(hero, layout);
        }
        for team in Team::BOTH {
            for (offset, &(kind, position)) in layout.side(team).structures.iter().enumerate() {
                round.units[Self::tower(team, 0) + offset] =
                    Unit::new(kind, team, offset / 2, position, 0.0);
            }
        }
        round
    }

    fn with_units(&self, units: Vec<Unit>) -> Self {
        Self {
            units,
            projectiles: self.projectiles.clone(),
            journal: self.journal.clone(),
            ..*self
        }
    }

    /// The slot of a lane's outer tower. The inner tower is in the next slot.
    pub(crate) const fn tower(team: Team, lane: usize) -> usize {
        STRUCTURES.start + team as usize * STRUCTURES_PER_TEAM + 2 * lane
    }

    pub(crate) const fn core(team: Team) -> usize {
        Self::tower(team, LANE_COUNT)
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().filter(|(_, unit)| unit.is_alive())
    }

    /// Whether both of `team`'s towers in one of its lanes are down.
    pub(crate) fn is_lane_open(&self, team: Team, lane: usize) -> bool {
        !self.units[Self::tower(team, lane) + 1].is_alive()
    }

    /// Whether a structure is invulnerable. They must be destroyed in order: outer tower, inner
    /// tower, core.
    pub(crate) fn is_shielded(&self, slot: usize) -> bool {
        let Unit { kind, team, lane, .. } = self.units[slot];
        match kind {
            UnitKind::Tower => slot != Self::tower(team, lane) && self.units[slot - 1].is_alive(),
            UnitKind::Core => !(0..LANE_COUNT).any(|lane| self.is_lane_open(team, lane)),
            _ => false,
        }
    }

    /// Whether `team` can damage the unit in `slot`. A slot that is out of range gives `false`.
    pub(crate) fn can_attack(&self, team: Team, slot: usize) -> bool {
        self.units.get(slot).is_some_and(|unit| unit.team != team && unit.is_alive())
            && !self.is_shielded(slot)
    }

    /// The best unit for `team` to attack within `range_m` of `from`: the one with the least
    /// distance plus `penalty_m`. A unit whose penalty is `None` is skipped.
    pub(crate) fn choose_target(
        &self,
        team: Team,
        from: DVec2,
        range_m: f64,
        penalty_m: impl Fn(usize, &Unit) -> Option<f64>,
    ) -> Option<usize> {
        let near = self.living().filter(|(slot, unit)| {
            unit.team != team
                && unit.surface_distance_m(from) <= range_m
                && !self.is_shielded(*slot)
        });
        let ranked = near.filter_map(|(slot, unit)| {
            Some((slot, unit.surface_distance_m(from) + penalty_m(slot, unit)?))
        });
        ranked.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
    }

    /// The number of enemy minions in a structure's range.
    pub(crate) fn attacking_minions(&self, structure: &Unit) -> usize {
        let is_attacker = |unit: &&Unit| {
            unit.is_alive() && unit.team != structure.team && structure.is_in_range(unit)
        };
        self.units[MINIONS].iter().filter(is_attacker).count()
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.tick, self.winner));
        hash.add_floats(self.shrines_ready_at_s);
        for (_, unit) in self.living() {
            unit.hash(hash);
        }
        for hero in &self.heroes {
            hero.hash(hash);
        }
        self.projectiles.hash(self.time_s, hash);
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (slot, (unit, was)) in self.units.iter_mut().zip(before.units.iter()).enumerate() {
            // Do not interpolate a newly spawned unit from the position of its slot's previous
            // unit.
            if unit.spawned_at_s == was.spawned_at_s && (slot < HERO_COUNT || unit.is_alive()) {
                unit.walker.interpolate_from(&was.walker, alpha);
            }
        }
    }
}
