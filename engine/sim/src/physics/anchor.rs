//! Converts between `f64` world positions and rapier's `f32` positions around a local origin.

use glam::{DVec3, Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, Pose, SharedShape};

use crate::level::{Collider, Level, Shape};

/// Anchors lie on a grid this coarse, so that a level near the origin is anchored exactly there.
const GRID_M: f64 = 256.0;

/// The point of the world that is rapier's origin.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Anchor(pub(super) DVec3);

impl Anchor {
    /// A point near the middle of `level`. The median ignores a stray collider far away.
    pub(super) fn near(level: &Level) -> Self {
        let positions = level.colliders.iter().map(|collider| collider.position);
        let mut positions: Vec<DVec3> = positions.filter(|at| at.is_finite()).collect();
        let median = [0, 1, 2].map(|axis| {
            positions.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
            positions.get(positions.len() / 2).map_or(0.0, |at| at[axis])
        });
        Self((DVec3::from(median) / GRID_M).round() * GRID_M)
    }

    pub(super) fn local(self, point: DVec3) -> Vec3 {
        (point - self.0).as_vec3()
    }

    pub(super) fn world(self, point: Vec3) -> DVec3 {
        self.0 + point.as_dvec3()
    }

    pub(super) fn pose(self, position: DVec3, rotation: Quat) -> Pose {
        Pose::from_parts(self.local(position), rotation)
    }

    /// Converts `collider` for rapier. `None` if it is degenerate or not finite.
    pub(super) fn place(self, collider: &Collider) -> Option<ColliderBuilder> {
        let pose = Some(self.pose(collider.position, collider.rotation)).filter(Pose::is_finite)?;
        Some(ColliderBuilder::new(rapier_shape(&collider.shape)?).position(pose))
    }
}

/// Filters out degenerate and non-finite geometry, which a user's level can hold and rapier panics
/// on.
pub(super) fn rapier_shape(shape: &Shape) -> Option<SharedShape> {
    match shape {
        Shape::Box(size) => {
            let half = size.abs() / 2.0;
            half.is_finite().then(|| SharedShape::cuboid(half.x, half.y, half.z))
        }
        &Shape::Cylinder { radius_m, height_m } => (radius_m + height_m)
            .is_finite()
            .then(|| SharedShape::cylinder(height_m.abs() / 2.0, radius_m.abs())),
        Shape::Hull(points) => {
            let valid = points.len() > 3 && points.iter().all(|point| point.is_finite());
            valid.then(|| SharedShape::convex_hull(points))?
        }
        Shape::Triangles { vertices, indices } => {
            let has_area = |triangle: &[u32; 3]| match triangle.map(|i| vertices.get(i as usize)) {
                [Some(&a), Some(&b), Some(&c)] => (b - a).cross(c - a).length_squared().is_normal(),
                _ => false,
            };
            let valid: Vec<[u32; 3]> = indices.iter().copied().filter(has_area).collect();
            SharedShape::trimesh(vertices.clone(), valid).ok()
        }
    }
}
