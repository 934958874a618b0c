//! Split panes, stereo, multiple targets and large coordinates, each compared with a single plain
//! view.

use glam::{DVec2, DVec3, UVec2, Vec2};
use sightline_camera::directors::Hole;
use sightline_camera::{Lens, Pose};
use sightline_engine::gpu::Offscreen;
use sightline_engine::render::{Eye, Pane, Quality, RenderView, Settings};
use sightline_engine::ui::{Hud, Place, TextStyle};
use sightline_sim::scene::{Color, DrawList, Layers, Material};

use super::courtyard::{PILLARS, courtyard};
use super::harness::{
    GREEN, Harness, RED, Rendered, at, empty_scene, front, perspective, quad, view_with_lens,
};

const PANE: UVec2 = UVec2::new(96, 64);

fn from(position: DVec3, origin: DVec3) -> RenderView<'static> {
    let pose = Pose::looking_at(origin + position, origin + at(0.0, 1.5, -2.0));
    RenderView::new(Eye { pose, lens: Lens::default(), aspect: 1.5 })
}

/// The minimum tier, and under `SIGHTLINE_FULL` the others, whose many shaders are slow to compile
/// on a software driver.
fn tiers() -> &'static [Quality] {
    if std::env::var_os("SIGHTLINE_FULL").is_some() { &Quality::ALL } else { &[Quality::Minimum] }
}

fn small_shadows(quality: Quality, shadow_size: u32) -> Settings {
    let mut settings = Settings::from(quality);
    settings.shadow_size = shadow_size;
    settings.motion_blur = true;
    settings
}

#[test]
fn each_of_four_panes_is_what_its_view_shows_alone() {
    let (scene, list) = courtyard(DVec3::ZERO);
    let mut hud = Hud::default();
    hud.text(Place::TOP, TextStyle::new(90.0, Color::WHITE), "3 / 5");
    let mut views = [at(-5.0, 2.6, 9.0), at(6.0, 5.0, 5.0), at(0.0, 1.0, 4.0), at(9.0, 9.0, 9.0)]
        .map(|it| from(it, DVec3::ZERO));
    views[0].eye.lens.aperture = 0.5;
    views[0].hud = Some(&hud);
    views[1].faded = &[(PILLARS, 0.5)];
    views[1].vignette = 0.6;
    views[2].letterbox = 0.2;
    views[2].fade = 0.3;
    views[2].motion_blur = 1.0;
    views[3].eye.lens = Lens::orthographic(12.0);
    // Each image is the second frame of a camera move, so that there is motion to blur.
    let render = |harness: &mut Harness, size, views: &mut [RenderView<'_>]| {
        for view in views.iter_mut() {
            view.eye.pose.position.x -= 1.0;
        }
        harness.render_all(size, &list, views);
        for view in views.iter_mut() {
            view.eye.pose.position.x += 1.0;
        }
        harness.render_all(size, &list, views).remove(0)
    };
    for &quality in tiers() {
        // A quarter pane's shadow maps are half as wide.
        let mut harness = Harness::with(small_shadows(quality, 256), &scene);
        let alone = views.map(|view| render(&mut harness, PANE, &mut [view]));
        let mut split = views;
        for (index, view) in split.iter_mut().enumerate() {
            view.pane = Pane::split(4, index);
        }
        let rendered =
            render(&mut Harness::with(small_shadows(quality, 512), &scene), PANE * 2, &mut split);
        for (index, view) in split.iter().enumerate() {
            let pane = rendered.crop(view.pane.pixels(PANE * 2));
            assert!(pane.difference(&alone[index]) < 0.002, "{quality}: pane {index}");
            assert!(pane.difference(&alone[(index + 1) % 4]) > 0.5, "{quality}: the views differ");
        }
    }
}

