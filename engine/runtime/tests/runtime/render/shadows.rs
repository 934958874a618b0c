//! Sun and spot shadows.

use glam::{DQuat, DVec2, DVec3, UVec2, Vec3};
use sightline_camera::Lens;
use sightline_engine::render::Quality;
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, FadeId, Instance, Layers, Light, Material, Mesh, Scene, Texture,
};

use super::studio::{Picture, Studio, at, card, exact, front, looking, perspective, void};

const LIT: f32 = 0.5;

/// A wall at z = 0 under a sun 45° to the right, so that a shadow falls as far to the left as its
/// caster is from the wall.
fn sunlit_wall() -> Scene {
    let mut scene = void();
    scene.environment.sun.direction = Vec3::new(1.0, 0.0, 1.0);
    scene.environment.sun.intensity = LIT * 2.0_f32.sqrt();
    let wall = card(&mut scene, 400.0, Material::default());
    scene.instances.push(wall);
    scene
}

fn with(instance: Instance) -> DrawList {
    let mut list = DrawList::default();
    list.instances.push(instance);
    list
}

/// The box round the shadow is within a pixel of `expected`, and nothing else is darkened.
#[track_caller]
fn expect_shadow(picture: &Picture, expected: [u32; 4]) {
    let ([left, top], [right, bottom]) =
        picture.extent(|light| light.x < LIT / 2.0).expect("a shadow");
    let found = [left, top, right, bottom];
    assert!(
        found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
        "{found:?}, not {expected:?}"
    );
    picture.expect_grey((left + right) / 2, (top + bottom) / 2, 0.0);
    let area = (right - left + 3) * (bottom - top + 3);
    assert!(picture.count(|light| light.x < LIT * 0.95) <= area as usize, "acne");
}

#[test]
fn a_caster_out_of_sight_shades_the_same_place_through_every_lens_on_every_tier() {
    let mut scene = sunlit_wall();
    // Behind the eye and far to its right.
    let caster = card(&mut scene, 2.0, Material::default()).at(at(199.0, 1.0, 200.0));
    scene.instances.push(caster);
    let (mut shifted, mut between) = (perspective(), Lens::orthographic(4.0));
    shifted.shift = DVec2::new(0.5, -0.25);
    between.vfov_deg = 2.0 * 0.2_f64.atan().to_degrees();
    for quality in Quality::ALL {
        let mut studio = Studio::with(quality, &scene);
        for lens in [Lens::orthographic(8.0), perspective(), between] {
            expect_shadow(&studio.still(looking(lens)), [16, 16, 31, 31]);
        }
        expect_shadow(&studio.still(looking(shifted)), [0, 8, 15, 23]);

        let mut pair = looking(perspective());
        pair.right_eye = Some(pair.eye);
        pair.eye.pose.position.x -= 1.0;
        let eyes = studio.shoot_all(UVec2::splat(64), &DrawList::default(), &[pair]);
        expect_shadow(&eyes[0], [24, 16, 39, 31]);
        expect_shadow(&eyes[1], [16, 16, 31, 31]);
    }
}

#[test]
fn far_cascades_hold_shadows_until_the_shadow_distance() {
    let mut scene = sunlit_wall();
    let caster = card(&mut scene, 1.0, Material::default());
    let mut studio = Studio::new(&scene);
    for (distance_m, shadowed) in
        [(3.0, true), (13.0, true), (30.0, true), (60.0, true), (85.0, false)]
    {
        let mut view = looking(perspective());
        view.eye.pose.position.z = distance_m;
        let caster = caster.scaled(Vec3::splat(distance_m as f32 / 5.0)).at(at(100.0, 0.0, 100.0));
        let picture = studio.shoot(&with(caster), view);
        if shadowed {
            expect_shadow(&picture, [24, 24, 39, 39]);
        } else {
            picture.expect_grey(32, 32, LIT);
        }
    }
}

#[test]
fn shadow_edges_hold_still_as_the_view_slides_and_turns() {
    let mut scene = sunlit_wall();
    let ball = Instance::new(
        scene.add_mesh(Mesh::sphere(2.0, 24)),
        scene.add_material(Material::default()),
    );
    scene.instances.push(ball.at(at(30.0, 0.0, 30.0)));
    // Texels several pixels wide, so that any crawling is plain.
    let mut coarse = exact();
    (coarse.shadow_size, coarse.cascades) = (256, 1);
    let mut studio = Studio::with(coarse, &scene);
    let before = studio.still(front());
    assert!(before.count(|light| (0.05..0.45).contains(&light.x)) > 100, "a wide, soft edge");

    let mut slid = front();
    slid.eye.pose.position += at(0.125, 0.0, 0.37);
    let overlap = |x| (UVec2::new(x, 0), UVec2::new(63, 64));
    assert_eq!(studio.still(slid).crop(overlap(0)).difference(&before.crop(overlap(1))), 0.0);

    let mut turned = front();
    turned.eye.pose.rotation = DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2);
    let upright = Picture(image::imageops::rotate270(&studio.still(turned).0));
    assert_eq!(upright.difference(&before), 0.0);
}

#[test]
fn hidden_and_faded_things_still_cast_but_shadowless_ones_and_holes_do_not() {
    let mut scene = sunlit_wall();
    let caster = card(&mut scene, 2.0, Material::default()).at(at(20.0, 0.0, 20.0));
    let mut fence = Material::default();
    let halves =
        scene.add_texture(Texture { width: 64, height: 1, rgba: [[255; 128], [0; 128]].concat() });
    (fence.alpha, fence.base_color_texture) = (AlphaMode::Mask(0.5), Some(halves.into()));
    let fence = card(&mut scene, 2.0, fence).at(caster.position);
    let mut studio = Studio::new(&scene);

    let mut view = front();
    (view.layers, view.faded) = (Layers::only(0), &[(FadeId(1), 0.0)]);
    let turned_away = caster.rotated(glam::Quat::from_rotation_y(std::f32::consts::PI));
    for casting in [caster.on_layers(Layers::only(1)), caster.fading_as(FadeId(1)), turned_away] {
        expect_shadow(&studio.shoot(&with(casting), view), [24, 24, 39, 39]);
    }
    expect_shadow(&studio.shoot(&with(fence), view), [24, 24, 31, 39]);
    studio.shoot(&with(caster.shadowless()), view).expect_grey(32, 32, LIT);
}

#[test]
fn a_torch_casts_a_shadow_that_grows_with_distance() {
    let mut scene = sunlit_wall();
    scene.environment.sun.intensity = 0.0;
    // Behind the eye, half way from the torch to the wall.
    let caster = card(&mut scene, 1.0, Material::default()).at(at(0.5, 0.5, 20.0));
    scene.instances.push(caster);
    let torch = Light::point(DVec3::Z * 40.0, Color::WHITE, LIT * 1600.0, 400.0).spot(
        Vec3::NEG_Z,
        10.0,
        12.0,
    );
    for quality in [Quality::Minimum, Quality::Full] {
        let mut studio = Studio::with(quality, &scene);
        let mut list = DrawList::default();
        list.lights.push(torch.shadowed());
        expect_shadow(&studio.shoot(&list, front()), [32, 16, 47, 31]);
        list.lights[0] = torch;
        studio.shoot(&list, front()).expect_grey(40, 24, LIT);
    }
}
