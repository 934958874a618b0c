//! Named points and volumes.

use glam::{DQuat, DVec3};

/// A named point with a heading.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// The name that a game looks it up by.
    pub name: String,
    /// Its position.
    pub position: DVec3,
    /// Its heading: 0 faces −Z, and positive turns left.
    pub yaw_deg: f64,
}

impl Marker {
    /// A marker at `position`.
    pub fn new(name: impl Into<String>, position: DVec3, yaw_deg: f64) -> Self {
        Self { name: name.into(), position, yaw_deg }
    }
}

/// A named oriented box, used as a trigger volume.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// The name that a rig refers to it by.
    pub name: String,
    /// Its centre.
    pub center: DVec3,
    /// Its full width, height and depth.
    pub size: DVec3,
    /// Its rotation about its centre.
    pub rotation: DQuat,
}

impl Zone {
    /// A box of `size` centred on `center`.
    pub fn new(name: impl Into<String>, center: DVec3, size: DVec3, rotation: DQuat) -> Self {
        Self { name: name.into(), center, size, rotation }
    }

    /// Whether `point` is inside it, or on its surface.
    pub fn contains(&self, point: DVec3) -> bool {
        (self.rotation.inverse() * (point - self.center)).abs().cmple(self.size / 2.0).all()
    }
}
