//! Enemy AI. Each enemy moves to a waypoint at its preferred range, glows as a warning, and fires
//! bolts that are slow enough to dodge.

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::Target;
use sightline_sim::level::Marker;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use super::layout::Layout;
use super::route::Route;
use crate::kit::health::Health;
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EnemyKind {
    Trooper,
    Drone,
    Marksman,
    Juggernaut,
}

/// The stats of one kind of enemy.
pub(crate) struct EnemyStats {
    health: f64,
    speed: f64,
    /// The hitbox: its base's height above the ground, its height and its radius.
    pub(crate) hover_m: f64,
    pub(crate) height_m: f64,
    radius_m: f64,
    /// The preferred fighting distance.
    range_m: f64,
    /// How many metres of range error it accepts for each metre of high ground.
    height_preference: f64,
    /// The fraction of its speed that it keeps while it winds up and fires.
    firing_speed_scale: f64,
    wind_up_s: f64,
    cooldown_s: f64,
    /// The number of bolts in a volley, and the time between them.
    volley_bolts: u32,
    volley_interval_s: f64,
    pub(super) bolt_speed: f64,
    pub(super) damage: f64,
    pub(super) spread_deg: f64,
}

const TROOPER: EnemyStats = EnemyStats {
    health: 84.0,
    speed: 3.4,
    hover_m: 0.0,
    height_m: 2.0,
    radius_m: 0.46,
    range_m: 11.0,
    height_preference: 0.0,
    firing_speed_scale: 0.6,
    wind_up_s: 0.6,
    cooldown_s: 1.2,
    volley_bolts: 3,
    volley_interval_s: 0.18,
    bolt_speed: 20.0,
    damage: 9.0,
    spread_deg: 1.8,
};
const DRONE: EnemyStats = EnemyStats {
    health: 36.0,
    speed: 4.8,
    hover_m: 2.3,
    height_m: 1.0,
    radius_m: 0.55,
    range_m: 7.0,
    firing_speed_scale: 1.0,
    volley_bolts: 1,
    volley_interval_s: 0.0,
    cooldown_s: 0.7,
    damage: 8.0,
    ..TROOPER
};
const MARKSMAN: EnemyStats = EnemyStats {
    health: 60.0,
    range_m: 28.0,
    height_preference: 5.0,
    firing_speed_scale: 0.0,
    wind_up_s: 1.5,
    cooldown_s: 2.2,
    volley_bolts: 1,
    volley_interval_s: 0.0,
    bolt_speed: 55.0,
    damage: 30.0,
    spread_deg: 0.2,
    ..TROOPER
};
const JUGGERNAUT: EnemyStats = EnemyStats {
    health: 1400.0,
    speed: 2.2,
    height_m: 3.6,
    radius_m: 0.9,
    range_m: 9.0,
    wind_up_s: 1.0,
    cooldown_s: 1.8,
    volley_bolts: 12,
    volley_interval_s: 0.09,
    bolt_speed: 17.0,
    damage: 6.0,
    spread_deg: 5.0,
    ..TROOPER
};

/// All kinds share one movement capsule, so that one waypoint graph works for all.
const AGILITY: WalkerSettings = WalkerSettings {
    body: Character::new(0.42, 1.9),
    acceleration: 14.0,
    turn_deg_s: 300.0,
    jump_height_m: 0.9,
};
/// The longest wait at a waypoint.
const MAX_WAIT_S: f64 = 1.5;
/// Waypoint scoring: the penalty for having no line of sight, and the cost per metre of travel.
const NO_SIGHT_COST_M: f64 = 12.0;
const TRAVEL_COST: f64 = 0.25;

impl EnemyStats {
    /// The height of its death explosion.
    pub(crate) fn center_height_m(&self) -> f64 {
        self.hover_m + 0.6 * self.height_m
    }
}

impl EnemyKind {
    pub(crate) fn stats(self) -> &'static EnemyStats {
        match self {
            Self::Trooper => &TROOPER,
            Self::Drone => &DRONE,
            Self::Marksman => &MARKSMAN,
            Self::Juggernaut => &JUGGERNAUT,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub(crate) kind: EnemyKind,
    /// An id that is unique within the round.
    pub(crate) serial: u64,
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    pub(crate) spawned_at_s: f64,
    /// The point where it last saw a soldier.
    pub(crate) aim: DVec3,
    /// Wind-up progress, from 0 to 1.
    pub(crate) charge: f64,
    bolts_left: u32,
    /// When it may next wind up, or fire the next bolt of a volley.
    ready_at_s: f64,
    route: Route,
    wait_s: f64,
}

impl Enemy {
    /// How long spawning takes.
    pub(crate) const SPAWN_S: f64 = 0.7;

