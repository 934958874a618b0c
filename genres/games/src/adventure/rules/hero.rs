//! A player's character.

use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_sim::level::Marker;
use sightline_sim::physics::{Character, Physics};
use sightline_sim::tick::StateHash;

use super::command::Command;
use crate::kit::health::{DamageResult, Health};
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

pub(super) const AGILITY: WalkerSettings = WalkerSettings {
    body: Character::new(0.35, 1.8),
    acceleration: 32.0,
    turn_deg_s: 720.0,
    jump_height_m: 1.4,
};
/// Top speeds, in m/s.
const RUN_SPEED: f64 = 5.2;
const SPRINT_SPEED: f64 = 8.2;
const STRAFE_SPEED: f64 = 4.2;
const AIMING_SPEED: f64 = 2.4;
const STRIKING_SPEED: f64 = 1.6;
/// The speed at which a strike moves the hero toward an enemy.
const LUNGE_SPEED: f64 = 4.5;
/// The lunge stops at this distance from the enemy.
const LUNGE_STOP_M: f64 = 1.1;
/// The speed at which a hit pushes the hero back.
const KNOCKBACK_SPEED: f64 = 5.0;
/// Input buffer: an attack pressed this long before the previous one ends starts right after it.
const ATTACK_BUFFER_S: f64 = 0.25;
/// How long it takes to raise or lower the bow, or the guard.
const RAISE_S: f64 = 0.16;

/// A hero's state. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CharacterState {
    Free,
    Striking,
    Talking,
    Down,
    Cheering,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hero {
    pub(crate) walker: Walker,
    pub(crate) hearts: Health,
    pub(crate) state: CharacterState,
    /// When the current state began, and when the bow was last fired.
    pub(crate) state_since_s: f64,
    pub(crate) fired_at_s: f64,
    attack_until_s: f64,
    /// The number of strikes so far. They alternate between left and right.
    pub(crate) strikes: u32,
    pub(crate) sprinting: bool,
    pub(crate) aiming: bool,
    /// The most recent aim point.
    pub(crate) aim: DVec3,
    pub(crate) lock: Option<usize>,
    /// How far the bow and the guard are raised, from 0 to 1.
    pub(crate) bow: f64,
    pub(crate) guard: f64,
    /// Where the hero respawns, and the yaw to face there.
    pub(super) checkpoint: DVec3,
    pub(super) checkpoint_yaw_deg: f64,
    pub(crate) respawns: u32,
}

/// The inputs to a hero's tick, other than the command.
pub(super) struct TickContext<'a> {
    pub(super) physics: &'a Physics,
    pub(super) time_s: f64,
    pub(super) dt: f64,
    /// The nearest point on the enemy or the warden that the hero should face.
    pub(super) facing_point: Option<DVec3>,
    pub(super) shove: DVec3,
}

/// What the hero did during one tick.
#[derive(Default)]
pub(super) struct TickResult {
    pub(super) landed_at_speed: Option<f64>,
    pub(super) struck: bool,
    pub(super) fired: bool,
}

impl Hero {
    pub(crate) const HEARTS: u32 = 5;
    pub(crate) const BODY: Character = AGILITY.body;
    /// The length of a strike, and the time within it at which it hits.
    pub(crate) const STRIKE_S: f64 = 0.42;
    const STRIKE_LANDS_S: f64 = 0.16;
    /// The sword's range from the hero's chest.
    pub(crate) const REACH_M: f64 = 1.8;
    /// The time between arrows.
    pub(crate) const DRAW_S: f64 = 0.55;
    /// Invulnerability time after a hit.
    pub(crate) const INVULNERABLE_S: f64 = 1.2;

