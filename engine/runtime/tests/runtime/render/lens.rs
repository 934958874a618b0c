//! Anti-aliasing, depth of field and motion blur.

use glam::{Quat, UVec2, Vec3};
use sightline_engine::render::{Quality, RenderView};
use sightline_sim::scene::{DrawList, Material, Scene};

use super::studio::{GREY, Picture, Studio, at, card, exact, front, looking, perspective, void};

/// Grey to the left of x = 0, and black to the right.
fn edge(z: f64) -> Scene {
    let mut scene = void();
    let card = card(&mut scene, 200.0, Material::unlit(GREY)).at(at(-100.0, 0.0, z));
    scene.instances.push(card);
    scene
}

fn in_between(light: Vec3) -> bool {
    (0.01..0.49).contains(&light.x)
}

/// How many pixels of the middle row are neither grey nor black.
fn blur_px(picture: &Picture) -> usize {
    let (width, height) = picture.0.dimensions();
    (0..width).filter(|&x| in_between(picture.light(x, height / 2))).count()
}

#[test]
fn every_tier_smooths_a_slanted_edge_and_msaa_has_four_samples() {
    let mut scene = void();
    let card = card(&mut scene, 5.0, Material::unlit(GREY)).rotated(Quat::from_rotation_z(0.2));
    scene.instances.push(card);
    assert_eq!(Studio::new(&scene).still(front()).count(in_between), 0);
    for quality in Quality::ALL {
        let picture = Studio::with(quality, &scene).still(front());
        // The outline is 160 pixels long.
        assert!(
            (100..=330).contains(&picture.count(in_between)),
            "{quality}: {}",
            picture.count(in_between)
        );
        picture.expect_grey(32, 32, 0.5);
        if quality > Quality::Minimum {
            let quarters = |light: Vec3| (light.x * 8.0 - (light.x * 8.0).round()).abs() < 0.06;
            assert_eq!(picture.count(quarters), 64 * 64);
        }
    }
}

#[test]
fn depth_of_field_blurs_by_the_thin_lens_formula_and_spares_the_plane_of_focus() {
    let mut lens = perspective();
    (lens.focus_distance, lens.aperture) = (10.0, 0.5);
    let shoot = |studio: &mut Studio, z| {
        // A backdrop at the edge's own depth, so that both sides blur alike.
        let mut scene = edge(z);
        let backdrop =
            card(&mut scene, 400.0, Material::unlit(GREY.scaled(0.0))).at(at(0.0, 0.0, z - 0.01));
        scene.instances.push(backdrop);
        studio.renderer.load_scene(&scene).unwrap();
        blur_px(&studio.shoot_all(UVec2::splat(256), &DrawList::default(), &[looking(lens)])[0])
    };
    for quality in [Quality::Minimum, Quality::Balanced] {
        let mut settings = exact();
        settings.multisample = quality > Quality::Minimum;
        let studio = &mut Studio::with(settings, &void());
        assert_eq!(shoot(studio, 0.0), 0);
        // The blur is aperture × |depth − focus| ÷ depth across, at 32 pixels a metre.
        for (z, expected) in [(-10.0, 8), (-10.0 / 3.0, 4), (10.0 / 3.0, 8)] {
            let found = shoot(studio, z);
            assert!(found.abs_diff(expected) <= 1, "{quality}: {found} pixels at z = {z}");
        }
    }
}

#[test]
fn a_blurred_background_does_not_spill_over_a_sharp_subject() {
    let mut lens = perspective();
    (lens.focus_distance, lens.aperture) = (10.0, 2.0);
    assert_eq!(blur_px(&Studio::new(&edge(0.0)).still(looking(lens))), 0);
}

#[test]
fn motion_blur_streaks_half_a_frames_motion_and_resets_on_a_cut() {
    let mut scene = edge(0.0);
    let backdrop =
        card(&mut scene, 400.0, Material::unlit(GREY.scaled(0.0))).at(at(0.0, 0.0, -0.01));
    scene.instances.push(backdrop);
    let mut studio = Studio::new(&scene);
    let mut step = |change: fn(&mut RenderView<'_>)| {
        let mut view = looking(perspective());
        view.motion_blur = 1.0;
        change(&mut view);
        let mut before = view;
        (before.cut, before.eye.pose.position.x) = (true, -2.0);
        assert_eq!(blur_px(&studio.still(before)), 0);
        (blur_px(&studio.still(view)), blur_px(&studio.still(view)))
    };
    // The edge crosses 16 pixels in the frame, and is at rest in the next.
    assert_eq!(step(|_| {}), (8, 0));
    assert_eq!(step(|view| view.motion_blur = 0.5), (4, 0));
    assert_eq!(step(|view| view.motion_blur = 0.0), (0, 0));
    assert_eq!(step(|view| view.cut = true), (0, 0));
}
