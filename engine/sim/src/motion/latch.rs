//! A spring that arrives.

use sightline_camera::math::{Damper, Response};

/// A critically damped spring with a terminal lock. A plain spring only ever gets nearer; this one
/// ends on its goal exactly, and at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Latch {
    spring: Damper<f64>,
    settle_s: f64,
}

impl Latch {
    /// It locks once it is this near, and has moved less than this in a tick.
    pub const TOLERANCE: f64 = 1e-4;

    /// At rest on `value`. It leaves 1% of a gap after `settle_s`.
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

    /// Where it is.
    pub fn value(&self) -> f64 {
        self.spring.value()
    }

    /// Whether it rests on its goal.
    pub fn is_locked(&self) -> bool {
        self.spring == Damper::at(self.value())
    }
}
