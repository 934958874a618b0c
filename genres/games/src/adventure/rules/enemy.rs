//! Enemy AI: one state machine for the sentinels and the colossus, which differ only in their
//! stats.

use glam::{DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_sim::level::Marker;
use sightline_sim::physics::{Character, Physics};
use sightline_sim::tick::StateHash;

use crate::kit::health::{DamageResult, Health};
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

/// The stats of one kind of enemy.
pub(crate) struct EnemyKind {
    pub(crate) agility: WalkerSettings,
    pub(crate) is_boss: bool,
    speed: f64,
    /// Hits needed to kill it in a one-player game.
    health: u32,
    /// Extra hits for each additional player.
    health_per_extra_player: u32,
    /// It wakes when a hero is this close to its home position.
    wake_m: f64,
    /// Once awake, it chases heroes within this distance of its home position.
    pub(crate) chase_m: f64,
    /// The distance from its feet to the centre of its attack.
    pub(crate) reach_m: f64,
    pub(crate) hit_radius_m: f64,
    pub(crate) waking_s: f64,
    pub(crate) wind_up_s: f64,
    pub(crate) recovery_s: f64,
}

pub(super) const SENTINEL: EnemyKind = EnemyKind {
    agility: WalkerSettings {
        body: Character::new(0.45, 2.0),
        acceleration: 14.0,
        turn_deg_s: 260.0,
        jump_height_m: 0.0,
    },
    is_boss: false,
    speed: 3.0,
    health: 4,
    health_per_extra_player: 1,
    wake_m: 7.5,
    chase_m: 10.0,
    reach_m: 1.2,
    hit_radius_m: 1.1,
    waking_s: 0.7,
    wind_up_s: 0.85,
    recovery_s: 0.9,
};

pub(super) const COLOSSUS: EnemyKind = EnemyKind {
    agility: WalkerSettings {
        body: Character::new(1.5, 6.3),
        acceleration: 5.0,
        turn_deg_s: 70.0,
        jump_height_m: 0.0,
    },
    is_boss: true,
    speed: 2.2,
    health: 22,
    health_per_extra_player: 10,
    wake_m: 10.0,
    chase_m: 16.0,
    reach_m: 3.4,
    hit_radius_m: 2.0,
    waking_s: 2.6,
    wind_up_s: 1.3,
    recovery_s: 1.9,
};

/// How long a hit stuns a sentinel.
const STAGGER_S: f64 = 0.35;
/// The speed at which a hit pushes a sentinel back.
const KNOCKBACK_SPEED: f64 = 4.0;

/// An enemy's AI state. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AiState {
    Asleep,
    Waking,
    Chasing,
    WindingUp,
    Recovering,
    Staggered,
    Dead,
}

#[derive(Clone, Copy)]
pub(crate) struct Enemy {
    pub(crate) kind: &'static EnemyKind,
    pub(crate) walker: Walker,
    pub(crate) home: DVec3,
    pub(crate) health: Health,
    pub(crate) state: AiState,
    /// When the current state began.
    pub(crate) state_since_s: f64,
}

impl Enemy {
    pub(super) fn new(
        kind: &'static EnemyKind,
        physics: &Physics,
        home: &Marker,
        players: usize,
    ) -> Self {
        let health = kind.health + kind.health_per_extra_player * (players as u32 - 1);
        Self {
            kind,
            walker: Walker::new(&kind.agility, physics, home.position, home.yaw_deg),
            home: home.position,
            health: Health::full(health.into()),
            state: AiState::Asleep,
            state_since_s: 0.0,
        }
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    pub(crate) fn radius_m(&self) -> f64 {
        self.kind.agility.body.radius_m.into()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&self.kind.agility.body)
    }

    pub(crate) fn is_awake(&self) -> bool {
        !matches!(self.state, AiState::Asleep | AiState::Dead)
    }

    /// A sleeping sentinel can be attacked, but the sleeping colossus cannot.
    pub(crate) fn is_attackable(&self) -> bool {
        self.is_awake() || (self.state == AiState::Asleep && !self.kind.is_boss)
    }

    /// Whether `feet` is on the same floor, and within wake range (asleep) or chase range (awake).
    pub(crate) fn is_in_range(&self, feet: DVec3) -> bool {
        let range_m = if self.is_awake() { self.kind.chase_m } else { self.kind.wake_m };
        (feet.y - self.home.y).abs() < 2.0 && feet.xz().distance(self.home.xz()) < range_m
    }

