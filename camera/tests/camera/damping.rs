//! Damping and following, against closed forms.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DQuat, DVec3};
use sightline_camera::cues::Snapshots;
use sightline_camera::math::{Damper, Easing, Response, RotationDamper};
use sightline_camera::{Pose, Target};

use crate::bench::*;

const CHASE: &str =
    "body = { kind = 'follow', offset = [0, 2, 5], damping_s = 0.5 }\naim = { kind = 'look_at' }";

#[test]
fn one_percent_is_left_after_the_damping_time() {
    for response in [Response::Exponential, Response::Spring] {
        for steps in [1, 7, 500] {
            let (mut number, mut rotation) = (Damper::at(1.0), RotationDamper::default());
            let (damping, dt) = (response.over(0.8), 0.8 / f64::from(steps));
            rotation.follow(DQuat::from_rotation_x(1.0), damping, 0.0);
            let mut turned = rotation.follow(DQuat::IDENTITY, damping, 0.0);
            for _ in 0..steps {
                number.approach(0.0, damping, dt);
                turned = rotation.follow(DQuat::IDENTITY, damping, dt);
            }
            near(number.value(), 0.01, 1e-9);
            near(turned.to_scaled_axis().x, 0.01, 1e-9);
        }
    }
}

#[test]
fn the_lag_is_the_same_on_every_uneven_frame() {
    // 10 m/s × 0.5 s ÷ ln 100, and twice 10 m/s × 0.5 s ÷ 6.638.
    for (response, lag) in [("exponential", 1.0857), ("spring", 1.5064)] {
        let mut bench = Bench::camera(&format!(
            "body = {{ kind = 'follow', damping_s = 0.5, response = '{response}' }}"
        ));
        let mut random = fastrand::Rng::with_seed(1);
        for frame in 0..600 {
            let dt = if frame == 400 { 0.1 } else { 1.0 / 120.0 + random.f64() / 60.0 };
            let view = bench.step_along(dt, |t| v(10.0 * t, 0.0, 0.0));
            if bench.t > 2.0 {
                near(10.0 * bench.t - view.pose.position.x, lag, 0.001);
            }
        }
    }
}

#[test]
fn each_axis_has_its_own_damping() {
    let mut bench = Bench::camera("body = { kind = 'follow', damping_s = [0.1, 0.5, 0] }");
    let view = bench.run_along(3.0, |t| DVec3::splat(4.0 * t)).pop().unwrap();
    near(DVec3::splat(12.0) - view.pose.position, v(0.4, 2.0, 0.0) / 100.0_f64.ln(), 1e-6);
}

/// What a host shows at time `t`: between the last two ticks.
fn interpolated(tick_hz: f64, speed: f64) -> impl Fn(f64) -> DVec3 {
    move |t| {
        let (tick, part) = ((t * tick_hz).floor(), (t * tick_hz).fract());
        let at = |tick: f64| v(speed * tick / tick_hz, 0.0, 0.0);
        at(tick - 1.0).lerp(at(tick), part)
    }
}

#[test]
fn a_car_on_fixed_ticks_keeps_its_offset() {
    for fps in [24.0, 45.0, 59.0] {
        let (mut bench, car) = (Bench::camera(CHASE), interpolated(60.0, 20.0));
        while bench.t < 5.0 {
            let view = bench.step_along(1.0 / fps, &car);
            if bench.t > 2.0 {
                near(
                    view.pose.position - car(bench.t),
                    v(-10.0 / 100.0_f64.ln(), 2.0, 5.0),
                    0.0005,
                );
            }
        }
    }
}

#[test]
fn a_steady_target_does_not_jitter_on_the_screen() {
    for fps in [30.0, 60.0, 144.0] {
        let (mut bench, hero) = (Bench::adventure(), interpolated(50.0, 6.0));
        let mut last = None;
        while bench.t < 4.0 {
            let view = bench.step_along(1.0 / fps, &hero);
            let pixel = view.project(hero(bench.t) + DVec3::Y).unwrap() * xy(960.0, 540.0);
            if let Some(last) = last.replace(pixel).filter(|_| bench.t > 2.0) {
                near(pixel, last, 0.5);
            }
        }
    }
}

#[test]
fn lag_is_capped_and_a_cockpit_has_none() {
    let fast = |t: f64| v(0.0, 0.0, -50.0 * t);
    let mut capped = Bench::camera("body = { kind = 'follow', damping_s = 0.5, max_lag = 1.5 }");
    let mut cockpit = Bench::camera("body = { kind = 'follow', axes = 'target' }");
    for _ in 0..120 {
        assert!(capped.step_along(DT, fast).pose.position.distance(fast(capped.t)) <= 1.5 + 1e-9);
        assert_eq!(cockpit.step_along(DT, fast).pose.position, fast(cockpit.t));
    }
    near(capped.brain.view().pose.position.z, -98.5, 1e-6);
}

