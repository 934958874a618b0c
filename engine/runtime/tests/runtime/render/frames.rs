//! Frames in flight, their cost, and invalid input.

use glam::{DVec3, Mat3, UVec2, Vec2, Vec3};
use sightline_engine::gpu::{self, DeviceKind, Gpu, GpuError, GpuOptions, Offscreen};
use sightline_engine::render::{Pane, Quality, RenderView};
use sightline_engine::ui::{Hud, Place, TextStyle};
use sightline_sim::scene::{
    Color, DrawList, Light, Line, Material, Mesh, Particle, Scene, Texture,
};

use super::courtyard::courtyard;
use super::harness::{GREY, Harness, RED, Rendered, at, empty_scene, front, quad};
use crate::allocator;

#[test]
fn static_instances_upload_once_dynamic_ones_once_a_frame_and_each_view_culls() {
    let mut scene = empty_scene();
    let tile = quad(&mut scene, 0.5, Material::unlit(RED));
    let row = |y| (0..1000).map(move |x| tile.at(at(f64::from(x) - 499.5, y, 0.0)));
    scene.instances.extend(row(1.0));
    let mut list = DrawList::default();
    list.instances.extend(row(-1.0));
    let mut harness = Harness::new(&scene);
    let mut stats = |count| {
        let mut views = vec![front(); count];
        for (index, view) in views.iter_mut().enumerate() {
            view.pane = Pane::split(count, index);
        }
        harness.render_all(UVec2::splat(64), &list, &views);
        harness.renderer.stats()
    };
    let [first, _, one, four] = [1, 1, 1, 4].map(&mut stats);
    assert_eq!((one.draws, one.instances, one.triangles), (1, 16, 32));
    assert_eq!((four.draws, four.instances), (4, 64));
    assert!(one.upload_bytes < first.upload_bytes * 55 / 100, "{first:?}, then {one:?}");
    assert!(four.upload_bytes < one.upload_bytes * 115 / 100, "{one:?}, then {four:?}");
}

/// Over 8 MB of instances go through a staging buffer, and not a mapped one.
#[test]
fn the_last_of_very_many_instances_is_drawn_where_it_moves() {
    let mut scene = empty_scene();
    let tile = quad(&mut scene, 2.0, Material::unlit(RED));
    scene.instances.extend(std::iter::repeat_n(tile.at(DVec3::X * 50.0), 140_000));
    scene.instances.push(tile.at(at(0.0, 2.0, 0.0)));
    let mut harness = Harness::new(&scene);
    for (x, left) in [(-2.0, 8), (0.0, 24), (2.0, 40)] {
        let mut list = DrawList::default();
        list.instances.push(tile.at(at(x, -2.0, 0.0)));
        let rendered = harness.render(&list, front());
        assert_eq!(rendered.count(|light| light.x > 0.4), 2 * 16 * 16);
        rendered.expect(left, 48, RED.to_vec3());
    }
}

#[test]
fn frames_in_flight_survive_growing_lists_moving_panes_and_a_new_scene() {
    let mut scene = empty_scene();
    scene.environment.bloom = 1.0;
    let tile = quad(&mut scene, 8.0, Material::unlit(RED));
    let mut harness = Harness::new(&scene);
    let rendered = Offscreen::new(&harness.gpu, UVec2::splat(64), 1).unwrap();
    let targets = [rendered.target()];
    let mut list = DrawList::default();
    for frame in 1..=8 {
        list.instances.extend([tile.at(DVec3::X * 50.0); 700]);
        list.instances.push(tile);
        let mut view = front();
        view.pane = Pane::new(Vec2::ZERO, Vec2::splat(frame as f32 / 16.0));
        if frame == 5 {
            scene.materials[0].base_color = GREY;
            harness.renderer.load_scene(&scene).unwrap();
            // A frame may also be abandoned half way.
            drop(harness.renderer.cull(&targets, &list, &[view], None).unwrap().record().unwrap());
        }
        harness
            .renderer
            .cull(&targets, &list, &[view], None)
            .unwrap()
            .record()
            .unwrap()
            .submit()
            .unwrap();
    }
    assert_eq!(
        Rendered(rendered.read(0).unwrap()).extent(|light| light.y > 0.4),
        Some(([0, 0], [31, 31]))
    );

    harness.renderer.finish().unwrap();
    let timings = harness.renderer.timings().unwrap();
    let names: Vec<_> = timings.passes.iter().map(|pass| pass.name).collect();
    assert_eq!(
        (timings.frame, &names[..]),
        (7, &["gather", "shadows", "scene", "bloom", "composite"][..])
    );
    assert!(
        timings
            .passes
            .windows(2)
            .all(|pair| pair[0].start_ns <= pair[0].end_ns && pair[0].end_ns == pair[1].start_ns)
    );
    assert!(timings.passes[0].start_ns < timings.passes[3].end_ns);
}

