//! A player's fox. After dying it becomes a wisp, which flies back to its respawn point.

use glam::{DVec2, DVec3, FloatExt};
use sightline_camera::Target;
use sightline_sim::physics::Character;

use super::body::Body;
use crate::kit::walker::{Walker, WalkerInput, WalkerSettings};

/// Only the size and the turn rate are used, because [`Body`] does the moving.
const ANIMATION: WalkerSettings = WalkerSettings {
    body: Character::new(Body::HALF_WIDTH_M as f32, Body::HEIGHT_M as f32),
    acceleration: 0.0,
    turn_deg_s: 1100.0,
    jump_height_m: 0.0,
};
/// The fox faces slightly toward the camera, so it also turns around on that side.
const TOWARD_CAMERA: f64 = 0.35;
/// The wisp's acceleration, in m/s².
const WISP_ACCELERATION: f64 = 50.0;
const WISP_MAX_SPEED: f64 = 26.0;
/// The wisp's speed on arrival, which is still faster than running.
const WISP_ARRIVAL_SPEED: f64 = 10.0;
/// The wisp's speed limit rises by this many m/s for each metre that is left.
const WISP_BRAKING: f64 = 4.0;
/// The wisp flies this far toward the camera, in front of the cliffs.
const WISP_Z_M: f64 = 1.5;
/// Its speed along z.
const WISP_Z_SPEED: f64 = 6.0;

/// A hero's state. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum CharacterState {
    Active,
    /// Flying back as a wisp, so that the camera can follow with no cut.
    Respawning,
    /// Died with no lives left.
    Eliminated,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hero {
    pub(crate) body: Body,
    /// The animated figure. Its position is the one that the cameras follow.
    pub(crate) walker: Walker,
    pub(crate) state: CharacterState,
    pub(crate) state_since_s: f64,
    pub(crate) room: usize,
    pub(crate) room_since_s: f64,
    pub(super) checkpoint: DVec2,
}

impl Hero {
    pub(super) fn new(feet: DVec2, room: usize) -> Self {
        Self {
            body: Body::at(feet),
            walker: Walker::on_floor(feet.extend(0.0), -110.0),
            state: CharacterState::Active,
            state_since_s: 0.0,
            room,
            room_since_s: 0.0,
            checkpoint: feet,
        }
    }

    pub(crate) fn is_active(&self) -> bool {
        self.state == CharacterState::Active
    }

    /// The displayed position.
    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&ANIMATION.body)
    }

    /// Stops the body and enters `state`, which starts at `time_s`.
    pub(super) fn set_state(&mut self, state: CharacterState, time_s: f64) {
        self.state = state;
        self.state_since_s = time_s;
        self.body = Body::at(self.body.feet);
    }

    /// Moves one tick toward `home`. Returns whether it has arrived.
    pub(super) fn fly_toward(&mut self, home: DVec2, time_s: f64, dt: f64) -> bool {
        let feet = &mut self.body.feet;
        let slowed = WISP_ARRIVAL_SPEED + WISP_BRAKING * feet.distance(home);
        let speed = (WISP_ACCELERATION * (time_s - self.state_since_s)).clamp(0.0, WISP_MAX_SPEED);
        *feet = feet.move_towards(home, speed.min(slowed) * dt);
        *feet == home
    }

    /// Updates the animated figure to match the body's last tick.
    pub(super) fn animate(&mut self, dt: f64) {
        let Body { feet, velocity, facing, .. } = self.body;
        let is_grounded = self.is_active() && self.body.is_grounded();
        let lane_m = if self.state == CharacterState::Respawning { WISP_Z_M } else { 0.0 };
        let max_step_m = WISP_Z_SPEED * dt;
        let z = lane_m.clamp(self.feet().z - max_step_m, self.feet().z + max_step_m);
        let ahead = self.feet() + DVec3::new(facing, 0.0, TOWARD_CAMERA);
        let intent = WalkerInput {
            velocity: velocity.extend(0.0),
            facing: Some(ahead),
            ..WalkerInput::default()
        };
        self.walker.follow_motion(&ANIMATION, &intent, (feet.extend(z), is_grounded), dt);
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.walker.interpolate_from(&before.walker, alpha);
        if let Some((previous, current)) = before.body.storm_x.zip(self.body.storm_x.as_mut()) {
            *current = previous.lerp(*current, alpha);
        }
    }
}