#[test]
fn a_loop_through_the_vertical_does_not_flip() {
    let mut bench = Bench::camera(
        "body = { kind = 'follow', offset = [0, 1, 6], axes = 'target', turn_damping_s = 0.4 }\n\
         aim = { kind = 'align', damping_s = 0.4 }",
    );
    let views: Vec<_> = (0..360)
        .map(|frame| {
            let rotation = DQuat::from_rotation_x(f64::from(frame).to_radians() * 2.0);
            bench
                .cues()
                .set_target("player", Target::at(rotation * v(0.0, -20.0, 0.0)).rotated(rotation));
            bench.step(DT)
        })
        .collect();
    assert!(widest_turn_deg(&views) <= 2.0 + 1e-6);
    views.iter().for_each(|view| near(view.pose.right(), DVec3::X, 1e-9));
}

#[test]
fn the_horizon_stays_level_behind_a_circling_target() {
    for aim in ["look_at", "compose"] {
        let mut bench = Bench::camera(&format!(
            "body = {{ kind = 'follow', offset = [0, 4, 3], damping_s = 2 }}\naim = {{ kind = '{aim}', damping_s = 0.7 }}"
        ));
        let views =
            bench.run_along(8.0, |t| v(6.0 * (2.0 * t).cos(), t.sin(), 6.0 * (2.0 * t).sin()));
        views.iter().for_each(|view| near(roll_deg(view), 0.0, 1e-9));
    }
}

#[test]
fn the_rotation_holds_while_the_eye_is_on_the_target() {
    let mut bench = Bench::camera(
        "body = { kind = 'fixed', position = [3, 0, 0] }\naim = { kind = 'look_at' }",
    );
    let before = bench.step(DT);
    near(before.pose.forward(), DVec3::NEG_X, 1e-12);
    assert_eq!(bench.place(v(3.0, 0.0, 0.0)).step(DT).pose, before.pose);
    // Straight down, the yaw holds.
    let down = bench.place(v(3.0, -5.0, 0.0)).step(DT);
    near(down.pose.forward(), DVec3::NEG_Y, 1e-12);
    near(down.pose.up(), DVec3::NEG_X, 1e-9);
}

#[test]
fn a_lap_of_a_planet_keeps_the_pose_relative_to_the_player() {
    let follow = "body = { kind = 'follow', offset = [0, 2, 5], damping_s = 0.3 }\naim = { kind = 'look_at' }";
    for mut bench in [Bench::adventure(), Bench::camera(follow)] {
        let mut settled: Option<Pose> = None;
        for frame in 0..1500 {
            let turned = DQuat::from_rotation_x(-TAU * f64::from(frame) / 1200.0);
            let player = Pose::new(turned * v(0.0, 15.0, 0.0), turned);
            bench.cues().set_up(player.up());
            bench.cues().set_target(
                "player",
                Target::at(player.position).rotated(turned).moving(player.forward() * 4.7),
            );
            let pose = bench.step(DT).pose;
            let relative =
                Pose::new(player.to_local(pose.position), turned.conjugate() * pose.rotation);
            if frame >= 240 {
                let settled = settled.get_or_insert(relative);
                near(relative.position, settled.position, 0.005);
                assert!(relative.rotation.angle_between(settled.rotation).to_degrees() < 0.1);
            }
        }
    }
}

const LEADING: &str = "goal = [{ kind = 'look_ahead', seconds = 0.4, max = 3 }]\n\
    body = { kind = 'follow', offset = [0, 0, 10], damping_s = 0.2 }";

#[test]
fn look_ahead_leads_by_the_velocity_up_to_its_cap() {
    for (speed, lead) in [(5.0, 2.0), (20.0, 3.0)] {
        let mut bench = Bench::camera(LEADING);
        let view = bench.run_along(4.0, |t| v(speed * t, 0.0, 0.0)).pop().unwrap();
        near(view.pose.position.x - speed * 4.0, lead - speed * 0.2 / 100.0_f64.ln(), 1e-4);
    }
}

