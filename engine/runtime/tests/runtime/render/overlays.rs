//! Dithered fading, the weapon pass, particles, lines, vignette, fade and letterbox.

use glam::{UVec2, Vec3};
use sightline_camera::Lens;
use sightline_engine::render::Pane;
use sightline_sim::scene::{
    Color, DrawList, Environment, FadeId, Layers, Line, Material, Particle,
};

use super::harness::{
    GREEN, GREY, Harness, RED, at, empty_scene, front, perspective, quad, view_with_lens,
};

#[test]
fn each_view_dithers_its_own_occluders_to_their_opacity() {
    let mut scene = empty_scene();
    let wall = quad(&mut scene, 8.0, Material::unlit(RED)).fading_as(FadeId(3));
    scene.instances.push(wall);
    let fades = [[(FadeId(9), 0.0)], [(FadeId(3), 0.75)], [(FadeId(3), 0.25)], [(FadeId(3), 0.0)]];
    let views = [0, 1, 2, 3].map(|index| {
        let mut view = front();
        view.pane = Pane::split(4, index);
        view.faded = &fades[index];
        view
    });
    let size = UVec2::splat(64);
    let rendered = Harness::new(&scene).render_all(size, &DrawList::default(), &views).remove(0);
    let shown =
        views.map(|view| rendered.crop(view.pane.pixels(size)).count(|light| light.x > 0.45));
    assert_eq!(shown, [1024, 768, 256, 0]);
}

#[test]
fn the_weapon_keeps_its_place_and_size_in_front_of_walls_and_stays_sharp() {
    let mut scene = empty_scene();
    let wall = quad(&mut scene, 40.0, Material::unlit(GREEN));
    let weapon =
        quad(&mut scene, 0.5, Material::unlit(RED)).at(at(0.5, -0.5, -1.0)).in_weapon_pass();
    scene.instances.extend([wall, weapon]);
    let mut harness = Harness::new(&scene);
    // 90° wide at 4:3. A square image keeps that width.
    let weapon_vfov_deg = 2.0 * 0.75_f32.atan().to_degrees();
    for (vfov_deg, z, aperture) in
        [(60.0, 10.0, 0.0), (100.0, 0.101, 0.0), (20.0, 5000.0, 0.0), (60.0, 3.0, 2.0)]
    {
        let mut view = view_with_lens(Lens::perspective(vfov_deg));
        view.weapon_vfov_deg = weapon_vfov_deg;
        view.eye.pose.position.z = z;
        view.eye.lens.aperture = aperture;
        let rendered = harness.render_scene(view);
        assert_eq!(
            rendered.extent(|light| light.x > 0.01),
            Some(([40, 40], [55, 55])),
            "from {z} m"
        );
        assert_eq!(rendered.count(|light| light.x > 0.48), 256);
    }
}

#[test]
fn sparks_are_additive_puffs_are_blended_and_walls_occlude_both() {
    let mut scene = empty_scene();
    let wall = quad(&mut scene, 40.0, Material::unlit(GREEN));
    scene.instances.push(wall);
    let mut list = DrawList::default();
    list.particles.extend([
        Particle::spark(at(-2.0, 2.0, 2.0), 1.5, RED),
        Particle::puff(at(2.0, 2.0, 3.0), 1.5, RED),
        Particle::puff(at(2.0, 2.0, 2.0), 1.5, GREY),
        Particle::spark(at(-2.0, -2.0, -2.0), 1.5, RED),
        Particle::spark(at(2.0, -2.0, 2.0), 0.5, Color::rgb(0.0, 0.0, 0.5)).stretched(Vec3::Y),
    ]);
    let rendered = Harness::new(&scene).render(&list, front());
    rendered.expect(16, 16, [0.5, 0.5, 0.0]);
    assert!(rendered.light(48, 16).abs_diff_eq(RED.to_vec3(), 0.02), "the nearer puff is on top");
    rendered.expect(16, 48, GREEN.to_vec3());
    let streak = rendered.crop((UVec2::splat(32), UVec2::splat(32))).extent(|light| light.z > 0.0);
    assert_eq!(streak, Some(([12, 4], [19, 27])));
}

#[test]
fn particles_in_one_place_are_drawn_in_the_order_listed() {
    let mut list = DrawList::default();
    let spots = || (0..16).map(|spot| (spot % 4, spot / 4));
    for (column, row) in spots() {
        let place = at(2.0 * f64::from(column) - 3.0, 3.0 - 2.0 * f64::from(row), 0.0);
        list.particles.extend([GREEN, GREEN, GREEN, RED].map(|it| Particle::puff(place, 0.9, it)));
    }
    let rendered = Harness::new(&empty_scene()).render(&list, front());
    for (column, row) in spots() {
        let light = rendered.light(8 + 16 * column, 8 + 16 * row);
        assert!(light.x > 2.0 * light.y, "red is not on top at {column}, {row}: {light}");
    }
}

#[test]
fn lines_are_two_pixels_wide_faint_when_hidden_and_survive_passing_the_eye() {
    let mut scene = empty_scene();
    let wall = quad(&mut scene, 4.0, Material::unlit(Color::BLACK)).at(at(2.0, 0.0, 1.0));
    scene.instances.push(wall);
    let mut list = DrawList::default();
    list.lines.extend([
        Line::new(at(-3.0, 1.0, 0.0), at(3.0, 1.0, 0.0), RED),
        Line::new(at(0.0, -3.0, 0.0), at(0.0, -3.0, 50.0), GREEN),
        Line::new(at(-3.0, 3.0, 0.0), at(3.0, 3.0, 0.0), RED).on_layers(Layers::only(1)),
    ]);
    let mut view = view_with_lens(perspective());
    view.layers = Layers::only(0);
    let rendered = Harness::new(&scene).render(&list, view);
    assert_eq!(rendered.extent(|light| light.x > 0.01), Some(([8, 23], [55, 24])));
    rendered.expect(16, 24, [0.5, 0.0, 0.0]);
    rendered.expect(48, 24, [0.125, 0.0, 0.0]);
    assert_eq!(rendered.extent(|light| light.y > 0.01), Some(([31, 56], [32, 63])));
}

#[test]
fn vignette_fade_and_letterbox_darken_the_right_pixels() {
    let mut scene = empty_scene();
    scene.environment = Environment::plain(Color::hex(0xC8C8C8));
    let mut harness = Harness::new(&scene);
    let mut dim = front();
    let mut faded = front();
    let mut black = front();
    let mut boxed = front();
    dim.vignette = 0.5;
    faded.fade = 0.25;
    black.fade = 1.0;
    boxed.letterbox = 0.25;

    let rendered = harness.render_scene(dim).0;
    assert!(rendered[(32, 32)][0].abs_diff(200) <= 1 && rendered[(0, 63)][0].abs_diff(100) <= 1);
    assert!(harness.render_scene(faded).0.pixels().all(|pixel| pixel[0].abs_diff(150) <= 1));
    assert!(harness.render_scene(black).0.pixels().all(|pixel| pixel.0 == [0, 0, 0, 255]));
    assert_eq!(harness.render_scene(boxed).extent(|light| light.x > 0.0), Some(([0, 8], [63, 55])));
}
