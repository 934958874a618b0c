//! The mutable state of a match, as plain data. A snapshot is an interpolated copy of it.

use fastrand::Rng;
use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_sim::tick::{Event, Journal, MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::enemy::{Enemy, EnemyKind};
use super::layout::Layout;
use super::soldier::Soldier;
use super::waves::Waves;
use crate::kit::projectiles::Projectiles;
use crate::kit::rounds::{MatchFormat, Rounds};
use crate::kit::ticks::Interpolate;

/// The most enemies at once, including destroyed ones that are still visible.
pub(super) const MAX_ENEMIES: usize = 12;
/// Spare lives per soldier in wave mode.
pub(super) const LIVES: u32 = 3;
const WAVE_MODE: MatchFormat =
    MatchFormat { countdown_s: 3.0, limit_s: None, result_s: 1.0, best_of: 1 };
const DEATHMATCH: MatchFormat = MatchFormat { limit_s: Some(180.0), ..WAVE_MODE };

/// A simulation event. Camera shake and particle effects are driven by these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    /// Recorded at the bullet's end point. `wall` is the surface normal, if it hit a wall.
    WeaponFired {
        player: usize,
        weapon: usize,
        from: DVec3,
        wall: Option<DVec3>,
        hit: bool,
    },
    SoldierHurt {
        player: usize,
        points: f64,
    },
    Landed {
        player: usize,
        speed: f64,
    },
    BoltHitWall,
    EnemySpawned,
    EnemyDied(EnemyKind),
    SoldierDied {
        player: usize,
        by: Option<usize>,
    },
    CellExploded,
}

/// Something that can take damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HitTarget {
    Soldier(usize),
    Enemy(usize),
    Cell(usize),
}

/// A power cell. It explodes when shot, and respawns later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) at: DVec3,
    pub(crate) intact_at_s: f64,
}

impl Cell {
    /// The height of its explosion's centre.
    pub(crate) const CENTER_HEIGHT_M: f64 = 0.7;
}

/// The state of a match at one instant. Its lists are inline, so a copy does not allocate.
#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) rounds: Rounds,
    pub(crate) soldiers: SmallVec<[Soldier; MAX_PLAYERS]>,
    /// `None` in a deathmatch.
    pub(crate) waves: Option<Waves>,
    pub(crate) enemies: SmallVec<[Enemy; MAX_ENEMIES]>,
    /// Each bolt's payload is the kind of enemy that fired it.
    pub(crate) bolts: Projectiles<EnemyKind, 48>,
    pub(crate) cells: SmallVec<[Cell; 8]>,
    pub(crate) lives: u32,
    pub(super) spawned_enemies: u64,
    pub(super) rng: Rng,
    /// Frequent events such as gunfire have their own journal, so that they do not evict
    /// explosions.
    pub(super) journals: [Journal<GameEvent>; 2],
}

impl Round {
    pub(super) fn new(layout: &Layout, players: usize, is_wave_mode: bool, seed: u64) -> Self {
        // Use opposite corners first, so that two players start as far apart as possible.
        let spawns =
            [0, 2, 1, 3].into_iter().take(players).map(|index| &layout.level.spawns[index]);
        let cells = layout
            .level
            .markers_named("cell")
            .map(|cell| Cell { at: cell.position, intact_at_s: f64::MIN });
        Self {
            rounds: Rounds::new(if is_wave_mode { WAVE_MODE } else { DEATHMATCH }),
            soldiers: spawns.map(|spawn| Soldier::new(&layout.physics, spawn, 0.0)).collect(),
            waves: is_wave_mode.then(Waves::default),
            cells: cells.collect(),
            lives: LIVES * players as u32,
            rng: Rng::with_seed(seed),
            ..Self::default()
        }
    }

    /// In wave mode, all soldiers are on team 0.
    pub(crate) fn outcome(&self, player: usize) -> Outcome {
        self.rounds.outcome(if self.waves.is_some() { 0 } else { player })
    }

    /// The living opponents of `player`: other soldiers in a deathmatch, or enemies. Each has a
    /// unique id.
    pub(crate) fn opponents(
        &self,
        player: usize,
    ) -> impl Iterator<Item = (HitTarget, Target)> + '_ {
        let is_opponent = move |(other, soldier): &(usize, &Soldier)| {
            self.waves.is_none() && *other != player && soldier.is_alive()
        };
        let rivals = self.soldiers.iter().enumerate().filter(is_opponent);
        let enemies = self
            .enemies
            .iter()
            .enumerate()
            .filter(|(_, enemy)| enemy.health.is_alive() && enemy.has_spawned(self.time_s));
        rivals
            .map(|(other, soldier)| {
                (HitTarget::Soldier(other), soldier.target().with_id(other as u64))
            })
            .chain(enemies.map(|(index, enemy)| {
                (HitTarget::Enemy(index), enemy.target().with_id(enemy.serial))
            }))
    }

    /// The enemies that have not been destroyed.
    pub(crate) fn living_enemies(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(|enemy| enemy.health.is_alive())
    }

    /// The cells that can be shot.
    pub(crate) fn intact_cells(&self) -> impl Iterator<Item = (HitTarget, Target)> + '_ {
        let cells =
            self.cells.iter().enumerate().filter(|(_, cell)| cell.intact_at_s <= self.time_s);
        cells.map(|(index, cell)| (HitTarget::Cell(index), Target::at(cell.at).sized(1.25, 0.42)))
    }

    /// Each wave is repeated this many times, to scale with the number of players.
    pub(crate) fn wave_copies(&self) -> usize {
        self.soldiers.len().div_ceil(2)
    }

    pub(super) fn record_event(&mut self, at: DVec3, event: GameEvent) {
        let is_frequent = matches!(
            event,
            GameEvent::WeaponFired { .. } | GameEvent::SoldierHurt { .. } | GameEvent::BoltHitWall
        );
        self.journals[usize::from(is_frequent)].push(self.time_s, at, event);
    }

    /// The events since the previous frame, for camera shake and rumble.
    pub(crate) fn new_events(&self) -> impl Iterator<Item = &Event<GameEvent>> {
        self.journals.iter().flat_map(Journal::new_events)
    }

    /// All events that are still in the journals, for particles and the HUD.
    pub(crate) fn recent_events(&self) -> impl Iterator<Item = &Event<GameEvent>> {
        self.journals.iter().flat_map(Journal::iter)
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((
            self.lives,
            self.rng.get_seed(),
            self.waves.map(|waves| (waves.index, waves.spawned)),
        ));
        hash.add_floats(self.cells.iter().map(|cell| cell.intact_at_s).chain([self.time_s]));
        self.rounds.hash(hash);
        self.bolts.hash(self.time_s, hash);
        for soldier in &self.soldiers {
            soldier.hash(hash);
        }
        for enemy in &self.enemies {
            enemy.hash(hash);
        }
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (soldier, before) in self.soldiers.iter_mut().zip(&before.soldiers) {
            soldier.interpolate_from(before, alpha);
        }
        for enemy in &mut self.enemies {
            if let Some(before) = before.enemies.iter().find(|before| before.serial == enemy.serial)
            {
                enemy.walker.interpolate_from(&before.walker, alpha);
                enemy.aim = before.aim.lerp(enemy.aim, alpha);
            }
        }
    }
}
