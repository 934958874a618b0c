//! A player's character. Its body takes the aim's yaw, and only its head and weapon take the pitch.

use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_camera::math::Angles;
use sightline_sim::level::Marker;
use sightline_sim::physics::{Character, Physics};
use sightline_sim::tick::StateHash;

use super::arms::{Arms, CLICK_S};
use super::command::Command;
use super::dwell::Dwell;
use crate::kit::health::Health;
use crate::kit::rounds::Respawn;
use crate::kit::walker::{Agility, Intent, Walker};

const STANDING: Agility = Agility {
    body: Character::new(0.4, 1.8),
    acceleration: 48.0,
    turn_deg_s: 0.0,
    jump_height_m: 1.35,
};
const CROUCHING: Agility = {
    let mut agility = STANDING;
    agility.body.height_m = 1.2;
    agility
};
/// The eyes' height, as a share of the body's. Shots leave from there.
const EYE: f64 = 0.9;
/// Top speeds, in m/s.
const RUN_SPEED: f64 = 6.0;
const SPRINT_SPEED: f64 = 9.0;
const SIGHTING_SPEED: f64 = 3.8;
const CROUCHING_SPEED: f64 = 2.8;
/// Points come back at this rate, this long after the last wound.
const RECOVERY: (f64, f64) = (25.0, 3.5);
/// The spread of shots is multiplied by these.
const CROUCHED_SPREAD: f64 = 0.6;
const AIRBORNE_SPREAD: f64 = 2.0;
/// How long the figure takes to change its pose.
const POSE_S: f64 = 0.18;

/// What a shot did to someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Body,
    Head,
    Kill,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Soldier {
    pub(crate) walker: Walker,
    pub(crate) aim: Angles,
    pub(crate) arms: Arms,
    pub(crate) health: Health,
    is_grounded: bool,
    pub(crate) crouching: bool,
    pub(crate) sprinting: Dwell<bool>,
    /// How far the figure has crouched, and has lowered its weapon to sprint, from 0 to 1.
    pub(crate) crouch: f64,
    pub(crate) dash: f64,
    /// Counts its lives from 0, and says when this one began.
    pub(crate) life: u64,
    pub(crate) born_at_s: f64,
    pub(crate) respawn: Respawn,
    pub(crate) kills: u32,
    /// Where the last wound came from.
    pub(crate) hurt_from: DVec3,
    /// What its last hit did, and when.
    pub(crate) mark: Option<(Mark, f64)>,
}

impl Soldier {
    pub(crate) const HEIGHT_M: f32 = STANDING.body.height_m;
    pub(super) const RADIUS_M: f64 = STANDING.body.radius_m as f64;
    /// Nothing harms a soldier for this long after a respawn, unless they fire.
    const SHIELD_S: f64 = 2.0;

    pub(super) fn new(physics: &Physics, spawn: &Marker, time_s: f64) -> Self {
        Self {
            walker: Walker::new(&STANDING, physics, spawn.position, spawn.yaw_deg),
            aim: Angles::new(spawn.yaw_deg, 0.0),
            arms: Arms::new(time_s),
            health: Health::full(100.0),
            is_grounded: true,
            crouching: false,
            sprinting: Dwell::default(),
            crouch: 0.0,
            dash: 0.0,
            life: 0,
            born_at_s: time_s,
            respawn: Respawn::default(),
            kills: 0,
            hurt_from: spawn.position,
            mark: None,
        }
    }

    pub(super) fn reborn(&self, physics: &Physics, spawn: &Marker, time_s: f64) -> Self {
        Self { life: self.life + 1, kills: self.kills, ..Self::new(physics, spawn, time_s) }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    pub(crate) fn is_shielded(&self, time_s: f64) -> bool {
        self.life > 0
            && time_s - self.born_at_s < Self::SHIELD_S
            && self.arms.shot_at_s < self.born_at_s
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.true_feet()
    }

    /// The soldier as it is, with every step and crouch as abrupt as it was. A rig smooths them.
    pub(crate) fn target(&self) -> Target {
        let body = Target::at(self.feet()).moving(self.walker.velocity).facing(self.aim.yaw_deg);
        body.sized(self.agility().body.height_m.into(), Self::RADIUS_M).grounded(self.is_grounded)
    }

    pub(crate) fn eye(&self) -> DVec3 {
        self.target().point(EYE)
    }

    /// How far a shot may stray just now.
    pub(crate) fn spread_deg(&self) -> f64 {
        let footing = match (self.is_grounded, self.crouching) {
            (false, _) => AIRBORNE_SPREAD,
            (true, true) => CROUCHED_SPREAD,
            (true, false) => 1.0,
        };
        self.arms.spread_deg() * footing
    }

    fn agility(&self) -> &'static Agility {
        if self.crouching { &CROUCHING } else { &STANDING }
    }

    /// Runs one tick of moving. If it ends in a landing, gives the speed of the fall.
    pub(super) fn step(
        &mut self,
        command: &Command,
        shove: DVec3,
        physics: &Physics,
        time_s: f64,
        dt: f64,
    ) -> Option<f64> {
        self.health.regenerate(RECOVERY.0, RECOVERY.1, time_s, dt);
        self.aim = command.aim().unwrap_or(self.aim);
        self.walker.yaw_deg = self.aim.yaw_deg;

        let heading = command.heading();
        let head = self.feet() + DVec3::Y * f64::from(Self::HEIGHT_M);
        let is_pinned = self.crouching && physics.cast_ray(self.eye(), head).is_some();
        self.crouching = is_pinned || (command.crouch && !command.jump);
        let is_busy = self.crouching || command.sights || command.trigger;
        let sprints = command.sprint && !is_busy && heading.dot(self.walker.forward()) > 0.4;
        let sprints = self.sprinting.set(sprints, CLICK_S, time_s);
        let ease =
            |part: f64, on: bool| (part + if on { dt } else { -dt } / POSE_S).clamp(0.0, 1.0);
        (self.crouch, self.dash) = (ease(self.crouch, self.crouching), ease(self.dash, sprints));
        let speed = match (self.crouching, self.arms.sighted().is_some(), sprints) {
            (true, ..) => CROUCHING_SPEED,
            (_, true, _) => SIGHTING_SPEED,
            (.., true) => SPRINT_SPEED,
            _ => RUN_SPEED,
        };
        let velocity = heading * speed;
        let intent = Intent { velocity, facing: None, jump: command.jump, jump_held: true, shove };
        let landing = self.walker.step(self.agility(), &intent, physics, dt);
        self.is_grounded = self.walker.is_grounded();
        landing
    }

    /// Takes this soldier back to the instant `alpha` of the way to it from `before`.
    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        if self.life == before.life {
            self.walker.interpolate_from(&before.walker, alpha);
            self.aim = before.aim + (self.aim.nearest_to(before.aim) - before.aim) * alpha;
            self.crouch = before.crouch.lerp(self.crouch, alpha);
            self.dash = before.dash.lerp(self.dash, alpha);
            // Until the end of the tick in which it lands, it is still falling.
            self.is_grounded &= before.is_grounded;
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.arms.hash(hash);
        self.health.hash(hash);
        hash.add((self.crouching, self.sprinting.get(), self.life, self.kills));
        hash.add_floats(
            [self.aim.pitch_deg, self.born_at_s].into_iter().chain(self.respawn.left_s()),
        );
    }
}
