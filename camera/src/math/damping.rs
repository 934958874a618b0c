//! Frame-rate independent damping: exponential decay, and a critically damped spring.
//!
//! The usual `x += gap * (1 - exp(-rate * dt))` assumes that the goal is still during a step, so
//! the lag behind a moving goal depends on the frame rate. These dampers instead assume that the
//! goal moves in a straight line during the step, and use the closed-form solution for that case.
//! They are exact for a goal at constant velocity, and stable for any `dt`.

use std::ops::{Add, Mul, Sub};

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// ln 100: the exponent that leaves 1% of a gap.
const EXPONENTIAL_SETTLES: f64 = 4.605_170_185_988_092;
/// The root of (1 + x)·e^−x = 0.01, which leaves 1% of a gap for a critically damped spring.
const SPRING_SETTLES: f64 = 6.638_352_067_993_812;
/// Shorter times are treated as 0.
const INSTANT_S: f64 = 1e-9;

/// The curve along which a damped value approaches its goal.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Response {
    /// Exponential decay: starts at full speed, and slows as it arrives.
    #[default]
    Exponential,
    /// A critically damped spring: starts and stops smoothly, and never overshoots from rest.
    Spring,
}

impl Response {
    /// Damping with this response that leaves 1% of a gap after `seconds`. 0 means no damping.
    pub const fn over(self, seconds: f64) -> Damping {
        Damping { seconds, response: self }
    }
}

/// A response and its settling time. [`Response::over`] creates one.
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
#[doc(alias("SmoothDamp", "FInterpTo"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damper<T> {
    goal: Option<T>,
    /// The value minus the goal. Unlike the value, it stays precise far from the origin.
    gap: T,
    velocity: T,
}

impl<T> Damper<T>
where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    /// A damper at rest at `value`. A default damper instead starts at its first goal.
    pub fn at(value: T) -> Self {
        Self { goal: Some(value), ..Self::default() }
    }

    /// Steps toward a goal that has moved continuously since the last call, such as a position.
    /// Returns the new value.
    pub fn follow(&mut self, goal: T, damping: Damping, dt: f64) -> T {
        let moved = goal - self.goal.replace(goal).unwrap_or(goal);
        goal + self.trail(moved, damping, dt)
    }

    /// Steps toward a goal that changes in jumps, such as a zoom level. Returns the new value.
    pub fn approach(&mut self, goal: T, damping: Damping, dt: f64) -> T {
        self.retarget(goal);
        self.follow(goal, damping, dt)
    }

    /// Steps behind a goal that is given only by how far it `moved`. Returns the new gap.
    #[inline(always)]
    pub fn trail(&mut self, moved: T, damping: Damping, dt: f64) -> T {
        if damping.seconds < INSTANT_S {
            self.gap = T::default();
            self.velocity = T::default();
        } else if dt < INSTANT_S {
            self.gap = self.gap - moved;
        } else if damping.response == Response::Exponential {
            let exponent = dt * (EXPONENTIAL_SETTLES / damping.seconds);
            self.gap = self.gap - (self.gap * exponent + moved) * mean_decay(exponent);
        } else {
            let omega = SPRING_SETTLES / damping.seconds;
            let decay = (-omega * dt).exp();
            let goal_velocity = moved * dt.recip();
            let settled_lag = goal_velocity * (2.0 / omega);
            let error = self.gap + settled_lag;
            let error_rate = self.velocity - goal_velocity;
            let drift = (error_rate + error * omega) * dt;
            self.gap = (error + drift) * decay - settled_lag;
            self.velocity = (error_rate - drift * omega) * decay + goal_velocity;
        }
        self.gap
    }

    /// Applies the impulse that takes a resting spring as far as `peak`. `seconds` is the spring's
    /// settling time, and must be above 0.
    pub fn kick(&mut self, peak: T, seconds: f64) {
        // From an initial speed v, the gap is v·t·e^(−ωt), which peaks at t = 1/ω.
        self.add_velocity(peak * (std::f64::consts::E * SPRING_SETTLES / seconds));
    }

    /// Adds to a spring's velocity.
    pub fn add_velocity(&mut self, velocity: T) {
        self.velocity = self.velocity + velocity;
    }

    /// Changes the goal without moving the value, so that the jump is not treated as velocity.
    pub fn retarget(&mut self, goal: T) {
        self.gap = self.gap + (self.goal.replace(goal).unwrap_or(goal) - goal);
    }

    /// Moves the value and its goal together.
    pub fn shift(&mut self, by: T) {
        self.goal = self.goal.map(|goal| goal + by);
    }

    /// The current value.
    pub fn value(&self) -> T {
        self.goal.unwrap_or_default() + self.gap
    }

    /// The value minus the goal.
    pub fn gap(&self) -> T {
        self.gap
    }

    /// A spring's velocity. Exponential damping does not track one.
    pub fn velocity(&self) -> T {
        self.velocity
    }

    /// Places the value at `gap` from the goal. Use it to apply a limit.
    pub fn set_gap(&mut self, gap: T) {
        self.gap = gap;
    }
}

impl Damper<DVec3> {
    /// As [`Self::trail`], with a separate settling time for each axis.
    #[inline(always)]
    pub fn trail_by_axis(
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

/// (1 − e^−x)/x, which is the mean of e^−t from 0 to x.
#[inline(always)]
fn mean_decay(x: f64) -> f64 {
    /// Below this, the Taylor series is exact to the last bit, whereas the quotient loses precision
    /// to cancellation.
    const SHORT: f64 = 0.25;
    /// 1/1!, 1/2! and so on.
    const TERMS: [f64; 12] = {
        let mut terms = [1.0; 12];
        let mut n = 1;
        while n < terms.len() {
            terms[n] = terms[n - 1] / (n + 1) as f64;
            n += 1;
        }
        terms
    };
    if x >= SHORT {
        return (1.0 - (-x).exp()) / x;
    }
    // Estrin's scheme: the processor evaluates the three groups of four terms in parallel.
    let x2 = x * x;
    let x4 = x * x * (x * x);
    let four = |n: usize| (TERMS[n] - TERMS[n + 1] * x) + (TERMS[n + 2] - TERMS[n + 3] * x) * x2;
    four(0) + four(4) * x4 + four(8) * (x4 * x4)
}

/// A damped rotation. It damps a rotation vector instead of yaw and pitch, so it has no gimbal lock
/// and can follow a vertical loop.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RotationDamper {
    goal: Option<DQuat>,
    /// The lag, as a rotation vector in the goal's local space.
    lag: Damper<DVec3>,
}

impl RotationDamper {
    /// Steps toward a goal that has rotated continuously since the last call. Returns the new
    /// rotation.
    pub fn follow(&mut self, goal: DQuat, damping: Damping, dt: f64) -> DQuat {
        let turn = self.goal.replace(goal).unwrap_or(goal).conjugate() * goal;
        let short_way = if turn.w < 0.0 { -turn } else { turn };
        goal * DQuat::from_scaled_axis(self.lag.trail(short_way.to_scaled_axis(), damping, dt))
    }
}
