//! A player's character. The body follows the aim's yaw; only the head and weapon follow its pitch.

use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_camera::math::Angles;
use sightline_sim::level::Marker;
use sightline_sim::physics::{Character, Physics};
use sightline_sim::tick::StateHash;

use super::command::Command;
use super::debounced::Debounced;
use super::weapon::{CLICK_S, WeaponState};
use crate::kit::health::Health;
use crate::kit::rounds::Respawn;
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

const STANDING: WalkerSettings = WalkerSettings {
    body: Character::new(0.4, 1.8),
    acceleration: 48.0,
    turn_deg_s: 0.0,
    jump_height_m: 1.35,
};
const CROUCHING: WalkerSettings = {
    let mut agility = STANDING;
    agility.body.height_m = 1.2;
    agility
};
/// Eye height as a fraction of body height. Bullets start there.
const EYE_HEIGHT: f64 = 0.9;
/// Top speeds, in m/s.
const RUN_SPEED: f64 = 6.0;
const SPRINT_SPEED: f64 = 9.0;
const AIMING_SPEED: f64 = 3.8;
const CROUCHING_SPEED: f64 = 2.8;
/// Health regeneration rate.
const REGEN_PER_S: f64 = 25.0;
/// The delay after damage before regeneration starts.
const REGEN_DELAY_S: f64 = 3.5;
/// Multipliers on bullet spread.
const CROUCHED_SPREAD: f64 = 0.6;
const AIRBORNE_SPREAD: f64 = 2.0;
/// Blend time between the third-person figure's poses.
const POSE_S: f64 = 0.18;

/// The kind of hit marker to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HitMarker {
    Body,
    Head,
    Kill,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Soldier {
    pub(crate) walker: Walker,
    pub(crate) aim: Angles,
    pub(crate) weapons: WeaponState,
    pub(crate) health: Health,
    is_grounded: bool,
    pub(crate) crouching: bool,
    pub(crate) sprinting: Debounced<bool>,
    /// Blend weights of the crouch pose and the sprint pose, from 0 to 1.
    pub(crate) crouch_pose: f64,
    pub(crate) sprint_pose: f64,
    /// The number of respawns so far, and when the current life began.
    pub(crate) life: u64,
    pub(crate) spawned_at_s: f64,
    pub(crate) respawn: Respawn,
    pub(crate) kills: u32,
    /// The source of the last damage taken.
    pub(crate) hurt_from: DVec3,
    /// The result of the soldier's last hit, and its time.
    pub(crate) hit_marker: Option<(HitMarker, f64)>,
}

impl Soldier {
    pub(crate) const HEIGHT_M: f32 = STANDING.body.height_m;
    pub(super) const RADIUS_M: f64 = STANDING.body.radius_m as f64;
    /// Spawn protection time after a respawn. Firing ends it early.
    const SHIELD_S: f64 = 2.0;

    pub(super) fn new(physics: &Physics, spawn: &Marker, time_s: f64) -> Self {
        Self {
            walker: Walker::new(&STANDING, physics, spawn.position, spawn.yaw_deg),
            aim: Angles::new(spawn.yaw_deg, 0.0),
            weapons: WeaponState::new(time_s),
            health: Health::full(100.0),
            is_grounded: true,
            crouching: false,
            sprinting: Debounced::default(),
            crouch_pose: 0.0,
            sprint_pose: 0.0,
            life: 0,
            spawned_at_s: time_s,
            respawn: Respawn::default(),
            kills: 0,
            hurt_from: spawn.position,
            hit_marker: None,
        }
    }

