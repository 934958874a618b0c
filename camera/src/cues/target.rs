//! The things that cameras follow and look at.

use glam::{DQuat, DVec3};

use crate::query::{Layer, WorldQuery};

/// Whether a vector is finite, with room to spare: sums and squares of such never overflow.
pub(super) fn is_usable(vector: DVec3) -> bool {
    vector.length_squared() < 1e30
}

/// Something to follow or look at, as it is drawn this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Where it is: for a character, its feet.
    pub position: DVec3,
    /// Which way it faces.
    pub rotation: DQuat,
    /// In metres a second of game time. Cameras never derive this from positions.
    pub velocity: DVec3,
    /// From its feet to the top of its head.
    pub height: f64,
    /// Half its width.
    pub radius: f64,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Which entity it is. When this changes, cameras pan across and take no speed from the jump.
    pub id: u64,
    /// Its pull on the middle of a group.
    pub weight: f64,
}

impl Target {
    /// A person standing at `position`, facing −Z.
    pub const fn at(position: DVec3) -> Self {
        Self {
            position,
            rotation: DQuat::IDENTITY,
            velocity: DVec3::ZERO,
            height: 1.8,
            radius: 0.4,
            grounded: true,
            id: 0,
            weight: 1.0,
        }
    }

    /// With a velocity.
    pub const fn moving(self, velocity: DVec3) -> Self {
        Self { velocity, ..self }
    }

    /// Upright, and turned to `yaw_deg`.
    pub fn facing(self, yaw_deg: f64) -> Self {
        self.rotated(DQuat::from_rotation_y(yaw_deg.to_radians()))
    }

    /// With any rotation.
    pub const fn rotated(self, rotation: DQuat) -> Self {
        Self { rotation, ..self }
    }

    /// With a size.
    pub const fn sized(self, height: f64, radius: f64) -> Self {
        Self { height, radius, ..self }
    }

    /// On the ground, or in the air.
    pub const fn grounded(self, grounded: bool) -> Self {
        Self { grounded, ..self }
    }

    /// As a particular entity.
    pub const fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }

    /// With a weight in its group.
    pub const fn weighing(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Whether every part is a usable number, and its rotation is one.
    #[inline]
    pub fn is_sound(&self) -> bool {
        let size = DVec3::new(self.height, self.radius, self.weight);
        is_usable(self.position.abs() + self.velocity.abs() + size.abs())
            && (self.rotation.length_squared() - 1.0).abs() < 1e-3
    }

    /// Whether its middle or its head shows from a point.
    pub fn is_seen_from(&self, eye: DVec3, world: &dyn WorldQuery) -> bool {
        [0.5, 0.9].into_iter().any(|at| world.ray(eye, self.point(at), Layer::Sight).is_none())
    }

    /// The point `fraction` of the way from its feet to the top of its head.
    pub fn point(&self, fraction: f64) -> DVec3 {
        self.position + self.rotation * DVec3::Y * (self.height * fraction)
    }
}
