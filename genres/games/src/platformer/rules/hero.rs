//! A player's fox: on its feet, or a wisp on its way back to them.

use glam::{DVec2, DVec3, FloatExt};
use sightline_camera::Target;
use sightline_sim::physics::Character;

use super::body::Body;
use crate::kit::walker::{Agility, Intent, Walker};

/// Only its turning and its size matter here, since the body does the moving.
const CARRIAGE: Agility = Agility {
    body: Character::new(Body::HALF_WIDTH_M as f32, Body::HEIGHT_M as f32),
    acceleration: 0.0,
    turn_deg_s: 1100.0,
    jump_height_m: 0.0,
};
/// A fox runs turned this much toward the player, and so also turns round by that side.
const TOWARD_PLAYER: f64 = 0.35;
/// A wisp gathers speed at this many m/s², up to the first speed, and slows to the second, which is
/// still faster than a run.
const WISP_ACCELERATION: f64 = 50.0;
const WISP_SPEED: (f64, f64) = (26.0, 10.0);
/// It slows by this many m/s for each metre nearer.
const WISP_BRAKING: f64 = 4.0;
/// It flies this far toward the player, in front of the cliffs, and gets there at this speed.
const WISP_LANE: (f64, f64) = (1.5, 6.0);

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Life {
    Running,
    /// It flies back, so that a camera can follow it there and need not cut.
    Wisp,
    /// It fell with no lives left.
    Out,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hero {
    pub(crate) body: Body,
    /// How it is shown, and so how cameras know it.
    pub(crate) walker: Walker,
    pub(crate) life: Life,
    pub(crate) life_at_s: f64,
    pub(crate) room: usize,
    pub(crate) room_at_s: f64,
    pub(super) checkpoint: DVec2,
}

impl Hero {
    pub(super) fn new(feet: DVec2, room: usize) -> Self {
        Self {
            body: Body::at(feet),
            walker: Walker::on_floor(feet.extend(0.0), -110.0),
            life: Life::Running,
            life_at_s: 0.0,
            room,
            room_at_s: 0.0,
            checkpoint: feet,
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.life == Life::Running
    }

    /// Where it is seen to be.
    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&CARRIAGE.body)
    }

    /// Leaves its feet for `life`, which sets off at `time_s`.
    pub(super) fn leave(&mut self, life: Life, time_s: f64) {
        (self.life, self.life_at_s, self.body) = (life, time_s, Body::at(self.body.feet));
    }

    /// Flies a tick toward `home`. Gives whether it is there.
    pub(super) fn fly(&mut self, home: DVec2, time_s: f64, dt: f64) -> bool {
        let feet = &mut self.body.feet;
        let slowed = WISP_SPEED.1 + WISP_BRAKING * feet.distance(home);
        let speed = (WISP_ACCELERATION * (time_s - self.life_at_s)).clamp(0.0, WISP_SPEED.0);
        *feet = feet.move_towards(home, speed.min(slowed) * dt);
        *feet == home
    }

    /// Has the figure act out the tick that the body has just run.
    pub(super) fn show(&mut self, dt: f64) {
        let Body { feet, velocity, facing, .. } = self.body;
        let is_grounded = self.is_running() && self.body.is_grounded();
        let (lane_m, most_m) =
            (if self.life == Life::Wisp { WISP_LANE.0 } else { 0.0 }, WISP_LANE.1 * dt);
        let z = lane_m.clamp(self.feet().z - most_m, self.feet().z + most_m);
        let ahead = self.feet() + DVec3::new(facing, 0.0, TOWARD_PLAYER);
        let intent =
            Intent { velocity: velocity.extend(0.0), facing: Some(ahead), ..Intent::default() };
        self.walker.enact(&CARRIAGE, &intent, (feet.extend(z), is_grounded), dt);
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.walker.interpolate_from(&before.walker, alpha);
        if let Some((was, is)) = before.body.eye_x.zip(self.body.eye_x.as_mut()) {
            *is = was.lerp(*is, alpha);
        }
    }
}
