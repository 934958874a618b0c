//! Surfaces stretched between rows of points, which is how road, tunnel and rock are all made.

use glam::DVec3;
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::scene::{Color, Instance, MaterialId, Mesh};

/// Joins two rows with faces, each coloured by its place in the row. With the rows running left to
/// right, and `far` beyond `near`, the faces are seen from above.
pub(super) fn join(mesh: &mut Mesh, near: &[DVec3], far: &[DVec3], color: impl Fn(usize) -> Color) {
    for (index, (near, far)) in near.windows(2).zip(far.windows(2)).enumerate() {
        mesh.add_polygon(&[near[0], near[1], far[1], far[0]].map(|at| at.as_vec3()), color(index));
    }
}

/// Adds a mesh whose corners are in the world, and gives its instance.
pub(super) fn show(level: &mut Level, mesh: Mesh, material: MaterialId) -> &mut Instance {
    let instance = Instance::new(level.scene.add_mesh(mesh), material);
    level.scene.instances.push_mut(instance)
}

/// Makes a mesh solid to cars and cameras.
pub(super) fn harden(level: &mut Level, mesh: &Mesh) {
    let vertices = mesh.vertices.iter().map(|vertex| vertex.position).collect();
    let indices = mesh.indices.as_chunks().0.to_vec();
    level.colliders.push(Collider::new(Shape::Triangles { vertices, indices }, DVec3::ZERO));
}
