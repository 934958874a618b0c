//! A position and a rotation.

use glam::{DQuat, DVec3, DVec4};

use super::Angles;

/// Where something is and which way it faces. Unrotated, it looks along −Z with +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// World position.
    pub position: DVec3,
    /// Turns local directions into world ones.
    pub rotation: DQuat,
}

impl Pose {
    /// A pose from its parts.
    pub const fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation }
    }

    /// A pose at `position` that faces `point`, with a level horizon.
    pub fn looking_at(position: DVec3, point: DVec3) -> Self {
        Self::new(position, Angles::toward(point - position).rotation())
    }

    /// The direction it faces.
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    /// Its right-hand direction.
    pub fn right(&self) -> DVec3 {
        self.rotation * DVec3::X
    }

    /// Its upward direction.
    pub fn up(&self) -> DVec3 {
        self.rotation * DVec3::Y
    }

    /// A world point in this pose's own axes.
    pub fn to_local(&self, point: DVec3) -> DVec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// A point in this pose's own axes, in the world.
    pub fn to_world(&self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    /// Whether no part is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        // Times nought, every finite number is nought and every other is NaN.
        (self.position.extend(0.0) * 0.0 + DVec4::from(self.rotation) * 0.0).element_sum() == 0.0
    }
}
