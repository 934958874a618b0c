//! Car handling. rapier simulates the suspension and tyres. A driving assist on top of that holds a
//! drift's angle, prevents spins, and levels the car in a jump.

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};
use sightline_sim::physics::{Physics, Vehicle, VehicleInput};

use super::command::Command;
use super::{CHASSIS, Car};

/// Speeds are in m/s, and accelerations in m/s².
pub(crate) const TOP_SPEED: f32 = 45.0;
const REVERSE_SPEED: f32 = 12.0;
/// The engine's acceleration from rest.
const LAUNCH_ACCEL: f32 = 14.0;
/// The engine's acceleration at top speed, where drag cancels it.
const TOP_SPEED_ACCEL: f32 = 5.0;
const BOOST: f32 = 11.0;
const BRAKES: f32 = 22.0;
/// The fraction of speed lost each second on sand.
const OFF_ROAD_DRAG: f32 = 0.45;
/// The lateral acceleration at full lock, at speed.
const CORNERING_ACCEL: f32 = 23.0;
/// The wheels' angle at full lock, at low speed.
const LOCK_RAD: f32 = 0.55;
/// Front and rear grip. The rear has more, so that the car understeers instead of spinning.
const GRIP: Vec2 = Vec2::new(1.9, 2.2);
/// The time from centre to full lock. This smoothing makes keyboard steering usable.
const STEER_S: f32 = 1.0 / 6.0;

/// A drift's lateral acceleration: the least when countersteering, and the most when steering into
/// it.
pub(crate) const MIN_DRIFT_ACCEL: f32 = 6.0;
pub(crate) const MAX_DRIFT_ACCEL: f32 = 31.0;
/// A drift's slip angle, for the same two cases.
const MIN_DRIFT_RAD: f32 = 0.3;
const MAX_DRIFT_RAD: f32 = 0.6;
const DRIFT_DRAG: f32 = 2.0;
const MIN_DRIFT_SPEED: f32 = 12.0;
/// How long the tyres take to lose or regain grip.
const SLIDE_S: f32 = 0.35;
/// Seconds of boost for each second of drift.
const BOOST_PER_CHARGE: f32 = 0.75;

/// The assist's gains, per second: on the error in angle, and on the error in angular velocity.
const ASSIST_ANGLE_GAIN: f32 = 5.0;
const ASSIST_RATE_GAIN: f32 = 11.0;
/// The slip angle of gripping tyres. The assist does not correct this much.
const NATURAL_SLIP_RAD: f32 = 0.05;
/// rapier removes nearly all body roll in corners. This adds some back, in rad/s² for each m/s².
const BODY_ROLL: f32 = 0.45;

/// The sine of the greatest tilt from the road.
const MAX_TILT: f32 = 0.3;
/// The greatest pitch and roll rate, in rad/s.
const MAX_TUMBLE: f32 = 1.5;

/// The lateral acceleration at full lock at this speed, with the tyres gripping.
pub(crate) fn max_cornering_accel(speed: f32) -> f32 {
    CORNERING_ACCEL.min(speed * speed * LOCK_RAD / CHASSIS.wheelbase_m)
}

/// The inputs to one car's tick.
pub(crate) struct DriveContext<'a> {
    pub(crate) vehicle: &'a mut Vehicle,
    pub(crate) physics: &'a mut Physics,
    pub(crate) command: Command,
    /// Scales the top speed.
    pub(crate) power: f32,
    /// The orientation of the road under the car.
    pub(crate) road: Quat,
    pub(crate) is_off_road: bool,
    pub(crate) dt: f32,
}