#[test]
fn non_finite_objects_are_skipped_and_affect_no_other_pixels() {
    let mut scene = empty_scene();
    scene.environment.sun.intensity = 1.0;
    scene.environment.sun.direction = Vec3::Z;
    scene.environment.bloom = 1.0;
    let wall = quad(&mut scene, 8.0, Material::matte(GREY));
    let empty = scene.add_mesh(Mesh::default());
    scene.instances.push(wall);
    let mut harness = Harness::new(&scene);
    for bad in [f32::NAN, f32::INFINITY] {
        let nowhere = DVec3::splat(bad.into());
        let ahead = DVec3::Z;
        let no_color = Color::WHITE.scaled(bad);
        let mut odd = [
            wall.at(nowhere),
            wall.at(ahead),
            wall.at(ahead),
            wall.at(ahead),
            wall.at(ahead).tinted(no_color),
            wall.at(ahead).glowing(bad),
        ];
        odd[1].basis = Mat3::IDENTITY * bad;
        odd[2].basis = Mat3::ZERO;
        odd[3].mesh = empty;
        let mut list = DrawList::default();
        list.instances.extend(odd);
        let lamp = Light::point(ahead, RED, 1.0, 9.0);
        list.lights.extend([
            Light::point(nowhere, RED, 1.0, 9.0),
            Light::point(ahead, RED, bad, 9.0),
            lamp.spot(Vec3::Z, bad, bad),
        ]);
        list.particles.extend([
            Particle::puff(nowhere, 1.0, RED),
            Particle::puff(ahead, bad, RED),
            Particle::puff(ahead, 1.0, no_color),
        ]);
        list.lines.extend([Line::new(ahead, nowhere, RED), Line::new(ahead, DVec3::ONE, no_color)]);
        let rendered = harness.render(&list, front());
        assert_eq!(
            rendered.count(|light| light.abs_diff_eq(GREY.to_vec3(), 0.01)),
            64 * 64,
            "{bad}"
        );
    }
}

