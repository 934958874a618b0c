//! The AI driver.
//!
//! It steers by pure pursuit of a point ahead on the racing line, moves that point sideways to
//! avoid other cars, and limits its speed so that it can brake for the bends ahead.

use fastrand::Rng;
use glam::{FloatExt, Vec3};

use crate::kit::car::Car;
use crate::kit::car::Command;
use crate::kit::car::{MAX_DRIFT_ACCEL, MIN_DRIFT_ACCEL, max_cornering_accel};
use crate::racing::circuit::{Circuit, ROAD_HALF_WIDTH_M};

/// The steering target is this far ahead, plus this many seconds of travel.
const LOOK_AHEAD_M: f64 = 7.0;
const LOOK_AHEAD_S: f64 = 0.36;
/// The deceleration that it plans for, in m/s².
const BRAKING: f64 = 16.0;
/// The space that it leaves beside another car, and behind one.
const SIDE_CLEARANCE_M: f64 = 2.9;
const LENGTH_CLEARANCE_M: f64 = 6.0;
const MAX_OFFSET_M: f64 = ROAD_HALF_WIDTH_M - 1.4;
/// How fast it moves sideways off its line and back, in m/s.
const SWERVE_SPEED: f64 = 7.0;
/// It starts a drift when the bend needs this lateral acceleration, in m/s².
const DRIFT_START_ACCEL: f32 = 16.0;
/// It ends the drift below this one.
const DRIFT_END_ACCEL: f32 = 7.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct AiDriver {
    /// Its cornering limit, in m/s².
    max_lateral_accel: f64,
    drifts: bool,
    /// Its preferred offset to the right of the racing line.
    preferred_offset_m: f64,
    /// The extra offset that avoids traffic.
    avoidance_offset_m: f64,
}

impl AiDriver {
    pub(crate) fn new(max_lateral_accel: f64, drifts: bool, rng: &mut Rng) -> Self {
        Self {
            max_lateral_accel: max_lateral_accel + rng.f64() - 0.5,
            drifts,
            preferred_offset_m: rng.f64() - 0.5,
            avoidance_offset_m: 0.0,
        }
    }

    pub(crate) fn command(
        &mut self,
        own: usize,
        cars: &[Car],
        circuit: &Circuit,
        dt: f64,
    ) -> Command {
        let car = &cars[own];
        let speed = f64::from(car.velocity.length());
        let target = circuit.section_at(car.along_m + LOOK_AHEAD_M + LOOK_AHEAD_S * speed);
        let line_offset_m = target.line_offset_m + self.preferred_offset_m;
        let (across_m, traffic_speed) = avoid_traffic(own, cars, circuit, line_offset_m);
        self.avoidance_offset_m += (across_m - line_offset_m - self.avoidance_offset_m)
            .clamp(-SWERVE_SPEED * dt, SWERVE_SPEED * dt);

        // Pure pursuit: the lateral acceleration of the circular arc that reaches the target.
        let target = target.point(
            (line_offset_m + self.avoidance_offset_m).clamp(-MAX_OFFSET_M, MAX_OFFSET_M),
            0.0,
        );
        let to_target = (target - car.position).as_vec3();
        let nose = car.rotation * Vec3::NEG_Z;
        let direction = (car.velocity + nose * 6.0).normalize_or(nose);
        let lateral_offset = direction.cross(to_target).dot(car.rotation * Vec3::Y);
        let steering_speed = (speed as f32).max(3.0);
        let lateral_accel =
            2.0 * steering_speed * steering_speed * lateral_offset / to_target.length_squared();

        let accel_ahead =
            (circuit.line_curvature(car.along_m + 0.35 * speed) * speed * speed) as f32;
        let (drift, steer) = if direction.dot(to_target) < 0.0 {
            (false, lateral_offset.signum())
        } else if car.drift == 0.0 {
            let is_due = accel_ahead.abs() > DRIFT_START_ACCEL
                && lateral_accel * accel_ahead.signum() > DRIFT_START_ACCEL / 2.0;
            (
                self.drifts && is_due && car.slide == 0.0,
                lateral_accel / max_cornering_accel(steering_speed),
            )
        } else {
            let steer_into_drift =
                f32::inverse_lerp(MIN_DRIFT_ACCEL, MAX_DRIFT_ACCEL, lateral_accel * car.drift);
            (
                (lateral_accel.midpoint(accel_ahead)) * car.drift > DRIFT_END_ACCEL,
                (2.0 * steer_into_drift - 1.0) * car.drift,
            )
        };
        let speed_margin = self.safe_speed(car, circuit).min(traffic_speed) - speed;
        Command { steer, throttle: (0.5 + speed_margin / 2.0) as f32, drift, recover: false }
            .clamped()
    }

    /// The highest speed from which it can brake for every bend ahead.
    fn safe_speed(&self, car: &Car, circuit: &Circuit) -> f64 {
        let max_speed_squared = |ahead_m: f64| {
            self.max_lateral_accel / circuit.line_curvature(car.along_m + ahead_m).abs()
                + 2.0 * BRAKING * ahead_m
        };
        (0..14).map(|step| max_speed_squared(5.0 * f64::from(step))).fold(f64::MAX, f64::min).sqrt()
    }
}

/// Returns the clear lateral position nearest to `wanted_m`, and the speed that traffic allows.
fn avoid_traffic(own: usize, cars: &[Car], circuit: &Circuit, wanted_m: f64) -> (f64, f64) {
    let car = &cars[own];
    let half_lap_m = circuit.lap_m / 2.0;
    let mut across_m = wanted_m;
    let mut speed = f64::MAX;
    for (_, other) in cars.iter().enumerate().filter(|(index, _)| *index != own) {
        let ahead_m =
            (other.along_m - car.along_m + half_lap_m).rem_euclid(circuit.lap_m) - half_lap_m;
        let closing = f64::from(car.velocity.length() - other.velocity.length()).max(0.0);
        if !(-LENGTH_CLEARANCE_M..LENGTH_CLEARANCE_M + 2.0 + 1.4 * closing).contains(&ahead_m) {
            continue;
        }
        // Stay on the same side of the other car, unless it is still ahead and that side has no
        // room.
        let mut side = (car.across_m - other.across_m).signum();
        if ahead_m > LENGTH_CLEARANCE_M * 0.8
            && (other.across_m + side * SIDE_CLEARANCE_M).abs() > MAX_OFFSET_M + 0.5
        {
            side = -other.across_m.signum();
        }
        let clear_m = other.across_m + side * SIDE_CLEARANCE_M;
        across_m = if side > 0.0 { across_m.max(clear_m) } else { across_m.min(clear_m) };
        if ahead_m > 2.0 && (car.across_m - other.across_m).abs() < 2.0 {
            let gap_m = (ahead_m - LENGTH_CLEARANCE_M * 0.8).max(0.0);
            speed = speed.min((f64::from(other.velocity.length()) + 2.0 * gap_m).max(6.0));
        }
    }
    (across_m, speed)
}
