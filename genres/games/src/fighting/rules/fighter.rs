//! One fighter's state machine and movement.

use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::tick::StateHash;

use super::command::{Command, Press};
use super::moves::Move;
use crate::kit::health::Health;
use crate::kit::steering::{seek, turn_toward};

/// Speeds toward the opponent, away from them, and horizontally in a jump.
const ADVANCE_SPEED: f64 = 2.9;
const RETREAT_SPEED: f64 = 2.3;
const JUMP_FORWARD_SPEED: f64 = 3.7;
/// A jump rises 1.8 m, and lasts 47 frames.
const JUMP_SPEED: f64 = 9.3;
const GRAVITY: f64 = 24.0;
/// Acceleration while walking, and deceleration while sliding, in m/s².
const WALK_ACCELERATION: f64 = 34.0;
const FRICTION: f64 = 14.0;
/// A sidestep's top speed.
const SIDESTEP_SPEED: f64 = 6.0;
/// The limit on its angular speed around a nearby opponent.
const SIDESTEP_RAD_S: f64 = 3.6;
/// Movement is a sidestep when its component across the line exceeds this.
const SIDESTEP_THRESHOLD: f64 = 0.8;
/// Turn rates in degrees per frame. A blocking fighter turns too slowly to follow a jump, which is
/// why cross-ups work.
const TURN_DEG: f64 = 20.0;
const GUARD_TURN_DEG: f64 = 1.5;
/// A press is kept for this many frames until the fighter can act on it.
const INPUT_BUFFER_FRAMES: u32 = 14;
/// An attack lunges from this many frames before it becomes active.
const LUNGE_FRAMES: f64 = 8.0;
/// An attack can be cancelled into the next from this many frames after it becomes active. Any
/// sooner, and a combo's hit-stops would merge into a stutter.
const CANCEL_FRAMES: f64 = 6.0;
/// The fraction of the guard that recovers per second while not blocking.
const GUARD_RECOVERY: f64 = 0.25;

/// A fighter's state. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum CharacterState {
    Free,
    Blocking,
    /// Stunned by a blocked hit for this many frames.
    BlockStun(u32),
    /// `true` to the right, and `false` to the left.
    Sidestepping(bool),
    Jumping,
    Attacking(Move),
    /// Stunned by a hit for this many frames.
    HitStun(u32),
    Launched,
    KnockedDown,
    GettingUp,
    /// Starting a super, while everyone else is frozen.
    SuperStartup,
    /// Landing a super's hits on an opponent who is `CaughtInSuper`.
    SuperCombo,
    CaughtInSuper,
    Cheering,
    Defeated,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fighter {
    pub(crate) feet: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) yaw_deg: f64,
    pub(crate) state: CharacterState,
    /// Frames since the state began. It is fractional in a snapshot.
    pub(crate) state_frames: f64,
    /// The previous state and its final length, for the animation crossfade.
    pub(crate) previous_state: CharacterState,
    pub(crate) previous_state_frames: f64,
    /// The distance walked, which drives the step animation.
    pub(crate) stride_m: f64,
    pub(crate) health: Health,
    /// The super meter and the remaining guard, each from 0 to 1.
    pub(crate) meter: f64,
    pub(crate) guard: f64,
    /// The index of the fighter that they face.
    pub(crate) opponent: usize,
    /// The hits taken in the current combo, and the health fraction before it.
    pub(crate) combo_hits: u32,
    pub(crate) health_before_combo: f32,
    /// A bit mask of the fighters that the current attack has hit.
    pub(super) hit_mask: u8,
    /// The buffered press, and its remaining frames.
    queued: Option<(Press, u32)>,
}

impl Fighter {
    pub(crate) const SIDESTEP_FRAMES: f64 = 22.0;
    pub(crate) const RISE_FRAMES: f64 = 18.0;
    const DOWN_FRAMES: f64 = 26.0;

    pub(super) fn new(feet: DVec3, opponent: usize, health: f64, meter: f64) -> Self {
        Self {
            feet,
            velocity: DVec3::ZERO,
            yaw_deg: Angles::toward(-feet).yaw_deg,
            state: CharacterState::Free,
            state_frames: 0.0,
            previous_state: CharacterState::Free,
            previous_state_frames: 0.0,
            stride_m: 0.0,
            health: Health::full(health),
            meter,
            guard: 1.0,
            opponent,
            combo_hits: 0,
            health_before_combo: 1.0,
            hit_mask: 0,
            queued: None,
        }
    }

    pub(crate) fn forward(&self) -> DVec3 {
        Angles::new(self.yaw_deg, 0.0).forward()
    }

