//! The mutable state of a round, as plain data. A snapshot is an interpolated copy of it.

use fastrand::Rng;
use glam::{DVec3, FloatExt, Quat};
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Journal, MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::command::Command;
use super::conversation::{Conversation, Warden};
use super::enemy::{COLOSSUS, Enemy, SENTINEL};
use super::hero::Hero;
use super::layout::Layout;
use super::moat::Boat;
use super::relic::{Relic, RelicState};
use crate::kit::projectiles::Projectiles;
use crate::kit::ticks::Interpolate;

/// The party's spare lives.
const LIVES: u32 = 2;
/// The blend to gameplay starts this long before the opening clip ends, while the clip still moves.
const HANDOVER_S: f64 = 1.0;
/// The largest random offset of a sentinel's home position, along each axis.
const HOME_JITTER_M: f64 = 0.8;

/// A simulation event. Camera shake and particle effects are driven by these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    Landed { player: usize, speed: f64 },
    ArrowFired { player: usize },
    EnemyHit { player: usize },
    HeroHurt { player: usize },
    ArrowBlocked,
    SentinelDied,
    BossFootstep,
    BossSlam,
    BossDied,
    SealBroken,
    RelicCollected,
    FellInWater,
}

/// The expanding ring from the colossus's slam attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shockwave {
    pub(crate) center: DVec3,
    pub(super) struck_at_s: f64,
}

impl Shockwave {
    pub(crate) const SPEED: f64 = 8.0;
    pub(crate) const RANGE_M: f64 = 11.0;

    pub(crate) fn radius_m(&self, time_s: f64) -> f64 {
        Self::SPEED * (time_s - self.struck_at_s).max(0.0)
    }
}

/// The state of a round at one instant. The lists' inline capacity covers the keep, so a copy does
/// not allocate.
#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) heroes: SmallVec<[Hero; MAX_PLAYERS]>,
    pub(crate) enemies: SmallVec<[Enemy; 8]>,
    pub(crate) relics: SmallVec<[Relic; 8]>,
    /// Each arrow's payload is the index of the player who fired it.
    pub(crate) arrows: Projectiles<usize, 16>,
    pub(crate) shockwave: Option<Shockwave>,
    pub(crate) warden: Option<Warden>,
    pub(crate) talk: Option<Conversation>,
    /// While the gate is shut, the objective is to talk to the warden.
    pub(crate) gate_is_shut: bool,
    /// Poses of the gate and the barrels. Set only in snapshots; the rules query the physics
    /// instead.
    pub(crate) gate: Option<(DVec3, Quat)>,
    pub(crate) barrels: SmallVec<[(DVec3, Quat); 8]>,
    pub(crate) boat: Option<Boat>,
    /// The time at which the opening clip starts to blend to gameplay.
    pub(crate) opening_until_s: f64,
    pub(crate) lives: u32,
    pub(crate) outcome: Outcome,
    pub(crate) journal: Journal<GameEvent>,
}

impl Round {
    /// The initial state, built from the level's markers.
    pub(super) fn new(layout: &Layout, physics: &Physics, seed: u64) -> Self {
        let level = &layout.level;
        let players = layout.spawns.len();
        let mut rng = Rng::with_seed(seed);
        let mut round =
            Self { lives: LIVES, boat: Boat::at_marker(level, &layout.basins), ..Self::default() };
        round.opening_until_s =
            layout.opening.as_ref().map_or(0.0, |clip| clip.duration_s() - HANDOVER_S);
        round.heroes.extend(layout.spawns.iter().map(|spawn| Hero::new(physics, spawn)));
        for marker in &level.markers {
            let at = marker.position;
            let ground =
                || physics.cast_ray(at, at.with_y(layout.kill_plane_y)).map_or(at, |hit| hit.point);
            match marker.name.as_str() {
                "relic" => round.relics.push(Relic::new(RelicState::Free, at, ground())),
                "sealed_relic" => round.relics.push(Relic::new(RelicState::Sealed, at, ground())),
                "warden" => round.warden = Some(Warden { feet: at, yaw_deg: marker.yaw_deg }),
                "gate" => round.gate_is_shut = true,
                "sentinel" => {
                    let mut home = marker.clone();
                    home.position +=
                        DVec3::new(rng.f64() - 0.5, 0.0, rng.f64() - 0.5) * 2.0 * HOME_JITTER_M;
                    round.enemies.push(Enemy::new(&SENTINEL, physics, &home, players));
                }
                _ => {}
            }
        }
        if let Some(home) = level.markers_named("colossus").next() {
            round.enemies.push(Enemy::new(&COLOSSUS, physics, home, players));
            round.relics.push(Relic::new(RelicState::InColossus, home.position, home.position));
        }
        round
    }