impl Car {
    pub(crate) fn drive(&mut self, context: DriveContext<'_>) {
        let DriveContext { vehicle, physics, command, power, road, is_off_road, dt } = context;
        let speed = self.forward_speed();
        let to_car = self.rotation.conjugate();
        self.steer += (command.steer - self.steer).clamp(-dt / STEER_S, dt / STEER_S);
        self.update_drift(command, speed, is_off_road, dt);

        let sliding = self.slide.abs();
        let flat = (to_car * self.velocity).xz();
        let steer_into_drift = (1.0 + self.steer * self.slide.signum()) / 2.0;
        let drift_accel = MIN_DRIFT_ACCEL.lerp(MAX_DRIFT_ACCEL, steer_into_drift);
        // The slip angle. It is positive when the nose points left of the velocity.
        let slip_rad = flat.x.atan2(-flat.y);
        let mut traction = self.apply_throttle(command.throttle, speed, power);
        traction.steer_rad =
            self.steer * LOCK_RAD.min(CHASSIS.wheelbase_m * CORNERING_ACCEL / (speed * speed));
        // Sliding tyres push sideways with their full friction, so their grip sets the drift's
        // radius.
        let sliding_grip = drift_accel / (CHASSIS.gravity * slip_rad.cos().max(0.7));
        traction.grip = GRIP.lerp(Vec2::splat(sliding_grip), sliding).into();
        vehicle.drive(physics, &traction);

        let ride = vehicle.state(physics);
        let drag = TOP_SPEED_ACCEL * flat.length() / (TOP_SPEED * TOP_SPEED)
            + if is_off_road { OFF_ROAD_DRAG } else { 0.0 };
        let mut push = self.velocity * (-drag * dt);
        let mut spin = Vec3::ZERO;
        let angular_velocity = to_car * ride.spin;
        // The rotation that would align the car with the road.
        let level = Vec3::Y.cross(to_car * road * Vec3::Y);
        if self.is_grounded {
            // A real drift loses speed. Restore that speed, for an arcade feel.
            let now = (to_car * ride.velocity).with_y(0.0);
            let kept = flat.length() + (traction.thrust - traction.brake - DRIFT_DRAG) * dt;
            push += self.rotation * now.normalize_or_zero() * ((kept - now.length()) * sliding);

            let lateral_accel = (self.steer * max_cornering_accel(speed))
                .lerp(drift_accel.copysign(self.slide), sliding);
            let natural = slip_rad.clamp(-NATURAL_SLIP_RAD, NATURAL_SLIP_RAD) * (1.0 - sliding);
            let wanted_rad =
                natural + self.slide * MIN_DRIFT_RAD.lerp(MAX_DRIFT_RAD, steer_into_drift);
            let wanted = lateral_accel / flat.length().max(1.0)
                + ASSIST_ANGLE_GAIN * (wanted_rad - slip_rad);
            let assist = ((speed - 5.0) / 5.0).clamp(0.0, 1.0);
            spin = Vec3::new(
                0.0,
                (wanted - angular_velocity.y) * ASSIST_RATE_GAIN,
                -BODY_ROLL * lateral_accel,
            ) * assist;
        } else {
            spin += (level * ASSIST_ANGLE_GAIN / 2.0 - angular_velocity) * ASSIST_RATE_GAIN / 2.0;
        }
        // A barrier hits above the centre of mass and would roll the car, so limit the tilt.
        let tumble = angular_velocity.with_y(0.0);
        let excess = level - level.clamp_length_max(MAX_TILT);
        let allowed = match excess == Vec3::ZERO {
            true => tumble.clamp_length_max(MAX_TUMBLE),
            false => excess * ASSIST_RATE_GAIN,
        };
        spin += (allowed - tumble) / dt;
        vehicle.add_velocity(physics, push, self.rotation * spin * dt);
        self.rolled_m += speed * dt;
    }

    fn update_drift(&mut self, command: Command, speed: f32, is_off_road: bool, dt: f32) {
        self.boost_s = (self.boost_s - dt).max(0.0);
        if !command.drift || speed < MIN_DRIFT_SPEED {
            if self.charge_s >= Self::MIN_CHARGE_S && !command.drift {
                self.boost_s = self.boost_s.max(self.charge_s * BOOST_PER_CHARGE);
            }
            self.drift = 0.0;
            self.charge_s = 0.0;
        } else if self.drift == 0.0 && self.is_grounded && command.steer.abs() > 0.2 {
            self.drift = command.steer.signum();
        }
        if self.drift != 0.0 && self.is_grounded && !is_off_road {
            self.charge_s = (self.charge_s + dt).min(Self::MAX_CHARGE_S);
        }
        self.slide += (self.drift - self.slide).clamp(-dt / SLIDE_S, dt / SLIDE_S);
    }

    fn apply_throttle(&mut self, throttle: f32, speed: f32, power: f32) -> VehicleInput {
        let mut traction = VehicleInput::default();
        self.is_braking = throttle * speed < 0.0 && speed.abs() > 1.0;
        if self.is_braking {
            traction.brake = BRAKES * throttle.abs();
        } else if throttle > 0.0 {
            // Drag grows as the square of speed, so the square of `power` scales the top speed.
            let engine = LAUNCH_ACCEL.lerp(TOP_SPEED_ACCEL, speed / (TOP_SPEED * power)).max(0.0)
                * power
                * power;
            traction.thrust = throttle * engine + if self.boost_s > 0.0 { BOOST } else { 0.0 };
        } else if throttle < 0.0 {
            traction.thrust = throttle * LAUNCH_ACCEL * (1.0 + speed / REVERSE_SPEED).max(0.0);
        } else {
            // With no input the car slows gently, and then holds still, even on banking.
            traction.brake = if speed.abs() < 1.0 { BRAKES } else { 1.0 };
        }
        traction
    }
}
