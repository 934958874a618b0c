//! The player's input, the assists that yield to it, and where the movement stick leads.

use glam::DVec3;
use sightline_camera::{Look, Target};

use crate::bench::*;

const ORBIT: &str = "body = { kind = 'orbit' }";

fn yaw_deg(bench: &Bench) -> f64 {
    angles(bench.brain.view()).yaw_deg
}

#[test]
fn mouse_and_stick_turn_the_same_at_any_frame_rate() {
    for fps in [30_u32, 60, 240] {
        let dt = 1.0 / f64::from(fps);
        let mut mouse = Bench::camera(ORBIT);
        let mut stick =
            Bench::camera(&format!("{ORBIT}\nlook = {{ stick_deg_s = [90, 90], ramp_s = 0 }}"));
        let mut ramped =
            Bench::camera(&format!("{ORBIT}\nlook = {{ stick_deg_s = [100, 90], ramp_s = 0.41 }}"));
        stick.look = Look::stick(xy(1.0, 0.0));
        ramped.look = Look::stick(xy(-1.0, 0.0));
        for frame in 1..=fps {
            mouse.mouse(900.0 * dt, 0.0).step(dt);
            ramped.step(dt);
            near(angles(&stick.step(dt)).yaw_deg, -90.0 * dt * f64::from(frame), 1e-9);
        }
        near(yaw_deg(&mouse), -90.0, 1e-9);
        // The ramp from half speed loses a quarter of its 0.41 s.
        near(yaw_deg(&ramped), 89.75, 1e-9);
    }
}

#[test]
fn the_stick_has_a_radial_dead_zone_and_a_curve() {
    let turn = |stick| {
        let mut bench = Bench::camera(&format!(
            "{ORBIT}\nlook = {{ stick_deg_s = [100, 100], ramp_s = 0, dead_zone = 0.2, start_deg = [0, 0] }}"
        ));
        bench.look = Look::stick(stick);
        let angles = angles(&bench.after(1.0));
        xy(-angles.yaw_deg, angles.pitch_deg)
    };
    near(turn(xy(0.14, 0.14)), xy(0.0, 0.0), 0.0);
    // 0.6 is half of the travel beyond the dead zone, and half squared is a quarter.
    near(turn(xy(0.36, 0.48)), xy(15.0, 20.0), 1e-9);
}

#[test]
fn the_wheel_stops_at_its_limits_and_leaves_them_at_once() {
    let mut bench = Bench::camera("body = { kind = 'orbit', range = [2, 6], zoom_step = 0.5 }");
    for (steps, distance) in [(10_000.0, 2.0), (-1.0, 2.5), (-10_000.0, 6.0), (1.0, 5.5)] {
        bench.look.zoom = steps;
        near(bench.after(2.0).pose.position.length(), distance, 1e-6);
    }
}

#[test]
fn setting_the_same_target_again_keeps_a_limited_yaw() {
    let mut bench = Bench::camera(&format!("{ORBIT}\nlook = {{ yaw_deg = [-90, 90] }}"));
    bench.mouse(450.0, 0.0).step(DT);
    bench.place(DVec3::ZERO).mouse(-10.0, 0.0).step(DT);
    near(yaw_deg(&bench), -44.0, 1e-9);
    bench.mouse(5000.0, 0.0).step(DT);
    near(angles(&bench.mouse(-10.0, 0.0).step(DT)).yaw_deg, -89.0, 1e-9);
}

#[test]
fn a_full_orbit_at_either_pitch_limit_never_rolls_or_jumps() {
    for (counts, pitch_deg) in [(5000.0, -85.0), (-5000.0, 85.0)] {
        let mut bench = Bench::adventure();
        let views: Vec<_> = (0..400).map(|_| bench.mouse(10.0, counts).step(DT)).collect();
        near(widest_turn_deg(&views), 1.0, 1e-6);
        for view in &views {
            near(angles(view).pitch_deg, pitch_deg, 1e-6);
            near(roll_deg(view), 0.0, 1e-9);
        }
    }
}

#[test]
fn a_low_angle_shortens_the_boom_and_widens_the_lens() {
    let view = Bench::adventure().mouse(0.0, -800.0).step(DT);
    near(view.pose.position.distance(v(0.0, 1.45, 0.0)), 1.8, 1e-9);
    near(view.lens.vfov_deg, 68.0, 1e-9);
}

#[test]
fn the_shoulder_swaps_in_a_fifth_of_a_second() {
    let mut bench = Bench::adventure();
    near(bench.state("aim", true).step(DT).pose.position.x, 0.6, 1e-9);
    near(bench.state("left_shoulder", true).after(0.1).pose.position.x, 0.0, 1e-9);
    near(bench.after(0.1).pose.position.x, -0.6, 1e-9);
}

