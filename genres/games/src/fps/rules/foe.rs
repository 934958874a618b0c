//! The machines. Each looks for a place at its favourite range, glows before it fires, and fires
//! bolts that are slow enough to dodge.

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::Target;
use sightline_sim::level::Marker;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use super::route::Route;
use super::site::Site;
use crate::kit::health::Health;
use crate::kit::walker::{Agility, Intent, Walker};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Trooper,
    Drone,
    Marksman,
    Juggernaut,
}

/// The numbers of one kind of machine.
pub(crate) struct Breed {
    health: f64,
    speed: f64,
    /// What can be hit: how far above the ground it starts, its height and its radius.
    pub(crate) hover_m: f64,
    pub(crate) height_m: f64,
    radius_m: f64,
    /// The distance that it likes to fight at, and what a metre of height is worth to it.
    range_m: f64,
    climbs: f64,
    /// The share of its speed that it keeps while it winds up and fires.
    firing_pace: f64,
    wind_up_s: f64,
    rest_s: f64,
    /// How many bolts it fires at a time, and how far apart.
    volley: (u32, f64),
    pub(super) bolt_speed: f64,
    pub(super) damage: f64,
    pub(super) spread_deg: f64,
}

const TROOPER: Breed = Breed {
    health: 84.0,
    speed: 3.4,
    hover_m: 0.0,
    height_m: 2.0,
    radius_m: 0.46,
    range_m: 11.0,
    climbs: 0.0,
    firing_pace: 0.6,
    wind_up_s: 0.6,
    rest_s: 1.2,
    volley: (3, 0.18),
    bolt_speed: 20.0,
    damage: 9.0,
    spread_deg: 1.8,
};
const DRONE: Breed = Breed {
    health: 36.0,
    speed: 4.8,
    hover_m: 2.3,
    height_m: 1.0,
    radius_m: 0.55,
    range_m: 7.0,
    firing_pace: 1.0,
    volley: (1, 0.0),
    rest_s: 0.7,
    damage: 8.0,
    ..TROOPER
};
const MARKSMAN: Breed = Breed {
    health: 60.0,
    range_m: 28.0,
    climbs: 5.0,
    firing_pace: 0.0,
    wind_up_s: 1.5,
    rest_s: 2.2,
    volley: (1, 0.0),
    bolt_speed: 55.0,
    damage: 30.0,
    spread_deg: 0.2,
    ..TROOPER
};
const JUGGERNAUT: Breed = Breed {
    health: 1400.0,
    speed: 2.2,
    height_m: 3.6,
    radius_m: 0.9,
    range_m: 9.0,
    wind_up_s: 1.0,
    rest_s: 1.8,
    volley: (12, 0.09),
    bolt_speed: 17.0,
    damage: 6.0,
    spread_deg: 5.0,
    ..TROOPER
};

/// Every kind walks as this does, so that one set of waypoints serves them all.
const AGILITY: Agility = Agility {
    body: Character::new(0.42, 1.9),
    acceleration: 14.0,
    turn_deg_s: 300.0,
    jump_height_m: 0.9,
};
/// It lingers at a place for up to this long.
const LINGER_S: f64 = 1.5;
/// In choosing a place, one with no shot is this much worse, and each metre of the way this much.
const BLIND_COST_M: f64 = 12.0;
const WAY_COST: f64 = 0.25;

impl Breed {
    /// The height that it bursts at.
    pub(crate) fn heart_m(&self) -> f64 {
        self.hover_m + 0.6 * self.height_m
    }
}

