//! The simulated character must not be the cause of a finding.

use glam::{DVec3, Quat, Vec3, Vec3Swizzles, dvec3};
use sightline_camera::audit::Kind;
use sightline_camera::{Layer, Target};
use sightline_lab::{CaseSources, Clock, LabLevel, Run, Scenario};
use sightline_sim::level::{Collider, Level, Shape};

use super::{as_meshes, block, floor, level, survey, two_storeys, wall_with_door};

/// It stays where it is and faces away, so every run has a finding that lasts to its end.
const LOOKING_AWAY: &str =
    "[cameras.away]\nlook_at = 'player'\nbody = { kind = 'fixed', position = [0, 2, -50] }\n";
/// It copies every movement of the character, with no damping.
const RIGID: &str = "[cameras.rigid]\nfollow = 'player'\nlook = { enabled = false }\ngoal = [{ kind = 'stance' }]\nbody = { kind = 'follow' }\naim = { kind = 'pan_tilt' }\n";

/// A doorway, a round pillar, and a wall at an angle.
fn obstacles() -> Level {
    let pillar =
        Collider::new(Shape::Cylinder { radius_m: 0.6, height_m: 3.0 }, dvec3(2.3, 1.5, 7.1));
    let slanted = Collider::new(Shape::Box(Vec3::new(6.0, 3.0, 0.3)), dvec3(10.0, 1.5, 5.0));
    let slanted = slanted.rotated(Quat::from_rotation_y(0.4));
    level(wall_with_door(10.0, 3.2, 1.1, 2.1).into_iter().chain([
        floor(15.0, 10.0),
        pillar,
        slanted,
    ]))
}

/// The character in each frame of each of a survey's cases.
fn runs_in(level: &Level) -> Vec<Vec<Target>> {
    let survey = survey(level, LOOKING_AWAY);
    let cases =
        survey.cases(&survey.summary().spots, CaseSources { rig: LOOKING_AWAY, level: "it" });
    assert!(cases.len() >= 3, "{}", survey.summary());
    let frames = |case: &String| {
        let scenario =
            Scenario::parse(case, "case.json".as_ref(), &|_, _| Some(level.clone())).unwrap();
        let mut run = Run::new(&scenario, Clock::steady(60.0).unwrap()).unwrap();
        std::iter::from_fn(|| run.step().is_some().then(|| run.target("player").unwrap())).collect()
    };
    cases.iter().map(frames).collect()
}

#[test]
fn it_accelerates_and_turns_within_limits_and_stays_out_of_walls() {
    for level in [obstacles(), as_meshes(obstacles()), level(two_storeys())] {
        let stage = LabLevel::new(level.clone());
        for run in runs_in(&level) {
            assert!(run[0].velocity.length() < 0.01);
            for [before, now] in run.array_windows() {
                let acceleration = (now.velocity - before.velocity).xz().length() * 60.0;
                let turn_deg_s = now.rotation.angle_between(before.rotation).to_degrees() * 60.0;
                assert!(acceleration < 46.0 && turn_deg_s < 721.0, "{before:?} {now:?}");
                assert!(now.velocity.distance((now.position - before.position) * 60.0) < 1e-6);
                let chest = now.position + DVec3::Y * 1.1;
                assert_eq!(stage.solids().overlap(chest, 0.34, Layer::Solid), None, "{now:?}");
            }
        }
    }
}

#[test]
fn it_is_in_the_air_only_when_it_falls() {
    let is_grounded = |run: &Vec<Target>| run.iter().all(|target| target.grounded);
    assert!(runs_in(&obstacles()).iter().all(is_grounded));

    let ledge = level([floor(5.0, 20.0), block([5.0, -4.0, 0.0], [10.0, -3.0, 20.0])]);
    let runs = runs_in(&ledge);
    assert!(!runs.iter().all(is_grounded));
    for target in runs.iter().flatten().filter(|it| (-2.9..-1.0).contains(&it.position.y)) {
        assert!(!target.grounded && target.velocity.y < -3.0, "{target:?}");
    }
}

#[test]
fn a_camera_that_copies_it_has_no_jitter_and_no_pops() {
    for level in [obstacles(), as_meshes(obstacles())] {
        let survey = survey(&level, RIGID);
        let summary = survey.summary();
        assert!(!summary.skipped.contains(&Kind::Jitter));
        assert!(summary.passed(), "{}", summary.spots[0]);
    }
}
