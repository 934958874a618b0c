//! Tells a one-step jump from fast motion, and eases jumps in a rotation or an offset.
//!
//! A speed alone cannot tell them apart, because a barrel roll is faster than a small jump. A jump
//! is a speed that is far above the one before it, and that does not last. Its part of the motion
//! goes into an offset that a critically damped spring removes. All other motion has no lag.

use std::f64::consts::PI;

use glam::{DQuat, DVec3, FloatExt};

use super::{Damper, Response};

/// A speed may grow by this factor in one step, and still be continuous motion.
const MAX_SPEED_RATIO: f64 = 3.0;
/// A sudden speed that lasts this long is motion. A game that interpolates between ticks spreads a
/// jump over one tick, which may be several frames.
const MAX_JUMP_S: f64 = 0.03;
/// How long the smallest jump of a rotation takes to ease out.
const MIN_EASE_S: f64 = 0.3;
/// How long a half turn takes. Its peak speed is then under 500° a second.
const MAX_EASE_S: f64 = 0.9;
/// An offset of fewer radians than this is dropped.
const MIN_OFFSET: f64 = 1e-7;

/// The smallest change that counts as a jump, in any unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpThreshold {
    /// The smallest sudden gain in speed, in units a second.
    pub speed: f64,
    /// The smallest size, however short the frame is.
    pub size: f64,
}

/// Finds the steps in which a value jumps.
#[derive(Clone, Copy, Debug, Default)]
pub struct JumpDetector {
    /// The speed in the last step that was not a jump.
    speed: f64,
    /// How long the current jump has lasted.
    jump_s: f64,
}

impl JumpDetector {
    /// Whether a change of `size` in a step of `dt` is a jump, or part of one.
    pub fn step(&mut self, size: f64, threshold: JumpThreshold, dt: f64) -> bool {
        let allowed = MAX_SPEED_RATIO * self.speed * dt + threshold.size.max(threshold.speed * dt);
        let is_jump = size > allowed && (self.jump_s < MAX_JUMP_S || dt == 0.0);
        if is_jump {
            self.jump_s += dt;
        } else if dt > 0.0 {
            *self = Self { speed: size / dt, jump_s: 0.0 };
        }
        is_jump
    }
}

/// Eases the jumps in an offset or a size, such as a crouch that a game makes in one step, and passes
/// continuous change through unchanged.
#[derive(Clone, Copy, Debug, Default)]
pub struct OffsetSmoother {
    last: Option<DVec3>,
    jumps: JumpDetector,
    remaining: Damper<DVec3>,
}

impl OffsetSmoother {
    /// The smallest jump, in metres.
    const THRESHOLD: JumpThreshold = JumpThreshold { speed: 2.0, size: 0.02 };
    const EASE_S: f64 = 0.8;

    /// Returns `offset` with its jumps eased.
    pub fn step(&mut self, offset: DVec3, dt: f64) -> DVec3 {
        let change = offset - self.last.replace(offset).unwrap_or(offset);
        if self.jumps.step(change.length(), Self::THRESHOLD, dt) {
            self.remaining.set_gap(self.remaining.gap() - change);
        }
        offset + self.remaining.trail(DVec3::ZERO, Response::Spring.over(Self::EASE_S), dt)
    }
}

/// Eases the jumps in a rotation, and passes continuous turning through unchanged.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnSmoother {
    last: Option<DQuat>,
    jumps: JumpDetector,
    offset: TurnOffset,
}

impl TurnSmoother {
    /// The threshold for a character or a vehicle, in degrees.
    pub const TARGET: JumpThreshold = JumpThreshold { speed: 400.0, size: 2.0 };

    /// Returns `rotation` with its jumps eased. `threshold` is in degrees, and `time_scale`
    /// multiplies the time that easing takes.
    pub fn step(
        &mut self,
        rotation: DQuat,
        threshold: JumpThreshold,
        time_scale: f64,
        dt: f64,
    ) -> DQuat {
        let last = self.last.replace(rotation).unwrap_or(rotation);
        let turn_deg = rotation_vector(last.conjugate() * rotation).length().to_degrees();
        if self.jumps.step(turn_deg, threshold, dt) {
            self.offset.absorb(last, rotation);
        }
        self.offset.step(rotation, time_scale, dt)
    }
}

/// An offset that hides a known jump in a rotation, and then decays.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnOffset {
    /// A rotation vector in world space.
    spring: Damper<DVec3>,
    /// It is 0 while there is no offset.
    ease_s: f64,
}

impl TurnOffset {
    /// Adds the jump `from` one rotation `to` another. A larger offset takes longer to decay.
    pub fn absorb(&mut self, from: DQuat, to: DQuat) {
        let offset = DQuat::from_scaled_axis(self.spring.gap()) * from * to.conjugate();
        let offset = rotation_vector(offset.normalize());
        self.spring.set_gap(offset);
        self.ease_s = MIN_EASE_S.lerp(MAX_EASE_S, offset.length() / PI);
    }

    /// Returns `rotation` with the offset that is left after `dt`. `time_scale` multiplies the time
    /// that it takes to decay.
    pub fn step(&mut self, rotation: DQuat, time_scale: f64, dt: f64) -> DQuat {
        if self.ease_s == 0.0 {
            return rotation;
        }
        let spring = Response::Spring.over(self.ease_s * time_scale);
        let offset = self.spring.trail(DVec3::ZERO, spring, dt);
        if offset.length() > MIN_OFFSET {
            return DQuat::from_scaled_axis(offset) * rotation;
        }
        *self = Self::default();
        rotation
    }
}

/// A rotation's axis times its angle in radians, the short way round.
pub fn rotation_vector(rotation: DQuat) -> DVec3 {
    if rotation.w < 0.0 { -rotation } else { rotation }.to_scaled_axis()
}
