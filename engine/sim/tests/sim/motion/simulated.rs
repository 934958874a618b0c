//! Motions that run on the fixed tick: springs, debris and buoyancy.

use std::cell::Cell;

use glam::{DQuat, DVec2, DVec3, Vec3, dvec3};
use sightline_camera::Pose;
use sightline_sim::motion::{Coupling, Float, Hull, Latch, Piece, Surface, Water, Wave, Waves};
use sightline_sim::scene::Shatter;

const DT: f64 = 1.0 / 60.0;
const SWELL: &[Wave] = &[Wave { amplitude_m: 0.2, length_m: DVec2::new(20.0, 0.0) }];

#[test]
fn a_latch_ends_on_its_goal_exactly_and_unlocks_for_a_new_one() {
    let mut latch = Latch::new(0.0, 1.0);
    for _ in 0..60 {
        latch.step(2.0, DT);
    }
    assert!((latch.value() - 1.98).abs() < 1e-6 && !latch.is_locked());
    for _ in 0..60 {
        latch.step(2.0, DT);
    }
    assert!(latch.value() == 2.0 && latch.is_locked());
    latch.step(0.0, DT);
    assert!(latch.value() < 2.0 && !latch.is_locked());
}

#[test]
fn debris_leaves_with_its_spin_under_the_cap_and_lives_within_the_limits() {
    let mut wheel = Shatter::adrift(500, 4.0, 9.0);
    wheel.spin_rad_s = 3.0;
    wheel.outward = [2.0; 2];
    wheel.axial = [1.0; 2];
    wheel.life_s = [0.0, 99.0];
    let pieces = (0..wheel.count).map(|index| Piece::released(&wheel, index));
    let mut capped = 0;
    for Piece { position: Vec3 { x, z, .. }, velocity, life_s, .. } in pieces {
        let free = Vec3::new(3.0 * z, 1.0, -3.0 * x) + Vec3::new(x, 0.0, z).normalize() * 2.0;
        assert!(velocity.abs_diff_eq(free.clamp_length_max(9.0), 1e-3), "{velocity}, not {free}");
        assert!((0.5..=12.0).contains(&life_s));
        capped += u32::from(free.length() > 9.0);
    }
    assert!((50..450).contains(&capped), "{capped}");
}

#[test]
fn a_piece_falls_on_a_parabola_and_comes_to_rest_on_the_floor() {
    let mut blast = Shatter::blast(1, 1.0, 20.0);
    blast.drag_per_s = 0.0;
    blast.axial = [10.0; 2];
    let start = Piece::released(&blast, 0);
    let mut piece = start;
    for _ in 0..60 {
        piece.step(&blast);
    }
    assert!(piece.position.abs_diff_eq(start.position + start.velocity - Vec3::Y * 4.905, 1e-3));
    for _ in 0..600 {
        piece.step(&blast);
    }
    assert!(piece.position.y == -1.0 && piece.velocity.length() < 0.1, "{piece:?}");
}

fn afloat(hull: &Hull, water: &impl Water, seconds: u32) -> Vec<Float> {
    let mut boat = Float::new(Pose::new(DVec3::Y * 3.3, DQuat::from_rotation_z(0.2)));
    let tick = |tick| {
        boat.step(hull, water, f64::from(tick) * DT, DT);
        boat
    };
    (0..seconds * 60).map(tick).collect()
}

#[test]
fn a_boat_rests_at_the_draught_that_archimedes_gives() {
    for (size, mass_kg) in [
        (dvec3(1.4, 0.6, 3.2), 700.0),
        (dvec3(2.0, 1.0, 5.0), 5000.0),
        (dvec3(3.0, 0.3, 3.0), 200.0),
    ] {
        let rest = afloat(&Hull::new(size, mass_kg), &Waves::new(3.0, &[]), 20).pop().unwrap();
        let (draught_m, archimedes_m) =
            (3.0 - rest.pose.position.y, mass_kg / 1000.0 / (size.x * size.z));
        assert!((draught_m / archimedes_m - 1.0).abs() < 0.02, "{draught_m} m, not {archimedes_m}");
        assert!(rest.pose.up().y > 0.9999 && rest.velocity.length() < 1e-3, "{rest:?}");
    }
}

#[test]
fn a_current_carries_a_boat_and_waves_only_lift_it() {
    let hull = Hull::new(dvec3(1.4, 0.6, 3.2), 700.0);
    let mut river = Waves::new(3.0, &[]);
    river.current = Some(DVec3::Z * 0.8);
    assert!(afloat(&hull, &river, 30).pop().unwrap().velocity.abs_diff_eq(DVec3::Z * 0.8, 0.01));

    // These crests travel at 5.6 m/s, and so 168 m in this time.
    let path = afloat(&hull, &Waves::new(3.0, SWELL), 30);
    let heights = path[600..].iter().map(|boat| boat.pose.position.y);
    let travel_m = heights.clone().fold(f64::MIN, f64::max) - heights.fold(f64::MAX, f64::min);
    assert!((0.35..0.48).contains(&travel_m), "{travel_m}");
    assert!(path[1799].pose.position.x.abs() < 1.0, "{:?}", path[1799]);
}

#[test]
fn a_boat_that_is_too_heavy_sinks_to_a_bed_that_is_known() {
    let (hull, mut pond) = (Hull::new(DVec3::ONE, 1200.0), Waves::new(3.0, &[]));
    assert!(afloat(&hull, &pond, 30).pop().unwrap().pose.position.y < -2.0);
    pond.bed_y = Some(1.0);
    assert_eq!(afloat(&hull, &pond, 30).pop().unwrap().pose.position.y, 1.0);
}

#[test]
fn waves_report_their_own_slopes_and_no_channel_that_they_lack() {
    let water = Waves::new(3.0, SWELL);
    let at = |x, time_s| {
        let mut surfaces = [Surface::at(dvec3(x, 0.0, 5.0))];
        water.sample(time_s, &mut surfaces);
        surfaces[0]
    };
    let here = at(2.0, 1.0);
    let (slope, rise) = (
        (at(2.0001, 1.0).point.y - here.point.y) / 1e-4,
        (at(2.0, 1.0001).point.y - here.point.y) / 1e-4,
    );
    let normal = dvec3(-slope, 1.0, 0.0).normalize();
    assert!(here.normal.unwrap().abs_diff_eq(normal, 1e-4));
    assert!((here.speed.unwrap() - rise * normal.y).abs() < 1e-4);
    assert_eq!((here.current, here.depth_m, water.coupling()), (None, None, Coupling::OneWay));
}

#[test]
fn a_hull_asks_once_a_tick_and_floats_on_a_provider_that_knows_only_its_height() {
    struct Level(Cell<u32>);
    impl Water for Level {
        fn sample(&self, _time_s: f64, surfaces: &mut [Surface]) {
            self.0.set(self.0.get() + 1);
            for surface in surfaces {
                *surface = Surface::at(surface.point.with_y(3.0));
            }
        }
    }
    let water = Level(Cell::new(0));
    let rest = afloat(&Hull::new(dvec3(2.0, 1.0, 2.0), 1000.0), &water, 20).pop().unwrap();
    assert!((rest.pose.position.y - 2.75).abs() < 1e-3 && water.0.get() == 1200);
}
