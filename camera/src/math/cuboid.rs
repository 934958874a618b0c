//! An oriented box (OBB): the shape of zones, volumes and simple worlds.

use glam::{DQuat, DVec3};

use super::Pose;

/// An oriented box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    /// Its centre.
    pub center: DVec3,
    /// Its full width, height and depth.
    pub size: DVec3,
    /// Its rotation about its centre.
    pub rotation: DQuat,
}

impl Cuboid {
    /// An axis-aligned box.
    pub const fn new(center: DVec3, size: DVec3) -> Self {
        Self { center, size, rotation: DQuat::IDENTITY }
    }

    /// The same box, with this yaw.
    pub fn yawed(self, yaw_deg: f64) -> Self {
        Self { rotation: DQuat::from_rotation_y(yaw_deg.to_radians()), ..self }
    }

    /// The signed distance from the surface to `point`. It is negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.distance_and_normal(point).0
    }

    /// The signed distance and its gradient.
    pub(crate) fn distance_and_normal(&self, point: DVec3) -> (f64, DVec3) {
        let local = self.pose().to_local(point);
        let beyond = local.abs() - self.size / 2.0;
        let outside = beyond.max(DVec3::ZERO);
        let (distance, normal) = match outside.try_normalize() {
            Some(normal) => (outside.length(), normal),
            None => (beyond.max_element(), DVec3::AXES[beyond.max_position()]),
        };
        (distance, self.rotation * (normal * local.signum()))
    }

    /// Its centre and rotation, for converting points to and from its local space.
    pub fn pose(&self) -> Pose {
        Pose::new(self.center, self.rotation)
    }
}
