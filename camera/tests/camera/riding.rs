//! Cameras that ride with a vehicle, or watch it go by.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use sightline_camera::{Rig, Target, View};

use crate::bench::*;

/// The racing rig, with these states on.
fn racing(states: &[&str]) -> Bench {
    let mut bench = Bench::with(&Rig::builtin("racing").unwrap());
    states.iter().for_each(|state| _ = bench.state(state, true));
    bench
}

/// Anticlockwise round a circle of 60 m, from where it heads along −Z.
fn circle(metres: f64) -> DVec3 {
    DQuat::from_rotation_y(metres / 60.0) * v(60.0, 0.0, 0.0)
}

fn on_circle(mut bench: Bench) -> Bench {
    bench.cues().set_path("course", (0..40).map(|n| circle(f64::from(n) / 40.0 * TAU * 60.0)));
    bench
}

fn glancing() -> Bench {
    on_circle(Bench::camera(
        "goal = [{ kind = 'glance', closed = true, amount = 0.5 }]\naim = { kind = 'align' }",
    ))
}

/// How far left of the player's facing the view is.
fn head_deg(bench: &Bench) -> f64 {
    let car = bench.brain.cues().target(&"player".into()).unwrap();
    let ahead = car.rotation.conjugate() * bench.brain.view().pose.forward();
    (-ahead.x).atan2(-ahead.z).to_degrees()
}

#[test]
fn a_glance_is_a_part_of_the_angle_to_the_chord_whichever_way_round() {
    // The chord to 30 m along a circle of 60 m leaves the tangent at 30 ÷ 120 rad: 14.32°.
    for (speed, assists, wanted_deg) in [(30.0, 1.0, 7.16), (-30.0, 1.0, -7.16), (30.0, 0.0, 0.0)] {
        let mut bench = glancing();
        bench.brain.comfort_mut().assists = assists;
        // More than a lap, so that it crosses the join.
        while bench.t < 14.0 {
            bench.step_along(DT, |t| circle(speed * t));
            near(head_deg(&bench), wanted_deg, 0.05);
        }
    }
}

#[test]
fn a_glance_waits_for_the_player() {
    let (mut bench, lap) = (glancing(), |t| circle(30.0 * t));
    bench.run_along(1.0, lap);
    bench.mouse(500.0, 0.0).run_along(0.95, lap);
    near(head_deg(&bench), 7.16 - 50.0, 0.05);
    bench.run_along(1.5, lap);
    near(head_deg(&bench), 7.16, 0.05);
}

#[test]
fn with_every_comfort_amount_at_0_the_cockpit_is_bolted_to_the_car() {
    for amount in [0.0, 1.0] {
        let mut bench = on_circle(racing(&["cockpit", "boost"]));
        let comfort = bench.brain.comfort_mut();
        comfort.sway = amount;
        comfort.assists = amount;
        comfort.fov_effects = amount;
        let view = bench.run_along(3.0, |t| circle(30.0 * t)).pop().unwrap();
        let seat = circle(90.0) + DQuat::from_rotation_y(1.5) * v(0.0, 1.2, 0.38);
        assert_eq!(view.pose.position.distance(seat) < 1e-6, amount == 0.0);
        assert_eq!(head_deg(&bench).abs() < 1e-6, amount == 0.0);
        assert_eq!(view.lens.vfov_deg == 55.0, amount == 0.0);
    }
}

#[test]
fn no_riding_camera_flips_in_a_loop() {
    for states in [&[][..], &["horizon_lock"], &["cockpit", "horizon_lock"], &["look_back"]] {
        let mut bench = racing(states);
        let mut lap = |frame: u32| {
            let rotation = DQuat::from_rotation_x(f64::from(frame).to_radians() * 2.0);
            let car = Target::at(rotation * v(0.0, -20.0, 0.0)).rotated(rotation);
            bench.cues().set_target("player", car.moving(rotation * v(0.0, 0.0, -41.9)));
            bench.step(DT)
        };
        let views: Vec<View> = (0..360).map(&mut lap).collect();
        // The car turns by 2° a frame, and a horizon that lets go has some catching up to do.
        assert!(widest_turn_deg(&views) < 7.0, "{states:?}: {}", widest_turn_deg(&views));
        views.iter().for_each(|view| near(view.pose.right().x.abs(), 1.0, 1e-9));
    }
}

#[test]
fn a_post_that_loses_sight_is_left_at_once_and_with_none_the_camera_flies() {
    let mut bench = racing(&["trackside"]);
    let posts = [v(10.0, 3.0, 0.0), v(-30.0, 3.0, 0.0)];
    bench.cues().set_path("posts", posts);
    assert_eq!(bench.after(0.1).unshaken.position, posts[0]);
    for (wall_x, wanted) in [(9.5, posts[1]), (-20.0, v(9.0, 7.9, 9.0))] {
        bench.world.solid.push(block([wall_x - 0.1, -5.0, -2.0], [wall_x + 0.1, 9.0, 2.0]));
        let view = bench.step(DT);
        assert!(view.cut && !bench.step(DT).cut);
        near(view.unshaken.position, wanted, 1e-9);
    }
}

#[test]
fn a_nearer_post_at_nearly_the_same_angle_is_not_cut_to() {
    let mut bench = racing(&["trackside"]);
    bench.cues().set_path("posts", [v(0.0, 3.0, -60.0)]);
    bench.run(2.0);
    bench.cues().set_path("posts", [v(0.0, 3.0, -60.0), v(5.0, 3.0, -20.0)]);
    assert!(bench.run(2.0).iter().all(|view| !view.cut && view.pose.position.z == -60.0));
}
