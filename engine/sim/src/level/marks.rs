//! Named points and volumes.

use glam::{DQuat, DVec3};

/// A named point with a heading.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// What a game knows it by.
    pub name: String,
    /// Where it is.
    pub position: DVec3,
    /// Which way it faces: 0 is −Z, and positive turns left.
    pub yaw_deg: f64,
}

impl Marker {
    /// A marker at `position`.
    pub fn new(name: impl Into<String>, position: DVec3, yaw_deg: f64) -> Self {
        Self { name: name.into(), position, yaw_deg }
    }
}

/// A named box.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// What a rig knows it by.
    pub name: String,
    /// Its middle.
    pub center: DVec3,
    /// Its whole width, height and depth.
    pub size: DVec3,
    /// How it is turned about its middle.
    pub rotation: DQuat,
}

impl Zone {
    /// A box of `size` round `center`.
    pub fn new(name: impl Into<String>, center: DVec3, size: DVec3, rotation: DQuat) -> Self {
        Self { name: name.into(), center, size, rotation }
    }

    /// Whether `point` is inside it, or on its surface.
    pub fn contains(&self, point: DVec3) -> bool {
        (self.rotation.inverse() * (point - self.center)).abs().cmple(self.size / 2.0).all()
    }
}
