//! What holds for every stage and every built-in camera, on seeded random play.

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::cues::Impulse;
use sightline_camera::math::{Angles, Cuboid};
use sightline_camera::{Look, Target, View};

use crate::bench::*;
use crate::specimens::{self, Specimen, publish, weave};

fn seeds() -> std::ops::Range<u64> {
    0..if std::env::var_os("SIGHTLINE_FULL").is_some() { 60 } else { 4 }
}

fn spread(random: &mut Rng, half: f64) -> f64 {
    (random.f64() * 2.0 - 1.0) * half
}

/// Does what a player and a game might do in one frame, but for moving.
fn fidget(bench: &mut Bench, random: &mut Rng, states: bool) {
    match random.u32(..40) {
        0 => bench.look.stick = xy(spread(random, 1.0), spread(random, 1.0)),
        1 => bench.look.movement = xy(spread(random, 1.0), spread(random, 1.0)),
        2 | 3 => bench.look = Look::default(),
        4 => bench.look.mouse = xy(spread(random, 900.0), spread(random, 500.0)),
        5 => bench.look.zoom = spread(random, 4.0),
        6 => bench.cues().add_trauma(random.f64()),
        7 => bench
            .cues()
            .add_impulse(Impulse::new(v(spread(random, 1.0), spread(random, 1.0), 0.3), 0.4)),
        8 => bench.cues().set_signal("line", f64::from(random.u32(..9))),
        9 => bench.cues().set_signal("speaker", f64::from(random.u32(..2))),
        10 | 11 if states => {
            let states =
                ["sprint", "aim", "left_shoulder", "lock_on", "boss", "talk", "photo", "one_shot"];
            bench.cues().set_state(states[random.usize(..states.len())], random.u32(..5) < 2);
        }
        12 => bench.cues().add_recoil(Angles::new(0.3, 2.0)),
        _ => {}
    }
}

fn play(bench: &mut Bench, random: &mut Rng, origin: DVec3, states: bool) -> View {
    let dt = 0.004 + random.f64() * 0.03;
    let mut player = weave(bench.t + dt);
    player.position += origin;
    fidget(bench, random, states);
    publish(bench, player, origin);
    bench.step(dt)
}

/// With the whole built-in rig as well, which is left to change cameras.
fn with_whole_rig(specimens: impl Iterator<Item = Specimen>) -> impl Iterator<Item = Specimen> {
    specimens.chain([Specimen {
        name: "adventure".into(),
        bench: Bench::adventure(),
        anchored: false,
    }])
}

#[test]
fn the_view_is_always_finite() {
    const ODD: [f64; 9] = [0.0, 1e-300, 1e-12, -1.0, 1e9, 1e300, f64::MAX, f64::INFINITY, f64::NAN];
    for Specimen { name, bench, .. } in with_whole_rig(specimens::all()) {
        for seed in seeds() {
            let (mut bench, mut random) = (bench.clone(), Rng::with_seed(seed));
            bench.world.solid.push(block([1.0, -2.0, -30.0], [2.0, 9.0, 9.0]));
            for frame in 0..300 {
                fidget(&mut bench, &mut random, true);
                publish(&mut bench, weave(f64::from(frame) * DT), DVec3::ZERO);
                let (odd, mut dt) = (ODD[random.usize(..ODD.len())], DT);
                bench.aspect = 1.5;
                bench.time_scale = 1.0;
                match random.u32(..40) {
                    0..4 => dt = odd,
                    4 => bench.aspect = odd,
                    5 => bench.time_scale = odd,
                    6 => bench.look.mouse.x = odd,
                    7 => bench.look.zoom = odd,
                    8 => bench.look.stick.y = odd,
                    9 => publish(&mut bench, Target::at(DVec3::splat(odd)), DVec3::splat(odd)),
                    10 => publish(
                        &mut bench,
                        weave(1.0).moving(DVec3::splat(odd)).sized(odd, odd),
                        DVec3::ZERO,
                    ),
                    11 => bench.cues().remove_target(["player", "enemy", "npc"][random.usize(..3)]),
                    12 => bench.cues().set_target("npc", weave(f64::from(frame) * DT)),
                    13 => bench.cues().set_up(v(odd, 1.0, -odd)),
                    14 => bench
                        .cues()
                        .set_bounds("level", [xy(0.0, 0.0), xy(odd, 9.0), xy(-9.0, odd)]),
                    15 => bench.cues().add_trauma(odd),
                    16 => bench.cues().add_impulse(Impulse::new(DVec3::splat(odd), odd)),
                    17 => bench.cues().set_signal("line", odd),
                    18 => bench.cues().warp("player", DVec3::splat(odd)),
                    20 => bench.cues().add_recoil(Angles::new(odd, -odd)),
                    19 => bench.cues().correct("player", DVec3::splat(odd)),
                    _ => {}
                }
                let view = bench.step(dt);
                let numbers = view.basis.forward
                    + view.aim_point.unwrap_or_default()
                    + view.held.map_or(DVec3::ZERO, |held| held.pose.to_world(DVec3::ONE))
                    + view.avatar_opacity
                    + view.fade;
                assert!(
                    view.pose.is_finite()
                        && view.pose.rotation.is_normalized()
                        && view.lens.matrix(view.aspect).is_finite()
                        && numbers.is_finite(),
                    "{name}, seed {seed}, frame {frame}: {view:?}"
                );
            }
        }
    }
}