#[test]
fn the_higher_tiers_show_the_same_scene_with_every_effect_on() {
    let (scene, list) = courtyard(DVec3::ZERO);
    let mut views = [0, 1].map(|index| {
        let mut view = from(at(-5.0, 2.6, 9.0), DVec3::ZERO);
        view.pane = Pane::split(2, index);
        view.motion_blur = 1.0;
        view.eye.lens.aperture = 0.1;
        view
    });
    let [minimum, higher @ ..] = Quality::ALL.map(|quality| {
        // A pane this small is mostly edges, and a longer bloom chain would cover all of it.
        let mut settings = Settings::from(quality);
        settings.multisample = true;
        settings.fxaa = false;
        settings.ssao = true;
        settings.bloom_levels = 2;
        let mut harness = Harness::with(settings, &scene);
        harness.render_all(PANE, &list, &views);
        views[0].eye.pose.position.x += 0.001;
        let rendered = harness.render_all(PANE, &list, &views).remove(0);
        image::imageops::thumbnail(&rendered.0, 12, 8)
    });
    for rendered in higher {
        let steps: Vec<_> =
            rendered.iter().zip(minimum.iter()).map(|(a, b)| a.abs_diff(*b)).collect();
        assert!(steps.iter().all(|&step| step <= 10), "{steps:?}");
    }
}

#[test]
fn each_layer_of_a_multiview_pass_is_what_its_eye_sees_alone() {
    let (mut scene, list) = courtyard(DVec3::ZERO);
    // One set of cascades serves both eyes, so its texels are not those of either eye alone.
    // The shadow tests cover it.
    scene.environment.sun.shadow_distance_m = 0.0;
    let mut eyes = [-0.4, 0.4].map(|side| {
        let mut view = from(at(-4.0, 2.6, 7.0), DVec3::ZERO);
        view.eye.pose.position += view.eye.pose.right() * side;
        view.eye.lens.shift = DVec2::new(side, -0.1);
        view.faded = &[(PILLARS, 0.5)];
        view.vignette = 0.5;
        view
    });
    for &quality in tiers() {
        let mut harness = Harness::with(quality, &scene);
        let alone = eyes.map(|view| harness.render_all(PANE, &list, &[view]).remove(0));
        eyes[0].right_eye = Some(eyes[1].eye);
        let layers = harness.render_all(PANE, &list, &eyes[..1]);
        eyes[0].right_eye = None;
        for (index, layer) in layers.iter().enumerate() {
            let difference = layer.difference(&alone[index]);
            assert!(difference < 0.002, "{quality}: eye {index} differs by {difference}");
        }
        assert!(layers[0].difference(&layers[1]) > 0.5);
    }
}

#[test]
fn two_eyes_have_parallax_on_every_tier_and_no_screen_effects() {
    let mut scene = empty_scene();
    // Only the right eye can see the green quad.
    let near = quad(&mut scene, 1.0, Material::unlit(RED)).at(at(0.0, 1.5, 5.0));
    let aside = quad(&mut scene, 1.0, Material::unlit(GREEN)).at(at(4.0, 0.0, 0.0));
    scene.instances.extend([near, aside]);
    let mut hud = Hud::default();
    hud.panel(Place::CENTER, Vec2::splat(300.0), 0.0, RED);
    let mut view = view_with_lens(perspective());
    view.hud = Some(&hud);
    view.letterbox = 0.5;
    view.eye.lens.aperture = 3.0;
    view.motion_blur = 1.0;
    let mut right = view.eye;
    view.eye.pose.position.x = -1.0;
    right.pose.position.x = 1.0;
    view.right_eye = Some(right);
    for quality in Quality::ALL {
        let eyes = Harness::with(quality, &scene).render_all(
            UVec2::splat(64),
            &DrawList::default(),
            &[view],
        );
        assert_eq!(eyes[0].extent(|light| light.x > 0.2), Some(([40, 0], [55, 15])), "{quality}");
        assert_eq!(eyes[1].extent(|light| light.x > 0.2), Some(([8, 0], [23, 15])), "{quality}");
        assert_eq!(eyes[0].extent(|light| light.y > 0.2), None);
        eyes[1].expect(56, 32, GREEN.to_vec3());
    }
}