impl Kind {
    pub(crate) fn breed(self) -> &'static Breed {
        match self {
            Self::Trooper => &TROOPER,
            Self::Drone => &DRONE,
            Self::Marksman => &MARKSMAN,
            Self::Juggernaut => &JUGGERNAUT,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Foe {
    pub(crate) kind: Kind,
    /// No other machine in the round has this number.
    pub(crate) serial: u64,
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    pub(crate) born_at_s: f64,
    /// The point that it last saw a soldier at.
    pub(crate) aim: DVec3,
    /// How near it is to firing, from 0 to 1.
    pub(crate) charge: f64,
    bolts_left: u32,
    /// When it may next wind up, or fire the next bolt of a volley.
    ready_at_s: f64,
    route: Route,
    linger_s: f64,
}

impl Foe {
    /// How long it takes to come out of a gate.
    pub(crate) const ARRIVAL_S: f64 = 0.7;

    pub(super) fn new(kind: Kind, serial: u64, site: &Site, gate: &Marker, time_s: f64) -> Self {
        let walker = Walker::new(&AGILITY, &site.physics, gate.position, gate.yaw_deg);
        Self {
            kind,
            serial,
            walker,
            health: Health::full(kind.breed().health),
            born_at_s: time_s,
            aim: gate.position + walker.forward() * kind.breed().range_m,
            charge: 0.0,
            bolts_left: 0,
            ready_at_s: time_s + 2.0 * Self::ARRIVAL_S,
            route: Route::from(site, gate.position),
            linger_s: 0.0,
        }
    }

    /// Until it is out of its gate, it neither moves nor can be shot.
    pub(super) fn is_out(&self, time_s: f64) -> bool {
        time_s - self.born_at_s > Self::ARRIVAL_S
    }

    /// The part of it that can be hit.
    pub(crate) fn target(&self) -> Target {
        let breed = self.kind.breed();
        let body = Target::at(self.walker.feet() + DVec3::Y * breed.hover_m);
        body.moving(self.walker.velocity).sized(breed.height_m, breed.radius_m)
    }

    pub(crate) fn muzzle(&self) -> DVec3 {
        let body = self.target();
        let up = if self.kind == Kind::Drone { 0.5 } else { 0.72 };
        body.point(up) + self.walker.forward() * body.radius
    }

    /// Runs one tick against `quarry`, and says whether it fires a bolt at its [`aim`](Self::aim).
    pub(super) fn tick(
        &mut self,
        quarry: Option<Target>,
        shove: DVec3,
        site: &Site,
        rng: &mut Rng,
        (time_s, dt): (f64, f64),
    ) -> bool {
        let (breed, eye) = (self.kind.breed(), self.target().point(0.75));
        let points = quarry.into_iter().flat_map(|quarry| [quarry.point(0.6), quarry.point(0.92)]);
        let seen = { points }.find(|&point| site.is_open(eye, point));
        self.aim = seen.unwrap_or(self.aim);

        let way = self.route.follow(site, &self.walker, dt);
        self.linger_s -= if way.is_none() { dt } else { 0.0 };
        if let Some(quarry) = quarry.filter(|_| self.linger_s < 0.0) {
            self.linger_s = LINGER_S * rng.f64();
            let (feet, chest) = (self.walker.feet(), quarry.point(0.75));
            self.route.choose(site, rng, |place| {
                let blind = !site.is_open(place + (eye - feet), chest);
                (place.distance(chest) - breed.range_m).abs() + WAY_COST * place.distance(feet)
                    - breed.climbs * place.y
                    + BLIND_COST_M * f64::from(blind)
            });
        }
        let pace = if self.charge > 0.0 { breed.firing_pace } else { 1.0 };
        if pace == 0.0 {
            self.route.rest();
        }
        let is_out = self.is_out(time_s);
        let velocity = way.filter(|_| is_out).unwrap_or_default() * breed.speed * pace;
        let intent = Intent {
            velocity,
            facing: seen,
            jump: is_out && self.route.is_blocked(),
            jump_held: true,
            shove,
        };
        self.walker.step(&AGILITY, &intent, &site.physics, dt);
        self.work_gun(seen.is_some(), time_s, dt)
    }

    /// Breaking its line of sight stops a wind-up, but not a volley that has begun.
    fn work_gun(&mut self, sees: bool, time_s: f64, dt: f64) -> bool {
        let breed = self.kind.breed();
        if time_s < self.ready_at_s {
            return false;
        }
        if self.bolts_left == 0 {
            self.charge =
                (self.charge + if sees { dt } else { -2.0 * dt } / breed.wind_up_s).clamp(0.0, 1.0);
            self.bolts_left = if self.charge == 1.0 { breed.volley.0 } else { 0 };
            return false;
        }
        self.bolts_left -= 1;
        self.ready_at_s = time_s + breed.volley.1;
        if self.bolts_left == 0 {
            (self.charge, self.ready_at_s) = (0.0, time_s + breed.rest_s);
        }
        true
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add((self.kind, self.bolts_left));
        hash.add_floats([self.charge, self.ready_at_s, self.linger_s]);
    }
}
