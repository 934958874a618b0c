//! Levels of detail.

use glam::{Affine3A, UVec2, Vec3};
use sightline_camera::Lens;
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Scene};

use super::harness::{
    GREY, Harness, Rendered, at, empty_scene, exact_settings, front, view_with_lens,
};

const SIDE_PX: u32 = 128;

fn scene_of(mesh: Mesh) -> (Scene, Instance) {
    let mut scene = empty_scene();
    let instance = Instance::new(scene.add_mesh(mesh), scene.add_material(Material::unlit(GREY)));
    (scene, instance)
}

/// Large shadow maps would call for more detail than these small images do.
fn harness_of(scene: &Scene) -> Harness {
    let mut settings = exact_settings();
    settings.shadow_size = SIDE_PX;
    Harness::with(settings, scene)
}

/// The image through an orthographic lens of this height, and the triangles that were drawn.
fn render(harness: &mut Harness, instance: Instance, height_m: f64) -> (Rendered, u64) {
    let mut list = DrawList::default();
    list.instances.push(instance);
    let view = view_with_lens(Lens::orthographic(height_m));
    let rendered = harness.render_all(UVec2::splat(SIDE_PX), &list, &[view]).remove(0);
    (rendered, harness.renderer.stats().triangles)
}

fn covered_px(rendered: &Rendered) -> f64 {
    rendered.count(|light| light.x > 0.25) as f64
}

#[test]
fn a_sphere_loses_triangles_as_it_shrinks_and_keeps_its_outline() {
    let mesh = Mesh::sphere(1.0, 64);
    let all = mesh.indices.len() as u64 / 3;
    let (scene, sphere) = scene_of(mesh);
    let mut harness = harness_of(&scene);
    let mut counts = Vec::new();
    for radius_px in [60.0, 30.0, 15.0, 8.0, 4.0] {
        let (rendered, triangles) = render(&mut harness, sphere, f64::from(SIDE_PX) / radius_px);
        let drawn_radius_px = (covered_px(&rendered) / std::f64::consts::PI).sqrt();
        assert!((drawn_radius_px - radius_px).abs() < 0.25, "{drawn_radius_px} of {radius_px}");
        counts.push(triangles);
    }
    assert!(counts.is_sorted_by(|larger, smaller| larger >= smaller), "{counts:?}");
    assert!(counts[0] > all * 3 / 4 && counts[4] < all / 8, "{counts:?} of {all}");
}

#[test]
fn a_bevel_under_a_pixel_becomes_a_sharp_edge_unless_the_instance_is_scaled_up() {
    let (scene, block) = scene_of(Mesh::bevelled_box(Vec3::ONE, 0.05));
    let mut harness = harness_of(&scene);
    // At 10 px to the metre, the bevel is half a pixel wide. The faces stay where they were.
    let (rendered, triangles) = render(&mut harness, block, 12.8);
    assert_eq!((covered_px(&rendered), triangles), (100.0, 12));
    assert_eq!(render(&mut harness, block.scaled(Vec3::splat(6.0)), 12.8).1, 44);
}

#[test]
fn a_rod_and_a_plate_that_are_thinner_than_a_pixel_are_kept() {
    // A pixel is 6.25 cm, or more. The rod lies along a row of pixels' centres.
    let mut mesh = Mesh::sphere(0.2, 32);
    let rod = Mesh::cuboid(Vec3::new(4.0, 0.02, 0.02));
    mesh.append(&rod, Affine3A::from_translation(Vec3::Y * (2.0 + 0.03125)), Color::WHITE);
    // Only the front of this plate stands out from the wall.
    let plate = Mesh::cuboid(Vec3::new(2.0, 1.0, 0.04));
    mesh.append(&plate, Affine3A::from_translation(Vec3::new(0.0, -2.0, -1.01)), Color::WHITE);
    let (mut scene, parts) = scene_of(mesh);
    let wall = super::harness::quad(&mut scene, 20.0, Material::unlit(Color::BLACK));
    scene.instances.extend([parts, wall.at(at(0.0, 0.0, -1.0))]);

    let mut harness = harness_of(&scene);
    let rendered = harness.render_all(UVec2::splat(SIDE_PX), &DrawList::default(), &[front()]);
    rendered[0].expect_grey(40, 31, 0.5);
    rendered[0].expect_grey(64, 96, 0.5);
    assert!(harness.renderer.stats().triangles < 500, "it was not simplified");
}