#[test]
fn a_swapped_target_is_panned_to_with_no_spike() {
    let mut bench = Bench::camera(&format!("retarget_s = 1\n{LEADING}"));
    let mut views = bench.run(0.5);
    bench.cues().set_target("player", Target::at(v(20.0, 0.0, 0.0)).with_id(2));
    views.extend(bench.run(3.0));
    assert!(longest_step(&views) < 1.0 && views[1..].iter().all(|view| !view.cut));
    assert!(views.windows(2).all(|pair| pair[1].pose.position.x >= pair[0].pose.position.x));
    near(views.pop().unwrap().pose.position.x, 20.0, 1e-4);

    let mut cutting = Bench::camera(&format!("retarget_s = 0\n{LEADING}"));
    cutting.run(0.5);
    cutting.cues().set_target("player", Target::at(v(20.0, 0.0, 0.0)).with_id(2));
    let view = cutting.step(DT);
    assert!(view.cut && view.pose.position.x == 20.0);
}

#[test]
fn a_pan_lists_the_real_subject_and_a_wall_makes_it_a_cut() {
    for walled in [false, true] {
        let wall = walled.then(|| block([-20.0, -1.0, -16.0], [20.0, 20.0, -15.0]));
        let mut bench = Bench::camera(CHASE).among(wall);
        bench.run(0.5);
        bench.cues().remove_target("player");
        bench.run(0.5);
        let view = bench.place(v(0.0, 0.0, -30.0)).step(DT);
        assert_eq!((view.cut, view.blending), (walled, !walled));
        near(bench.brain.subjects()[0], v(0.0, 0.0, -30.0), 1e-9);
    }
}

#[test]
fn a_network_correction_is_absorbed_even_by_a_rigid_camera() {
    let mut bench = Bench::camera("body = { kind = 'follow' }");
    let mut views = bench.run_along(1.0, |t| v(6.0 * t, 0.0, 0.0));
    bench.cues().correct("player", v(0.0, 0.0, 0.8));
    views.extend(bench.run_along(2.0, |t| v(6.0 * t, 0.0, 0.8)));
    let sideways =
        |pair: &[sightline_camera::View]| (pair[1].pose.position.z - pair[0].pose.position.z).abs();
    assert!(views.windows(2).all(|pair| sideways(pair) < 0.07));
    near(views.pop().unwrap().pose.position, v(18.0, 0.0, 0.8), 1e-6);
}

#[test]
fn lossy_snapshots_give_a_smooth_target() {
    let truth = |t: f64| {
        Target::at(v(8.0 * t.sin(), 0.0, 8.0 * t.cos())).moving(v(
            8.0 * t.cos(),
            0.0,
            -8.0 * t.sin(),
        ))
    };
    let (mut random, mut snapshots) = (fastrand::Rng::with_seed(3), Snapshots::default());
    assert_eq!(snapshots.sample(0.0), None);
    // 20 Hz, each 30 to 90 ms late, and every fifth lost.
    let sent: Vec<_> = (0..200)
        .filter(|n| n % 5 != 3)
        .map(|n| f64::from(n) / 20.0)
        .map(|t| (t, t + 0.03 + 0.06 * random.f64()))
        .collect();
    for frame in 30..540 {
        let now = f64::from(frame) * DT;
        for (t, _) in sent.iter().filter(|(t, arrives)| *arrives <= now && *t > now - 1.0) {
            snapshots.push(*t, truth(*t));
        }
        let seen = snapshots.sample(now - 0.2).unwrap();
        near(seen.position, truth(now - 0.2).position, 1e-4);
        near(seen.velocity, truth(now - 0.2).velocity, 1e-2);
    }
    // When they stop coming, the target coasts to a halt within 2 m.
    near(snapshots.sample(100.0).unwrap().position, truth(8.9).position, 2.5);
}

#[test]
fn curves_have_their_textbook_values() {
    let sine = 1.0 - (0.25 * FRAC_PI_2).cos();
    for (curve, at_quarter) in [
        (Easing::Linear, 0.25),
        (Easing::EaseInQuad, 0.0625),
        (Easing::EaseOutQuad, 0.4375),
        (Easing::EaseInOutQuad, 0.125),
        (Easing::EaseInCubic, 0.015_625),
        (Easing::EaseOutCubic, 0.578_125),
        (Easing::EaseInOutCubic, 0.0625),
        (Easing::EaseInSine, sine),
        (Easing::EaseOutSine, 0.382_683_432),
        (Easing::EaseInOutSine, 0.146_446_609),
        (Easing::Back, -0.099_681_844),
        (Easing::Elastic, -0.007_812_5),
        (Easing::Bounce, 1.0),
    ] {
        near(curve.apply(0.25), at_quarter, 1e-8);
        assert_eq!([curve.apply(-1.0), curve.apply(1.0)], [0.0, 1.0]);
    }
    near(Easing::Bounce.apply(0.375), 0.75, 1e-12);
}
