//! Yaw and pitch: a view direction with no roll.

use std::ops::{Add, AddAssign, Mul, Sub};

use glam::{DQuat, DVec2, DVec3};

/// Wraps an angle to the range −180° to 180°.
pub fn wrap_deg(angle_deg: f64) -> f64 {
    angle_deg - 360.0 * (angle_deg / 360.0).round()
}

/// The rotation that faces along `direction` with +Y up and no roll. It is `None` for a vertical or
/// zero direction.
///
/// It builds the quaternion from half-angle identities, so it needs no trigonometric functions.
#[inline(always)]
pub fn look_rotation(direction: DVec3) -> Option<DQuat> {
    let horizontal_squared = direction.x * direction.x + direction.z * direction.z;
    let length_squared = horizontal_squared + direction.y * direction.y;
    if horizontal_squared <= 1e-18 * length_squared.max(1.0) {
        return None;
    }
    // (sin a, 1 + cos a) and (1 − cos a, sin a) both point along the angle a/2. The yaw uses
    // whichever does not cancel.
    let horizontal = horizontal_squared.sqrt();
    let length = length_squared.sqrt();
    let long_leg = horizontal + direction.z.abs();
    let cos_pitch = length + horizontal;
    let yaw = if direction.z <= 0.0 { (-direction.x, long_leg) } else { (long_leg, -direction.x) };
    // The quaternion's squared length is known in advance, so the processor can compute the square
    // root and the reciprocal in parallel.
    let squared = (horizontal_squared + horizontal * direction.z.abs())
        * (4.0 * length_squared + 4.0 * length * horizontal);
    Some(from_half_angles(yaw, (direction.y, cos_pitch)) * squared.recip() * squared.sqrt())
}

fn from_half_angles((sin_yaw, cos_yaw): (f64, f64), (sin_pitch, cos_pitch): (f64, f64)) -> DQuat {
    let x = cos_yaw * sin_pitch;
    let y = sin_yaw * cos_pitch;
    DQuat::from_xyzw(x, y, -sin_yaw * sin_pitch, cos_yaw * cos_pitch)
}

/// A direction or a turn, as yaw and pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angles {
    /// 0 faces −Z; positive turns left.
    pub yaw_deg: f64,
    /// Positive looks up.
    pub pitch_deg: f64,
}

impl Angles {
    /// Straight ahead, or no turn.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// Creates angles from a yaw and a pitch.
    pub const fn new(yaw_deg: f64, pitch_deg: f64) -> Self {
        Self { yaw_deg, pitch_deg }
    }

    /// The angles that face along `direction`, which may have any length.
    pub fn toward(direction: DVec3) -> Self {
        let horizontal = (direction.x * direction.x + direction.z * direction.z).sqrt();
        let yaw = if horizontal > 0.0 { (-direction.x).atan2(-direction.z) } else { 0.0 };
        Self::new(yaw.to_degrees(), direction.y.atan2(horizontal).to_degrees())
    }

    /// The angles at which the camera-space `ray` points along the world `direction`.
    pub(crate) fn placing(direction: DVec3, ray: DVec3) -> Self {
        let direction = direction.normalize_or_zero();
        let ray = ray.normalize_or(DVec3::NEG_Z);
        // Only pitch changes the ray's height, so solve for it first. Yaw then sets the bearing.
        let rise = (direction.y / ray.y.hypot(ray.z)).clamp(-1.0, 1.0);
        let pitch = rise.asin() - ray.y.atan2(-ray.z);
        let pitched = DQuat::from_rotation_x(pitch) * ray;
        Self::new(
            Self::toward(direction).yaw_deg - Self::toward(pitched).yaw_deg,
            pitch.to_degrees(),
        )
    }

    /// Splits a rotation into angles and a roll in degrees. When it faces straight up or down, yaw
    /// and roll share an axis (gimbal lock), and the roll is given as 0.
    pub fn with_roll(rotation: DQuat) -> (Self, f64) {
        let forward = rotation * DVec3::NEG_Z;
        let right = rotation * DVec3::X;
        let mut angles = Self::toward(forward);
        if forward.y.abs() > 1.0 - 1e-12 {
            angles.yaw_deg = (-right.z).atan2(right.x).to_degrees();
            return (angles, 0.0);
        }
        (angles, right.y.atan2((rotation * DVec3::Y).y).to_degrees())
    }

    /// The rotation that faces this way.
    pub fn rotation(self) -> DQuat {
        let half = |angle_deg: f64| (angle_deg.to_radians() / 2.0).sin_cos();
        from_half_angles(half(self.yaw_deg), half(self.pitch_deg))
    }

    /// The rotation that faces this way, rolled to the left by `roll_deg`.
    pub fn rolled(self, roll_deg: f64) -> DQuat {
        self.rotation() * DQuat::from_rotation_z(roll_deg.to_radians())
    }

    /// The unit direction.
    pub fn forward(self) -> DVec3 {
        self.rotation() * DVec3::NEG_Z
    }

    /// The same direction, with its yaw within 180° of `other`'s, so that interpolation takes the
    /// shortest way.
    pub fn nearest_to(self, other: Self) -> Self {
        Self::new(other.yaw_deg + wrap_deg(self.yaw_deg - other.yaw_deg), self.pitch_deg)
    }

    /// The magnitude of a turn.
    pub fn length_deg(self) -> f64 {
        DVec2::new(self.yaw_deg, self.pitch_deg).length()
    }

    /// The same turn, scaled down to `max_deg` if it is larger.
    pub fn clamp_length_max(self, max_deg: f64) -> Self {
        let length_deg = self.length_deg();
        if length_deg > max_deg { self * (max_deg / length_deg) } else { self }
    }
}

impl Add for Angles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.yaw_deg + other.yaw_deg, self.pitch_deg + other.pitch_deg)
    }
}

impl AddAssign for Angles {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Angles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.yaw_deg - other.yaw_deg, self.pitch_deg - other.pitch_deg)
    }
}

impl Mul<f64> for Angles {
    type Output = Self;

    fn mul(self, scale: f64) -> Self {
        Self::new(self.yaw_deg * scale, self.pitch_deg * scale)
    }
}
