//! Whatever fights: heroes, minions, towers and cores.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_camera::math::Angles;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use crate::kit::health::Health;
use crate::kit::steering::Ground;
use crate::kit::walker::{Agility, Intent, Walker};

/// The share of its speed that a dazed unit keeps.
const DAZED_SPEED: f64 = 0.5;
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

    /// Heroes, and so players, take sides in turn.
    pub(crate) const fn of_hero(hero: usize) -> Self {
        Self::BOTH[hero % 2]
    }

    pub(crate) const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Hero,
    Footman,
    Caster,
    /// Joins the waves of a lane whose towers are down.
    Brute,
    Tower,
    Core,
}

/// What a kind of unit can do.
pub(crate) struct Breed {
    pub(crate) health: f64,
    pub(crate) damage: f64,
    pub(crate) reload_s: f64,
    /// From its middle to its target's edge.
    pub(crate) range_m: f64,
    /// With none, it strikes by hand.
    pub(crate) bolt_speed: Option<f64>,
    pub(crate) speed: f64,
    pub(crate) height_m: f64,
    pub(crate) radius_m: f64,
    /// The experience that its fall gives to heroes nearby.
    pub(crate) bounty: f64,
}

const FOOTMAN: Breed = Breed {
    health: 220.0,
    damage: 12.0,
    reload_s: 1.0,
    range_m: 1.0,
    bolt_speed: None,
    speed: 4.0,
    height_m: 1.7,
    radius_m: 0.5,
    bounty: 1.0,
};
const CASTER: Breed = Breed {
    health: 140.0,
    damage: 17.0,
    reload_s: 1.4,
    range_m: 5.0,
    bolt_speed: Some(13.0),
    ..FOOTMAN
};
const BRUTE: Breed = Breed {
    health: 800.0,
    damage: 70.0,
    reload_s: 1.5,
    range_m: 1.6,
    height_m: 2.7,
    radius_m: 0.9,
    bounty: 4.0,
    ..FOOTMAN
};
const HERO: Breed = Breed {
    health: 600.0,
    damage: 38.0,
    reload_s: 0.7,
    range_m: 6.0,
    bolt_speed: Some(20.0),
    speed: 6.4,
    height_m: 2.7,
    radius_m: 0.65,
    bounty: 6.0,
};
const TOWER: Breed = Breed {
    health: 1250.0,
    damage: 95.0,
    reload_s: 1.1,
    range_m: 7.0,
    bolt_speed: Some(16.0),
    speed: 0.0,
    height_m: 5.0,
    radius_m: 1.2,
    bounty: 6.0,
};
const CORE: Breed = Breed { health: 2400.0, height_m: 4.6, radius_m: 2.4, range_m: 8.0, ..TOWER };

impl Kind {
    pub(crate) const fn breed(self) -> &'static Breed {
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
    pub(crate) kind: Kind,
    pub(crate) team: Team,
    pub(crate) lane: usize,
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    /// Multiplies the harm that it does, and divides the harm that it takes.
    pub(crate) might: f64,
    /// The slot of the unit that it is fighting.
    pub(crate) foe: Option<usize>,
    pub(crate) born_at_s: f64,
    pub(crate) struck_at_s: f64,
    pub(crate) dazed_until_s: f64,
}

impl Unit {
    /// Facing the middle of the map.
    pub(super) fn new(kind: Kind, team: Team, lane: usize, at: DVec2, time_s: f64) -> Self {
        let feet = DVec3::from_flat(at);
        Self {
            kind,
            team,
            lane,
            walker: Walker::on_floor(feet, Angles::toward(-feet).yaw_deg),
            health: Health::full(kind.breed().health),
            might: 1.0,
            foe: None,
            born_at_s: time_s,
            struck_at_s: f64::MIN,
            dazed_until_s: f64::MIN,
        }
    }

    pub(crate) fn at(&self) -> DVec2 {
        self.walker.feet().xz()
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    /// How long ago it fell, if it has.
    pub(crate) fn fallen_s(&self, time_s: f64) -> Option<f64> {
        (!self.is_alive()).then(|| self.health.since_hurt_s(time_s).max(0.0))
    }

    /// The point `fraction` of the way from its feet to its top.
    pub(crate) fn point(&self, fraction: f64) -> DVec3 {
        self.walker.feet() + DVec3::Y * self.kind.breed().height_m * fraction
    }

    /// From a place to its edge.
    pub(crate) fn gap_m(&self, from: DVec2) -> f64 {
        self.at().distance(from) - self.kind.breed().radius_m
    }

    pub(crate) fn reaches(&self, other: &Self) -> bool {
        other.gap_m(self.at()) <= self.kind.breed().range_m
    }

    /// As a camera needs to know it.
    pub(crate) fn target(&self) -> Target {
        self.walker.target(&self.agility().body)
    }

    pub(super) fn speed(&self, time_s: f64) -> f64 {
        self.kind.breed().speed * if time_s < self.dazed_until_s { DAZED_SPEED } else { 1.0 }
    }

    /// One tick of walking. `footing` says where a step may end.
    pub(super) fn walk(&mut self, intent: &Intent, dt: f64, footing: impl Fn(DVec2) -> DVec2) {
        let agility = self.agility();
        self.walker.glide(&agility, intent, dt, |_, to| DVec3::from_flat(footing(to.xz())));
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.kind, self.team, self.lane, self.foe));
        hash.add_floats([self.might, self.struck_at_s, self.dazed_until_s]);
        self.walker.hash(hash);
        self.health.hash(hash);
    }

    fn agility(&self) -> Agility {
        let Breed { height_m, radius_m, .. } = *self.kind.breed();
        Agility {
            body: Character::new(radius_m as f32, height_m as f32),
            acceleration: ACCELERATION,
            turn_deg_s: TURN_DEG_S,
            jump_height_m: 0.0,
        }
    }
}
