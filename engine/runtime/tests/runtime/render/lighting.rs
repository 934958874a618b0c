//! Sun, sky, point and spot lights, fog, tone mapping, bloom and SSAO.

use glam::{DVec3, Quat, UVec2, Vec3};
use sightline_camera::{Lens, Pose};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Light, Material, Scene};

use super::harness::{GREY, Harness, at, empty_scene, front, perspective, quad, view_with_lens};

fn wall(material: Material) -> Scene {
    let mut scene = empty_scene();
    let wall = quad(&mut scene, 40.0, material);
    scene.instances.push(wall);
    scene
}

fn under(environment: Environment) -> DrawList {
    let mut list = DrawList::default();
    list.environment = Some(environment);
    list
}

#[test]
fn sunlight_follows_the_cosine_and_exposure() {
    let scene = wall(Material::matte(GREY));
    let mut harness = Harness::new(&scene);
    for (angle_deg, exposure, light) in
        [(0.0_f32, 1.0, 0.5), (60.0, 1.0, 0.25), (60.0, 2.0, 0.5), (100.0, 1.0, 0.0)]
    {
        let mut environment = scene.environment;
        environment.sun.direction = Quat::from_rotation_y(angle_deg.to_radians()) * Vec3::Z;
        environment.sun.intensity = 1.0;
        environment.exposure = exposure;
        harness.render(&under(environment), front()).expect_grey(32, 32, light);
    }
}

#[test]
fn sky_light_comes_from_above_and_bounce_from_below() {
    let mut scene = empty_scene();
    scene.environment.sky.light = Color::rgb(0.0, 0.0, 0.6);
    scene.environment.sky.bounce = Color::rgb(0.6, 0.0, 0.0);
    scene.environment.sun.direction = Vec3::Y;
    let quad = quad(&mut scene, 2.0, Material::default());
    for (x, tilt_deg) in [(-2.0, -30.0_f32), (2.0, 30.0)] {
        scene
            .instances
            .push(quad.rotated(Quat::from_rotation_x(tilt_deg.to_radians())).at(at(x, 0.0, 0.0)));
    }
    let rendered = Harness::new(&scene).render_scene(front());
    rendered.expect(16, 32, [0.15, 0.0, 0.45]);
    rendered.expect(48, 32, [0.45, 0.0, 0.15]);
}

#[test]
fn lights_have_inverse_square_falloff_and_end_at_their_range_and_cone() {
    let mut harness = Harness::new(&wall(Material::default()));
    let mut lit_by = |light| {
        let mut list = DrawList::default();
        list.lights.push(light);
        harness.render(&list, front())
    };
    // In front of the middle of pixel (32, 32).
    let lamp = |range_m| Light::point(at(0.0625, -0.0625, 4.0), Color::WHITE, 8.0, range_m);
    let rendered = lit_by(lamp(100.0));
    rendered.expect_grey(32, 32, 8.0 / 16.0);
    rendered.expect_grey(56, 32, 8.0 / 25.0 * 0.8);
    let rendered = lit_by(lamp(4.9));
    assert!(rendered.light(32, 32).x > 0.1);
    rendered.expect_grey(56, 32, 0.0);
    // Pixel 56 is 37° off the axis, and pixel 44 is 21°.
    let rendered = lit_by(lamp(100.0).spot(Vec3::NEG_Z, 22.0, 35.0));
    rendered.expect_grey(44, 32, 8.0 * 4.0 / 18.25_f32.powf(1.5));
    rendered.expect_grey(56, 32, 0.0);
}

#[test]
fn with_too_many_lights_the_nearest_visible_ones_are_kept() {
    let mut scene = wall(Material::default());
    let blue = Color::rgb(0.0, 0.0, 1.0);
    scene
        .lights
        .extend((0..20).map(|i| Light::point(at(0.0, 0.0, -30.0 - f64::from(i)), blue, 1.0, 10.0)));
    scene.lights.extend((0..20).map(|_| Light::point(at(6.0, 0.0, 10.0), blue, 1.0, 1.0)));
    scene.lights.push(Light::point(at(0.0, 0.0, 2.0), Color::WHITE, 2.0, 20.0));
    Harness::new(&scene).render_scene(front()).expect_grey(32, 32, 0.5);
}

#[test]
fn fog_halves_transmittance_over_each_half_distance() {
    let mut scene = wall(Material::unlit(Color::rgb(0.6, 0.0, 0.0)));
    scene.environment.fog.color = Color::rgb(0.0, 0.4, 0.0);
    let mut harness = Harness::new(&scene);
    for (start_m, left) in [(12.0, 1.0), (6.0, 0.5), (2.0, 0.25)] {
        let mut environment = scene.environment;
        environment.fog.start_m = start_m;
        environment.fog.half_distance_m = 4.0;
        harness.render(&under(environment), front()).expect(
            32,
            32,
            [0.6 * left, 0.4 * (1.0 - left), 0.0],
        );
    }
}

