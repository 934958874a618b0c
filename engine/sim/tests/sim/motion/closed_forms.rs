//! Closed-form motions.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, dvec3};
use sightline_camera::Pose;
use sightline_sim::motion::{Docking, Orientation, Phases, Staging, Travel, vibration};

const H: f64 = 1e-6;

fn times(end_s: f64) -> impl Iterator<Item = f64> {
    (0..=(end_s * 20.0) as u32).map(|step| f64::from(step) / 20.0)
}

#[test]
fn each_phase_is_reported_once_at_any_rate() {
    const PHASES: Phases<char> = Phases::new(&[('a', 1.25), ('b', 0.0), ('c', 0.01), ('d', 2.0)]);
    for hz in [1, 30, 60, 240] {
        let at = |step: i32| f64::from(step) / f64::from(hz);
        let reported: String =
            (0..5 * hz).flat_map(|step| PHASES.begun(at(step - 1), at(step))).collect();
        assert_eq!(reported, "abcd");
    }
    assert_eq!(PHASES.begun(3.0, 0.0).count(), 0);
    let at = |time_s| (PHASES.at(time_s).phase, PHASES.at(time_s).fraction);
    assert_eq!([-1.0, 0.625, 1.25, 99.0].map(at), [('a', 0.0), ('a', 0.5), ('c', 0.0), ('d', 1.0)]);
    assert_eq!((PHASES.since_s('c', 1.0), PHASES.since_s('z', 9.0)), (-0.25, f64::NEG_INFINITY));
}

#[test]
fn a_climb_s_speed_is_its_slope_and_never_jumps() {
    let climb = Travel::default().to_speed(12.0, 5.0).stopping_at(250_000.0, 11.0, 8.0);
    for time_s in times(26.0) {
        let [(from_m, from), (to_m, to)] = [time_s - H, time_s + H].map(|it| climb.at(it));
        assert!(((to_m - from_m) / (2.0 * H) - climb.at(time_s).1).abs() < 0.01, "{time_s}");
        assert!((to - from).abs() < 0.01, "{time_s}");
    }
    assert_eq!([-1.0, 5.0, 24.0, 1e9].map(|it| climb.at(it).0), [0.0, 30.0, 250_000.0, 250_000.0]);
    assert_eq!(climb.at(24.0).1, 0.0);
}

#[test]
fn an_orientation_aligns_the_nose_and_accepts_any_direction() {
    let (out, ahead) = (dvec3(3.0, 0.0, 0.0), dvec3(1.0, 0.0, 2.0));
    let radial = Orientation::Radial { out, ahead }.rotation();
    assert!((radial * DVec3::Y).abs_diff_eq(DVec3::X, 1e-12));
    assert!((radial * DVec3::NEG_Z).abs_diff_eq(DVec3::Z, 1e-12));
    let rolled = Orientation::Tangent { ahead: DVec3::NEG_Z, out: DVec3::Y }.spun(TAU / 4.0);
    assert!((rolled * DVec3::Y).abs_diff_eq(DVec3::NEG_Z, 1e-12));
    assert!((rolled * DVec3::Z).abs_diff_eq(DVec3::X, 1e-12));

    let odd = [DVec3::ZERO, DVec3::Y, DVec3::NEG_Y, DVec3::NAN, DVec3::INFINITY, DVec3::X * 1e-200];
    for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
        let parent = Orientation::Local(DQuat::from_vec4(a.extend(b.x)));
        for frame in [
            Orientation::Radial { out: a, ahead: b },
            Orientation::Tangent { ahead: a, out: b },
            Orientation::Axis(a),
            parent,
        ] {
            assert!(frame.spun(1.0).is_normalized(), "{frame:?}");
        }
    }
    assert!(
        (Orientation::Axis(DVec3::NEG_Y).rotation() * DVec3::Y).abs_diff_eq(DVec3::NEG_Y, 1e-12)
    );
}

#[test]
fn a_booster_detaches_in_place_then_drifts_tilts_and_tumbles() {
    for seed in 0..50 {
        let stage = Staging::new(seed);
        let turn = |age_s| stage.at(age_s).rotation.to_axis_angle().1;
        assert_eq!(stage.at(0.0), Pose::default());
        assert!(stage.at(0.001).position.length() < 1e-5);
        assert!(
            (stage.at(4.0).position - stage.at(3.0).position).abs_diff_eq(DVec3::NEG_Y * 5.0, 1e-9)
        );
        assert!((10.0..=30.0).contains(&turn(2.0).to_degrees()));
        let tumble = turn(6.0) - turn(5.0);
        assert!(
            (0.06..=0.15).contains(&tumble)
                && ((turn(2.0) - turn(1.9999)) / 1e-4 - tumble).abs() < 1e-3
        );
    }
    assert_ne!(Staging::new(1), Staging::new(2));
}

#[test]
fn a_docking_craft_starts_at_rest_matches_the_spin_and_ends_on_the_port_exactly() {
    let port = |time_s: f64| {
        Pose::new(dvec3(4e5, 2e5, -3e5), Orientation::Axis(DVec3::X).spun(3.15 * time_s))
    };
    for start_roll_rad in [0.0, 2.0, -3.0] {
        let docking = Docking::new(dvec3(5.0, -40.0, -3.0), start_roll_rad);
        let world = |time_s: f64| docking.at(time_s).world_pose(port(time_s));
        for early in [-3.0, 0.001].map(world) {
            assert!(early.position.distance(world(0.0).position) < 1e-6);
            assert!(early.rotation.angle_between(world(0.0).rotation) < 1e-6);
        }
        for time_s in times(21.0) {
            let ([from, to], now) =
                ([time_s - H, time_s + H].map(|it| docking.at(it).pose), docking.at(time_s));
            assert!(
                ((to.position - from.position) / (2.0 * H)).abs_diff_eq(now.velocity, 1e-4),
                "{time_s}"
            );
            let roll_rad_s = (to.rotation * from.rotation.conjugate()).y / H;
            assert!(now.is_locked() || (roll_rad_s - now.roll_rad_s).abs() < 1e-4, "{time_s}");
        }
        let matched = docking.at(6.5);
        assert!(matched.pose.rotation.angle_between(DQuat::IDENTITY) < 1e-7);
        assert_eq!((matched.pose.position.y, matched.roll_rad_s), (-40.0, 0.0));
        // The radial error reaches zero before the axial one does.
        let late = docking.at(16.0).pose.position;
        assert!(late.with_y(0.0) == DVec3::ZERO && late.y < -5.0, "{late}");

        let lock_s = (0..)
            .map(|it| 20.0 + f64::from(it) * 1e-4)
            .find(|it| docking.at(*it).is_locked())
            .unwrap();
        assert!(lock_s <= 21.0 && docking.at(lock_s - 1e-4).pose.position.length() < 1.01e-4);
        let end = docking.at(21.0);
        assert_eq!(
            (world(21.0).position, end.velocity, end.roll_rad_s),
            (port(21.0).position, DVec3::ZERO, 0.0)
        );
        assert!(world(30.0).rotation.abs_diff_eq(port(30.0).rotation, 1e-15));
    }
}

#[test]
fn vibration_is_seeded_and_bounded() {
    let most = times(200.0).map(|it| vibration(3, 17.0, it).abs()).fold(DVec3::ZERO, DVec3::max);
    assert!(most.min_element() > 0.9 && most.max_element() <= 1.0, "{most}");
    assert_ne!(vibration(3, 17.0, 1.0), vibration(4, 17.0, 1.0));
}