    pub(super) fn new(physics: &Physics, spawn: &Marker) -> Self {
        Self {
            walker: Walker::new(&AGILITY, physics, spawn.position, spawn.yaw_deg),
            hearts: Health::full(Self::HEARTS.into()).with_invulnerability(Self::INVULNERABLE_S),
            state: CharacterState::Free,
            state_since_s: 0.0,
            fired_at_s: f64::MIN,
            attack_until_s: f64::MIN,
            strikes: 0,
            sprinting: false,
            aiming: false,
            aim: spawn.position,
            lock: None,
            bow: 0.0,
            guard: 0.0,
            checkpoint: spawn.position,
            checkpoint_yaw_deg: spawn.yaw_deg,
            respawns: 0,
        }
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    /// The origin of arrows and sword strikes.
    pub(crate) fn chest(&self) -> DVec3 {
        self.feet() + DVec3::Y * 1.35
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    pub(super) fn set_state(&mut self, state: CharacterState, time_s: f64) {
        self.state = state;
        self.state_since_s = time_s;
    }

    pub(super) fn is_free(&self) -> bool {
        self.state == CharacterState::Free
    }

    /// Runs one tick as the boat's rider. A rider cannot use weapons.
    pub(super) fn ride(&mut self, feet: DVec3, direction: DVec3, dt: f64) {
        self.walker.ride(&AGILITY, feet, direction, dt);
        self.aiming = false;
        self.sprinting = false;
        self.lock = None;
        self.bow = 0.0;
        self.guard = 0.0;
    }

    pub(super) fn tick(&mut self, command: &Command, context: &TickContext<'_>) -> TickResult {
        let mut result = self.update_attack(command, context);
        let intent = self.movement_intent(command, context);
        result.landed_at_speed = self.walker.step(&AGILITY, &intent, context.physics, context.dt);
        let raise = |raised: f64, up: bool| {
            (raised + if up { context.dt } else { -context.dt } / RAISE_S).clamp(0.0, 1.0)
        };
        self.bow = raise(self.bow, self.aiming);
        self.guard = raise(self.guard, self.lock.is_some() && !self.sprinting);
        result
    }

    fn update_attack(&mut self, command: &Command, context: &TickContext<'_>) -> TickResult {
        let time_s = context.time_s;
        let mut result = TickResult::default();
        if self.state == CharacterState::Striking {
            let age_s = time_s - self.state_since_s;
            result.struck = (0.0..context.dt).contains(&(age_s - Self::STRIKE_LANDS_S));
            if age_s >= Self::STRIKE_S {
                self.set_state(CharacterState::Free, time_s);
            }
        }
        let aim = command
            .aim
            .filter(|aim| aim.length().is_finite() && self.state == CharacterState::Free);
        self.aiming = aim.is_some();
        self.aim = aim.unwrap_or(self.aim);
        if command.attack {
            self.attack_until_s = time_s + ATTACK_BUFFER_S;
        }
        let is_drawn = self.bow == 1.0 && time_s - self.fired_at_s >= Self::DRAW_S;
        if time_s < self.attack_until_s
            && self.state == CharacterState::Free
            && (is_drawn || !self.aiming)
        {
            self.attack_until_s = f64::MIN;
            if self.aiming {
                self.fired_at_s = time_s;
                result.fired = true;
            } else {
                self.strikes += 1;
                self.set_state(CharacterState::Striking, time_s);
            }
        }
        result
    }

    fn movement_intent(&mut self, command: &Command, context: &TickContext<'_>) -> WalkerInput {
        let heading = command.heading();
        self.sprinting = command.sprint
            && self.state == CharacterState::Free
            && !self.aiming
            && heading.length() > 0.5;
        let (speed, facing) = match self.state {
            CharacterState::Free if self.aiming => (AIMING_SPEED, Some(self.aim)),
            CharacterState::Free if self.sprinting => (SPRINT_SPEED, None),
            CharacterState::Free if self.lock.is_some() => (STRAFE_SPEED, context.facing_point),
            CharacterState::Free => (RUN_SPEED, None),
            CharacterState::Striking => (STRIKING_SPEED, context.facing_point),
            CharacterState::Talking => (0.0, context.facing_point),
            CharacterState::Down => (0.0, None),
            // Face back toward the checkpoint, which puts the tower behind the hero in the victory
            // shot.
            CharacterState::Cheering => (0.0, Some(self.checkpoint)),
        };
        let winding_up = self.state == CharacterState::Striking
            && context.time_s - self.state_since_s < Self::STRIKE_LANDS_S;
        let gap = context.facing_point.map(|facing_point| (facing_point - self.feet()).with_y(0.0));
        let lunge = gap.filter(|gap| {
            winding_up && (LUNGE_STOP_M..2.0 * Self::REACH_M).contains(&gap.length())
        });
        WalkerInput {
            velocity: lunge.map_or(heading * speed, |gap| gap.normalize() * LUNGE_SPEED),
            facing,
            jump: command.jump && speed > 0.0,
            jump_held: command.jump_held,
            separation: context.shove,
        }
    }

    /// Takes one hit from `source`. Returns whether it did damage.
    pub(super) fn hurt(&mut self, source: DVec3, time_s: f64) -> bool {
        let is_vulnerable = matches!(self.state, CharacterState::Free | CharacterState::Striking);
        if !is_vulnerable || self.hearts.hurt(1.0, time_s) == DamageResult::Ignored {
            return false;
        }
        let away = (self.feet() - source).with_y(0.0).normalize_or_zero();
        self.walker.velocity = (away * KNOCKBACK_SPEED).with_y(self.walker.velocity.y);
        if !self.hearts.is_alive() {
            self.set_state(CharacterState::Down, time_s);
        }
        true
    }

    pub(super) fn respawn(&mut self, physics: &Physics) {
        self.walker = Walker::new(&AGILITY, physics, self.checkpoint, self.checkpoint_yaw_deg);
        self.respawns += 1;
    }

    /// Interpolates from `before` (`alpha` = 0) to this state (`alpha` = 1), except across a
    /// respawn.
    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        if self.respawns == before.respawns {
            self.walker.interpolate_from(&before.walker, alpha);
        }
        self.bow = before.bow.lerp(self.bow, alpha);
        self.guard = before.guard.lerp(self.guard, alpha);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.hearts.hash(hash);
        hash.add((self.state, self.strikes, self.lock, self.respawns));
        hash.add_floats([self.state_since_s, self.fired_at_s, self.attack_until_s, self.bow]);
        hash.add_floats(self.checkpoint.to_array());
    }
}
