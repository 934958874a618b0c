//! The hero's route through a course, and the player's look input along it.
//!
//! The route is straight legs with right-angle corners. Every other leg heads along −Z, so it never
//! crosses itself. A moving average rounds the corners, as a character's acceleration does.

use glam::{DVec2, DVec3};
use sightline_camera::math::Angles;

use super::{KEY_HZ, Key, Obstacles, SECONDS, between, either_side};

/// The hero stands still for this long at the start.
const WAIT_S: f64 = 1.0;
/// The moving average reaches this many keys to each side.
const ROUNDING_KEYS: i32 = 4;
/// How far the stick is pushed, and for how many keys that turns the default `look` by 90°.
const STICK: f64 = 0.8;
const QUARTER_TURN_KEYS: usize = 22;
/// A flight of stairs starts this far from a corner, and has steps of this size.
pub(super) const LANDING: f64 = 2.5;
pub(super) const STEP_RISE: f64 = 0.18;
pub(super) const STEP_RUN: f64 = 0.3;

/// The stretch from one corner to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) start: DVec3,
    pub(super) direction: DVec3,
    pub(super) length: f64,
    pub(super) kind: Obstacles,
    /// The turn at each end: 1 to the right, −1 to the left, and 0 at the start of the route.
    pub(super) turn_in: f64,
    pub(super) turn_out: f64,
}

impl Leg {
    /// The point `along` metres from the start, `right` of the path and `up` from the floor.
    pub(super) fn point(&self, along: f64, right: f64, up: f64) -> DVec3 {
        self.start + self.direction * along + self.direction.cross(DVec3::Y) * right + DVec3::Y * up
    }

    /// The number of steps up, which is also the number down.
    pub(super) fn steps(&self) -> u32 {
        let room = self.length / 2.0 - LANDING - 0.5;
        if self.kind == Obstacles::Stairs { (room / STEP_RUN) as u32 } else { 0 }
    }

    /// The height of the hero's feet, which follow the slope of any stairs.
    fn height(&self, along: f64) -> f64 {
        let climbed = (along.min(self.length - along) - LANDING) / STEP_RUN + 1.0;
        climbed.clamp(0.0, self.steps().into()) * STEP_RISE
    }
}

pub(super) struct Route {
    pub(super) legs: Vec<Leg>,
    speed: f64,
}

impl Route {
    pub(super) fn generate(kind: Obstacles, random: &mut fastrand::Rng) -> Self {
        let speed = between(random, 4.0, 5.4);
        let mut legs: Vec<Leg> = Vec::new();
        let mut start = DVec3::ZERO;
        let mut direction = DVec3::NEG_Z;
        let mut turn_in = 0.0;
        while legs.iter().map(|leg| leg.length).sum::<f64>() < speed * SECONDS {
            let length = between(random, 13.0, 22.0);
            let turn_out = if direction.x == 0.0 { either_side(random) } else { -turn_in };
            let kind = match kind {
                Obstacles::Mixed => Obstacles::LEVEL[random.usize(..5)],
                kind => kind,
            };
            legs.push(Leg { start, direction, length, kind, turn_in, turn_out });
            start += direction * length;
            direction = direction.cross(DVec3::Y) * turn_out;
            turn_in = turn_out;
        }
        Self { legs, speed }
    }

    pub(super) fn keys(&self, random: &mut fastrand::Rng) -> Vec<Key> {
        let mut yaw_deg = 0.0;
        let key = |index: i32| {
            let position = self.rounded_position(index);
            let travel = (self.rounded_position(index + 1) - position).with_y(0.0);
            if travel.length() > 1e-6 {
                yaw_deg = Angles::toward(travel).yaw_deg;
            }
            Key { position, yaw_deg, stick: DVec2::ZERO }
        };
        let mut keys: Vec<_> = (0..=(SECONDS * KEY_HZ) as i32).map(key).collect();
        self.add_look_input(&mut keys, random);
        keys
    }

    /// Turns the camera after the hero at each corner. On most legs, also glances away and back.
    fn add_look_input(&self, keys: &mut [Key], random: &mut fastrand::Rng) {
        let mut hold = |first: usize, count: usize, stick: DVec2| {
            for key in keys.iter_mut().skip(first).take(count) {
                key.stick = stick * STICK;
            }
            first + count
        };
        let mut corner_s = WAIT_S;
        for leg in &self.legs {
            let mut next = ((corner_s + between(random, 0.0, 0.3)) * KEY_HZ) as usize;
            if leg.turn_in != 0.0 {
                next = hold(next, QUARTER_TURN_KEYS, DVec2::X * leg.turn_in) + 7;
            }
            corner_s += leg.length / self.speed;
            let (stick, count) = match random.u8(..5) {
                0 => (DVec2::NEG_Y, random.usize(7..=10)),
                1 => continue,
                _ => (DVec2::X * either_side(random), random.usize(10..=16)),
            };
            if next + 2 * count + 12 < (corner_s * KEY_HZ) as usize {
                next = hold(next, count, stick) + 12;
                hold(next, count, -stick);
            }
        }
    }

    fn rounded_position(&self, key: i32) -> DVec3 {
        let window = key - ROUNDING_KEYS..=key + ROUNDING_KEYS;
        let sum: DVec3 = window.map(|key| self.position(f64::from(key) / KEY_HZ)).sum();
        sum / f64::from(2 * ROUNDING_KEYS + 1)
    }

    fn position(&self, t: f64) -> DVec3 {
        let mut along = (t - WAIT_S).max(0.0) * self.speed;
        let mut end = DVec3::ZERO;
        for leg in &self.legs {
            if along <= leg.length {
                return leg.point(along, 0.0, leg.height(along));
            }
            along -= leg.length;
            end = leg.point(leg.length, 0.0, 0.0);
        }
        end
    }
}
