//! A position and a rotation.

use glam::{DQuat, DVec3, DVec4};

use super::Angles;

/// A position and a rotation. With no rotation, it faces −Z with +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// World position.
    pub position: DVec3,
    /// Rotates local directions to world directions.
    pub rotation: DQuat,
}

impl Pose {
    /// Creates a pose from a position and a rotation.
    pub const fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation }
    }

    /// A pose at `position` that faces `point`, with no roll.
    pub fn looking_at(position: DVec3, point: DVec3) -> Self {
        Self::new(position, Angles::toward(point - position).rotation())
    }

    /// Its forward vector.
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    /// Its right vector.
    pub fn right(&self) -> DVec3 {
        self.rotation * DVec3::X
    }

    /// Its up vector.
    pub fn up(&self) -> DVec3 {
        self.rotation * DVec3::Y
    }

    /// Converts a world point to this pose's local space.
    pub fn to_local(&self, point: DVec3) -> DVec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// Converts a local point to world space.
    pub fn to_world(&self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    /// Whether every component is finite.
    pub fn is_finite(&self) -> bool {
        // A finite number times 0 is 0, and any other is NaN. This avoids seven branches.
        (self.position.extend(0.0) * 0.0 + DVec4::from(self.rotation) * 0.0).element_sum() == 0.0
    }
}