#[test]
fn no_assist_turns_during_input_or_the_idle_delay() {
    // Recentring, whiskers and soft lock all have something to do here.
    let mut bench = Bench::adventure().among([block([0.8, -9.0, -99.0], [2.0, 9.0, 99.0])]);
    let path = |t| v(0.0, 0.0, -3.0 * t);
    bench.cues().set_target("enemy", Target::at(v(-3.0, 0.0, -22.0)));
    for _ in 0..2 {
        bench.run_along(0.1, path);
        let start = yaw_deg(&bench);
        for frame in 1..=30 {
            near(
                angles(&bench.mouse(-5.0, 0.0).step_along(DT, path)).yaw_deg,
                start + 0.5 * f64::from(frame),
                1e-9,
            );
        }
        bench
            .run_along(0.98, path)
            .iter()
            .for_each(|view| near(angles(view).yaw_deg, start + 15.0, 1e-9));
        bench.run_along(2.0, path);
        assert!(yaw_deg(&bench) < start + 12.0, "then they act");
    }
}

#[test]
fn recentring_starts_two_seconds_after_the_last_input() {
    let mut bench = Bench::adventure();
    bench.mouse(1200.0, 300.0).step(DT);
    near(angles(&bench.after(2.0)).yaw_deg, -120.0, 1e-9);
    let views = bench.run(4.0);
    assert!(turn_deg(&views[0], &views[1]) < 0.2, "it sets off gently");
    near(yaw_deg(&bench), -1.2, 0.01);
    near(angles(bench.brain.view()).pitch_deg, -8.3, 0.01);
}

#[test]
fn whiskers_turn_from_a_wall_but_not_from_a_pole() {
    let swing = |solid| {
        let mut bench =
            Bench::camera(&format!("{ORBIT}\nsteer = [{{ kind = 'whiskers' }}]")).among([solid]);
        bench.run_along(3.0, |t| v(0.0, 0.0, -3.0 * t));
        yaw_deg(&bench)
    };
    // A wall on the right sends the camera to the left, from where it looks to the right.
    assert!(swing(block([0.6, -9.0, -99.0], [2.0, 9.0, 99.0])) < -8.0);
    assert!(swing(block([-2.0, -9.0, -99.0], [-0.6, 9.0, 99.0])) > 8.0);
    assert_eq!(swing(block([0.6, -9.0, -2.0], [0.8, 9.0, -1.8])), 0.0);
}

#[test]
fn soft_lock_leans_a_few_degrees_and_lets_go() {
    let mut bench =
        Bench::camera(&format!("{ORBIT}\nsteer = [{{ kind = 'soft_lock', max_deg = 5 }}]"));
    bench.cues().set_target("enemy", Target::at(v(-4.0, 0.0, -6.0)));
    near(angles(&bench.after(6.0)).yaw_deg, 5.0, 1e-3);
    bench.cues().remove_target("enemy");
    near(angles(&bench.after(6.0)).yaw_deg, 0.0, 1e-3);
}

#[test]
fn hard_lock_frames_both_at_a_capped_rate() {
    let mut bench = Bench::adventure();
    let mut views = bench.run(0.1);
    for (id, position) in
        (1..).zip([v(0.5, 0.0, 6.0), v(-3.0, 0.0, -1.0), v(1.5, 0.0, 0.0), v(9.0, 6.0, 9.0)])
    {
        let enemy = Target::at(position).with_id(id);
        bench.cues().set_target("enemy", enemy);
        views.extend(bench.state("lock_on", true).mouse(500.0, 0.0).run(2.0));
        let view = bench.brain.view();
        let [hero, foe] =
            [v(0.0, 1.2, 0.0), enemy.point(0.6)].map(|point| view.project(point).unwrap());
        assert!(
            hero.abs().max(foe.abs()).max_element() < 0.8,
            "{hero} and {foe} are well on screen"
        );
        // The hero's half width is 0.1 of the screen's.
        assert!(foe.x - hero.x > 0.15, "the hero at {hero} does not hide {foe}");
        assert_eq!(bench.brain.subjects().len(), 2);
    }
    assert!((3.9..=240.0 * DT + 1e-6).contains(&widest_turn_deg(&views)));
}

#[test]
fn hard_lock_starts_on_target_and_lets_go_on_death_range_and_lost_sight() {
    let ends: [fn(&mut Bench); 3] = [
        |bench| bench.cues().remove_target("enemy"),
        |bench| bench.cues().set_target("enemy", Target::at(v(40.0, 0.0, 0.0))),
        |bench| bench.world.solid.push(block([3.0, -9.0, -9.0], [4.0, 9.0, 9.0])),
    ];
    for end in ends {
        let (mut bench, enemy) = (Bench::adventure(), Target::at(v(8.0, 0.0, 0.0)));
        bench.cues().set_target("enemy", enemy);
        let first = bench.state("lock_on", true).step(0.0);
        assert!(turn_deg(&first, &bench.after(1.0)) < 1e-6 && bench.brain.subjects().len() == 2);
        end(&mut bench);
        bench.step(DT);
        assert_eq!(bench.brain.diagnostics(), []);
        let before = bench.after(2.5);
        assert_eq!(bench.brain.camera(), "explore");
        near(turn_deg(&before, &bench.mouse(100.0, 0.0).step(DT)), 10.0, 1e-6);

        bench.world.solid.clear();
        bench.cues().set_target("enemy", enemy);
        bench.state("lock_on", false).state("lock_on", true).run(0.1);
        assert_eq!(bench.brain.camera(), "lock_on");
    }
}

