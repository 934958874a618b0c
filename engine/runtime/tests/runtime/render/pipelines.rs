//! Pipelines that are made ahead.

use glam::{DVec3, UVec2, Vec3};
use sightline_engine::gpu::Offscreen;
use sightline_engine::render::Quality;
use sightline_sim::scene::{Color, DrawList, Light, Material};

use super::harness::{GREY, Harness, at, empty_scene, front, quad};

#[test]
fn no_number_of_lights_and_no_effect_needs_another_pipeline_on_any_tier() {
    let mut scene = empty_scene();
    scene.environment.bloom = 1.0;
    let wall = quad(&mut scene, 8.0, Material::matte(GREY));
    scene.instances.push(wall);
    for quality in Quality::ALL {
        let mut harness = Harness::with(quality, &scene);
        let format = Offscreen::new(&harness.gpu, UVec2::ONE, 1).unwrap().target().format();
        harness.renderer.compile_pipelines(&[format]).unwrap();

        // Each lamp is 4 m from the wall, and adds 0.5 × 4 ÷ 4² to its centre.
        let lamp = Light::point(at(0.0, 0.0, 4.0), Color::WHITE, 4.0, 100.0);
        let mut list = DrawList::default();
        for count in 0..4 {
            harness.render(&list, front()).expect_grey(32, 32, count as f32 / 8.0);
            let torch = lamp.spot(Vec3::NEG_Z, 30.0, 40.0).shadowed();
            list.lights.push(if count % 2 == 0 { lamp } else { torch });
        }
        list.instances.push(wall.at(DVec3::Z).tinted(Color::WHITE.with_alpha(0.5)));
        list.instances.push(wall.at(at(5.0, 0.0, -3.0)).in_weapon_pass());
        let environment = list.environment.insert(scene.environment);
        environment.sky.stars = 1.0;
        environment.ssao_strength = 1.0;
        let mut view = front();
        view.eye.pose.position.x = 0.5;
        view.eye.lens.aperture = 0.5;
        view.motion_blur = 1.0;
        harness.render(&list, view);
        let stats = harness.renderer.pipeline_stats();
        assert!(stats.ahead > 10 && stats.late == 0, "{quality}: {stats:?}");
    }
}

#[test]
fn a_pipeline_that_was_not_made_ahead_is_counted_as_late() {
    let mut harness = Harness::new(&empty_scene());
    harness.render_scene(front());
    let stats = harness.renderer.pipeline_stats();
    // The sky's, and the composite's.
    assert_eq!((stats.ahead, stats.late), (0, 2));
}
