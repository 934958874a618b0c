//! Many triangles, all in view: the cost of vertices and of setting triangles up.

use glam::{DVec3, Vec3};
use sightline_sim::scene::{Instance, Mesh, Scene};

use super::stress::{Load, Stress, cells, lay_ground, paint, side_of};

pub(super) const LOAD: Load = Load {
    name: "geometry",
    about: "Spheres of 9,800 triangles, all in view, with no shadows",
    usual_count: 25,
    most_count: 200_000,
    build,
};

/// A square of this side is wholly in each view.
const FIELD_M: f64 = 17.0;

fn build(scene: &mut Scene, count: u32) -> Box<dyn Stress> {
    scene.environment.sun.shadow_distance_m = 0.0;
    lay_ground(scene, 200.0);
    let spacing_m = FIELD_M / f64::from(side_of(count));
    let (sphere, teal) =
        (scene.add_mesh(Mesh::sphere(0.45, 100)), scene.add_material(paint(0x1FB5A8)));
    let sphere = Instance::new(sphere, teal).scaled(Vec3::splat(spacing_m as f32));
    let places = cells(count, spacing_m).map(|cell| cell + DVec3::Y * spacing_m / 2.0);
    scene.instances.extend(places.map(|place| sphere.at(place)));
    Box::new(())
}