#[test]
fn a_giant_pushes_back_raises_and_widens() {
    let against = |height| {
        let mut bench = Bench::adventure();
        bench.cues().set_target("enemy", Target::at(v(0.0, 0.0, -6.0)).sized(height, 1.0));
        bench.state("lock_on", true).after(4.0)
    };
    let (man, giant) = (against(1.8), against(6.3));
    assert!(giant.pose.position.z > man.pose.position.z + 2.0);
    near(giant.lens.vfov_deg - man.lens.vfov_deg, 7.0, 0.2);
    for point in [DVec3::ZERO, v(0.0, 6.3, -6.0)] {
        assert!(
            giant.project(point).unwrap().y.abs() < 0.9,
            "the hero's feet and the giant's head show"
        );
    }
}

#[test]
fn a_held_stick_keeps_its_direction_through_a_cut() {
    let mut bench = Bench::new(
        "default_blend = { seconds = 0 }\n[cameras.a]\n[cameras.b]\nwhen = 'b'\naim = { kind = 'fixed', yaw_deg = 180 }",
    );
    let forward = |bench: &mut Bench, stick| {
        bench.look.movement = stick;
        bench.step(DT).basis.forward
    };
    near(forward(&mut bench, xy(0.0, 1.0)), DVec3::NEG_Z, 1e-9);
    near(forward(bench.state("b", true), xy(0.0, 1.0)), DVec3::NEG_Z, 1e-9);
    near(forward(&mut bench, xy(0.45, 0.85)), DVec3::NEG_Z, 1e-9);
    near(forward(&mut bench.clone(), xy(0.55, 0.85)), DVec3::Z, 1e-9);
    near(forward(&mut bench, xy(0.0, 0.0)), DVec3::Z, 1e-9);
    near(forward(&mut bench, xy(0.0, 1.0)), DVec3::Z, 1e-9);
}

#[test]
fn a_held_stick_still_follows_the_boom_after_a_change_of_camera() {
    let mut bench = Bench::adventure();
    bench.look.movement = xy(0.0, 1.0);
    bench.mouse(400.0, 0.0).step(DT);
    let view = bench.state("boss", true).after(6.0);
    near(view.basis.forward, view.pose.forward().with_y(0.0).normalize(), 1e-9);
    near(angles(&view).yaw_deg, 0.0, 0.5);
}

#[test]
fn strafing_under_a_lagging_shaking_camera_is_a_straight_line() {
    let lagging = "effects = [{ kind = 'shake' }]\n[cameras.main]\nfollow = 'player'\nbody = { kind = 'follow', offset = [0, 2, 5], damping_s = 1 }\naim = { kind = 'look_at' }";
    for mut bench in [Bench::new(lagging), Bench::adventure()] {
        let (mut position, mut view) = (DVec3::ZERO, bench.step(0.0));
        bench.look.movement = xy(1.0, 0.0);
        for _ in 0..300 {
            let velocity = view.basis.direction(bench.look.movement) * 6.0;
            position += velocity * DT;
            bench.cues().set_target("player", Target::at(position).moving(velocity).facing(-90.0));
            bench.cues().add_trauma(0.1);
            view = bench.step(DT);
        }
        near(position, v(30.0, 0.0, 0.0), 1e-6);
    }
}

#[test]
fn a_photo_camera_flies_rolls_and_zooms_on_a_tether_without_entering_walls() {
    let mut bench = Bench::adventure().among([block([3.0, -99.0, -99.0], [4.0, 99.0, 99.0])]);
    let before = bench.step(DT);
    bench.time_scale = 0.0;
    near(bench.state("photo", true).after(1.0).pose.position, before.pose.position, 1e-9);
    bench.look.movement = xy(0.7, 0.7);
    bench.look.roll = 1.0;
    bench.look.zoom = 100.0;
    let views = bench.run(15.0);
    assert!(
        views.iter().all(|view| bench.is_clear(view) && view.pose.position.length() < 15.0 + 1e-6)
    );
    let last = views[899];
    near(last.pose.position.x, 2.8, 0.01);
    near(last.pose.position.length(), 15.0, 0.05);
    near(last.pose.up(), DVec3::NEG_X, 1e-6);
    near(12.0 / (last.lens.vfov_deg.to_radians() / 2.0).tan(), 199.5, 1e-3);
}
