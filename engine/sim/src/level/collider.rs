//! Static colliders, and how cameras treat them.

use glam::{DVec3, Quat, Vec3};

use crate::scene::FadeId;

/// A collider's shape, in its local space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box with this full width, height and depth, centred on the origin.
    Box(Vec3),
    /// An upright cylinder, centred on the origin.
    Cylinder {
        /// Its radius.
        radius_m: f32,
        /// Its full height.
        height_m: f32,
    },
    /// The convex hull of these points.
    Hull(Vec<Vec3>),
    /// A two-sided triangle mesh. It is a surface, with no interior.
    Triangles {
        /// The vertex positions.
        vertices: Vec<Vec3>,
        /// Three vertex indices for each triangle.
        indices: Vec<[u32; 3]>,
    },
}

/// How cameras treat a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraRole {
    /// It blocks characters and cameras.
    #[default]
    Solid,
    /// It blocks only cameras: for example a lid on a pit, or a smooth shell over clutter.
    Blocker,
    /// It blocks characters. Cameras pass through it, and the instances with this id fade out when
    /// it hides a subject.
    Fadeable(FadeId),
    /// It blocks characters and aim rays. Cameras pass through it.
    Target,
    /// It blocks characters, and no camera query hits it.
    Ignored,
}

/// A shape placed in the world.
///
/// A degenerate shape (no triangles, a flat hull, or a size that is not finite) blocks nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// Its shape.
    pub shape: Shape,
    /// The position of the shape's origin.
    pub position: DVec3,
    /// The rotation about that origin.
    pub rotation: Quat,
    /// How cameras treat it.
    pub role: CameraRole,
}

impl Collider {
    /// A solid `shape` at `position`.
    pub fn new(shape: Shape, position: DVec3) -> Self {
        Self { shape, position, rotation: Quat::IDENTITY, role: CameraRole::Solid }
    }

    /// Applies a further rotation about its origin.
    #[must_use]
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation: rotation * self.rotation, ..self }
    }

    /// Sets how cameras treat it.
    #[must_use]
    pub fn with_role(self, role: CameraRole) -> Self {
        Self { role, ..self }
    }
}
