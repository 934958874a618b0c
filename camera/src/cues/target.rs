//! The things that cameras follow and look at.

use glam::{DQuat, DVec3};

use super::Carrier;
use crate::query::{Layer, WorldQuery};

/// Whether a vector is finite, and small enough that sums and squares of it cannot overflow.
pub(super) fn is_usable(vector: DVec3) -> bool {
    vector.length_squared() < 1e30
}

/// Something to follow or look at, as it is drawn this frame.
#[doc(alias("TrackingTarget", "ViewTarget"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Its position. For a character, that is its feet.
    pub position: DVec3,
    /// Its rotation. It faces its local −Z.
    pub rotation: DQuat,
    /// In metres a second of game time. Cameras never derive this from positions.
    pub velocity: DVec3,
    /// From its feet to the top of its head.
    pub height: f64,
    /// Half of its width.
    pub radius: f64,
    /// Whether it is standing on the ground, and not in the air.
    pub grounded: bool,
    /// Identifies the entity. When it changes, cameras pan to the new one, and do not treat the
    /// jump as motion.
    pub id: u64,
    /// Its weight in the centre of a group.
    pub weight: f64,
    /// The target that it stands on. The player's view turns with that one's yaw, and the ride is not
    /// taken for walking. Its own `position` and `velocity` stay in world space.
    pub carrier: Option<Carrier>,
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
            carrier: None,
        }
    }

    /// Sets its velocity.
    pub const fn moving(self, velocity: DVec3) -> Self {
        Self { velocity, ..self }
    }

    /// Sets its rotation to upright, with this yaw.
    pub fn facing(self, yaw_deg: f64) -> Self {
        self.rotated(DQuat::from_rotation_y(yaw_deg.to_radians()))
    }

    /// Sets its rotation.
    pub const fn rotated(self, rotation: DQuat) -> Self {
        Self { rotation, ..self }
    }

    /// Sets its height and radius.
    pub const fn sized(self, height: f64, radius: f64) -> Self {
        Self { height, radius, ..self }
    }

    /// Sets whether it is on the ground.
    pub const fn grounded(self, grounded: bool) -> Self {
        Self { grounded, ..self }
    }

    /// Sets its entity id.
    pub const fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }

    /// Sets its weight in a group.
    pub const fn weighing(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Sets the name of the target that it stands on, such as a lift or a turntable.
    pub fn carried_by(self, target: &str) -> Self {
        Self { carrier: Some(Carrier::named(target)), ..self }
    }

    /// Whether every number in it is finite, and its rotation has unit length.
    #[inline]
    pub fn is_valid(&self) -> bool {
        let size = DVec3::new(self.height, self.radius, self.weight);
        is_usable(self.position.abs() + self.velocity.abs() + size.abs())
            && (self.rotation.length_squared() - 1.0).abs() < 1e-3
    }

    /// Whether a ray from `eye` reaches its centre or its head.
    pub fn is_visible_from(&self, eye: DVec3, world: &dyn WorldQuery) -> bool {
        [0.5, 0.9].into_iter().any(|at| world.ray(eye, self.point(at), Layer::Sight).is_none())
    }

    /// The point `fraction` of the way from its feet to the top of its head.
    pub fn point(&self, fraction: f64) -> DVec3 {
        self.position + self.rotation * DVec3::Y * (self.height * fraction)
    }
}
