//! Units: heroes, minions, towers and cores.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_camera::math::Angles;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use crate::kit::health::Health;
use crate::kit::steering::Ground;
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

/// The fraction of its speed that a slowed unit keeps.
const SLOWED_SPEED_SCALE: f64 = 0.5;
const ACCELERATION: f64 = 45.0;
const TURN_DEG_S: f64 = 900.0;

/// Azure's base is in the south-west, and Ember's in the north-east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Team {
    Azure,
    Ember,
}

impl Team {
    pub(crate) const BOTH: [Self; 2] = [Self::Azure, Self::Ember];

    /// Heroes, and so players, alternate between the teams.
    pub(crate) const fn of_hero(hero: usize) -> Self {
        Self::BOTH[hero % 2]
    }

    pub(crate) const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnitKind {
    Hero,
    Footman,
    Caster,
    /// Joins a lane's waves once the enemy's towers there are destroyed.
    Brute,
    Tower,
    Core,
}

pub(crate) struct UnitStats {
    pub(crate) health: f64,
    pub(crate) damage: f64,
    pub(crate) attack_interval_s: f64,
    /// The attack range, from its centre to its target's edge.
    pub(crate) range_m: f64,
    /// `None` for a melee unit.
    pub(crate) projectile_speed: Option<f64>,
    pub(crate) speed: f64,
    pub(crate) height_m: f64,
    pub(crate) radius_m: f64,
    /// The experience that nearby enemy heroes gain when it dies.
    pub(crate) experience_reward: f64,
}

const FOOTMAN: UnitStats = UnitStats {
    health: 220.0,
    damage: 12.0,
    attack_interval_s: 1.0,
    range_m: 1.0,
    projectile_speed: None,
    speed: 4.0,
    height_m: 1.7,
    radius_m: 0.5,
    experience_reward: 1.0,
};
const CASTER: UnitStats = UnitStats {
    health: 140.0,
    damage: 17.0,
    attack_interval_s: 1.4,
    range_m: 5.0,
    projectile_speed: Some(13.0),
    ..FOOTMAN
};
const BRUTE: UnitStats = UnitStats {
    health: 800.0,
    damage: 70.0,
    attack_interval_s: 1.5,
    range_m: 1.6,
    height_m: 2.7,
    radius_m: 0.9,
    experience_reward: 4.0,
    ..FOOTMAN
};
const HERO: UnitStats = UnitStats {
    health: 600.0,
    damage: 38.0,
    attack_interval_s: 0.7,
    range_m: 6.0,
    projectile_speed: Some(20.0),
    speed: 6.4,
    height_m: 2.7,
    radius_m: 0.65,
    experience_reward: 6.0,
};
const TOWER: UnitStats = UnitStats {
    health: 1250.0,
    damage: 95.0,
    attack_interval_s: 1.1,
    range_m: 7.0,
    projectile_speed: Some(16.0),
    speed: 0.0,
    height_m: 5.0,
    radius_m: 1.2,
    experience_reward: 6.0,
};
const CORE: UnitStats =
    UnitStats { health: 2400.0, height_m: 4.6, radius_m: 2.4, range_m: 8.0, ..TOWER };

impl UnitKind {
    pub(crate) const fn stats(self) -> &'static UnitStats {
        match self {
            Self::Hero => &HERO,
            Self::Footman => &FOOTMAN,
            Self::Caster => &CASTER,
            Self::Brute => &BRUTE,
            Self::Tower => &TOWER,
            Self::Core => &CORE,
        }
    }

    pub(crate) const fn is_structure(self) -> bool {
        matches!(self, Self::Tower | Self::Core)
    }

    pub(crate) const fn is_minion(self) -> bool {
        matches!(self, Self::Footman | Self::Caster | Self::Brute)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub(crate) kind: UnitKind,
    pub(crate) team: Team,
    pub(crate) lane: usize,
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    /// Multiplies the damage that it deals, and divides the damage that it takes.
    pub(crate) strength: f64,
    /// The slot of the unit that it is attacking.
    pub(crate) attack_target: Option<usize>,
    pub(crate) spawned_at_s: f64,
    pub(crate) attacked_at_s: f64,
    pub(crate) slowed_until_s: f64,
}

impl Unit {
    /// A new unit faces the centre of the map.
    pub(super) fn new(
        kind: UnitKind,
        team: Team,
        lane: usize,
        position: DVec2,
        time_s: f64,
    ) -> Self {
        let feet = DVec3::from_flat(position);
        Self {
            kind,
            team,
            lane,
            walker: Walker::on_floor(feet, Angles::toward(-feet).yaw_deg),
            health: Health::full(kind.stats().health),
            strength: 1.0,
            attack_target: None,
            spawned_at_s: time_s,
            attacked_at_s: f64::MIN,
            slowed_until_s: f64::MIN,
        }
    }

    pub(crate) fn position(&self) -> DVec2 {
        self.walker.feet().xz()
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    /// The time since it died, or `None` if it is alive.
    pub(crate) fn dead_for_s(&self, time_s: f64) -> Option<f64> {
        (!self.is_alive()).then(|| self.health.since_hurt_s(time_s).max(0.0))
    }

    /// The point `fraction` of the way from its feet to its top.
    pub(crate) fn point(&self, fraction: f64) -> DVec3 {
        self.walker.feet() + DVec3::Y * self.kind.stats().height_m * fraction
    }

    /// The distance from a point to its edge.
    pub(crate) fn surface_distance_m(&self, from: DVec2) -> f64 {
        self.position().distance(from) - self.kind.stats().radius_m
    }

    pub(crate) fn is_in_range(&self, other: &Self) -> bool {
        other.surface_distance_m(self.position()) <= self.kind.stats().range_m
    }

    /// The unit as a camera target.
    pub(crate) fn target(&self) -> Target {
        self.walker.target(&self.agility().body)
    }

    pub(super) fn speed(&self, time_s: f64) -> f64 {
        self.kind.stats().speed
            * if time_s < self.slowed_until_s { SLOWED_SPEED_SCALE } else { 1.0 }
    }

    /// Moves for one tick. `nearest_walkable` corrects the end of the step.
    pub(super) fn walk(
        &mut self,
        intent: &WalkerInput,
        dt: f64,
        nearest_walkable: impl Fn(DVec2) -> DVec2,
    ) {
        let agility = self.agility();
        self.walker.step_without_physics(&agility, intent, dt, |_, to| {
            DVec3::from_flat(nearest_walkable(to.xz()))
        });
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.kind, self.team, self.lane, self.attack_target));
        hash.add_floats([self.strength, self.attacked_at_s, self.slowed_until_s]);
        self.walker.hash(hash);
        self.health.hash(hash);
    }

    fn agility(&self) -> WalkerSettings {
        let UnitStats { height_m, radius_m, .. } = *self.kind.stats();
        WalkerSettings {
            body: Character::new(radius_m as f32, height_m as f32),
            acceleration: ACCELERATION,
            turn_deg_s: TURN_DEG_S,
            jump_height_m: 0.0,
        }
    }
}