    pub(crate) fn is_opening(&self) -> bool {
        self.time_s < self.opening_until_s
    }

    /// Any input from any player skips the opening.
    pub(super) fn skip_opening(&mut self, commands: &[Command]) {
        if commands.iter().any(|command| *command != Command::default()) {
            self.opening_until_s = self.opening_until_s.min(self.time_s);
        }
    }

    pub(crate) fn colossus(&self) -> Option<&Enemy> {
        self.enemies.last().filter(|enemy| enemy.kind.is_boss)
    }

    /// The colossus, while it is awake and `player` is near its arena.
    pub(crate) fn active_boss(&self, player: usize) -> Option<&Enemy> {
        /// Margin beyond the boss's chase range, so that the boss camera does not flicker at the
        /// edge.
        const MARGIN_M: f64 = 6.0;
        let feet = self.heroes[player].feet();
        self.colossus().filter(|enemy| {
            enemy.is_awake() && feet.distance(enemy.home) < enemy.kind.chase_m + MARGIN_M
        })
    }

    pub(crate) fn collected_relics(&self) -> usize {
        self.relics.iter().filter(|relic| relic.state == RelicState::Collected).count()
    }

    /// Whether `player` could start a conversation now.
    pub(crate) fn can_talk(&self, player: usize) -> bool {
        let hero = &self.heroes[player];
        let is_near = self
            .warden
            .is_some_and(|warden| warden.feet.distance(hero.feet()) < Conversation::RANGE_M);
        is_near
            && self.talk.is_none()
            && hero.walker.is_grounded()
            && self.outcome == Outcome::Running
    }

    pub(super) fn record_event(&mut self, at: DVec3, event: GameEvent) {
        self.journal.push(self.time_s, at, event);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add_floats([self.time_s]);
        hash.add((
            self.lives,
            self.outcome,
            self.gate_is_shut,
            self.talk.map(|talk| (talk.player, talk.line)),
        ));
        for hero in &self.heroes {
            hero.hash(hash);
        }
        for enemy in &self.enemies {
            enemy.hash(hash);
        }
        for relic in &self.relics {
            hash.add(relic.state);
            hash.add_floats(relic.position(self.time_s).to_array());
        }
        self.arrows.hash(self.time_s, hash);
        hash.add_floats(self.boat.iter().flat_map(|boat| boat.float.pose.position.to_array()));
        hash.add_floats(self.shockwave.map(|wave| wave.radius_m(self.time_s)));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (hero, before) in self.heroes.iter_mut().zip(&before.heroes) {
            hero.interpolate_from(before, alpha);
        }
        for (enemy, before) in self.enemies.iter_mut().zip(&before.enemies) {
            enemy.walker.interpolate_from(&before.walker, alpha);
        }
        if let Some((boat, before)) = self.boat.as_mut().zip(before.boat) {
            boat.float = boat.float.interpolated_from(&before.float, alpha);
        }
        if let Some((warden, before)) = self.warden.as_mut().zip(before.warden) {
            warden.yaw_deg = before.yaw_deg.lerp(warden.yaw_deg, alpha);
        }
    }
}
