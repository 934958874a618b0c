//! One enemy and its AI state machine: it wakes, chases, winds up, attacks and recovers.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_sim::tick::StateHash;

use super::enemy_kinds::{Attack, EnemyKind, EnemyStats};
use crate::kit::health::Health;
use crate::kit::steering::{Ground, seek};
use crate::kit::walker::Walker;

/// The maximum range of a fireball attack.
const FIREBALL_RANGE_M: f64 = 8.5;
/// After chasing for this long, an enemy switches to its next attack, if it has several.
const CHASE_TIMEOUT_S: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AiState {
    /// Under the floor, until the king summons it.
    Buried,
    Dormant,
    Rising,
    Waking,
    Chasing,
    WindingUp,
    Recovering,
    Staggered,
    Frozen,
    Dead,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub(crate) kind: EnemyKind,
    /// The index of the room that it spawned in.
    pub(crate) room: usize,
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    pub(crate) state: AiState,
    pub(crate) state_since_s: f64,
    /// Where its melee attack will land. This is fixed when the wind-up starts, so that players can
    /// dodge.
    pub(crate) attack_point: DVec2,
    attack_count: usize,
}

impl Enemy {
    pub(crate) const RISING_S: f64 = 1.0;
    pub(crate) const STAGGER_S: f64 = 0.25;
    const FROZEN_S: f64 = 2.0;

    pub(super) fn new(
        kind: EnemyKind,
        room: usize,
        position: DVec2,
        yaw_deg: f64,
        health_scale: f64,
    ) -> Self {
        Self {
            kind,
            room,
            walker: Walker::on_floor(DVec3::from_flat(position), yaw_deg),
            health: Health::full(kind.stats().health * health_scale),
            state: AiState::Dormant,
            state_since_s: 0.0,
            attack_point: position,
            attack_count: 0,
        }
    }

    pub(crate) fn stats(&self) -> &'static EnemyStats {
        self.kind.stats()
    }

    pub(crate) fn position(&self) -> DVec2 {
        self.walker.feet().xz()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&self.stats().agility.body)
    }

    pub(crate) fn radius_m(&self) -> f64 {
        self.stats().agility.body.radius_m.into()
    }

    pub(crate) fn height_m(&self) -> f64 {
        self.stats().agility.body.height_m.into()
    }

    /// The distance from a point to the surface of its body.
    pub(crate) fn surface_distance_m(&self, from: DVec2) -> f64 {
        self.position().distance(from) - self.radius_m()
    }

    pub(crate) fn is_awake(&self) -> bool {
        !matches!(self.state, AiState::Buried | AiState::Dormant | AiState::Dead)
    }

    /// Dormant enemies can be attacked, except for the king.
    pub(crate) fn can_be_hurt(&self) -> bool {
        self.is_awake() || (self.state == AiState::Dormant && self.kind != EnemyKind::King)
    }

    /// The current attack, or the next one if it is not attacking.
    pub(crate) fn attack(&self) -> Attack {
        let attacks = self.stats().attacks;
        attacks[self.attack_count % attacks.len()]
    }

    pub(super) fn set_state(&mut self, state: AiState, time_s: f64) {
        self.attack_count += usize::from(self.state == AiState::Recovering);
        self.state = state;
        self.state_since_s = time_s;
    }

    /// Runs one tick of the state machine. Returns the attack that lands in this tick, if any.
    pub(super) fn update_state(
        &mut self,
        target: DVec2,
        has_line_of_sight: bool,
        time_s: f64,
    ) -> Option<Attack> {
        let stats = self.stats();
        let age_s = time_s - self.state_since_s;
        let range_m = match self.attack() {
            Attack::Melee => stats.reach_m + 0.5 * stats.hit_radius_m,
            Attack::Fireball => FIREBALL_RANGE_M,
            Attack::FireRing | Attack::Meteors => f64::INFINITY,
        };
        let next = match self.state {
            AiState::Chasing if has_line_of_sight && self.position().distance(target) < range_m => {
                self.attack_point = self.position() + seek(self.position(), target, stats.reach_m);
                AiState::WindingUp
            }
            AiState::Chasing if age_s >= CHASE_TIMEOUT_S => {
                self.attack_count += 1;
                AiState::Chasing
            }
            AiState::WindingUp if age_s >= stats.wind_up_s => AiState::Recovering,
            AiState::Rising if age_s >= Self::RISING_S => AiState::Chasing,
            AiState::Waking if age_s >= stats.waking_s => AiState::Chasing,
            AiState::Recovering if age_s >= stats.recovery_s => AiState::Chasing,
            AiState::Staggered if age_s >= Self::STAGGER_S => AiState::Chasing,
            AiState::Frozen if age_s >= Self::FROZEN_S => AiState::Chasing,
            _ => return None,
        };
        self.set_state(next, time_s);
        (next == AiState::Recovering).then(|| self.attack())
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add((self.kind, self.state, self.attack_count));
        hash.add_floats([self.state_since_s]);
    }
}
