//! Anti-aliasing, depth of field and motion blur.

use glam::{Quat, UVec2, Vec3};
use sightline_engine::render::{Quality, RenderView};
use sightline_sim::scene::{DrawList, Material, Scene};

use super::harness::{
    GREY, Harness, Rendered, at, empty_scene, exact_settings, front, perspective, quad,
    view_with_lens,
};

/// Grey to the left of x = 0, and black to the right.
fn edge(z: f64) -> Scene {
    let mut scene = empty_scene();
    let quad = quad(&mut scene, 200.0, Material::unlit(GREY)).at(at(-100.0, 0.0, z));
    scene.instances.push(quad);
    scene
}

fn in_between(light: Vec3) -> bool {
    (0.01..0.49).contains(&light.x)
}

/// How many pixels of the middle row are neither grey nor black.
fn blur_px(rendered: &Rendered) -> usize {
    let (width, height) = rendered.0.dimensions();
    (0..width).filter(|&x| in_between(rendered.light(x, height / 2))).count()
}

#[test]
fn every_tier_smooths_a_slanted_edge_and_msaa_has_four_samples() {
    let mut scene = empty_scene();
    let quad = quad(&mut scene, 5.0, Material::unlit(GREY)).rotated(Quat::from_rotation_z(0.2));
    scene.instances.push(quad);
    assert_eq!(Harness::new(&scene).render_scene(front()).count(in_between), 0);
    for quality in Quality::ALL {
        let rendered = Harness::with(quality, &scene).render_scene(front());
        // The outline is 160 pixels long.
        assert!(
            (100..=330).contains(&rendered.count(in_between)),
            "{quality}: {}",
            rendered.count(in_between)
        );
        rendered.expect_grey(32, 32, 0.5);
        if quality > Quality::Minimum {
            let quarters = |light: Vec3| (light.x * 8.0 - (light.x * 8.0).round()).abs() < 0.06;
            assert_eq!(rendered.count(quarters), 64 * 64);
        }
    }
}

#[test]
fn depth_of_field_follows_the_thin_lens_formula_and_the_focus_plane_is_sharp() {
    let mut lens = perspective();
    lens.focus_distance = 10.0;
    lens.aperture = 0.5;
    let render = |harness: &mut Harness, z| {
        // A backdrop at the edge's own depth, so that both sides blur alike.
        let mut scene = edge(z);
        let backdrop =
            quad(&mut scene, 400.0, Material::unlit(GREY.scaled(0.0))).at(at(0.0, 0.0, z - 0.01));
        scene.instances.push(backdrop);
        harness.renderer.load_scene(&scene).unwrap();
        blur_px(
            &harness.render_all(UVec2::splat(256), &DrawList::default(), &[view_with_lens(lens)])
                [0],
        )
    };
    for quality in [Quality::Minimum, Quality::Balanced] {
        let mut settings = exact_settings();
        settings.multisample = quality > Quality::Minimum;
        let harness = &mut Harness::with(settings, &empty_scene());
        assert_eq!(render(harness, 0.0), 0);
        // The blur is aperture × |depth − focus| ÷ depth across, at 32 pixels a metre.
        for (z, expected) in [(-10.0, 8), (-10.0 / 3.0, 4), (10.0 / 3.0, 8)] {
            let found = render(harness, z);
            assert!(found.abs_diff(expected) <= 1, "{quality}: {found} pixels at z = {z}");
        }
    }
}

#[test]
fn a_blurred_background_does_not_spill_over_a_sharp_subject() {
    let mut lens = perspective();
    lens.focus_distance = 10.0;
    lens.aperture = 2.0;
    assert_eq!(blur_px(&Harness::new(&edge(0.0)).render_scene(view_with_lens(lens))), 0);
}

#[test]
fn motion_blur_streaks_half_a_frames_motion_and_resets_on_a_cut() {
    let mut scene = edge(0.0);
    let backdrop =
        quad(&mut scene, 400.0, Material::unlit(GREY.scaled(0.0))).at(at(0.0, 0.0, -0.01));
    scene.instances.push(backdrop);
    let mut harness = Harness::new(&scene);
    let mut step = |change: fn(&mut RenderView<'_>)| {
        let mut view = view_with_lens(perspective());
        view.motion_blur = 1.0;
        change(&mut view);
        let mut before = view;
        before.cut = true;
        before.eye.pose.position.x = -2.0;
        assert_eq!(blur_px(&harness.render_scene(before)), 0);
        (blur_px(&harness.render_scene(view)), blur_px(&harness.render_scene(view)))
    };
    // The edge crosses 16 pixels in the frame, and is at rest in the next.
    assert_eq!(step(|_| {}), (8, 0));
    assert_eq!(step(|view| view.motion_blur = 0.5), (4, 0));
    assert_eq!(step(|view| view.motion_blur = 0.0), (0, 0));
    assert_eq!(step(|view| view.cut = true), (0, 0));
}
