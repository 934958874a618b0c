//! What stands in the way, and of whom.

use glam::{DVec3, Quat, Vec3};

use crate::scene::FadeId;

/// The form of a collider, about its own origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box of this whole width, height and depth, centred on the origin.
    Box(Vec3),
    /// An upright cylinder, centred on the origin.
    Cylinder {
        /// Half its width.
        radius_m: f32,
        /// Its whole height.
        height_m: f32,
    },
    /// The smallest convex solid that holds these points.
    Hull(Vec<Vec3>),
    /// A surface that is solid from both sides and has no inside.
    Triangles {
        /// The corners.
        vertices: Vec<Vec3>,
        /// Three corners each.
        indices: Vec<[u32; 3]>,
    },
}

/// How cameras treat a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraRole {
    /// It stops characters and cameras alike.
    #[default]
    Solid,
    /// It stops only cameras: a lid on a pit, or a smooth shell over clutter.
    Blocker,
    /// It stops characters. Cameras look through it, and the instances with this id are dithered.
    Fadeable(FadeId),
    /// It stops characters, and a crosshair can rest on it. Cameras pass through it.
    Target,
    /// It stops characters, and cameras know nothing of it.
    Ignored,
}

/// A shape, somewhere in the world.
///
/// One with nothing to it (no triangles, a flat hull, a size that is not finite) stops nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// Its form.
    pub shape: Shape,
    /// Where the shape's origin is.
    pub position: DVec3,
    /// How the shape is turned about its origin.
    pub rotation: Quat,
    /// How cameras treat it.
    pub role: CameraRole,
}

impl Collider {
    /// A solid `shape` at `position`.
    pub fn new(shape: Shape, position: DVec3) -> Self {
        Self { shape, position, rotation: Quat::IDENTITY, role: CameraRole::Solid }
    }

    /// The same, turned about its origin.
    #[must_use]
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation: rotation * self.rotation, ..self }
    }

    /// The same, with another role.
    #[must_use]
    pub fn with_role(self, role: CameraRole) -> Self {
        Self { role, ..self }
    }
}
