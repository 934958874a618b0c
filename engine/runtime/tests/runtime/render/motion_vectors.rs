//! Motion blur of moving objects, and each reason that an object's history is reset.

use glam::{DVec3, UVec2, Vec3};
use sightline_engine::render::{HistoryReset, Pane, RenderView};
use sightline_sim::scene::{Color, Debris, DrawList, Identity, Instance, Material, Scene, Shatter};

use super::deformation::{moved_by_joint, skinned_quad};
use super::harness::{
    GREEN, Harness, RED, Rendered, at, empty_scene, perspective, quad, view_with_lens,
};

/// A green road whose edge is at x = 2.5, behind the plane of the red car.
fn road() -> Scene {
    let mut scene = empty_scene();
    let road = quad(&mut scene, 100.0, Material::unlit(GREEN)).at(at(52.5, 0.0, -0.01));
    let verge = quad(&mut scene, 400.0, Material::unlit(Color::BLACK)).at(at(0.0, 0.0, -0.02));
    scene.instances.extend([road, verge]);
    scene
}

fn camera_at(x: f64) -> RenderView<'static> {
    let mut view = view_with_lens(perspective());
    view.eye.pose.position.x = x;
    view.motion_blur = 1.0;
    view
}

fn list_of(identity: Identity, instance: Instance) -> DrawList {
    let mut list = DrawList::default();
    list.identify(identity, |list| list.instances.push(instance));
    list
}

/// How many pixels of the middle row hold only part of a colour channel's full 0.5.
fn blurred_px(rendered: &Rendered, channel: usize) -> usize {
    (0..64).filter(|&x| (0.02..0.47).contains(&rendered.light(x, 32)[channel])).count()
}

/// A move of 1 m is 8 pixels, and the shutter is open for half of it.
const STREAK_PX: std::ops::RangeInclusive<usize> = 3..=5;
const BOTH_EDGES_PX: std::ops::RangeInclusive<usize> = 6..=10;

#[test]
fn a_followed_car_is_sharp_and_a_passing_one_blurs_in_the_same_split_screen() {
    let mut scene = road();
    let car = quad(&mut scene, 2.0, Material::unlit(RED));
    let mut harness = Harness::new(&scene);
    let size = UVec2::splat(128);
    let panes = [0, 1].map(|index| Pane::split(4, index));
    let [_, rendered] = [-1.0, 0.0].map(|x| {
        let mut views = [camera_at(x), camera_at(0.0)];
        (0..2).for_each(|index| views[index].pane = panes[index]);
        harness
            .render_all(size, &list_of(Identity::new(1), car.at(at(x, 0.0, 0.0))), &views)
            .remove(0)
    });
    let [following, standing] = panes.map(|pane| rendered.crop(pane.pixels(size)));
    assert_eq!(blurred_px(&following, 0), 0);
    assert!(STREAK_PX.contains(&blurred_px(&following, 1)), "{}", blurred_px(&following, 1));
    assert!(BOTH_EDGES_PX.contains(&blurred_px(&standing, 0)), "{}", blurred_px(&standing, 0));
    assert_eq!(blurred_px(&standing, 1), 0);
}

#[test]
fn each_reset_gives_its_reason_and_no_blur_in_any_pane() {
    let mut scene = road();
    let car = quad(&mut scene, 2.0, Material::unlit(RED));
    let mut harness = Harness::new(&scene);
    let size = UVec2::splat(128);
    let mut step = |from_x: f64, change: fn(&mut DrawList, &mut [RenderView<'_>])| {
        let mut views = [camera_at(0.0); 2];
        (0..2).for_each(|index| views[index].pane = Pane::split(4, index));
        for _ in 0..3 {
            harness.render_all(
                size,
                &list_of(Identity::new(1), car.at(at(from_x, 0.0, 0.0))),
                &views,
            );
        }
        let mut list = list_of(Identity::new(1), car);
        change(&mut list, &mut views);
        let rendered = harness.render_all(size, &list, &views).remove(0);
        let is_blurred =
            views.map(|view| blurred_px(&rendered.crop(view.pane.pixels(size)), 0) > 0);
        (harness.renderer.history_resets().first().copied(), is_blurred)
    };
    let reset = |reason| (Some(reason), [false; 2]);
    assert_eq!(step(-1.0, |_, _| {}), (None, [true; 2]));
    assert_eq!(step(-1.0, |list, _| list.objects[0].0.id = 2), reset(HistoryReset::Spawn));
    assert_eq!(
        step(-1.0, |list, _| list.objects[0].0.teleports = 1),
        reset(HistoryReset::Teleport)
    );
    assert_eq!(step(-40.0, |_, _| {}), reset(HistoryReset::Teleport));
    assert_eq!(
        step(-1.0, |list, _| list.objects[0].0.generation = 1),
        reset(HistoryReset::ReusedSlot)
    );
    assert_eq!(
        step(-1.0, |list, _| list.objects[0].0.parent = Some(7)),
        reset(HistoryReset::NewParent)
    );
    assert_eq!(step(-1.0, |list, _| list.origin = DVec3::X), reset(HistoryReset::OriginShift));
    assert_eq!(
        step(-1.0, |_, views| views.iter_mut().for_each(|it| it.cut = true)),
        reset(HistoryReset::Cut)
    );
    assert_eq!(step(-1.0, |_, views| views[0].cut = true), (None, [false, true]));
}

#[test]
fn a_skin_blurs_by_the_motion_of_its_joints() {
    let mut scene = road();
    let limb = skinned_quad(&mut scene, Material::unlit(RED));
    let mut harness = Harness::new(&scene);
    let [first, moving, at_rest] = [-1.0, 0.0, 0.0].map(|x| {
        blurred_px(&harness.render(&moved_by_joint(limb, Vec3::X * x), camera_at(0.0)), 0)
    });
    assert!(
        (first, at_rest) == (0, 0) && BOTH_EDGES_PX.contains(&moving),
        "{first} {moving} {at_rest}"
    );
}

#[test]
fn debris_that_the_camera_follows_is_as_sharp_as_debris_at_rest() {
    let mut harness = Harness::new(&road());
    let mut after_move = |debris_from_x: f64, camera_from_x: f64| {
        let mut frame = |debris_x: f64, camera_x: f64| {
            let mut list = DrawList::default();
            let ball = Shatter::adrift(2000, 1.0, 1.0);
            list.debris
                .push(Debris::new(ball, at(debris_x, 0.0, 1.5), 0.0, Color::BLACK).glowing(RED));
            harness.render(&list, camera_at(camera_x))
        };
        frame(debris_from_x, camera_from_x);
        frame(0.0, 0.0).crop((UVec2::splat(24), UVec2::splat(16)))
    };
    let at_rest = after_move(0.0, 0.0);
    let [followed, passing] = [-1.0, 0.0].map(|camera_x| after_move(-1.0, camera_x));
    let red_error = |image: &Rendered| -> f32 {
        let pixels = at_rest.0.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 100);
        pixels.map(|(x, y, _)| (image.light(x, y).x - at_rest.light(x, y).x).abs()).sum()
    };
    assert!(
        red_error(&followed) < 0.1 * red_error(&passing),
        "{} {}",
        red_error(&followed),
        red_error(&passing)
    );
}
