//! Yaw and pitch: a direction with a level horizon.

use std::ops::{Add, AddAssign, Mul, Sub};

use glam::{DQuat, DVec2, DVec3};

/// The same angle, from −180° to 180°.
pub fn wrap_deg(angle_deg: f64) -> f64 {
    angle_deg - 360.0 * (angle_deg / 360.0).round()
}

/// A direction, or a turn.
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

    /// Angles from their parts.
    pub const fn new(yaw_deg: f64, pitch_deg: f64) -> Self {
        Self { yaw_deg, pitch_deg }
    }

    /// The angles that face along `direction`, which may have any length.
    pub fn toward(direction: DVec3) -> Self {
        let level = (direction.x * direction.x + direction.z * direction.z).sqrt();
        let yaw = if level > 0.0 { (-direction.x).atan2(-direction.z) } else { 0.0 };
        Self::new(yaw.to_degrees(), direction.y.atan2(level).to_degrees())
    }

    /// Splits a rotation into angles and a roll in degrees. Facing straight up or down, where yaw
    /// and roll are the same turn, it is all yaw.
    pub fn with_roll(rotation: DQuat) -> (Self, f64) {
        let (forward, right) = (rotation * DVec3::NEG_Z, rotation * DVec3::X);
        let mut angles = Self::toward(forward);
        if forward.y.abs() > 1.0 - 1e-12 {
            angles.yaw_deg = (-right.z).atan2(right.x).to_degrees();
            return (angles, 0.0);
        }
        (angles, right.y.atan2((rotation * DVec3::Y).y).to_degrees())
    }

    /// The rotation that faces this way.
    pub fn rotation(self) -> DQuat {
        let (sin_yaw, cos_yaw) = (self.yaw_deg.to_radians() / 2.0).sin_cos();
        let (sin_pitch, cos_pitch) = (self.pitch_deg.to_radians() / 2.0).sin_cos();
        DQuat::from_xyzw(
            cos_yaw * sin_pitch,
            sin_yaw * cos_pitch,
            -sin_yaw * sin_pitch,
            cos_yaw * cos_pitch,
        )
    }

    /// The rotation that faces this way, with its top leaning left by `roll_deg`.
    pub fn rolled(self, roll_deg: f64) -> DQuat {
        self.rotation() * DQuat::from_rotation_z(roll_deg.to_radians())
    }

    /// The unit direction.
    pub fn forward(self) -> DVec3 {
        self.rotation() * DVec3::NEG_Z
    }

    /// The same direction, with its yaw within a half turn of `other`'s.
    pub fn nearest_to(self, other: Self) -> Self {
        Self::new(other.yaw_deg + wrap_deg(self.yaw_deg - other.yaw_deg), self.pitch_deg)
    }

    /// The size of a turn.
    pub fn length_deg(self) -> f64 {
        DVec2::new(self.yaw_deg, self.pitch_deg).length()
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
