//! The state of a round: everything that changes during play.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_sim::tick::{Journal, MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::enemy::{AiState, Enemy};
use super::enemy_kinds::{Attack, EnemyKind};
use super::hero::Hero;
use super::items::{Container, Item, Pickup};
use crate::arpg::dungeon::Layout;
use crate::kit::projectiles::Projectiles;
use crate::kit::steering::Ground;
use crate::kit::ticks::Interpolate;

/// The party's progress through the round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    #[default]
    CollectingSeals,
    GateOpen,
    BossFight,
    BossDefeated,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    Hit { player: usize, points: f64, is_critical: bool },
    Hurt { player: usize },
    Healed,
    Nova { player: usize },
    BoltImpact,
    FireballImpact,
    GroundSlam { radius_m: f64 },
    Killed(EnemyKind),
    PickedUp(Item),
    BossRoar,
}

/// A hero's frost bolt or an enemy's fireball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProjectileKind {
    Frost { player: usize },
    Fire,
}

/// A circle on the ground where a telegraphed attack is about to land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DangerZone {
    pub(crate) position: DVec2,
    pub(crate) radius_m: f64,
    pub(crate) since_s: f64,
    pub(crate) impact_s: f64,
}

pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) phase: Phase,
    pub(crate) phase_since_s: f64,
    pub(crate) heroes: SmallVec<[Hero; MAX_PLAYERS]>,
    /// On the heap because there are many. Their number never changes, and the king is last.
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) projectiles: Projectiles<ProjectileKind, 64>,
    pub(crate) meteors: SmallVec<[DangerZone; 16]>,
    pub(crate) containers: SmallVec<[Container; 64]>,
    pub(crate) pickups: SmallVec<[Pickup; 64]>,
    /// Gold, seals and runes are shared by the party.
    pub(crate) gold: u32,
    pub(crate) seals: u32,
    pub(crate) runes: u32,
    /// The last important item collected, and when.
    pub(crate) announcement: Option<(Item, f64)>,
    pub(crate) journal: Journal<GameEvent>,
    pub(super) rng: Rng,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            phase: Phase::CollectingSeals,
            phase_since_s: 0.0,
            heroes: SmallVec::new(),
            enemies: Vec::new(),
            projectiles: Projectiles::default(),
            meteors: SmallVec::new(),
            containers: SmallVec::new(),
            pickups: SmallVec::new(),
            gold: 0,
            seals: 0,
            runes: 0,
            announcement: None,
            journal: Journal::default(),
            rng: Rng::with_seed(0),
        }
    }
}

impl Clone for Round {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Reuses the enemy list's allocation, so that a tick allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        let mut enemies = std::mem::take(&mut self.enemies);
        enemies.clone_from(&source.enemies);
        *self = Self {
            enemies,
            heroes: source.heroes.clone(),
            projectiles: source.projectiles.clone(),
            meteors: source.meteors.clone(),
            containers: source.containers.clone(),
            pickups: source.pickups.clone(),
            journal: source.journal.clone(),
            rng: source.rng.clone(),
            ..*source
        };
    }
}

impl Round {
    pub(super) fn set_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_since_s = self.time_s;
    }

    pub(super) fn log_event(&mut self, position: DVec2, height_m: f64, event: GameEvent) {
        self.journal.push(self.time_s, DVec3::from_flat(position).with_y(height_m), event);
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.phase {
            Phase::Won => Outcome::Won,
            Phase::Lost => Outcome::Lost,
            _ => Outcome::Running,
        }
    }

    pub(crate) fn living_heroes(&self) -> impl Iterator<Item = &Hero> + Clone {
        self.heroes.iter().filter(|hero| hero.is_alive())
    }

    /// The mean position of all heroes, living or dead.
    pub(crate) fn center(&self) -> DVec2 {
        self.heroes.iter().map(Hero::position).sum::<DVec2>() / self.heroes.len().max(1) as f64
    }

    pub(crate) fn king(&self) -> Option<&Enemy> {
        self.enemies.last()
    }

    /// The attackable enemy nearest to `from` that passes `filter`, with its index.
    pub(crate) fn nearest_enemy(
        &self,
        from: DVec2,
        filter: impl Fn(&Enemy) -> bool,
    ) -> Option<(usize, &Enemy)> {
        let candidates =
            self.enemies.iter().enumerate().filter(|(_, it)| it.can_be_hurt() && filter(it));
        candidates
            .min_by(|a, b| a.1.surface_distance_m(from).total_cmp(&b.1.surface_distance_m(from)))
    }

    /// Where the party should go next: a dropped seal, a champion who has one, or the throne room.
    pub(crate) fn objective(&self, layout: &Layout) -> DVec2 {
        let dropped = self
            .pickups
            .iter()
            .find(|pickup| pickup.item == Item::Seal)
            .map(|pickup| pickup.position);
        let carries = |it: &&Enemy| it.kind == EnemyKind::Champion && it.state != AiState::Dead;
        let carried = || self.enemies.iter().find(carries).map(Enemy::position);
        dropped.or_else(carried).unwrap_or(layout.throne_room().floor.center)
    }

    /// The danger zones of elite melee attacks and meteors that have not landed yet.
    pub(crate) fn danger_zones(&self) -> impl Iterator<Item = DangerZone> {
        let winds_up = |it: &&Enemy| {
            it.stats().is_elite && it.state == AiState::WindingUp && it.attack() == Attack::Melee
        };
        let melee = self.enemies.iter().filter(winds_up).map(|it| DangerZone {
            position: it.attack_point,
            radius_m: it.stats().hit_radius_m,
            since_s: it.state_since_s,
            impact_s: it.state_since_s + it.stats().wind_up_s,
        });
        melee.chain(self.meteors.iter().copied())
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.phase, self.gold, self.seals, self.runes, self.rng.get_seed()));
        for hero in &self.heroes {
            hero.hash(hash);
        }
        for enemy in &self.enemies {
            enemy.hash(hash);
        }
        self.projectiles.hash(self.time_s, hash);
        let places = self
            .pickups
            .iter()
            .map(|it| it.position)
            .chain(self.meteors.iter().map(|it| it.position));
        hash.add_floats(places.flat_map(|position| position.to_array()));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s + (self.time_s - before.time_s) * alpha;
        for (hero, before) in self.heroes.iter_mut().zip(&before.heroes) {
            if hero.revive_count == before.revive_count {
                hero.walker.interpolate_from(&before.walker, alpha);
            }
        }
        for (enemy, before) in self.enemies.iter_mut().zip(&before.enemies) {
            if enemy.is_awake() {
                enemy.walker.interpolate_from(&before.walker, alpha);
            }
        }
    }
}
