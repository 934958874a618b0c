//! How a car answers its driver. rapier works the springs and tyres; an aid on top of them holds the
//! angle of a drift, catches a spin, and lands a jump on four wheels.

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};
use sightline_sim::physics::{Physics, Traction, Vehicle};

use super::car::{CHASSIS, Car};
use super::command::Command;

/// Speeds in m/s, and accelerations in m/s².
pub(crate) const TOP_SPEED: f32 = 45.0;
const REVERSE_SPEED: f32 = 12.0;
/// The engine's push from rest, and at top speed, where drag matches it.
const ENGINE: (f32, f32) = (14.0, 5.0);
const BOOST: f32 = 11.0;
const BRAKES: f32 = 22.0;
/// Sand takes this part of the speed each second.
const VERGE_DRAG: f32 = 0.45;
/// What full lock asks of the tyres at speed, and how far the wheels turn at a crawl.
const CORNERING: f32 = 23.0;
const LOCK_RAD: f32 = 0.55;
/// The rear has more, so that a car that is asked too much runs wide and does not spin.
const GRIP: Vec2 = Vec2::new(1.9, 2.2);
/// How long the steering takes from the middle to full lock, which is what makes keys usable.
const STEER_S: f32 = 1.0 / 6.0;

/// A drift's pull to the inside, and its angle: when steering against it, and when steering into it.
pub(super) const DRIFT_PULL: (f32, f32) = (6.0, 31.0);
const DRIFT_RAD: (f32, f32) = (0.3, 0.6);
const DRIFT_DRAG: f32 = 2.0;
const DRIFT_SPEED: f32 = 12.0;
/// How long the tyres take to let go, or to bite again.
const SLIDE_S: f32 = 0.35;
/// Seconds of boost for each second of drift.
const BOOST_PER_CHARGE: f32 = 0.75;

/// The aid's rates, each per second: at closing on an angle, and on a rate of turn.
const AID: (f32, f32) = (5.0, 11.0);
/// Gripping tyres slip by up to this much, and the aid leaves that alone.
const NATURAL_SLIP_RAD: f32 = 0.05;
/// rapier takes nearly all the roll out of cornering. This puts some back: rad/s² for each m/s².
const BODY_ROLL: f32 = 0.45;

/// The furthest that a car tilts from the road, as a sine, and the fastest, in rad/s.
const MOST_TILT: f32 = 0.3;
const MOST_TUMBLE: f32 = 1.5;

/// The pull to the side that full lock gives at a speed, with the tyres gripping.
pub(super) fn most_pull(speed: f32) -> f32 {
    CORNERING.min(speed * speed * LOCK_RAD / CHASSIS.wheelbase_m)
}

/// One car's share of a tick.
pub(super) struct Turn<'a> {
    pub(super) vehicle: &'a mut Vehicle,
    pub(super) physics: &'a mut Physics,
    pub(super) command: Command,
    /// Scales the top speed.
    pub(super) power: f32,
    /// The lie of the road under it.
    pub(super) road: Quat,
    pub(super) dt: f32,
}

