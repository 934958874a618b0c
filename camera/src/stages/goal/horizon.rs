//! Horizon lock for a camera on a vehicle that rolls and pitches.
//!
//! The stage splits the goal's rotation into yaw, pitch and roll, and scales the last two. That
//! fails near the vertical, where yaw and roll swap by 180° (gimbal lock), so it first works out
//! what the vehicle is doing: see [`Motion`]. A spring hides any jump at a change of motion.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::cues::{Condition, Target};
use crate::math::{Angles, Ramp, TurnOffset, TurnSmoother, rotation_vector, smoothstep};
use crate::report::Fault;
use crate::stages::check::{FRACTION, SECONDS, numbers};
use crate::stages::toolkit::{ease_turn, is_on_track};
use crate::stages::{Context, Reads, Shot, Stage};

/// The tilt beyond which a vehicle is in a loop or a rollover.
const OVERTURNED_DEG: f64 = 60.0;
/// An overturned vehicle that has pitched by more than this is in a loop.
const LOOP_PITCH_DEG: f64 = 50.0;
/// A vehicle off the track is tumbling once its pitch, and the angle between its nose and its velocity,
/// both pass this.
const TUMBLE_DEG: f64 = 35.0;
/// A tumble ends when its tilt, or that angle, falls below this.
const RECOVERED_DEG: f64 = 25.0;
/// A lock that removes at least this fraction of the roll stays upright in a crash. A weaker one
/// goes round with the vehicle.
const STAYS_UPRIGHT: f64 = 0.5;

/// `horizon`: removes roll and pitch from the goal's rotation. It stays level while a vehicle rolls
/// over or tumbles, and lets go while the vehicle drives round a loop or along a wall.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Horizon {
    /// The fraction of the roll to remove. Too low can cause motion sickness; at 1 the player
    /// cannot feel banking.
    pub roll: f64,
    /// The fraction of the pitch to remove. Too low and bumps nod the view; too high and the road
    /// leaves the screen on hills.
    pub pitch: f64,
    /// The state or condition that turns it on. With none, it is always on.
    pub when: Option<Condition>,
    /// How long it takes to turn on and off. Too low snaps the horizon; too high and the switch
    /// seems not to work.
    pub seconds: f64,
    #[serde(skip)]
    state: LockState,
}

#[derive(Clone, Copy, Debug, Default)]
struct LockState {
    ramp: Ramp,
    motion: Motion,
    /// The goal's yaw in the last step before any tumble.
    yaw_deg: f64,
    /// Eases jumps in the goal's own rotation.
    jumps: TurnSmoother,
    /// Eases changes of motion.
    offset: TurnOffset,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Motion {
    /// Driving, or rolling over sideways. The lock has its full effect.
    #[default]
    Level,
    /// In a loop or on a wall. The lock fades out between 60° and 90° from upright.
    Looping,
    /// Flipping end over end in the air. The view holds its heading.
    Tumbling,
}

impl Default for Horizon {
    fn default() -> Self {
        Self { roll: 1.0, pitch: 0.0, when: None, seconds: 0.5, state: LockState::default() }
    }
}

impl Horizon {
    /// What the goal is doing now. `rotation` is its rotation in the up frame.
    fn next_motion(&self, goal: &Target, rotation: DQuat, cx: &Context<'_>) -> Motion {
        let tilt_deg = (rotation * DVec3::Y).angle_between(DVec3::Y).to_degrees();
        let pitch_deg = Angles::toward(rotation * DVec3::NEG_Z).pitch_deg.abs();
        let nose = goal.rotation * DVec3::NEG_Z;
        let slip_deg = goal.velocity.normalize_or(nose).angle_between(nose).to_degrees();
        let is_tumbling = || {
            self.roll >= STAYS_UPRIGHT
                && pitch_deg.min(slip_deg) > TUMBLE_DEG
                && !is_on_track(goal, cx)
        };
        let is_looping = || pitch_deg > LOOP_PITCH_DEG || is_on_track(goal, cx);
        match self.state.motion {
            Motion::Level if is_tumbling() => Motion::Tumbling,
            Motion::Level if tilt_deg > OVERTURNED_DEG && is_looping() => Motion::Looping,
            Motion::Looping if tilt_deg < OVERTURNED_DEG => Motion::Level,
            Motion::Tumbling if tilt_deg.min(slip_deg) < RECOVERED_DEG => Motion::Level,
            Motion::Tumbling if is_on_track(goal, cx) => Motion::Looping,
            motion => motion,
        }
    }

    /// `rotation` with the lock fully on, during `motion`.
    fn locked(&self, rotation: DQuat, motion: Motion) -> DQuat {
        let (mut angles, roll_deg) = Angles::with_roll(rotation);
        match motion {
            Motion::Level => {
                angles.pitch_deg *= 1.0 - self.pitch;
                // Roll wraps at 180°, so any fraction of it must fade out before there.
                let faded_deg = roll_deg * smoothstep(180.0, OVERTURNED_DEG, roll_deg.abs());
                let kept_deg = if self.roll >= STAYS_UPRIGHT { faded_deg } else { roll_deg };
                angles.rolled(kept_deg - faded_deg * self.roll)
            }
            Motion::Looping => {
                let full_lock = OVERTURNED_DEG.to_radians().cos();
                let weight = smoothstep(0.0, full_lock, (rotation * DVec3::Y).y);
                angles.pitch_deg *= 1.0 - self.pitch * weight;
                angles.rolled(roll_deg * (1.0 - self.roll * weight))
            }
            Motion::Tumbling => Angles::new(self.state.yaw_deg, 0.0).rotation(),
        }
    }
}

impl Stage for Horizon {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?;
        let goal = goal.rotated(ease_turn(&mut self.state.jumps, goal.rotation, cx));
        shot.goal = Some(goal);
        let rotation = cx.up_frame().conjugate() * goal.rotation.normalize();

        let last_motion = self.state.motion;
        if last_motion != Motion::Tumbling {
            self.state.yaw_deg = Angles::with_roll(rotation).0.yaw_deg;
        }
        self.state.motion = self.next_motion(&goal, rotation, cx);
        let locked = self.locked(rotation, self.state.motion);
        if self.state.motion != last_motion && cx.last_position.is_some() {
            let before = self.locked(rotation, last_motion);
            self.state.offset.absorb(before, locked);
        }
        let locked = self.state.offset.step(locked, 1.0, cx.dt);

        let on = self.when.as_ref().is_none_or(|when| when.is_true(cx.cues()));
        let weight = self.state.ramp.step(on, self.seconds, cx.dt);
        if weight > 0.0 {
            let correction = rotation_vector(rotation.conjugate() * locked);
            shot.turn_goal(DQuat::from_scaled_axis(correction * weight));
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.condition(&self.when);
    }

    fn reset(&mut self) {
        self.state = LockState::default();
    }

    fn shift(&mut self, _by: DVec3) {
        // A warp is a cut, so a turn that comes with it needs no easing.
        self.state.jumps = TurnSmoother::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
    }

    numbers!(roll, pitch: FRACTION; seconds: SECONDS);
}
