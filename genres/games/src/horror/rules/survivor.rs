//! A player's character: movement, stamina and the wind-up torch.

use glam::{DVec2, DVec3, FloatExt};
use sightline_camera::Target;
use sightline_camera::math::wrap_deg;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use super::command::Command;
use super::layout::{Layout, RADIUS_M};
use crate::kit::steering::Ground;
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

/// Speeds in m/s: walking, running, and using the flare.
const WALK_SPEED: f64 = 2.3;
const RUN_SPEED: f64 = 4.1;
const FLARE_SPEED: f64 = 1.3;
/// Tank controls: the turn rate, and reverse speed as a fraction of forward speed.
const TANK_TURN_DEG_S: f64 = 190.0;
const TANK_REVERSE: f64 = 0.65;
/// How long full stamina lasts while running.
const STAMINA_DRAIN_S: f64 = 5.0;
/// How long stamina takes to refill.
const STAMINA_RECOVERY_S: f64 = 7.0;
/// After running out of stamina, a survivor needs this much to run again.
const MIN_STAMINA_TO_RUN: f64 = 0.4;
/// How long a full charge lasts with the torch on, and how long it takes to recharge while off.
const LIT_S: f64 = 110.0;
const RECHARGE_S: f64 = 10.0;
/// The time to raise the torch for a flare.
const FLARE_RAISE_S: f64 = 0.15;

const AGILITY: WalkerSettings = WalkerSettings {
    body: Survivor::BODY,
    acceleration: 14.0,
    turn_deg_s: 520.0,
    jump_height_m: 0.0,
};

/// A survivor's state. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum CharacterState {
    Free,
    /// Unable to move during the stalker's first appearance.
    Frozen,
    Seized,
    /// Out of hearts, until a teammate revives them.
    Down,
    Escaped,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Survivor {
    pub(crate) walker: Walker,
    pub(crate) state: CharacterState,
    pub(crate) state_since_s: f64,
    pub(crate) hearts: u32,
    /// Stamina and torch charge, each from 0 to 1.
    pub(crate) stamina: f64,
    pub(crate) charge: f64,
    pub(crate) is_lit: bool,
    pub(crate) is_flaring: bool,
    /// `is_flaring` as a smooth weight, for animation and lighting.
    pub(crate) flare_weight: f64,
    pub(crate) is_running: bool,
    is_exhausted: bool,
    /// The index of the current room, and when it was entered.
    pub(crate) room: usize,
    pub(crate) room_since_s: f64,
}

impl Survivor {
    pub(crate) const BODY: Character = Character::new(RADIUS_M as f32, 1.75);
    pub(crate) const HEARTS: u32 = 3;
    pub(crate) const FLARE_S: f64 = 3.6;

    pub(super) fn new(at: DVec2, layout: &Layout) -> Self {
        Self {
            walker: Walker::on_floor(DVec3::from_flat(at), 0.0),
            state: CharacterState::Free,
            state_since_s: 0.0,
            hearts: Self::HEARTS,
            stamina: 1.0,
            charge: 1.0,
            is_lit: true,
            is_flaring: false,
            flare_weight: 0.0,
            is_running: false,
            is_exhausted: false,
            room: layout.plan.room_at(at).unwrap_or(0),
            room_since_s: 0.0,
        }
    }

    pub(crate) fn position(&self) -> DVec2 {
        self.walker.feet().flat()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    pub(crate) fn is_free(&self) -> bool {
        self.state == CharacterState::Free
    }

    pub(super) fn set_state(&mut self, state: CharacterState, time_s: f64) {
        self.state = state;
        self.state_since_s = time_s;
    }

    /// Runs one tick. `threat` is the stalker's position, if the survivor should face her.
    pub(super) fn step(
        &mut self,
        command: &Command,
        threat: Option<DVec2>,
        shove: DVec3,
        layout: &Layout,
        dt: f64,
    ) {
        self.update_torch(command, dt);
        self.is_exhausted =
            self.stamina <= if self.is_exhausted { MIN_STAMINA_TO_RUN } else { 0.0 };
        let is_moving =
            if command.tank { command.movement.y > 0.0 } else { command.movement != DVec2::ZERO };
        self.is_running = command.run && is_moving && !self.is_exhausted && !self.is_flaring;
        let stamina_s = if self.is_running { -STAMINA_DRAIN_S } else { STAMINA_RECOVERY_S };
        self.stamina = (self.stamina + dt / stamina_s).clamp(0.0, 1.0);

        let speed = match (self.is_flaring, self.is_running) {
            (true, _) => FLARE_SPEED,
            (_, true) => RUN_SPEED,
            _ => WALK_SPEED,
        };
        let (direction, aim) = if command.tank {
            let turn_deg = command.movement.x * TANK_TURN_DEG_S * dt;
            self.walker.yaw_deg = wrap_deg(self.walker.yaw_deg - turn_deg);
            let ahead = self.walker.forward().flat();
            (ahead * command.movement.y.max(TANK_REVERSE * command.movement.y), ahead)
        } else {
            // A running survivor always faces the direction of movement.
            (command.movement, if self.is_running { DVec2::ZERO } else { command.aim })
        };
        let aimed = aim.try_normalize().map(|aim| self.position() + aim);
        let facing = threat.filter(|_| self.is_flaring || !self.is_free()).or(aimed);
        let intent = WalkerInput {
            velocity: DVec3::from_flat(direction * speed),
            facing: facing.map(DVec3::from_flat),
            separation: shove,
            ..WalkerInput::default()
        };
        self.walker.step_without_physics(&AGILITY, &intent, dt, |from, to| layout.slide(from, to));
    }

    /// The torch recharges only while it is off and the survivor is not running.
    fn update_torch(&mut self, command: &Command, dt: f64) {
        self.is_flaring = command.flare && self.charge > 0.0;
        self.is_lit = (self.is_lit != command.switch_torch) || command.flare;
        let rate = match (self.is_flaring, self.is_lit) {
            (true, _) => -1.0 / Self::FLARE_S,
            (_, true) => -1.0 / LIT_S,
            _ if self.is_running => 0.0,
            _ => 1.0 / RECHARGE_S,
        };
        self.charge = (self.charge + rate * dt).clamp(0.0, 1.0);
        self.flare_weight += (f64::from(self.is_flaring) - self.flare_weight)
            .clamp(-dt / FLARE_RAISE_S, dt / FLARE_RAISE_S);
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.walker.interpolate_from(&before.walker, alpha);
        self.flare_weight = before.flare_weight.lerp(self.flare_weight, alpha);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        hash.add((self.state, self.hearts, self.is_lit, self.is_running, self.is_exhausted));
        hash.add_floats([self.state_since_s, self.stamina, self.charge]);
    }
}