    pub(super) fn respawned(&self, physics: &Physics, spawn: &Marker, time_s: f64) -> Self {
        Self { life: self.life + 1, kills: self.kills, ..Self::new(physics, spawn, time_s) }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    pub(crate) fn is_shielded(&self, time_s: f64) -> bool {
        self.life > 0
            && time_s - self.spawned_at_s < Self::SHIELD_S
            && self.weapons.fired_at_s < self.spawned_at_s
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.unsmoothed_feet()
    }

    /// The soldier's capsule, with steps and crouches unsmoothed. The rig does the smoothing.
    pub(crate) fn target(&self) -> Target {
        let body = Target::at(self.feet()).moving(self.walker.velocity).facing(self.aim.yaw_deg);
        body.sized(self.agility().body.height_m.into(), Self::RADIUS_M).grounded(self.is_grounded)
    }

    pub(crate) fn eye(&self) -> DVec3 {
        self.target().point(EYE_HEIGHT)
    }

    /// The current half angle of the bullet spread cone.
    pub(crate) fn spread_deg(&self) -> f64 {
        let stance_scale = match (self.is_grounded, self.crouching) {
            (false, _) => AIRBORNE_SPREAD,
            (true, true) => CROUCHED_SPREAD,
            (true, false) => 1.0,
        };
        self.weapons.spread_deg() * stance_scale
    }

    fn agility(&self) -> &'static WalkerSettings {
        if self.crouching { &CROUCHING } else { &STANDING }
    }

    /// Runs one tick of movement. Returns the fall speed if the soldier landed.
    pub(super) fn step(
        &mut self,
        command: &Command,
        shove: DVec3,
        physics: &Physics,
        time_s: f64,
        dt: f64,
    ) -> Option<f64> {
        self.health.regenerate(REGEN_PER_S, REGEN_DELAY_S, time_s, dt);
        self.aim = command.aim().unwrap_or(self.aim);
        self.walker.yaw_deg = self.aim.yaw_deg;

        let heading = command.heading();
        let head = self.feet() + DVec3::Y * f64::from(Self::HEIGHT_M);
        let is_under_ceiling = self.crouching && physics.cast_ray(self.eye(), head).is_some();
        self.crouching = is_under_ceiling || (command.crouch && !command.jump);
        let is_busy = self.crouching || command.sights || command.trigger;
        let sprints = command.sprint && !is_busy && heading.dot(self.walker.forward()) > 0.4;
        let sprints = self.sprinting.set(sprints, CLICK_S, time_s);
        let ease =
            |weight: f64, on: bool| (weight + if on { dt } else { -dt } / POSE_S).clamp(0.0, 1.0);
        self.crouch_pose = ease(self.crouch_pose, self.crouching);
        self.sprint_pose = ease(self.sprint_pose, sprints);
        let speed = match (self.crouching, self.weapons.aimed_weapon().is_some(), sprints) {
            (true, ..) => CROUCHING_SPEED,
            (_, true, _) => AIMING_SPEED,
            (.., true) => SPRINT_SPEED,
            _ => RUN_SPEED,
        };
        let velocity = heading * speed;
        let intent = WalkerInput {
            velocity,
            facing: None,
            jump: command.jump,
            jump_held: true,
            separation: shove,
        };
        let landing = self.walker.step(self.agility(), &intent, physics, dt);
        self.is_grounded = self.walker.is_grounded();
        landing
    }

    /// Interpolates from `before` (`alpha` = 0) to this state (`alpha` = 1), except across a
    /// respawn.
    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        if self.life == before.life {
            self.walker.interpolate_from(&before.walker, alpha);
            self.aim = before.aim + (self.aim.nearest_to(before.aim) - before.aim) * alpha;
            self.crouch_pose = before.crouch_pose.lerp(self.crouch_pose, alpha);
            self.sprint_pose = before.sprint_pose.lerp(self.sprint_pose, alpha);
            // The soldier counts as airborne until the end of the tick in which it lands.
            self.is_grounded &= before.is_grounded;
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.weapons.hash(hash);
        self.health.hash(hash);
        hash.add((self.crouching, self.sprinting.get(), self.life, self.kills));
        hash.add_floats(
            [self.aim.pitch_deg, self.spawned_at_s].into_iter().chain(self.respawn.left_s()),
        );
    }
}