    pub(super) fn new(
        kind: EnemyKind,
        serial: u64,
        layout: &Layout,
        gate: &Marker,
        time_s: f64,
    ) -> Self {
        let walker = Walker::new(&AGILITY, &layout.physics, gate.position, gate.yaw_deg);
        Self {
            kind,
            serial,
            walker,
            health: Health::full(kind.stats().health),
            spawned_at_s: time_s,
            aim: gate.position + walker.forward() * kind.stats().range_m,
            charge: 0.0,
            bolts_left: 0,
            ready_at_s: time_s + 2.0 * Self::SPAWN_S,
            route: Route::from(layout, gate.position),
            wait_s: 0.0,
        }
    }

    /// Until it has spawned, it cannot move or be shot.
    pub(super) fn has_spawned(&self, time_s: f64) -> bool {
        time_s - self.spawned_at_s > Self::SPAWN_S
    }

    /// Its hitbox.
    pub(crate) fn target(&self) -> Target {
        let stats = self.kind.stats();
        let body = Target::at(self.walker.feet() + DVec3::Y * stats.hover_m);
        body.moving(self.walker.velocity).sized(stats.height_m, stats.radius_m)
    }

    pub(crate) fn muzzle(&self) -> DVec3 {
        let body = self.target();
        let up = if self.kind == EnemyKind::Drone { 0.5 } else { 0.72 };
        body.point(up) + self.walker.forward() * body.radius
    }

    /// Runs one tick against `target`. Returns whether it fires a bolt at its [`aim`](Self::aim).
    pub(super) fn tick(
        &mut self,
        target: Option<Target>,
        shove: DVec3,
        layout: &Layout,
        rng: &mut Rng,
        time_s: f64,
        dt: f64,
    ) -> bool {
        let stats = self.kind.stats();
        let eye = self.target().point(0.75);
        let mut points =
            target.into_iter().flat_map(|target| [target.point(0.6), target.point(0.92)]);
        let seen = points.find(|&point| layout.has_line_of_sight(eye, point));
        self.aim = seen.unwrap_or(self.aim);

        let direction = self.route.follow(layout, &self.walker, dt);
        self.wait_s -= if direction.is_none() { dt } else { 0.0 };
        if let Some(target) = target.filter(|_| self.wait_s < 0.0) {
            self.wait_s = MAX_WAIT_S * rng.f64();
            let feet = self.walker.feet();
            let chest = target.point(0.75);
            self.route.choose(layout, rng, |position| {
                let is_hidden = !layout.has_line_of_sight(position + (eye - feet), chest);
                (position.distance(chest) - stats.range_m).abs()
                    + TRAVEL_COST * position.distance(feet)
                    - stats.height_preference * position.y
                    + NO_SIGHT_COST_M * f64::from(is_hidden)
            });
        }
        let speed_scale = if self.charge > 0.0 { stats.firing_speed_scale } else { 1.0 };
        if speed_scale == 0.0 {
            self.route.reset_stuck_timer();
        }
        let has_spawned = self.has_spawned(time_s);
        let velocity =
            direction.filter(|_| has_spawned).unwrap_or_default() * stats.speed * speed_scale;
        let intent = WalkerInput {
            velocity,
            facing: seen,
            jump: has_spawned && self.route.is_blocked(),
            jump_held: true,
            separation: shove,
        };
        self.walker.step(&AGILITY, &intent, &layout.physics, dt);
        self.update_gun(seen.is_some(), time_s, dt)
    }

    /// Losing line of sight cancels a wind-up, but not a volley that has started.
    fn update_gun(&mut self, sees: bool, time_s: f64, dt: f64) -> bool {
        let stats = self.kind.stats();
        if time_s < self.ready_at_s {
            return false;
        }
        if self.bolts_left == 0 {
            self.charge =
                (self.charge + if sees { dt } else { -2.0 * dt } / stats.wind_up_s).clamp(0.0, 1.0);
            self.bolts_left = if self.charge == 1.0 { stats.volley_bolts } else { 0 };
            return false;
        }
        self.bolts_left -= 1;
        self.ready_at_s = time_s + stats.volley_interval_s;
        if self.bolts_left == 0 {
            self.charge = 0.0;
            self.ready_at_s = time_s + stats.cooldown_s;
        }
        true
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add((self.kind, self.bolts_left));
        hash.add_floats([self.charge, self.ready_at_s, self.wait_s]);
    }
}