#[test]
fn the_sky_has_its_colours_its_sun_clouds_and_stars() {
    let mut scene = empty_scene();
    let sky = &mut scene.environment;
    sky.sky.zenith = Color::rgb(0.0, 0.0, 0.3);
    sky.fog.color = Color::rgb(0.2, 0.1, 0.0);
    let mut harness = Harness::new(&scene);
    let mut up = view_with_lens(Lens::perspective(110.0));
    up.eye.pose = Pose::looking_at(at(0.0, 0.0, 0.0), at(0.0, 1.0, -0.01));
    let clear = harness.render_scene(up);
    clear.expect(32, 32, [0.0, 0.0, 0.3]);
    harness.render_scene(view_with_lens(perspective())).expect(32, 60, [0.2, 0.1, 0.0]);

    let mut sunny = scene.environment;
    sunny.sun.intensity = 1.0;
    sunny.sun.direction = Vec3::new(0.2, 0.2, -1.0);
    let disc = harness
        .render(&under(sunny), view_with_lens(perspective()))
        .extent(|light| light.min_element() > 0.95);
    assert_eq!(disc, Some(([46, 14], [49, 17])), "half way to the top right corner");

    let mut cloudy = scene.environment;
    let mut starry = scene.environment;
    cloudy.sky.clouds = 0.6;
    starry.sky.stars = 1.0;
    let mut list = under(cloudy);
    let early = harness.render(&list, up);
    list.time_s = 60.0;
    assert!((0.2..0.95).contains(&early.difference(&clear)), "some of the sky is cloud");
    assert!(early.difference(&harness.render(&list, up)) > 0.1, "clouds drift");
    assert!((0.001..0.05).contains(&harness.render(&under(starry), up).difference(&clear)));
}

#[test]
fn the_tone_map_keeps_bright_lights_apart_and_keeps_their_hue() {
    let mut scene = empty_scene();
    let quad = quad(&mut scene, 1.0, Material::unlit(Color::rgb(1.0, 0.4, 0.1)));
    let gains = [0.6, 1.0, 1.5, 3.0, 100.0];
    for (x, gain) in (-2..).zip(gains) {
        scene.instances.push(quad.tinted(Color::WHITE.scaled(gain)).at(at(f64::from(x), 0.0, 0.0)));
    }
    let rendered = Harness::new(&scene).render_scene(front());
    let steps = [16, 24, 32, 40, 48].map(|x| rendered.light(x, 32));
    rendered.expect(16, 32, [0.6, 0.24, 0.06]);
    assert!(steps.windows(2).all(|pair| pair[1].cmpgt(pair[0]).all()), "{steps:?}");
    assert!((steps[1].y / steps[1].x - 0.4).abs() < 0.03, "{steps:?}");
    assert!(steps[4].min_element() > 0.9, "very bright light burns out");
}

#[test]
fn only_light_above_one_blooms_and_it_fades_with_distance() {
    let mut scene = empty_scene();
    scene.environment.bloom = 1.0;
    let quad = quad(&mut scene, 1.0, Material::unlit(Color::rgb(1.0, 0.0, 0.0)));
    let mut harness = Harness::new(&scene);
    let mut render = |gain| {
        let mut list = DrawList::default();
        list.instances.push(quad.tinted(Color::WHITE.scaled(gain)));
        harness.render(&list, front())
    };
    assert_eq!(render(0.98).count(|light| light.x > 0.0), 64);
    let rendered = render(6.0);
    let glow = [38, 46, 58].map(|x| rendered.light(x, 32).x);
    assert!(glow[0] > 0.1 && glow[0] > 1.5 * glow[1] && glow[1] > 1.5 * glow[2], "{glow:?}");
    rendered.expect(25, 32, [glow[0], 0.0, 0.0]);
}

#[test]
fn ssao_darkens_a_corner_but_not_a_slope_a_ridge_or_the_wall_behind_a_post() {
    let mut scene = empty_scene();
    scene.environment.ssao_strength = 1.0;
    let side = quad(&mut scene, 40.0, Material::unlit(GREY));
    let mut harness = Harness::new(&scene);
    // Two walls that meet along x = 0.
    let folded = |angle: f32| {
        [1.0, -1.0].map(|sign: f32| {
            let turn = Quat::from_rotation_y(sign * angle);
            side.rotated(turn).at((turn * Vec3::X * sign * -20.0).as_dvec3())
        })
    };
    let mut render = |instances: [Instance; 2], lens| {
        let mut list = DrawList::default();
        list.instances.extend(instances);
        harness.render_all(UVec2::splat(128), &list, &[view_with_lens(lens)]).remove(0)
    };
    for lens in [perspective(), Lens::orthographic(8.0)] {
        let valley = render(folded(0.7), lens);
        assert!(valley.light(64, 64).x < 0.35, "{}", valley.light(64, 64));
        valley.expect_grey(44, 64, 0.5);
        let post = side.scaled(Vec3::new(0.02, 1.0, 1.0)).at(DVec3::Z * 6.0);
        for open in [folded(-0.7), [side, post]] {
            assert_eq!(render(open, lens).count(|light| light.x < 0.48), 0);
        }
    }
}

#[test]
fn a_light_grid_lights_hundreds_of_lamps_in_one_view_as_each_would_be_alone() {
    let mut scene = empty_scene();
    let wall = quad(&mut scene, 8.0, Material::default());
    scene.instances.push(wall);
    // One lamp over each fourth pixel's centre, too short in range to reach the next.
    let pixels = || (0..256).map(|index| (index % 16 * 4 + 1, index / 16 * 4 + 1));
    let lamp = |(x, y): (u32, u32)| {
        let position = at((f64::from(x) - 31.5) / 8.0, (31.5 - f64::from(y)) / 8.0, 0.25);
        Light::point(position, Color::WHITE, 0.05, 0.5)
    };
    scene.lights.push(lamp((33, 33)));
    let alone = Harness::new(&scene).render_scene(front()).light(33, 33);
    assert!(alone.x > 0.02, "{alone}");

    scene.lights = pixels().map(lamp).collect();
    scene.uses_light_grid = true;
    let rendered = Harness::new(&scene).render_scene(front());
    pixels().for_each(|(x, y)| rendered.expect(x, y, alone));
}
