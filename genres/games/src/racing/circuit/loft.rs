//! Lofting: building a surface between rows of points. The road, the tunnel and the rocks all use
//! it.

use glam::DVec3;
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::scene::{Color, Instance, MaterialId, Mesh};

/// Joins two rows with quads. `color` takes a quad's index in the row. If the rows run left to
/// right and `far` is beyond `near`, the quads face up.
pub(super) fn loft(mesh: &mut Mesh, near: &[DVec3], far: &[DVec3], color: impl Fn(usize) -> Color) {
    for (index, (near, far)) in near.windows(2).zip(far.windows(2)).enumerate() {
        mesh.add_polygon(
            &[near[0], near[1], far[1], far[0]].map(|position| position.as_vec3()),
            color(index),
        );
    }
}

/// Adds a mesh whose vertices are in world space, and returns its instance.
pub(super) fn add_mesh(level: &mut Level, mesh: Mesh, material: MaterialId) -> &mut Instance {
    let instance = Instance::new(level.scene.add_mesh(mesh), material);
    level.scene.instances.push_mut(instance)
}

/// Adds a mesh as a collider for cars and cameras.
pub(super) fn add_collider(level: &mut Level, mesh: &Mesh) {
    let vertices = mesh.vertices.iter().map(|vertex| vertex.position).collect();
    let indices = mesh.indices.as_chunks().0.to_vec();
    level.colliders.push(Collider::new(Shape::Triangles { vertices, indices }, DVec3::ZERO));
}
