//! A spring that reaches its goal exactly.

use sightline_camera::math::{Damper, Response};

/// A critically damped spring that snaps to its goal. A plain spring only approaches the goal; this
/// one ends exactly on it, at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Latch {
    spring: Damper<f64>,
    settle_s: f64,
}

impl Latch {
    /// It snaps once it is this near the goal, and has moved less than this in a tick.
    pub const TOLERANCE: f64 = 1e-4;

    /// At rest at `value`. After `settle_s`, 1% of the distance to a goal remains.
    pub fn new(value: f64, settle_s: f64) -> Self {
        Self { spring: Damper::at(value), settle_s }
    }

    /// Runs one tick towards `goal`.
    pub fn step(&mut self, goal: f64, dt: f64) {
        let before = self.value();
        let now = self.spring.approach(goal, Response::Spring.over(self.settle_s), dt);
        if (now - goal).abs().max((now - before).abs()) < Self::TOLERANCE {
            self.spring = Damper::at(goal);
        }
    }

    /// The current value.
    pub fn value(&self) -> f64 {
        self.spring.value()
    }

    /// Whether it is at rest on its goal.
    pub fn is_locked(&self) -> bool {
        self.spring == Damper::at(self.value())
    }
}
