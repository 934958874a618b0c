//! Debris that compute steps, against the CPU's reference.

use glam::{DVec3, Vec3};
use sightline_engine::render::{Quality, Settings};
use sightline_sim::motion::Piece;
use sightline_sim::scene::{Color, Debris, DrawList, Shatter};

use super::studio::{Picture, RED, Studio, exact, front, void};

fn wheel() -> Shatter {
    let mut wheel = Shatter::adrift(1500, 2.0, 7.0).seeded(11);
    (wheel.axis, wheel.spin_rad_s) = (Vec3::new(0.6, 0.0, 0.8), 3.15);
    (wheel.gravity, wheel.drag_per_s) = (2.0, 0.3);
    wheel
}

fn studio() -> Studio {
    let mut settings = exact();
    (settings.debris_percent, settings.distant_debris_ticks) = (100, 1);
    Studio::with(settings, &void())
}

/// Draws a frame, and gives its picture and its pieces.
fn show(studio: &mut Studio, shatter: Shatter, origin: DVec3, age_s: f64) -> (Picture, Vec<Vec3>) {
    let mut list = DrawList::default();
    list.debris.push(Debris::new(shatter, origin, age_s, Color::BLACK).glowing(RED));
    let picture = studio.shoot(&list, front());
    (picture, studio.renderer.read_debris().unwrap().pop().unwrap_or_default())
}

/// How many of `pieces` are over a millimetre from where the CPU has them after `ticks`.
fn astray(pieces: &[Vec3], shatter: &Shatter, ticks: f32) -> usize {
    let is_astray = |(index, found): &(u32, &Vec3)| {
        let mut piece = Piece::released(shatter, *index);
        (0..ticks as u32).for_each(|_| piece.step(shatter));
        let before = piece.position;
        piece.step(shatter);
        !before.lerp(piece.position, ticks.fract()).abs_diff_eq(**found, 1e-3)
    };
    (0..).zip(pieces).filter(is_astray).count()
}

#[test]
fn pieces_match_the_reference_between_ticks_after_a_gap_and_after_going_back() {
    let mut studio = studio();
    for ticks in [0.0, 0.5, 1.25, 1.75, 2.5, 200.5, 30.25] {
        let (_, pieces) = show(&mut studio, wheel(), DVec3::ZERO, f64::from(ticks) / 60.0);
        assert_eq!((pieces.len(), astray(&pieces, &wheel(), ticks)), (1500, 0), "at {ticks}");
    }
    // A piece that grazes the floor within rounding may bounce a tick apart from the reference's.
    let blast = Shatter::blast(1500, 0.5, 6.0);
    let (_, pieces) = show(&mut studio, blast, DVec3::ZERO, 90.5 / 60.0);
    assert!(astray(&pieces, &blast, 90.5) <= 3 && pieces.iter().all(|at| at.y >= -0.5001));
    assert!(pieces.iter().filter(|at| at.y < -0.45).count() > 500);
}

#[test]
fn playing_to_a_time_at_any_rate_is_seeking_to_it() {
    let sought = show(&mut studio(), wheel(), DVec3::ZERO, 0.2).1;
    let mut studio = studio();
    for hz in [30, 60, 120, 240] {
        let frames = (0..=hz / 5).map(|frame| f64::from(frame) / f64::from(hz));
        let played = frames.map(|age_s| show(&mut studio, wheel(), DVec3::ZERO, age_s).1).last();
        assert!(played.unwrap() == sought, "{hz} Hz");
    }
}

#[test]
fn a_low_tier_keeps_the_first_pieces_and_steps_distant_ones_seldom_by_the_same_rules() {
    let mut studio = Studio::with(Settings::from(Quality::Minimum), &void());
    for ticks in [8.0, 12.0, 40.0] {
        let (_, pieces) =
            show(&mut studio, wheel(), DVec3::NEG_Z * 500.0, f64::from(ticks) / 60.0 + 1e-9);
        assert_eq!((pieces.len(), astray(&pieces, &wheel(), ticks)), (375, 0));
    }
}

#[test]
fn pieces_are_drawn_where_they_are_and_their_memory_goes_with_them() {
    let (mut studio, ball) = (studio(), Shatter::adrift(2000, 1.0, 1.0));
    let mut lit = |age_s| show(&mut studio, ball, DVec3::X * 2.0, age_s).0.extent(|it| it.x > 0.02);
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
    assert_eq!(studio.renderer.stats().debris_bytes, 0);
}
