//! The debris compute shader, compared with the CPU reference.

use glam::{DVec3, Vec3};
use sightline_engine::render::{Quality, Settings};
use sightline_sim::motion::Piece;
use sightline_sim::scene::{Color, Debris, DrawList, Shatter};

use super::harness::{Harness, RED, Rendered, empty_scene, exact_settings, front};

fn wheel() -> Shatter {
    let mut wheel = Shatter::adrift(1500, 2.0, 7.0).seeded(11);
    wheel.axis = Vec3::new(0.6, 0.0, 0.8);
    wheel.spin_rad_s = 3.15;
    wheel.gravity = 2.0;
    wheel.drag_per_s = 0.3;
    wheel
}

fn harness() -> Harness {
    let mut settings = exact_settings();
    settings.debris_percent = 100;
    settings.distant_debris_ticks = 1;
    Harness::with(settings, &empty_scene())
}

/// Draws a frame, and returns its image and the positions of its pieces.
fn draw_debris(
    harness: &mut Harness,
    shatter: Shatter,
    origin: DVec3,
    age_s: f64,
) -> (Rendered, Vec<Vec3>) {
    let mut list = DrawList::default();
    list.debris.push(Debris::new(shatter, origin, age_s, Color::BLACK).glowing(RED));
    let rendered = harness.render(&list, front());
    (rendered, harness.renderer.read_debris().unwrap().pop().unwrap_or_default())
}

/// How many of `pieces` are over a millimetre from where the CPU has them after `ticks`.
fn count_mismatches(pieces: &[Vec3], shatter: &Shatter, ticks: f32) -> usize {
    let is_astray = |(index, found): &(u32, &Vec3)| {
        let mut piece = Piece::released(shatter, *index);
        for _ in 0..ticks as u32 {
            piece.step(shatter);
        }
        let before = piece.position;
        piece.step(shatter);
        !before.lerp(piece.position, ticks.fract()).abs_diff_eq(**found, 1e-3)
    };
    (0..).zip(pieces).filter(is_astray).count()
}

#[test]
fn pieces_match_the_reference_between_ticks_after_a_gap_and_after_going_back() {
    let mut harness = harness();
    for ticks in [0.0, 0.5, 1.25, 1.75, 2.5, 200.5, 30.25] {
        let (_, pieces) = draw_debris(&mut harness, wheel(), DVec3::ZERO, f64::from(ticks) / 60.0);
        assert_eq!(
            (pieces.len(), count_mismatches(&pieces, &wheel(), ticks)),
            (1500, 0),
            "at {ticks}"
        );
    }
    // A piece that grazes the floor within rounding may bounce a tick apart from the reference's.
    let blast = Shatter::blast(1500, 0.5, 6.0);
    let (_, pieces) = draw_debris(&mut harness, blast, DVec3::ZERO, 90.5 / 60.0);
    assert!(
        count_mismatches(&pieces, &blast, 90.5) <= 3 && pieces.iter().all(|at| at.y >= -0.5001)
    );
    assert!(pieces.iter().filter(|at| at.y < -0.45).count() > 500);
}

#[test]
fn playing_to_a_time_at_any_rate_matches_seeking_to_it() {
    let sought = draw_debris(&mut harness(), wheel(), DVec3::ZERO, 0.2).1;
    let mut harness = harness();
    for hz in [30, 60, 120, 240] {
        let frames = (0..=hz / 5).map(|frame| f64::from(frame) / f64::from(hz));
        let played =
            frames.map(|age_s| draw_debris(&mut harness, wheel(), DVec3::ZERO, age_s).1).last();
        assert!(played.unwrap() == sought, "{hz} Hz");
    }
}

#[test]
fn a_low_tier_keeps_the_first_pieces_and_dispatches_distant_ones_less_often() {
    let mut harness = Harness::with(Settings::from(Quality::Minimum), &empty_scene());
    for ticks in [8.0, 12.0, 40.0] {
        let (_, pieces) = draw_debris(
            &mut harness,
            wheel(),
            DVec3::NEG_Z * 500.0,
            f64::from(ticks) / 60.0 + 1e-9,
        );
        assert_eq!((pieces.len(), count_mismatches(&pieces, &wheel(), ticks)), (375, 0));
    }
}

#[test]
fn pieces_are_drawn_at_their_positions_and_their_buffers_are_freed() {
    let mut harness = harness();
    let ball = Shatter::adrift(2000, 1.0, 1.0);
    let mut lit =
        |age_s| draw_debris(&mut harness, ball, DVec3::X * 2.0, age_s).0.extent(|it| it.x > 0.02);
    // A ball 1 m in radius about pixel (48, 32), at 8 pixels to the metre.
    let ([left, top], [right, bottom]) = lit(0.0).unwrap();
    assert!(
        [(left, 40), (top, 24), (right, 55), (bottom, 39)]
            .iter()
            .all(|it| it.0.abs_diff(it.1) <= 1),
        "{left}, {top}, {right}, {bottom}"
    );
    assert!(lit(1.0).unwrap().0[0] < 37);
    assert_eq!([-0.1, 12.0, f64::NAN].map(&mut lit), [None; 3]);
    assert_eq!(harness.renderer.stats().debris_bytes, 0);
}
