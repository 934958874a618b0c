//! A guest: legs that tire, and a wind-up torch.

use glam::{DVec2, DVec3, FloatExt};
use sightline_camera::Target;
use sightline_camera::math::wrap_deg;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use super::command::Command;
use super::site::{RADIUS_M, Site};
use crate::kit::steering::Ground;
use crate::kit::walker::{Agility, Intent, Walker};

/// In metres a second: walking, running, and with the torch turned up.
const WALK_SPEED: f64 = 2.3;
const RUN_SPEED: f64 = 4.1;
const FLARE_SPEED: f64 = 1.3;
/// Tank controls turn this fast, and back away at this part of their speed.
const TANK_TURN_DEG_S: f64 = 190.0;
const TANK_REVERSE: f64 = 0.65;
/// How long a full breath lasts at a run, and takes to come back.
const BREATH_S: (f64, f64) = (5.0, 7.0);
/// Someone who has run out of breath needs this much of it to run again.
const SECOND_WIND: f64 = 0.4;
/// How long a full charge lasts lit, and turned up; and takes to wind in the dark.
const LIT_S: f64 = 110.0;
const WINDING_S: f64 = 10.0;
/// How long the arms take to come up for a flare.
const THRUST_S: f64 = 0.15;

const AGILITY: Agility =
    Agility { body: Guest::BODY, acceleration: 14.0, turn_deg_s: 520.0, jump_height_m: 0.0 };

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Plight {
    Free,
    /// Rooted to the spot by her first appearance.
    Transfixed,
    Seized,
    /// Out of hearts, until a friend helps.
    Down,
    Escaped,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Guest {
    pub(crate) walker: Walker,
    pub(crate) plight: Plight,
    pub(crate) plight_at_s: f64,
    pub(crate) hearts: u32,
    /// Each from 0 to 1.
    pub(crate) breath: f64,
    pub(crate) charge: f64,
    pub(crate) is_lit: bool,
    pub(crate) is_flaring: bool,
    /// Follows `is_flaring`, for show.
    pub(crate) thrust: f64,
    pub(crate) is_running: bool,
    is_winded: bool,
    /// The room that they are in, and when they entered it.
    pub(crate) room: (usize, f64),
}

impl Guest {
    pub(crate) const BODY: Character = Character::new(RADIUS_M as f32, 1.75);
    pub(crate) const HEARTS: u32 = 3;
    pub(crate) const FLARE_S: f64 = 3.6;

    pub(super) fn new(at: DVec2, site: &Site) -> Self {
        Self {
            walker: Walker::on_floor(DVec3::from_flat(at), 0.0),
            plight: Plight::Free,
            plight_at_s: 0.0,
            hearts: Self::HEARTS,
            breath: 1.0,
            charge: 1.0,
            is_lit: true,
            is_flaring: false,
            thrust: 0.0,
            is_running: false,
            is_winded: false,
            room: (site.plan.room_at(at).unwrap_or(0), 0.0),
        }
    }

    pub(crate) fn at(&self) -> DVec2 {
        self.walker.feet().flat()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    pub(crate) fn is_free(&self) -> bool {
        self.plight == Plight::Free
    }

    pub(super) fn befall(&mut self, plight: Plight, time_s: f64) {
        (self.plight, self.plight_at_s) = (plight, time_s);
    }

    /// Runs one tick. `threat` is where she is, if she can be seen.
    pub(super) fn step(
        &mut self,
        command: &Command,
        (threat, shove): (Option<DVec2>, DVec3),
        site: &Site,
        dt: f64,
    ) {
        self.tend_torch(command, dt);
        self.is_winded = self.breath <= if self.is_winded { SECOND_WIND } else { 0.0 };
        let is_going =
            if command.tank { command.movement.y > 0.0 } else { command.movement != DVec2::ZERO };
        self.is_running = command.run && is_going && !self.is_winded && !self.is_flaring;
        let breath_s = if self.is_running { -BREATH_S.0 } else { BREATH_S.1 };
        self.breath = (self.breath + dt / breath_s).clamp(0.0, 1.0);

        let speed = match (self.is_flaring, self.is_running) {
            (true, _) => FLARE_SPEED,
            (_, true) => RUN_SPEED,
            _ => WALK_SPEED,
        };
        let (way, aim) = if command.tank {
            let turn_deg = command.movement.x * TANK_TURN_DEG_S * dt;
            self.walker.yaw_deg = wrap_deg(self.walker.yaw_deg - turn_deg);
            let ahead = self.walker.forward().flat();
            (ahead * command.movement.y.max(TANK_REVERSE * command.movement.y), ahead)
        } else {
            // Nobody runs sideways.
            (command.movement, if self.is_running { DVec2::ZERO } else { command.aim })
        };
        let aimed = aim.try_normalize().map(|aim| self.at() + aim);
        let facing = threat.filter(|_| self.is_flaring || !self.is_free()).or(aimed);
        let intent = Intent {
            velocity: DVec3::from_flat(way * speed),
            facing: facing.map(DVec3::from_flat),
            shove,
            ..Intent::default()
        };
        self.walker.glide(&AGILITY, &intent, dt, |from, to| site.slide(from, to));
    }

    /// The torch winds up only while it is off, and not at a run.
    fn tend_torch(&mut self, command: &Command, dt: f64) {
        self.is_flaring = command.flare && self.charge > 0.0;
        self.is_lit = (self.is_lit != command.switch_torch) || command.flare;
        let rate = match (self.is_flaring, self.is_lit) {
            (true, _) => -1.0 / Self::FLARE_S,
            (_, true) => -1.0 / LIT_S,
            _ if self.is_running => 0.0,
            _ => 1.0 / WINDING_S,
        };
        self.charge = (self.charge + rate * dt).clamp(0.0, 1.0);
        self.thrust +=
            (f64::from(self.is_flaring) - self.thrust).clamp(-dt / THRUST_S, dt / THRUST_S);
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.walker.interpolate_from(&before.walker, alpha);
        self.thrust = before.thrust.lerp(self.thrust, alpha);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        hash.add((self.plight, self.hearts, self.is_lit, self.is_running, self.is_winded));
        hash.add_floats([self.plight_at_s, self.breath, self.charge]);
    }
}
