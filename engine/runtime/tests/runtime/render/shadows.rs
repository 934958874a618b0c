//! Sun and spot shadows.

use glam::{DQuat, DVec2, DVec3, UVec2, Vec3};
use sightline_camera::Lens;
use sightline_engine::render::Quality;
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, FadeId, Instance, Layers, Light, Material, Mesh, Scene, Texture,
};

use super::deformation::{moved_by_joint, skinned_quad};
use super::harness::{
    Harness, Rendered, at, empty_scene, exact_settings, front, perspective, quad, view_with_lens,
};

const LIT: f32 = 0.5;

/// A wall at z = 0 under a sun 45° to the right, so that a shadow falls as far to the left as its
/// caster is from the wall.
fn sunlit_wall() -> Scene {
    let mut scene = empty_scene();
    scene.environment.sun.direction = Vec3::new(1.0, 0.0, 1.0);
    scene.environment.sun.intensity = LIT * 2.0_f32.sqrt();
    let wall = quad(&mut scene, 400.0, Material::default());
    scene.instances.push(wall);
    scene
}

fn with(instance: Instance) -> DrawList {
    let mut list = DrawList::default();
    list.instances.push(instance);
    list
}

/// Asserts that the shadow's bounds are within a pixel of `expected`, and that nothing else is
/// dark.
#[track_caller]
fn expect_shadow(rendered: &Rendered, expected: [u32; 4]) {
    let ([left, top], [right, bottom]) =
        rendered.extent(|light| light.x < LIT / 2.0).expect("a shadow");
    let found = [left, top, right, bottom];
    assert!(
        found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
        "{found:?}, not {expected:?}"
    );
    rendered.expect_grey((left + right) / 2, (top + bottom) / 2, 0.0);
    let area = (right - left + 3) * (bottom - top + 3);
    assert!(rendered.count(|light| light.x < LIT * 0.95) <= area as usize, "acne");
}

#[test]
fn an_off_screen_caster_shadows_the_same_place_through_every_lens_on_every_tier() {
    let mut scene = sunlit_wall();
    // Behind the eye and far to its right.
    let caster = quad(&mut scene, 2.0, Material::default()).at(at(199.0, 1.0, 200.0));
    scene.instances.push(caster);
    let mut shifted = perspective();
    let mut between = Lens::orthographic(4.0);
    shifted.shift = DVec2::new(0.5, -0.25);
    between.vfov_deg = 2.0 * 0.2_f64.atan().to_degrees();
    for quality in Quality::ALL {
        let mut harness = Harness::with(quality, &scene);
        for lens in [Lens::orthographic(8.0), perspective(), between] {
            expect_shadow(&harness.render_scene(view_with_lens(lens)), [16, 16, 31, 31]);
        }
        expect_shadow(&harness.render_scene(view_with_lens(shifted)), [0, 8, 15, 23]);

        let mut pair = view_with_lens(perspective());
        pair.right_eye = Some(pair.eye);
        pair.eye.pose.position.x -= 1.0;
        let eyes = harness.render_all(UVec2::splat(64), &DrawList::default(), &[pair]);
        expect_shadow(&eyes[0], [24, 16, 39, 31]);
        expect_shadow(&eyes[1], [16, 16, 31, 31]);
    }
}

#[test]
fn far_cascades_hold_shadows_until_the_shadow_distance() {
    let mut scene = sunlit_wall();
    let caster = quad(&mut scene, 1.0, Material::default());
    let mut harness = Harness::new(&scene);
    for (distance_m, shadowed) in
        [(3.0, true), (13.0, true), (30.0, true), (60.0, true), (85.0, false)]
    {
        let mut view = view_with_lens(perspective());
        view.eye.pose.position.z = distance_m;
        let caster = caster.scaled(Vec3::splat(distance_m as f32 / 5.0)).at(at(100.0, 0.0, 100.0));
        let rendered = harness.render(&with(caster), view);
        if shadowed {
            expect_shadow(&rendered, [24, 24, 39, 39]);
        } else {
            rendered.expect_grey(32, 32, LIT);
        }
    }
}

