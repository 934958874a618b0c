//! The state of the players and their partner, as plain data.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, FloatExt, Vec3Swizzles};
use sightline_camera::Target;
use sightline_sim::motion::Float;
use sightline_sim::physics::{Character, Physics};
use sightline_sim::tick::{MAX_PLAYERS, StateHash};
use smallvec::SmallVec;

use super::command::{Command, Movement, horizontal};
use super::harbour::BOAT;
use super::stations::{Platform, Stations, on_loop};
use crate::kit::car::Car;
use crate::kit::steering::arrive;
use crate::kit::ticks::Interpolate;
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

const RUN_SPEED: f64 = 5.0;
const SPRINT_SPEED: f64 = 8.0;
/// A character slows down within this distance of its destination, and stops within the second.
const BRAKING_M: f64 = 0.8;
const ARRIVED_M: f64 = 0.1;
pub(super) const PARTNER: WalkerSettings = walker_settings(1.8);

pub(super) const fn walker_settings(height_m: f32) -> WalkerSettings {
    let body = Character::new(height_m * 0.35 / 1.8, height_m);
    WalkerSettings { body, acceleration: 32.0, turn_deg_s: 720.0, jump_height_m: 1.4 }
}

/// One player. In a car or a boat, the walker rides along.
#[derive(Clone, Copy)]
pub(crate) struct Actor {
    pub(crate) walker: Walker,
    pub(crate) car: Car,
    pub(crate) boat: Float,
    pub(crate) destination: Option<DVec3>,
    pub(crate) platform: Option<Platform>,
    /// How far round the loop it is.
    pub(crate) loop_rad: Option<f64>,
    pub(crate) is_sprinting: bool,
    pub(crate) teleports: u32,
}

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) time_s: f64,
    pub(crate) movement: Movement,
    pub(crate) actors: SmallVec<[Actor; MAX_PLAYERS]>,
    /// It follows the first player, as a second subject for the rigs that need one.
    pub(crate) partner: Walker,
    pub(crate) partner_teleports: u32,
    pub(crate) stations: Stations,
    pub(crate) settings: WalkerSettings,
}

impl Default for State {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            movement: Movement::Walk,
            actors: SmallVec::new(),
            partner: Walker::on_floor(DVec3::ZERO, 0.0),
            partner_teleports: 0,
            stations: Stations::default(),
            settings: PARTNER,
        }
    }
}

impl Actor {
    pub(super) fn new(walker: Walker, teleports: u32) -> Self {
        Self {
            walker,
            car: Car::default(),
            boat: Float::default(),
            destination: None,
            platform: None,
            loop_rad: None,
            is_sprinting: false,
            teleports,
        }
    }

    /// Its tilt from upright.
    pub(crate) fn tilt(&self) -> DQuat {
        self.loop_rad.map_or(DQuat::IDENTITY, |angle_rad| on_loop(angle_rad).1)
    }
}

impl State {
    /// A player as a camera target.
    pub(crate) fn target(&self, player: usize) -> Target {
        let actor = &self.actors[player];
        match self.movement {
            Movement::Drive => actor.car.target(),
            Movement::Boat => {
                let Float { pose, velocity, .. } = actor.boat;
                Target::at(pose.position)
                    .rotated(pose.rotation)
                    .moving(velocity)
                    .sized(2.0, BOAT.size.z / 2.0)
            }
            _ => {
                let upright = actor.walker.target(&self.settings.body);
                upright.rotated((actor.tilt() * upright.rotation).normalize())
            }
        }
    }

    pub(crate) fn partner_target(&self) -> Target {
        self.partner.target(&PARTNER.body).with_id(self.partner_teleports.into())
    }

    /// Runs one tick of a player who is on foot.
    pub(super) fn walk(&mut self, player: usize, command: &Command, physics: &Physics, dt: f64) {
        let actor = &mut self.actors[player];
        let walker = &mut actor.walker;
        let from = walker.unsmoothed_feet();
        if let Some(angle_rad) = actor.loop_rad {
            let (speed, next_rad, moved) =
                Stations::ride_loop(angle_rad, walker.velocity.length(), dt);
            // The walker runs toward −Z in the track's own frame.
            let input = WalkerInput { velocity: DVec3::NEG_Z * speed, ..WalkerInput::default() };
            walker.follow_motion(&self.settings, &input, (from + moved, true), dt);
            actor.loop_rad = Some(next_rad).filter(|it| *it < TAU);
            return;
        }

        let mut direction = horizontal(command.direction);
        let is_wanted =
            |goal: &DVec3| goal.is_finite() && goal.xz().distance(from.xz()) > ARRIVED_M;
        actor.destination = command
            .destination
            .or(actor.destination)
            .filter(|it| is_wanted(it) && direction == DVec3::ZERO);
        if let Some(goal) = actor.destination {
            direction = horizontal(arrive(from, goal, 1.0, BRAKING_M).xz());
        }
        if self.movement == Movement::Side {
            direction.z = 0.0;
        }
        actor.is_sprinting = command.sprint && direction != DVec3::ZERO;
        let input = WalkerInput {
            velocity: direction * if actor.is_sprinting { SPRINT_SPEED } else { RUN_SPEED },
            facing: command.facing.map(|facing| from + horizontal(facing)),
            jump: command.jump,
            jump_held: command.jump_held,
            ..WalkerInput::default()
        };
        walker.step(&self.settings, &input, physics, dt);

        let feet = walker.unsmoothed_feet();
        actor.loop_rad = self.stations.enters_loop(from, feet);
        actor.platform =
            self.stations.platform_under(feet, self.time_s).filter(|_| walker.is_grounded());
        let pose_at = |time_s| self.stations.platform(actor.platform?, time_s);
        if let Some(((top, yaw_deg), (next_top, next_deg))) =
            pose_at(self.time_s).zip(pose_at(self.time_s + dt))
        {
            let turn = DQuat::from_rotation_y((next_deg - yaw_deg).to_radians());
            walker.carry(next_top + turn * (feet - top) - feet, next_deg - yaw_deg, dt);
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add(self.movement);
        hash.add_floats([self.time_s]);
        self.partner.hash(hash);
        for actor in &self.actors {
            actor.walker.hash(hash);
            actor.car.hash(hash);
            hash.add((actor.platform, actor.teleports));
            hash.add_floats(
                actor.destination.iter().flat_map(DVec3::to_array).chain(actor.loop_rad),
            );
        }
    }
}

impl Interpolate for State {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        if self.partner_teleports == before.partner_teleports {
            self.partner.interpolate_from(&before.partner, alpha);
        }
        let pairs = self.actors.iter_mut().zip(&before.actors);
        for (actor, before) in pairs.filter(|(actor, before)| actor.teleports == before.teleports) {
            actor.walker.interpolate_from(&before.walker, alpha);
            actor.car.interpolate_from(&before.car, alpha);
            actor.boat = actor.boat.interpolated_from(&before.boat, alpha);
            actor.loop_rad = match (before.loop_rad, actor.loop_rad) {
                (None, None) => None,
                (from, to) => Some(from.unwrap_or(0.0).lerp(to.unwrap_or(TAU), alpha)),
            };
        }
    }
}