    pub(crate) fn chest(&self) -> DVec3 {
        self.feet + DVec3::Y * 1.25
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.feet.y == 0.0 && self.velocity.y <= 0.0
    }

    /// The horizontal distance to another fighter.
    pub(crate) fn gap_m(&self, other: &Self) -> f64 {
        (other.feet - self.feet).with_y(0.0).length()
    }

    pub(crate) fn target(&self) -> Target {
        let target = Target::at(self.feet).moving(self.velocity).facing(self.yaw_deg);
        target.grounded(self.is_grounded())
    }

    pub(super) fn set_state(&mut self, state: CharacterState) {
        self.previous_state = self.state;
        self.previous_state_frames = self.state_frames;
        self.state = state;
        self.state_frames = 0.0;
        self.hit_mask = 0;
    }

    /// Starts counting a new combo against this fighter.
    pub(super) fn reset_combo(&mut self) {
        self.combo_hits = 0;
        self.health_before_combo = self.health.fraction();
    }

    /// Enters `state` unless already in it.
    fn ensure_state(&mut self, state: CharacterState) {
        if self.state != state {
            self.set_state(state);
        }
    }

    /// Adds to the super meter, up to 1.
    pub(super) fn add_meter(&mut self, meter: f64) {
        self.meter = (self.meter + meter).min(1.0);
    }

    pub(super) fn face(&mut self, point: DVec3, max_turn_deg: f64) {
        self.yaw_deg = turn_toward(self.yaw_deg, point - self.feet, max_turn_deg);
    }

    /// Buffers a press. Presses during a super's freeze count too.
    pub(super) fn buffer_input(&mut self, command: &Command) {
        let waiting = self.queued.and_then(|(press, left)| Some((press, left.checked_sub(1)?)));
        self.queued = command.press.map(|press| (press, INPUT_BUFFER_FRAMES)).or(waiting);
    }

    /// Runs one tick. In a duel, walking is restricted to the line between the two fighters.
    pub(super) fn step(&mut self, command: &Command, opponent: &Self, is_duel: bool, dt: f64) {
        self.state_frames += 1.0;
        let lasted = |frames: f64| self.state_frames >= frames;
        let mut desired_velocity = None;
        match self.state {
            CharacterState::Free | CharacterState::Blocking => {
                desired_velocity = self.choose_action(command, opponent, is_duel)
            }
            CharacterState::Attacking(attack) => {
                desired_velocity = self.update_attack(attack, opponent)
            }
            CharacterState::Sidestepping(right) if !lasted(Self::SIDESTEP_FRAMES) => {
                let top = SIDESTEP_SPEED.min(SIDESTEP_RAD_S * self.gap_m(opponent));
                let speed = top * (1.0 - (self.state_frames / Self::SIDESTEP_FRAMES).powi(2));
                let across = seek(self.feet, opponent.feet, speed).cross(DVec3::Y);
                desired_velocity = Some(if right { across } else { -across });
                self.face(opponent.feet, TURN_DEG);
            }
            CharacterState::Sidestepping(_) => self.set_state(CharacterState::Free),
            CharacterState::Jumping => {
                let is_attack = |(press, _): &mut _| matches!(press, Press::Light | Press::Heavy);
                if self.queued.take_if(is_attack).is_some() {
                    self.set_state(CharacterState::Attacking(Move::FlyingKick));
                }
            }
            CharacterState::BlockStun(frames) if lasted(frames.into()) => {
                self.set_state(CharacterState::Blocking)
            }
            CharacterState::HitStun(frames) if lasted(frames.into()) => {
                self.set_state(CharacterState::Free)
            }
            CharacterState::KnockedDown if lasted(Self::DOWN_FRAMES) && self.health.is_alive() => {
                self.set_state(CharacterState::GettingUp);
            }
            CharacterState::GettingUp if lasted(Self::RISE_FRAMES) => {
                self.set_state(CharacterState::Free)
            }
            _ => {}
        }
        if !matches!(self.state, CharacterState::Blocking | CharacterState::BlockStun(_)) {
            self.guard = (self.guard + GUARD_RECOVERY * dt).min(1.0);
        }
        self.integrate(desired_velocity, dt);
    }