#[test]
fn without_its_targets_a_camera_holds_its_pose_and_says_why() {
    for Specimen { name, mut bench, .. } in specimens::all() {
        let mut random = Rng::with_seed(1);
        let before =
            (0..60).map(|_| play(&mut bench, &mut random, DVec3::ZERO, false)).last().unwrap();
        assert_eq!(bench.brain.diagnostics(), [], "{name}");
        publish(&mut bench, Target::at(DVec3::NAN), DVec3::ZERO);
        assert_eq!(bench.after(0.1).unshaken, before.unshaken, "{name}");
        assert!(!bench.brain.diagnostics().is_empty(), "{name}");
    }
}

/// A floor, a ceiling, four walls, and pillars, poles and slabs at random.
fn room(random: &mut Rng) -> Vec<Cuboid> {
    let height = 2.3 + random.f64() * 4.0;
    let mut solid = vec![
        block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]),
        block([-9.0, height, -9.0], [9.0, height + 1.0, 9.0]),
    ];
    solid.extend(
        [v(8.0, 0.0, 0.0), v(-8.0, 0.0, 0.0)].map(|at| Cuboid::new(at, v(1.0, 20.0, 20.0))),
    );
    solid.extend(
        [v(0.0, 0.0, 8.0), v(0.0, 0.0, -8.0)].map(|at| Cuboid::new(at, v(20.0, 20.0, 1.0))),
    );
    for _ in 0..10 {
        let size =
            v(0.05 + 3.0 * random.f64().powi(2), 0.3 + 6.0 * random.f64(), 0.05 + random.f64());
        let center = v(spread(random, 7.0), random.f64() * 3.0, spread(random, 7.0));
        solid.push(Cuboid::new(center, size).yawed(spread(random, 180.0)));
    }
    solid
}

#[test]
fn the_near_plane_stays_out_of_random_rooms() {
    for Specimen { name, bench, .. } in
        with_whole_rig(specimens::stages(true).chain(specimens::built_in()))
    {
        for seed in seeds() {
            let mut random = Rng::with_seed(seed);
            let mut bench = bench.clone().among(room(&mut random));
            bench.aspect = [16.0 / 9.0, 32.0 / 9.0, 8.0 / 9.0][seed as usize % 3];
            let solid = bench.world.solid.clone();
            let stands = |at: DVec3| {
                [0.5, 1.0, 1.5]
                    .iter()
                    .all(|y| solid.iter().all(|it| it.distance(at.with_y(*y)) > 0.35))
            };
            let mut position = std::iter::repeat_with(|| {
                v(spread(&mut random, 7.0), 0.0, spread(&mut random, 7.0))
            })
            .find(|at| stands(*at))
            .unwrap();
            let mut yaw_deg = 0.0;
            for frame in 0..500 {
                let velocity = Target::at(position).facing(yaw_deg).rotation * v(0.0, 0.0, -6.0);
                if stands(position + velocity * DT) {
                    position += velocity * DT;
                } else {
                    yaw_deg = spread(&mut random, 180.0);
                }
                fidget(&mut bench, &mut random, true);
                publish(
                    &mut bench,
                    Target::at(position).moving(velocity).facing(yaw_deg),
                    DVec3::ZERO,
                );
                let view = bench.step(DT);
                assert!(
                    bench.is_clear(&view) || view.fade == 1.0,
                    "{name}, seed {seed}, frame {frame}, in {}: {:?}",
                    bench.brain.camera(),
                    bench.brain.diagnostics()
                );
            }
        }
    }
}

