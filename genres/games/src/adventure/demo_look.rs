//! Simulated right-stick input for demos. It moves only the camera; the rules never read it.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::math::{Angles, wrap_deg};
use sightline_camera::{Look, View};

use super::rules::{CharacterState, Hero};

/// A dead zone with hysteresis on the view's angular error.
#[derive(Clone, Copy)]
struct DeadZone {
    /// Turning starts above this error.
    start_deg: f64,
    /// Turning stops below this error.
    stop_deg: f64,
}

const DEAD_ZONE: DeadZone = DeadZone { start_deg: 28.0, stop_deg: 5.0 };
const AIMING_DEAD_ZONE: DeadZone = DeadZone { start_deg: 2.5, stop_deg: 1.0 };
/// The preferred pitch while moving.
const TRAVEL_PITCH_DEG: f64 = -7.0;
/// The smallest stick deflection while turning.
const MIN_PUSH: f64 = 0.3;
/// The largest stick deflection. The aim camera turns slowly, so aiming uses full deflection.
const MAX_PUSH: f64 = 0.72;
/// The error at which the deflection is largest.
const FULL_PUSH_DEG: f64 = 70.0;
/// Time constant of the low-pass filter on the stick.
const STICK_SMOOTHING_S: f64 = 0.1;

#[derive(Clone, Copy, Default)]
pub(super) struct DemoLook {
    is_turning: bool,
    stick: DVec2,
}

impl DemoLook {
    /// The look input that turns `view` toward the hero's aim point or direction of travel.
    pub(super) fn look(&mut self, view: &View, hero: &Hero, dt: f64) -> Look {
        let facing = Angles::toward(view.unshaken.forward());
        let (wanted, dead_zone) = if hero.aiming {
            (Angles::toward(hero.aim - view.unshaken.position), AIMING_DEAD_ZONE)
        } else if hero.state == CharacterState::Free && hero.lock.is_none() {
            let is_moving = hero.walker.velocity.xz().length() > 1.0;
            let heading_deg =
                if is_moving || self.is_turning { hero.walker.yaw_deg } else { facing.yaw_deg };
            (Angles::new(heading_deg, TRAVEL_PITCH_DEG), DEAD_ZONE)
        } else {
            (facing, DEAD_ZONE)
        };
        let error_deg = DVec2::new(
            wrap_deg(facing.yaw_deg - wanted.yaw_deg),
            wanted.pitch_deg - facing.pitch_deg,
        );
        self.is_turning = error_deg.length()
            > if self.is_turning { dead_zone.stop_deg } else { dead_zone.start_deg };

        let max_push = if hero.aiming { 1.0 } else { MAX_PUSH };
        let push =
            MIN_PUSH + (max_push - MIN_PUSH) * (error_deg.length() / FULL_PUSH_DEG).min(1.0).sqrt();
        let goal = if self.is_turning { error_deg.normalize() * push } else { DVec2::ZERO };
        self.stick = self.stick.lerp(goal, 1.0 - (-dt / STICK_SMOOTHING_S).exp());
        // Release the stick during lock-on, so that the rig's own steering takes over.
        Look::stick(if hero.lock.is_some() && !hero.aiming { DVec2::ZERO } else { self.stick })
    }
}
