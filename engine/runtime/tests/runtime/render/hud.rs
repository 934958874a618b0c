//! The HUD's layout and shapes.

use glam::{UVec2, Vec2, Vec3};
use sightline_engine::gpu::Offscreen;
use sightline_engine::render::Pane;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::{Color, DrawList};

use super::harness::{GREEN, Harness, RED, Rendered, at, empty_scene, perspective, view_with_lens};

/// Two points to a pixel.
const SIZE: UVec2 = UVec2::new(360, 270);

fn render(harness: &mut Harness, fill: impl FnOnce(&mut Hud)) -> Rendered {
    let mut hud = Hud::default();
    fill(&mut hud);
    let mut view = view_with_lens(perspective());
    view.hud = Some(&hud);
    view.eye.aspect = 4.0 / 3.0;
    harness.render_all(SIZE, &DrawList::default(), &[view]).remove(0)
}

fn red(light: Vec3) -> bool {
    light.x > 0.11
}

#[test]
fn shapes_are_placed_at_their_anchors_and_filled_by_their_fraction() {
    let harness = &mut Harness::new(&empty_scene());
    let size = Vec2::new(100.0, 40.0);
    let panel =
        render(harness, |hud| hud.panel(Place::BOTTOM_RIGHT.offset(-20.0, -10.0), size, 16.0, RED));
    assert_eq!(panel.extent(red), Some(([300, 245], [349, 264])));
    panel.expect(325, 255, RED.to_vec3());
    panel.expect_grey(300, 245, 0.0);

    let bar = |harness: &mut _, fraction| {
        render(harness, |hud| hud.bar(Place::TOP_LEFT, size, fraction, RED)).extent(red)
    };
    assert_eq!(
        [0.5, 7.0, 0.0, f32::NAN].map(|it| bar(harness, it)),
        [Some(([1, 1], [24, 18])), Some(([1, 1], [48, 18])), None, None]
    );

    let ring = render(harness, |hud| hud.ring(Place::CENTER, 40.0, 8.0, 0.25, RED));
    assert_eq!(ring.extent(red), Some(([180, 115], [199, 134])), "the top right quarter");
    ring.expect_grey(185, 130, 0.0);

    let line =
        render(harness, |hud| hud.line(Place::LEFT.offset(20.0, 0.0), Place::CENTER, 4.0, RED));
    assert_eq!(line.extent(red), Some(([9, 134], [180, 135])));

    let diamond =
        render(harness, |hud| hud.turned_icon(Place::CENTER, Icon::Diamond, 120.0, 90.0, RED));
    assert!(diamond.count(red).abs_diff(60 * 42 / 2) < 40);
    assert!(red(diamond.light(205, 135)) && !red(diamond.light(180, 160)), "turned on its side");
}

#[test]
fn text_has_its_size_and_holes_and_wraps_inside_the_pane() {
    let harness = &mut Harness::new(&empty_scene());
    let style = TextStyle::new(200.0, RED);
    let letter = render(harness, |hud| hud.text(Place::CENTER, style, 'O'));
    let ([left, top], [right, bottom]) = letter.extent(red).unwrap();
    assert!((70..=78).contains(&(bottom - top)), "a capital is about 0.73 em high");
    assert!((left + right).abs_diff(360) <= 4 && (top + bottom).abs_diff(270) <= 8, "centred");
    letter.expect_grey(180, 135, 0.0);
    assert!(
        render(harness, |hud| hud.text(Place::CENTER, style.bold(), 'O')).count(red)
            > letter.count(red) * 5 / 4
    );

    let unknown = render(harness, |hud| hud.text(Place::CENTER, style, '漢'));
    assert_eq!(
        unknown.difference(&render(harness, |hud| hud.text(Place::CENTER, style, '?'))),
        0.0
    );

    let style = TextStyle::new(24.0, RED).backed(GREEN);
    let long = render(harness, |hud| hud.text(Place::CENTER, style, "a long message ".repeat(12)));
    let (first, last) = long.extent(|light| light.y > 0.1).unwrap();
    let (first_letter, last_letter) = long.extent(red).unwrap();
    assert!(first[0] >= 14 && last[0] < 346 && last[1] - first[1] > 40, "{first:?} to {last:?}");
    assert!((0..2).all(|axis| first[axis] < first_letter[axis] && last_letter[axis] < last[axis]));
}

#[test]
fn markers_follow_the_world_and_tracking_ones_stay_on_screen() {
    let harness = &mut Harness::new(&empty_scene());
    let mut marker = |place| {
        render(harness, |hud| hud.panel(place, Vec2::splat(4.0), 0.0, RED))
            .extent(red)
            .map(|it| it.1)
    };
    // 33.75 pixels to a metre at z = 0.
    assert_eq!(marker(Place::world(at(4.0, 0.0, 0.0))), Some([315, 135]));
    assert_eq!(marker(Place::tracking(at(4.0, 0.0, 0.0))), Some([315, 135]));
    assert_eq!(marker(Place::world(at(-4.0, 0.0, 20.0))), None);
    assert_eq!(marker(Place::tracking(at(-4.0, 0.0, 20.0))), Some([14, 135]));
    assert_eq!(marker(Place::tracking(at(0.0, 90.0, 0.0))), Some([180, 14]));
    assert_eq!(marker(Place::tracking(at(0.0, 0.0, 20.0))), Some([180, 256]));
    assert_eq!(marker(Place::tracking(at(f64::NAN, 0.0, 0.0))), None);
}

#[test]
fn a_hud_is_clipped_to_its_pane_and_the_overlay_covers_all_panes() {
    let mut harness = Harness::new(&empty_scene());
    let mut hud = Hud::default();
    let mut overlay = Hud::default();
    hud.panel(Place::CENTER, Vec2::splat(5000.0), 0.0, RED);
    overlay.panel(Place::CENTER, Vec2::splat(40.0), 0.0, Color::WHITE);
    let mut view = view_with_lens(perspective());
    view.hud = Some(&hud);
    view.pane = Pane::split(2, 1);
    view.border = true;

    let target = Offscreen::new(&harness.gpu, SIZE, 1).unwrap();
    let targets = [target.target()];
    let culled = harness.renderer.cull(&targets, &DrawList::default(), &[view], Some(&overlay));
    culled.unwrap().record().unwrap().submit().unwrap();
    let rendered = Rendered(target.read(0).unwrap());
    assert_eq!(rendered.extent(|light| red(light) && light.y == 0.0), Some(([181, 0], [359, 269])));
    assert_eq!(rendered.extent(|light| light.y > 0.5), Some(([170, 125], [189, 144])));
}