impl Car {
    pub(super) fn drive(&mut self, turn: Turn<'_>) {
        let Turn { vehicle, physics, command, power, road, dt } = turn;
        let (speed, to_car) = (self.headway(), self.rotation.conjugate());
        self.steer += (command.steer - self.steer).clamp(-dt / STEER_S, dt / STEER_S);
        self.hold_drift(command, speed, dt);

        let (sliding, flat) = (self.slide.abs(), (to_car * self.velocity).xz());
        let into = (1.0 + self.steer * self.slide.signum()) / 2.0;
        let drift_pull = DRIFT_PULL.0.lerp(DRIFT_PULL.1, into);
        // Positive with the nose to the left of the way that it goes.
        let slip_rad = flat.x.atan2(-flat.y);
        let mut traction = self.pedals(command.throttle, speed, power);
        traction.steer_rad =
            self.steer * LOCK_RAD.min(CHASSIS.wheelbase_m * CORNERING / (speed * speed));
        // Tyres that slide push square to the car as hard as they can, so their grip sets the curve.
        let loose = drift_pull / (CHASSIS.gravity * slip_rad.cos().max(0.7));
        traction.grip = GRIP.lerp(Vec2::splat(loose), sliding).into();
        vehicle.drive(physics, &traction);

        let ride = vehicle.ride(physics);
        let drag = ENGINE.1 * flat.length() / (TOP_SPEED * TOP_SPEED)
            + if self.is_on_verge() { VERGE_DRAG } else { 0.0 };
        let (mut push, mut spin) = (self.velocity * (-drag * dt), Vec3::ZERO);
        let spinning = to_car * ride.spin;
        // The turn that would lay the car flat on the road.
        let level = Vec3::Y.cross(to_car * road * Vec3::Y);
        if self.is_grounded {
            // A real drift scrubs off speed. This one gives it back.
            let now = (to_car * ride.velocity).with_y(0.0);
            let kept = flat.length() + (traction.thrust - traction.brake - DRIFT_DRAG) * dt;
            push += self.rotation * now.normalize_or_zero() * ((kept - now.length()) * sliding);

            let pull =
                (self.steer * most_pull(speed)).lerp(drift_pull.copysign(self.slide), sliding);
            let natural = slip_rad.clamp(-NATURAL_SLIP_RAD, NATURAL_SLIP_RAD) * (1.0 - sliding);
            let wanted_rad = natural + self.slide * DRIFT_RAD.0.lerp(DRIFT_RAD.1, into);
            let wanted = pull / flat.length().max(1.0) + AID.0 * (wanted_rad - slip_rad);
            let aid = ((speed - 5.0) / 5.0).clamp(0.0, 1.0);
            spin = Vec3::new(0.0, (wanted - spinning.y) * AID.1, -BODY_ROLL * pull) * aid;
        } else {
            spin += (level * AID.0 / 2.0 - spinning) * AID.1 / 2.0;
        }
        // A barrier strikes above the centre of mass, and would roll a car up its face.
        let (tumble, excess) = (spinning.with_y(0.0), level - level.clamp_length_max(MOST_TILT));
        let allowed = match excess == Vec3::ZERO {
            true => tumble.clamp_length_max(MOST_TUMBLE),
            false => excess * AID.1,
        };
        spin += (allowed - tumble) / dt;
        vehicle.nudge(physics, push, self.rotation * spin * dt);
        self.rolled_m += speed * dt;
    }

    fn hold_drift(&mut self, command: Command, speed: f32, dt: f32) {
        self.boost_s = (self.boost_s - dt).max(0.0);
        if !command.drift || speed < DRIFT_SPEED {
            if self.charge_s >= Self::CHARGE_S.0 && !command.drift {
                self.boost_s = self.boost_s.max(self.charge_s * BOOST_PER_CHARGE);
            }
            (self.drift, self.charge_s) = (0.0, 0.0);
        } else if self.drift == 0.0 && self.is_grounded && command.steer.abs() > 0.2 {
            self.drift = command.steer.signum();
        }
        if self.drift != 0.0 && self.is_grounded && !self.is_on_verge() {
            self.charge_s = (self.charge_s + dt).min(Self::CHARGE_S.1);
        }
        self.slide += (self.drift - self.slide).clamp(-dt / SLIDE_S, dt / SLIDE_S);
    }

    fn pedals(&mut self, throttle: f32, speed: f32, power: f32) -> Traction {
        let mut traction = Traction::default();
        self.is_braking = throttle * speed < 0.0 && speed.abs() > 1.0;
        if self.is_braking {
            traction.brake = BRAKES * throttle.abs();
        } else if throttle > 0.0 {
            // Drag grows as the square of speed, so the square of `power` scales the top speed.
            let engine =
                ENGINE.0.lerp(ENGINE.1, speed / (TOP_SPEED * power)).max(0.0) * power * power;
            traction.thrust = throttle * engine + if self.boost_s > 0.0 { BOOST } else { 0.0 };
        } else if throttle < 0.0 {
            traction.thrust = throttle * ENGINE.0 * (1.0 + speed / REVERSE_SPEED).max(0.0);
        } else {
            // Left alone it slows gently, and then stands, even on the banking.
            traction.brake = if speed.abs() < 1.0 { BRAKES } else { 1.0 };
        }
        traction
    }
}
