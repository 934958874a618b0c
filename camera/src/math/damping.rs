//! Damping that is exact at any frame rate.
//!
//! The usual `x += gap * (1 - exp(-rate * dt))` holds the goal still during a step, so its lag
//! behind a moving goal depends on the step. These solve each step for a goal that moves in a
//! straight line from where it was to where it is.

use std::ops::{Add, Mul, Sub};

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// ln 100: the exponent that leaves 1% of a gap.
const EXPONENTIAL_SETTLES: f64 = 4.605_170_185_988_092;
/// The root of (1 + x)·e^−x = 0.01, the same for a critically damped spring.
const SPRING_SETTLES: f64 = 6.638_352_067_993_812;
/// Times shorter than this are no time at all.
const INSTANT_S: f64 = 1e-9;

/// The shape of the approach to a goal.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Response {
    /// Sets off at once, and slows as it arrives.
    #[default]
    Exponential,
    /// Critically damped: gathers speed, then slows, and never overshoots from rest.
    Spring,
}

impl Response {
    /// This response, leaving 1% of a gap after `seconds`. 0 is rigid.
    pub const fn over(self, seconds: f64) -> Damping {
        Damping { seconds, response: self }
    }
}

/// A response and its time. Made by [`Response::over`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damping {
    seconds: f64,
    response: Response,
}

/// A damped number, vector or pair of angles.
///
/// ```
/// use sightline_camera::math::{Damper, Response};
///
/// let damping = Response::Exponential.over(0.5);
/// let mut height = Damper::at(0.0);
/// height.retarget(1.0);
/// assert!((height.follow(1.0, damping, 0.5) - 0.99_f64).abs() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damper<T> {
    goal: Option<T>,
    /// The value less the goal. Unlike the value, it stays precise far from the origin.
    gap: T,
    velocity: T,
}

impl<T> Damper<T>
where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    /// At rest on `value`. The default damper instead starts on its first goal.
    pub fn at(value: T) -> Self {
        Self { goal: Some(value), ..Self::default() }
    }

    /// Steps after a goal that has moved steadily since the last call. Returns the new value.
    pub fn follow(&mut self, goal: T, damping: Damping, dt: f64) -> T {
        let moved = goal - self.goal.replace(goal).unwrap_or(goal);
        goal + self.trail(moved, damping, dt)
    }

    /// Steps toward a goal that switches, and does not travel. Returns the new value.
    pub fn approach(&mut self, goal: T, damping: Damping, dt: f64) -> T {
        self.retarget(goal);
        self.follow(goal, damping, dt)
    }

    /// Steps after a goal known only by how far it `moved`. Returns the new gap.
    #[inline(always)]
    pub fn trail(&mut self, moved: T, damping: Damping, dt: f64) -> T {
        if damping.seconds < INSTANT_S {
            (self.gap, self.velocity) = Default::default();
        } else if dt < INSTANT_S {
            self.gap = self.gap - moved;
        } else if damping.response == Response::Exponential {
            let exponent = dt * (EXPONENTIAL_SETTLES / damping.seconds);
            self.gap = self.gap - (self.gap * exponent + moved) * mean_decay(exponent);
        } else {
            let omega = SPRING_SETTLES / damping.seconds;
            let left = (-omega * dt).exp();
            let goal_velocity = moved * dt.recip();
            let settled_lag = goal_velocity * (2.0 / omega);
            let (error, error_rate) = (self.gap + settled_lag, self.velocity - goal_velocity);
            let drift = (error_rate + error * omega) * dt;
            self.gap = (error + drift) * left - settled_lag;
            self.velocity = (error_rate - drift * omega) * left + goal_velocity;
        }
        self.gap
    }

    /// Knocks a spring of this many `seconds`, so that from rest it goes out as far as `peak`.
    pub(crate) fn strike(&mut self, peak: T, seconds: f64) {
        // From a speed v, the gap is v·t·e^(−ωt), which is greatest at t = 1/ω.
        self.push(peak * (std::f64::consts::E * SPRING_SETTLES / seconds));
    }

    /// Adds to a spring's velocity.
    pub(crate) fn push(&mut self, velocity: T) {
        self.velocity = self.velocity + velocity;
    }

    /// Swaps the goal without moving the value, so that the jump is not taken for speed.
    pub fn retarget(&mut self, goal: T) {
        self.gap = self.gap + (self.goal.replace(goal).unwrap_or(goal) - goal);
    }

    /// Moves the value and its goal together.
    pub fn shift(&mut self, by: T) {
        self.goal = self.goal.map(|goal| goal + by);
    }

    /// The present value.
    pub fn value(&self) -> T {
        self.goal.unwrap_or_default() + self.gap
    }

    /// The value less its goal.
    pub fn gap(&self) -> T {
        self.gap
    }

    /// How fast the value of a spring is changing.
    pub(crate) fn velocity(&self) -> T {
        self.velocity
    }

    /// Moves the value, as a limit does, to `gap` from its goal.
    pub fn set_gap(&mut self, gap: T) {
        self.gap = gap;
    }
}

impl Damper<DVec3> {
    /// As [`Self::trail`], with a time for each axis.
    #[inline(always)]
    pub(crate) fn trail_by_axis(
        &mut self,
        moved: DVec3,
        response: Response,
        seconds: DVec3,
        dt: f64,
    ) -> DVec3 {
        if seconds.x == seconds.y && seconds.x == seconds.z {
            return self.trail(moved, response.over(seconds.x), dt);
        }
        for axis in 0..3 {
            let mut one = Damper { goal: None, gap: self.gap[axis], velocity: self.velocity[axis] };
            self.gap[axis] = one.trail(moved[axis], response.over(seconds[axis]), dt);
            self.velocity[axis] = one.velocity;
        }
        self.gap
    }
}

/// (1 − e^−x)/x, the mean of e^−t from 0 to x.
#[inline(always)]
fn mean_decay(x: f64) -> f64 {
    /// Below this, the terms here give it to the last bit, where the quotient would cancel.
    const SHORT: f64 = 0.25;
    /// 1/1!, 1/2! and so on.
    const TERMS: [f64; 12] = {
        let (mut terms, mut n) = ([1.0; 12], 1);
        while n < terms.len() {
            terms[n] = terms[n - 1] / (n + 1) as f64;
            n += 1;
        }
        terms
    };
    if x >= SHORT {
        return (1.0 - (-x).exp()) / x;
    }
    // In fours, which a processor sums side by side.
    let (x2, x4) = (x * x, x * x * (x * x));
    let four = |n: usize| (TERMS[n] - TERMS[n + 1] * x) + (TERMS[n + 2] - TERMS[n + 3] * x) * x2;
    four(0) + four(4) * x4 + four(8) * (x4 * x4)
}

/// A damped rotation. It has no poles, so it follows a loop through the vertical.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RotationDamper {
    goal: Option<DQuat>,
    /// A rotation vector in the goal's own axes.
    lag: Damper<DVec3>,
}

impl RotationDamper {
    /// Steps after a goal that has turned steadily since the last call. Returns the new rotation.
    pub fn follow(&mut self, goal: DQuat, damping: Damping, dt: f64) -> DQuat {
        let turn = self.goal.replace(goal).unwrap_or(goal).conjugate() * goal;
        let short_way = if turn.w < 0.0 { -turn } else { turn };
        goal * DQuat::from_scaled_axis(self.lag.trail(short_way.to_scaled_axis(), damping, dt))
    }
}