    /// Handles input for a fighter who is free to act. Returns their desired walking velocity.
    fn choose_action(
        &mut self,
        command: &Command,
        opponent: &Self,
        is_duel: bool,
    ) -> Option<DVec3> {
        let toward = seek(self.feet, opponent.feet, 1.0);
        let heading = command.heading();
        let ahead = heading.dot(toward);
        let across = heading.dot(toward.cross(DVec3::Y));
        let direction = match (is_duel, ahead.abs() > 1.0 - SIDESTEP_THRESHOLD) {
            (true, true) => toward * ahead.signum(),
            (true, false) => DVec3::ZERO,
            (false, _) => heading,
        };
        let is_blocking = command.block && self.state == CharacterState::Blocking;
        self.face(opponent.feet, if is_blocking { GUARD_TURN_DEG } else { TURN_DEG });
        let is_overhead = !opponent.is_grounded() && opponent.state != CharacterState::Launched;
        match self.queued.take().map(|(press, _)| press) {
            Some(Press::Light) if is_overhead => self.start_attack(Move::Uppercut, opponent),
            Some(Press::Light) => self.start_attack(Move::Jab, opponent),
            Some(Press::Heavy) => self.start_attack(Move::SpinKick, opponent),
            Some(Press::Super) if self.meter >= 1.0 => self.start_super(opponent),
            Some(Press::Jump) => {
                self.set_state(CharacterState::Jumping);
                self.velocity = (direction * JUMP_FORWARD_SPEED).with_y(JUMP_SPEED);
            }
            _ if command.block => {
                if !is_blocking {
                    self.face(opponent.feet, 180.0);
                }
                self.ensure_state(CharacterState::Blocking);
            }
            _ if is_duel && across.abs() > SIDESTEP_THRESHOLD => {
                self.set_state(CharacterState::Sidestepping(across > 0.0))
            }
            _ => {
                self.ensure_state(CharacterState::Free);
                return Some(
                    direction * if ahead < 0.0 && is_duel { RETREAT_SPEED } else { ADVANCE_SPEED },
                );
            }
        }
        None
    }

    /// An attack is aimed only when it starts, so a sidestep can avoid it.
    fn start_attack(&mut self, attack: Move, opponent: &Self) {
        self.face(opponent.feet, 180.0);
        self.set_state(CharacterState::Attacking(attack));
    }

    fn start_super(&mut self, opponent: &Self) {
        self.face(opponent.feet, 180.0);
        self.set_state(CharacterState::SuperStartup);
        self.meter = 0.0;
        self.velocity = DVec3::ZERO;
    }

    fn update_attack(&mut self, attack: Move, opponent: &Self) -> Option<DVec3> {
        let data = attack.data();
        let can_cancel = self.hit_mask != 0 && self.state_frames >= data.startup + CANCEL_FRAMES;
        if let Some((press, _)) = self.queued.filter(|_| can_cancel) {
            if let Some(next) = attack.cancel_into(press) {
                self.queued = None;
                self.start_attack(next, opponent);
                return None;
            }
            if press == Press::Super && self.meter >= 1.0 && self.is_grounded() {
                self.start_super(opponent);
                return None;
            }
        }
        if self.state_frames >= data.active_end() + data.recovery && self.is_grounded() {
            self.set_state(CharacterState::Free);
            return None;
        }
        let lunges = (data.startup - LUNGE_FRAMES..data.active_end()).contains(&self.state_frames)
            && self.hit_mask == 0;
        Some(self.forward() * if lunges { data.lunge } else { 0.0 })
    }

    fn integrate(&mut self, desired_velocity: Option<DVec3>, dt: f64) {
        if self.is_grounded() {
            let acceleration = desired_velocity.map_or(FRICTION, |desired_velocity| {
                WALK_ACCELERATION.max(10.0 * desired_velocity.length())
            });
            self.velocity =
                self.velocity.move_towards(desired_velocity.unwrap_or_default(), acceleration * dt);
            self.feet += self.velocity * dt;
            self.stride_m += self.velocity.length() * dt;
            return;
        }
        self.feet += (self.velocity - DVec3::Y * GRAVITY * dt / 2.0) * dt;
        self.velocity.y -= GRAVITY * dt;
        if self.feet.y <= 0.0 {
            self.feet.y = 0.0;
            self.velocity = self.velocity.with_y(0.0) / 2.0;
            self.set_state(if self.state == CharacterState::Launched {
                CharacterState::KnockedDown
            } else {
                CharacterState::Free
            });
        }
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.feet = before.feet.lerp(self.feet, alpha);
        self.velocity = before.velocity.lerp(self.velocity, alpha);
        self.yaw_deg -= wrap_deg(self.yaw_deg - before.yaw_deg) * (1.0 - alpha);
        self.stride_m = before.stride_m.lerp(self.stride_m, alpha);
        self.state_frames =
            before.state_frames.min(self.state_frames).lerp(self.state_frames, alpha);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.state, self.opponent, self.combo_hits, self.hit_mask, self.queued));
        hash.add_floats(self.feet.to_array().into_iter().chain(self.velocity.to_array()));
        hash.add_floats([self.yaw_deg, self.state_frames, self.meter, self.guard]);
        self.health.hash(hash);
    }
}