#[track_caller]
fn expect_error<T>(result: Result<T, GpuError>, words: &str) {
    let message = result.err().expect("a refusal").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn an_invalid_scene_is_refused_with_its_cause_and_the_last_one_is_kept() {
    let mut good = empty_scene();
    let wall = quad(&mut good, 8.0, Material::unlit(RED));
    good.instances.push(wall);
    let mut harness = Harness::new(&good);
    let mut refuse = |words, spoil: &dyn Fn(&mut Scene)| {
        let mut scene = good.clone();
        spoil(&mut scene);
        expect_error(harness.renderer.load_scene(&scene), words);
    };
    let wear = |scene: &mut Scene, width, bytes| {
        let texture = scene.add_texture(Texture { width, height: 1, rgba: vec![0; bytes] });
        scene.materials[0].base_color_texture = Some(texture.into());
    };
    refuse("mesh 0 uses vertex 9, and has only 4", &|scene| scene.meshes[0].indices[2] = 9);
    refuse("not three to a triangle", &|scene| scene.meshes[0].indices.push(0));
    refuse("not finite", &|scene| scene.meshes[0].vertices[1].position.x = f32::NAN);
    refuse("uses mesh 0 and material 0", &|scene| scene.materials.clear());
    refuse("texture 0 has 7 bytes", &|scene| wear(scene, 2, 7));
    refuse("texture 0 is 0x1", &|scene| wear(scene, 0, 0));
    refuse("texture 0 is 1000000x1", &|scene| wear(scene, 1_000_000, 4_000_000));
    harness.render_scene(front()).expect(32, 32, RED.to_vec3());
}

#[test]
fn impossible_targets_and_views_are_refused() {
    let mut harness = Harness::new(&empty_scene());
    expect_error(Offscreen::new(&harness.gpu, UVec2::new(0, 9), 1), "the offscreen image is 0x9");
    expect_error(Offscreen::new(&harness.gpu, UVec2::MAX, 1), "make each side between 1 and");
    expect_error(Offscreen::new(&harness.gpu, UVec2::ONE, 3), "1 or 2 layers");
    let rendered = Offscreen::new(&harness.gpu, UVec2::ONE, 1).unwrap();
    expect_error(rendered.read(0), "nothing has been drawn");

    let targets = [rendered.target()];
    let list = DrawList::default();
    let mut refuse = |words, count, spoil: fn(&mut RenderView<'_>)| {
        let mut view = front();
        spoil(&mut view);
        expect_error(harness.renderer.cull(&targets, &list, &vec![view; count], None), words);
    };
    refuse("at most 8 views", 9, |_| {});
    refuse("goes to target 1", 1, |view| view.target = 1);
    refuse("an eye for each layer", 1, |view| view.right_eye = Some(view.eye));
    refuse("not finite", 1, |view| view.eye.pose.position.x = f64::NAN);
    refuse("not finite", 1, |view| view.eye.aspect = 0.0);

    let elsewhere = Harness::new(&empty_scene());
    let foreign = Offscreen::new(&elsewhere.gpu, UVec2::ONE, 1).unwrap();
    for second in [rendered.target(), foreign.target()] {
        expect_error(
            harness.renderer.cull(&[rendered.target(), second], &list, &[], None),
            "target 1 is given twice, or",
        );
    }

    // Eight views of a one-pixel target are odd, and legal.
    let mut views = [front(); 8];
    for (index, view) in views.iter_mut().enumerate() {
        view.pane = Pane::split(4, index / 2);
    }
    harness.render_all(UVec2::ONE, &list, &views)[0].expect_grey(0, 0, 0.0);
}

#[test]
fn a_device_is_chosen_by_part_of_its_name_and_sets_the_default_tier() {
    let mut listed = gpu::devices().unwrap().remove(0);
    let open = |name: &str| Gpu::headless(&GpuOptions::new(Some(name), false));
    assert_eq!(open(&listed.name[1..].to_uppercase()).unwrap().info().name, listed.name);
    expect_error(open("no such card"), &listed.name);
    for (kind, quality, in_headset) in [
        (DeviceKind::Software, "minimum", "minimum"),
        (DeviceKind::Integrated, "balanced", "headset"),
        (DeviceKind::Discrete, "full", "headset"),
    ] {
        listed.kind = kind;
        assert_eq!(Quality::default_for_headset(&listed), in_headset.parse().unwrap());
        assert_eq!(Quality::default_for(&listed), quality.parse().unwrap());
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (scene, list) = courtyard(DVec3::ZERO);
    let mut hud = Hud::default();
    hud.text(Place::CENTER, TextStyle::new(200.0, RED), "text that wraps\nand breaks");
    let mut views = [front(); 2];
    for (index, view) in views.iter_mut().enumerate() {
        view.pane = Pane::split(2, index);
        view.hud = Some(&hud);
        view.border = true;
        view.eye.pose.position.y = 3.0;
        view.eye.lens.aperture = 0.5;
    }
    let mut harness = Harness::with(Quality::Minimum, &scene);
    let rendered = Offscreen::new(&harness.gpu, UVec2::splat(32), 1).unwrap();
    let counts = [(); 6].map(|()| {
        let before = allocator::so_far();
        let targets = [rendered.target()];
        harness
            .renderer
            .cull(&targets, &list, &views, Some(&hud))
            .unwrap()
            .record()
            .unwrap()
            .submit()
            .unwrap();
        allocator::so_far() - before
    });
    assert!(counts[0] > 0 && counts[3..] == [0; 3], "{counts:?}");
}