    /// The closest point on its capsule to `point`, or `point` itself if that is inside.
    pub(crate) fn nearest_point(&self, point: DVec3) -> DVec3 {
        let feet = self.feet();
        let height_m = f64::from(self.kind.agility.body.height_m);
        let axis_point = feet.with_y(point.y.clamp(feet.y, feet.y + height_m - self.radius_m()));
        axis_point + (point - axis_point).clamp_length_max(self.radius_m())
    }

    /// The centre of its attack's hit sphere.
    pub(crate) fn hit_center(&self) -> DVec3 {
        self.feet() + self.walker.forward() * self.kind.reach_m
    }

    pub(super) fn set_state(&mut self, state: AiState, time_s: f64) {
        self.state = state;
        self.state_since_s = time_s;
    }

    /// Runs one tick against the hero at `target`. Returns whether its attack landed on this tick.
    pub(super) fn tick(
        &mut self,
        target: Option<DVec3>,
        shove: DVec3,
        physics: &Physics,
        time_s: f64,
        dt: f64,
    ) -> bool {
        let kind = self.kind;
        let age_s = time_s - self.state_since_s;
        let before = self.state;
        let in_reach = |target: DVec3| {
            target.distance(self.hit_center()) < 0.8 * kind.hit_radius_m
                || target.distance(self.feet()) < kind.reach_m
        };
        let next = match self.state {
            AiState::Asleep if target.is_some() => AiState::Waking,
            AiState::Waking if age_s >= kind.waking_s => AiState::Chasing,
            AiState::Chasing if target.is_some_and(in_reach) => AiState::WindingUp,
            AiState::WindingUp if age_s >= kind.wind_up_s => AiState::Recovering,
            AiState::Recovering if age_s >= kind.recovery_s => AiState::Chasing,
            AiState::Staggered if age_s >= STAGGER_S => AiState::Chasing,
            AiState::Asleep | AiState::Dead => return false,
            state => state,
        };
        if next != before {
            self.set_state(next, time_s);
        }
        let mut intent = WalkerInput { separation: shove, ..WalkerInput::default() };
        match self.state {
            AiState::Chasing => {
                let gap = (target.unwrap_or(self.home) - self.feet()).with_y(0.0);
                intent.velocity = self.avoid_obstacles(gap, physics).clamp_length_max(kind.speed);
            }
            // Stop turning halfway through the wind-up, so that the player can sidestep.
            AiState::WindingUp if age_s < kind.wind_up_s / 2.0 => intent.facing = target,
            _ => {}
        }
        self.walker.step(&kind.agility, &intent, physics, dt);
        (before, next) == (AiState::WindingUp, AiState::Recovering)
    }

    /// The velocity that closes `gap`. If a short ray ahead hits an obstacle, slides along it.
    fn avoid_obstacles(&self, gap: DVec3, physics: &Physics) -> DVec3 {
        let waist = self.feet() + DVec3::Y;
        let probe = gap.clamp_length_max(2.5 * self.radius_m());
        let Some(hit) = physics.cast_ray(waist, waist + probe) else { return 2.0 * gap };
        let along = hit.normal.as_dvec3().cross(DVec3::Y);
        along * self.kind.speed.copysign(along.dot(gap + self.walker.velocity))
    }

    /// Takes one hit from `source`. A hit does not interrupt a wind-up.
    pub(super) fn hurt(&mut self, source: DVec3, time_s: f64) {
        if self.health.hurt(1.0, time_s) == DamageResult::Killed {
            self.die(time_s);
        } else if !self.kind.is_boss && self.state != AiState::WindingUp {
            self.walker.velocity +=
                (self.feet() - source).with_y(0.0).normalize_or_zero() * KNOCKBACK_SPEED;
            self.set_state(AiState::Staggered, time_s);
        }
    }

    pub(super) fn die(&mut self, time_s: f64) {
        self.health.hurt(f64::INFINITY, time_s);
        self.walker.velocity = DVec3::ZERO;
        self.set_state(AiState::Dead, time_s);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add(self.state);
        hash.add_floats([self.state_since_s]);
    }
}