#[test]
fn shadow_edges_do_not_shimmer_as_the_view_moves_and_turns() {
    let mut scene = sunlit_wall();
    let ball = Instance::new(
        scene.add_mesh(Mesh::sphere(2.0, 24)),
        scene.add_material(Material::default()),
    );
    scene.instances.push(ball.at(at(30.0, 0.0, 30.0)));
    // Texels several pixels wide, so that any shimmer is visible.
    let mut coarse = exact_settings();
    coarse.shadow_size = 256;
    coarse.cascades = 1;
    let mut harness = Harness::with(coarse, &scene);
    let before = harness.render_scene(front());
    assert!(before.count(|light| (0.05..0.45).contains(&light.x)) > 100, "a wide, soft edge");

    let mut slid = front();
    slid.eye.pose.position += at(0.125, 0.0, 0.37);
    let overlap = |x| (UVec2::new(x, 0), UVec2::new(63, 64));
    assert_eq!(
        harness.render_scene(slid).crop(overlap(0)).difference(&before.crop(overlap(1))),
        0.0
    );

    let mut turned = front();
    turned.eye.pose.rotation = DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2);
    let upright = Rendered(image::imageops::rotate270(&harness.render_scene(turned).0));
    assert_eq!(upright.difference(&before), 0.0);
}

#[test]
fn hidden_and_faded_things_still_cast_but_shadowless_ones_and_holes_do_not() {
    let mut scene = sunlit_wall();
    let caster = quad(&mut scene, 2.0, Material::default()).at(at(20.0, 0.0, 20.0));
    let mut fence = Material::default();
    let halves =
        scene.add_texture(Texture { width: 64, height: 1, rgba: [[255; 128], [0; 128]].concat() });
    fence.alpha = AlphaMode::Mask(0.5);
    fence.base_color_texture = Some(halves.into());
    let fence = quad(&mut scene, 2.0, fence).at(caster.position);
    let mut harness = Harness::new(&scene);

    let mut view = front();
    view.layers = Layers::only(0);
    view.faded = &[(FadeId(1), 0.0)];
    let turned_away = caster.rotated(glam::Quat::from_rotation_y(std::f32::consts::PI));
    for casting in [caster.on_layers(Layers::only(1)), caster.fading_as(FadeId(1)), turned_away] {
        expect_shadow(&harness.render(&with(casting), view), [24, 24, 39, 39]);
    }
    expect_shadow(&harness.render(&with(fence), view), [24, 24, 31, 39]);
    harness.render(&with(caster.shadowless()), view).expect_grey(32, 32, LIT);
}

#[test]
fn a_torch_casts_a_shadow_that_grows_with_distance() {
    let mut scene = sunlit_wall();
    scene.environment.sun.intensity = 0.0;
    // Behind the eye, half way from the torch to the wall.
    let caster = quad(&mut scene, 1.0, Material::default()).at(at(0.5, 0.5, 20.0));
    scene.instances.push(caster);
    let torch = Light::point(DVec3::Z * 40.0, Color::WHITE, LIT * 1600.0, 400.0).spot(
        Vec3::NEG_Z,
        10.0,
        12.0,
    );
    for quality in [Quality::Minimum, Quality::Full] {
        let mut harness = Harness::with(quality, &scene);
        let mut list = DrawList::default();
        list.lights.push(torch.shadowed());
        expect_shadow(&harness.render(&list, front()), [32, 16, 47, 31]);
        list.lights[0] = torch;
        harness.render(&list, front()).expect_grey(40, 24, LIT);
    }
}

#[test]
fn a_skinned_mesh_casts_the_shadow_of_its_pose() {
    let mut scene = sunlit_wall();
    let limb = skinned_quad(&mut scene, Material::default()).at(at(500.0, 0.0, 20.0));
    let list = moved_by_joint(limb, Vec3::new(-481.0, 1.0, 0.0));
    expect_shadow(&Harness::new(&scene).render(&list, front()), [16, 16, 31, 31]);
}
