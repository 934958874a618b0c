//! Everything that changes during a match, as plain data. A snapshot is a copy of it.

use fastrand::Rng;
use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::foe::{Foe, Kind};
use super::site::Site;
use super::soldier::Soldier;
use super::waves::Waves;
use crate::kit::journal::{Entry, Journal};
use crate::kit::projectiles::Projectiles;
use crate::kit::rounds::{Format, Rounds};
use crate::kit::ticks::Interpolate;

/// The most machines that there can be, wrecks included.
pub(super) const MOST_FOES: usize = 12;
/// The spare lives that each soldier brings to a siege.
pub(super) const LIVES: u32 = 3;
const SIEGE: Format = Format { countdown_s: 3.0, limit_s: None, result_s: 1.0, best_of: 1 };
const DEATHMATCH: Format = Format { limit_s: Some(180.0), ..SIEGE };

/// Something that cameras shake at, or that sparks fly from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    /// It is noted where the shot ended: on a wall with this normal, or in someone, or in the sky.
    Shot {
        player: usize,
        weapon: usize,
        from: DVec3,
        wall: Option<DVec3>,
        hit: bool,
    },
    Hurt {
        player: usize,
        points: f64,
    },
    Landed {
        player: usize,
        speed: f64,
    },
    Fizzled,
    Arrived,
    Wrecked(Kind),
    Downed {
        player: usize,
        by: Option<usize>,
    },
    Exploded,
}

/// Whom, or what, a shot can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Victim {
    Soldier(usize),
    Foe(usize),
    Cell(usize),
}

/// A power cell, which explodes when it is shot, and in time grows back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) at: DVec3,
    pub(crate) whole_at_s: f64,
}

impl Cell {
    /// The height that its blast starts at.
    pub(crate) const HEART_M: f64 = 0.7;
}

/// One instant of a match. Its lists are inline, so copying it allocates nothing.
#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) rounds: Rounds,
    pub(crate) soldiers: SmallVec<[Soldier; MAX_PLAYERS]>,
    /// There are none in a deathmatch.
    pub(crate) waves: Option<Waves>,
    pub(crate) foes: SmallVec<[Foe; MOST_FOES]>,
    /// Each carries the kind of machine that fired it.
    pub(crate) bolts: Projectiles<Kind, 48>,
    pub(crate) cells: SmallVec<[Cell; 8]>,
    pub(crate) lives: u32,
    pub(super) arrivals: u64,
    pub(super) rng: Rng,
    /// Shots come so fast that they would push explosions out of a journal that they shared.
    journals: [Journal<Happening>; 2],
}

/// How far through a round's journals a reader has got.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bookmark([u64; 2]);

impl Round {
    pub(super) fn new(site: &Site, players: usize, is_siege: bool, seed: u64) -> Self {
        // Opposite corners come first, so that two rivals start as far apart as they can.
        let spawns = [0, 2, 1, 3].into_iter().take(players).map(|index| &site.level.spawns[index]);
        let cells = site
            .level
            .markers_named("cell")
            .map(|cell| Cell { at: cell.position, whole_at_s: f64::MIN });
        Self {
            rounds: Rounds::new(if is_siege { SIEGE } else { DEATHMATCH }),
            soldiers: spawns.map(|spawn| Soldier::new(&site.physics, spawn, 0.0)).collect(),
            waves: is_siege.then(Waves::default),
            cells: cells.collect(),
            lives: LIVES * players as u32,
            rng: Rng::with_seed(seed),
            ..Self::default()
        }
    }

    /// Against the machines, the soldiers are all side 0.
    pub(crate) fn outcome(&self, player: usize) -> Outcome {
        self.rounds.outcome(if self.waves.is_some() { 0 } else { player })
    }

    /// The living who fight against `player`, each with an id of its own.
    pub(crate) fn enemies(&self, player: usize) -> impl Iterator<Item = (Victim, Target)> + '_ {
        let is_rival = move |(other, soldier): &(usize, &Soldier)| {
            self.waves.is_none() && *other != player && soldier.is_alive()
        };
        let rivals = self.soldiers.iter().enumerate().filter(is_rival);
        let foes = self
            .foes
            .iter()
            .enumerate()
            .filter(|(_, foe)| foe.health.is_alive() && foe.is_out(self.time_s));
        rivals
            .map(|(other, soldier)| {
                (Victim::Soldier(other), soldier.target().with_id(other as u64))
            })
            .chain(foes.map(|(index, foe)| (Victim::Foe(index), foe.target().with_id(foe.serial))))
    }

    /// The machines that are not wrecks.
    pub(crate) fn fighting(&self) -> impl Iterator<Item = &Foe> {
        self.foes.iter().filter(|foe| foe.health.is_alive())
    }

    /// The cells that are there to be shot.
    pub(crate) fn whole_cells(&self) -> impl Iterator<Item = (Victim, Target)> + '_ {
        let cells =
            self.cells.iter().enumerate().filter(|(_, cell)| cell.whole_at_s <= self.time_s);
        cells.map(|(index, cell)| (Victim::Cell(index), Target::at(cell.at).sized(1.25, 0.42)))
    }

    /// Each wave comes this many times over, to keep a larger party busy.
    pub(crate) fn wave_copies(&self) -> usize {
        self.soldiers.len().div_ceil(2)
    }

    pub(super) fn note(&mut self, at: DVec3, what: Happening) {
        let is_brief =
            matches!(what, Happening::Shot { .. } | Happening::Hurt { .. } | Happening::Fizzled);
        self.journals[usize::from(is_brief)].note(self.time_s, at, what);
    }

    /// What has happened since `bookmark`, which is moved to the end.
    pub(crate) fn news(
        &self,
        bookmark: &mut Bookmark,
    ) -> impl Iterator<Item = &Entry<Happening>> + use<'_> {
        let read =
            std::mem::replace(&mut bookmark.0, self.journals.each_ref().map(Journal::latest));
        self.journals.iter().zip(read).flat_map(|(journal, serial)| journal.since(serial))
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((
            self.lives,
            self.rng.get_seed(),
            self.waves.map(|waves| (waves.index, waves.sent)),
        ));
        hash.add_floats(self.cells.iter().map(|cell| cell.whole_at_s).chain([self.time_s]));
        self.rounds.hash(hash);
        self.bolts.hash(self.time_s, hash);
        self.soldiers.iter().for_each(|soldier| soldier.hash(hash));
        self.foes.iter().for_each(|foe| foe.hash(hash));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (soldier, before) in self.soldiers.iter_mut().zip(&before.soldiers) {
            soldier.interpolate_from(before, alpha);
        }
        for foe in &mut self.foes {
            if let Some(before) = before.foes.iter().find(|before| before.serial == foe.serial) {
                foe.walker.interpolate_from(&before.walker, alpha);
                foe.aim = before.aim.lerp(foe.aim, alpha);
            }
        }
    }
}
