//! Many triangles, all in view, to measure vertex processing and triangle setup.

use glam::{DVec3, Vec3};
use sightline_sim::scene::{Instance, Mesh, Scene};

use super::stress::{Animation, Load, add_ground, cell_centers, glossy, grid_side};

pub(super) const LOAD: Load = Load {
    name: "geometry",
    about: "Spheres of 9,800 triangles, all in view, with no shadows",
    default_count: 25,
    max_count: 200_000,
    build,
};

/// A square with this side fits completely in every view.
const FIELD_M: f64 = 17.0;

fn build(scene: &mut Scene, count: u32) -> Box<dyn Animation> {
    scene.environment.sun.shadow_distance_m = 0.0;
    add_ground(scene, 200.0);
    let spacing_m = FIELD_M / f64::from(grid_side(count));
    let sphere = scene.add_mesh(Mesh::sphere(0.45, 100));
    let teal = scene.add_material(glossy(0x1FB5A8));
    let sphere = Instance::new(sphere, teal).scaled(Vec3::splat(spacing_m as f32));
    let positions = cell_centers(count, spacing_m).map(|cell| cell + DVec3::Y * spacing_m / 2.0);
    scene.instances.extend(positions.map(|position| sphere.at(position)));
    Box::new(())
}