#[test]
fn views_use_their_own_targets_and_layers_and_an_inset_covers_its_parent() {
    let mut scene = empty_scene();
    for (layer, color) in [RED, GREEN].into_iter().enumerate() {
        let wall = quad(&mut scene, 8.0, Material::unlit(color)).on_layers(Layers::only(layer));
        scene.instances.push(wall);
    }
    let mut views = [front(); 3];
    views[0].layers = Layers::only(0);
    views[1].layers = Layers::only(1);
    views[1].pane = Pane::new(Vec2::new(0.25, 0.0), Vec2::new(0.75, 0.25));
    views[2].layers = Layers::except(0);
    views[2].target = 1;

    let mut harness = Harness::new(&scene);
    let images = [64, 20].map(|side| Offscreen::new(&harness.gpu, UVec2::splat(side), 1).unwrap());
    let targets = images.each_ref().map(Offscreen::target);
    harness
        .renderer
        .cull(&targets, &DrawList::default(), &views, None)
        .unwrap()
        .record()
        .unwrap()
        .submit()
        .unwrap();
    let [first, second] = images.map(|rendered| Rendered(rendered.read(0).unwrap()));
    assert_eq!(first.extent(|light| light.y > 0.4), Some(([16, 0], [47, 15])));
    assert_eq!(first.count(|light| light.x > 0.4), 64 * 64 - 32 * 16);
    assert_eq!(second.count(|light| light.y > 0.4), 400);
}

#[test]
fn a_scene_ten_thousand_kilometres_out_looks_the_same() {
    let render = |origin| {
        let (mut scene, list) = courtyard(origin);
        // Shadow texels are fixed to the world, so they fall differently there.
        scene.environment.sun.shadow_distance_m = 0.0;
        // Cells that divide the distance exactly, so that the patterns line up.
        for it in scene.materials.iter_mut().flat_map(|it| &mut it.surface) {
            it.cell_m = 0.5;
        }
        Harness::new(&scene).render_all(PANE, &list, &[from(at(-5.0, 2.6, 9.0), origin)]).remove(0)
    };
    assert!(render(DVec3::ZERO).difference(&render(at(1e7, 2e6, -4e6))) < 0.01);
}

#[test]
fn split_panes_tile_any_target_exactly() {
    for size in [UVec2::new(1281, 721), UVec2::new(3, 2), UVec2::ONE] {
        for count in 1..=4 {
            let panes = (0..count).map(|index| Pane::split(count, index));
            assert!(panes.clone().all(|pane| pane.aspect(size).is_normal()));
            let area: u32 = panes.map(|pane| pane.pixels(size).1.element_product()).sum();
            assert_eq!(area, size.element_product());
        }
    }
    assert_eq!(Pane::split(3, 2).pixels(UVec2::splat(10)), (UVec2::new(0, 5), UVec2::new(10, 5)));
}

#[test]
fn a_mirrored_view_is_the_plain_one_flipped_horizontally() {
    let (scene, list) = courtyard(DVec3::ZERO);
    let mut harness = Harness::with(Quality::Minimum, &scene);
    let mut view = from(at(-5.0, 2.6, 9.0), DVec3::ZERO);
    let plain = harness.render(&list, view);
    view.mirrored = true;
    let mirrored = harness.render(&list, view);
    let flipped = Rendered(image::imageops::flip_horizontal(&plain.0));
    assert!(mirrored.difference(&flipped) < 0.01 && mirrored.difference(&plain) > 0.5);
}

#[test]
fn a_cutaway_opens_an_unmarked_roof_over_its_subject_and_leaves_the_floor() {
    let mut scene = empty_scene();
    let mut level = |color, y| {
        quad(&mut scene, 20.0, Material::unlit(color))
            .rotated(glam::Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2))
            .at(at(0.0, y, 0.0))
    };
    let parts = [level(GREEN, 0.0), level(RED, 3.0)];
    scene.instances.extend(parts);
    let mut view = front();
    view.eye.pose.position = at(0.0, 10.0, 0.0);
    view.eye.pose.rotation = glam::DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2);
    let mut harness = Harness::new(&scene);
    assert_eq!(harness.render_scene(view).count(|light| light.y > 0.2), 0);
    view.cutaway = Some(Hole { feet: at(1.0, 0.0, 0.0), radius: 2.5 });
    let rendered = harness.render_scene(view);
    rendered.expect(40, 32, GREEN.to_vec3());
    // The edge is dithered over its last metre, so the open area is that of a radius of 2 m.
    let open_m2 = rendered.count(|light| light.y > 0.2) as f32 / 64.0;
    assert!((open_m2 / (4.0 * std::f32::consts::PI) - 1.0).abs() < 0.1, "{open_m2}");
}
