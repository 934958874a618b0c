//! A simulated right stick for demos, which turns a view as a player would.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::View;
use sightline_camera::math::{Angles, wrap_deg};

use super::walker::Walker;

/// The preferred pitch while moving.
const TRAVEL_PITCH_DEG: f64 = -7.0;
/// The smallest deflection while turning.
const MIN_PUSH: f64 = 0.3;
/// The error at which the deflection is largest.
const FULL_PUSH_DEG: f64 = 70.0;
/// The time constant of the low-pass filter on the stick.
const SMOOTHING_S: f64 = 0.1;

/// A dead zone with hysteresis on the view's angular error, and the largest deflection.
#[derive(Clone, Copy)]
pub(crate) struct Habit {
    pub(crate) start_deg: f64,
    pub(crate) stop_deg: f64,
    pub(crate) max_push: f64,
}

impl Habit {
    pub(crate) const TRAVELLING: Self = Self { start_deg: 28.0, stop_deg: 5.0, max_push: 0.72 };
}

#[derive(Clone, Copy, Default)]
pub(crate) struct DemoStick {
    is_turning: bool,
    stick: DVec2,
}

impl DemoStick {
    /// Turns `view` to a walker's direction of travel.
    pub(crate) fn follow(&mut self, view: &View, walker: &Walker, dt: f64) -> DVec2 {
        let is_moving = walker.velocity.xz().length() > 1.0;
        let facing_deg = Angles::toward(view.unshaken.forward()).yaw_deg;
        let heading_deg = if is_moving || self.is_turning { walker.yaw_deg } else { facing_deg };
        self.turn(view, Angles::new(heading_deg, TRAVEL_PITCH_DEG), Habit::TRAVELLING, dt)
    }

    /// Turns `view` toward `wanted`.
    pub(crate) fn turn(&mut self, view: &View, wanted: Angles, habit: Habit, dt: f64) -> DVec2 {
        let facing = Angles::toward(view.unshaken.forward());
        let error_deg = DVec2::new(
            wrap_deg(facing.yaw_deg - wanted.yaw_deg),
            wanted.pitch_deg - facing.pitch_deg,
        );
        self.is_turning =
            error_deg.length() > if self.is_turning { habit.stop_deg } else { habit.start_deg };
        let effort = (error_deg.length() / FULL_PUSH_DEG).min(1.0).sqrt();
        let push = MIN_PUSH + (habit.max_push - MIN_PUSH) * effort;
        let goal = if self.is_turning { error_deg.normalize() * push } else { DVec2::ZERO };
        self.stick = self.stick.lerp(goal, 1.0 - (-dt / SMOOTHING_S).exp());
        self.stick
    }
}