#[test]
fn a_warp_changes_nothing_relative_to_the_target() {
    for Specimen { name, bench, anchored } in with_whole_rig(specimens::all()) {
        for seed in seeds() {
            let (mut still, mut random) = (bench.clone(), Rng::with_seed(seed));
            (0..100).for_each(|_| _ = play(&mut still, &mut random, DVec3::ZERO, true));
            let (mut moved, mut same_random, by) =
                (still.clone(), random.clone(), v(4096.0, 0.0, -8192.0));
            if anchored {
                moved.cues().shift_origin(by)
            } else {
                ["player", "star"].into_iter().for_each(|name| moved.cues().warp(name, by))
            }
            for frame in 0..100 {
                let here = play(&mut still, &mut random, DVec3::ZERO, true);
                let there = play(&mut moved, &mut same_random, by, true);
                let apart = (there.pose.position - by).distance(here.pose.position);
                assert!(
                    apart < 1e-5 && turn_deg(&here, &there) < 1e-4,
                    "{name}, seed {seed}, frame {frame}, in {}: {apart} m",
                    still.brain.camera()
                );
                assert_eq!(there.cut, here.cut || frame == 0, "{name}");
            }
        }
    }
}

#[test]
fn a_restored_snapshot_goes_on_bit_for_bit() {
    for Specimen { name, bench, .. } in with_whole_rig(specimens::all()) {
        for seed in seeds() {
            let (mut bench, mut random) = (
                bench.clone().among([block([2.0, -2.0, -90.0], [3.0, 9.0, 9.0])]),
                Rng::with_seed(seed),
            );
            let go = |bench: &mut Bench, random: &mut Rng| {
                (0..100).map(|_| play(bench, random, DVec3::ZERO, true)).collect::<Vec<_>>()
            };
            go(&mut bench, &mut random);
            let (snapshot, t, look) = (bench.brain.clone(), bench.t, bench.look);
            let first = go(&mut bench, &mut random.clone());
            bench.brain = snapshot;
            bench.t = t;
            bench.look = look;
            assert!(go(&mut bench, &mut random) == first, "{name}, seed {seed}");
        }
    }
}

/// How far a rig's paths at 30 and 240 Hz are apart, at each 30 Hz frame: metres and degrees.
fn parting(bench: &Bench, seconds: u32, path: impl Fn(f64) -> Target) -> Vec<(f64, f64)> {
    let at = |fps: u32| {
        let mut bench = bench.clone();
        let views = (0..=seconds * fps).map(|frame| {
            publish(&mut bench, path(f64::from(frame) / f64::from(fps)), DVec3::ZERO);
            bench.step(if frame == 0 { 0.0 } else { 1.0 / f64::from(fps) })
        });
        views.step_by(fps as usize / 30).collect::<Vec<_>>()
    };
    at(30)
        .iter()
        .zip(at(240))
        .map(|(a, b)| (a.pose.position.distance(b.pose.position), turn_deg(a, &b)))
        .collect()
}

fn worst(parting: &[(f64, f64)]) -> (f64, f64) {
    parting.iter().fold((0.0, 0.0), |worst, at| (at.0.max(worst.0), at.1.max(worst.1)))
}

#[test]
fn paths_at_30_and_240_hz_agree_behind_a_weave() {
    for Specimen { name, bench, .. } in specimens::all() {
        let (metres, degrees) = worst(&parting(&bench, 10, weave));
        assert!(metres <= 0.01 && degrees <= 0.1, "{name}: {metres} m, {degrees}°");
    }
    let follow = Bench::camera("body = { kind = 'follow', damping_s = [0.1, 0.5, 0.3] }");
    assert!(worst(&parting(&follow, 10, weave)).0 <= 0.001);
}

#[test]
fn after_a_sudden_stop_the_paths_come_together_again() {
    let stopping = |t: f64| if t < 3.01 { weave(t) } else { weave(3.01).moving(DVec3::ZERO) };
    for Specimen { name, bench, .. } in specimens::all() {
        let parting = parting(&bench, 12, stopping);
        assert!(worst(&parting).0 <= 8.0 / 30.0, "{name}: {:?}", worst(&parting));
        let (metres, degrees) = parting[parting.len() - 1];
        assert!(metres <= 0.01 && degrees <= 0.1, "{name}: {metres} m, {degrees}°");
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for Specimen { name, mut bench, .. } in with_whole_rig(specimens::all()) {
        bench.brain.set_debug(true);
        bench.cues().set_bounds(
            "level",
            [xy(-30.0, 50.0), xy(2.0, 50.0), xy(2.0, -900.0), xy(-30.0, -900.0)],
        );
        bench.world.solid.push(block([2.0, -2.0, -900.0], [3.0, 9.0, 9.0]));
        bench.world.fadeable.push(block([-9.0, 0.0, -900.0], [0.0, 9.0, 9.0]));
        let mut random = Rng::with_seed(5);
        let mut go =
            |frames| (0..frames).for_each(|_| _ = play(&mut bench, &mut random, DVec3::ZERO, true));
        go(3000);
        assert_eq!(crate::allocator::count(|| go(600)), 0, "{name}");
    }
    assert_eq!(crate::allocator::count(|| drop(std::hint::black_box(Box::new(1)))), 1);
}
