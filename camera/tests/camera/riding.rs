//! Cameras that ride with a vehicle, or watch it go by.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use sightline_camera::audit::Kind;
use sightline_camera::math::Cuboid;
use sightline_camera::{Rig, Target, View};

use crate::audited::Audited;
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

const VIEWS: [&str; 9] = [
    "chase",
    "hood",
    "bumper",
    "cockpit",
    "simulation",
    "trackside",
    "grid",
    "look_back",
    "mirror",
];

/// Every view of a drive at `hz`, with the car that it shows.
fn drive(
    mut bench: Bench,
    hz: f64,
    seconds: f64,
    car_at: impl Fn(f64) -> Target,
) -> Vec<(Target, View)> {
    let frames = (0..=(seconds * hz) as u32).map(|frame| {
        let t = f64::from(frame) / hz;
        let velocity = (car_at(t + 1e-5).position - car_at(t - 1e-5).position) / 2e-5;
        let car = car_at(t).moving(velocity).sized(1.4, 2.1);
        bench.cues().set_target("player", car);
        let view = bench.step(if frame == 0 { 0.0 } else { 1.0 / hz });
        assert!(bench.is_clear(&view), "{} clips at {t} s", bench.brain.camera());
        (car, view)
    });
    frames.collect()
}

fn road() -> Cuboid {
    block([-300.0, -1.0, -300.0], [300.0, 0.0, 300.0])
}

fn is_on_screen(car: &Target, view: &View) -> bool {
    view.project(car.point(0.5)).is_some_and(|at| at.abs().max_element() < 1.0)
}

fn fastest_turn_deg_s(frames: &[(Target, View)], hz: f64) -> f64 {
    widest_turn_deg(&frames.iter().map(|frame| frame.1).collect::<Vec<_>>()) * hz
}

/// A car `metres` along a road that has a loop at 0. The loop ends 9 m to the left.
fn on_loop(radius: f64, metres: f64) -> Target {
    let round = metres.clamp(0.0, TAU * radius);
    let rotation = DQuat::from_rotation_x(round / radius);
    let center = v(-9.0 * round / (TAU * radius), radius, round - metres);
    Target::at(center + rotation * v(0.0, -radius, 0.0)).rotated(rotation)
}

fn loop_track(radius: f64) -> impl Iterator<Item = Cuboid> {
    let length = TAU * radius / 40.0;
    let planks = (0..40).map(move |plank| {
        let at = on_loop(radius, (f64::from(plank) + 0.5) * length);
        let center = at.position + at.rotation * v(0.0, -0.1, 0.0);
        Cuboid { center, size: v(7.0, 0.2, length * 1.03), rotation: at.rotation }
    });
    planks.chain([road()])
}

#[test]
fn every_camera_follows_a_car_round_a_solid_loop() {
    for (radius, speed, hz) in [(8.0, 22.0, 60.0), (14.0, 45.0, 30.0), (12.0, 20.0, 144.0)] {
        for name in VIEWS {
            for lock in ["", "horizon_lock"] {
                let bench = racing(&[name, lock]).among(loop_track(radius));
                let seconds = TAU * radius / speed + 2.0;
                let frames =
                    drive(bench.clone(), hz, seconds, |t| on_loop(radius, speed * (t - 0.5)));
                let case = format!("{name} {lock}, {radius} m at {hz} Hz");
                if ["chase", "look_back", "grid"].contains(&name) {
                    for (car, view) in &frames {
                        assert!(is_on_screen(car, view), "{case}: lost at {}", car.position);
                        assert!(
                            bench.is_open(view.pose.position, car.point(0.5)),
                            "{case}: hidden at {}",
                            car.position
                        );
                        assert!(
                            name != "chase" || view.pose.position.distance(car.position) > 4.0,
                            "{case}: close at {}",
                            car.position
                        );
                    }
                }
                let turn_deg_s = fastest_turn_deg_s(&frames, hz);
                assert!(turn_deg_s < 3.0 * (speed / radius).to_degrees(), "{case}: {turn_deg_s}");
            }
        }
    }
}

#[test]
fn a_camera_that_watches_a_car_round_a_loop_never_loses_it() {
    let heading = "[cameras.main]\nfollow = 'player'\ngoal = [{ kind = 'pivot', height = 0.8 }]\n\
                   body = { kind = 'follow', axes = 'heading', offset = [2, 2, 5] }\n\
                   aim = { kind = 'look_at' }\nlimits = [{ kind = 'collide' }]";
    for bench in [racing(&["trackside"]), racing(&["grid"]), Bench::new(heading)] {
        let mut run = Audited::new(bench.among(loop_track(12.0)));
        for frame in 0..330 {
            let car_at = |t: f64| on_loop(12.0, 20.0 * (t - 0.5));
            let t = f64::from(frame) * DT;
            let velocity = (car_at(t + 1e-5).position - car_at(t).position) / 1e-5;
            run.bench.cues().set_target("player", car_at(t).moving(velocity).sized(1.4, 2.1));
            run.step(DT);
        }
        let findings = run.findings(&[Kind::OffScreen, Kind::Occluded, Kind::Penetration]);
        assert!(findings.is_empty(), "{findings:#?}");
    }
}

/// A car at 20 m/s that turns over once about `axis`, through its middle, in a hop from 0.5 s on.
fn crashing(axis: DVec3, seconds: f64, t: f64) -> Target {
    let progress = ((t - 0.5) / seconds).clamp(0.0, 1.0);
    let rotation = DQuat::from_axis_angle(axis, TAU * progress);
    let middle = v(0.0, 0.7 + 2.5 * (progress * TAU / 2.0).sin().sqrt(), -20.0 * t);
    let car = Target::at(middle - rotation * v(0.0, 0.7, 0.0)).rotated(rotation);
    car.grounded(progress == 0.0 || progress == 1.0)
}

#[test]
fn a_locked_horizon_stays_level_through_a_rollover_or_a_flip() {
    for (axis, seconds, hz) in [
        (DVec3::Z, 1.0, 60.0),
        (DVec3::NEG_Z, 2.5, 30.0),
        (DVec3::NEG_X, 1.6, 144.0),
        (DVec3::X, 1.6, 60.0),
    ] {
        for name in ["chase", "hood", "bumper", "cockpit", "simulation", "look_back"] {
            let bench = racing(&[name, "horizon_lock"]).among([road()]);
            for (car, view) in drive(bench, hz, seconds + 1.5, |t| crashing(axis, seconds, t)) {
                let case = format!("{name} about {axis}, at {}", car.position);
                assert!(roll_deg(&view).abs() < 3.0 && view.pose.up().y > 0.5, "{case}");
                assert!(
                    !["chase", "look_back"].contains(&name) || is_on_screen(&car, &view),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_flip_is_told_from_a_loop_even_if_the_game_never_says_that_the_car_is_airborne() {
    let bench = racing(&["chase", "horizon_lock"]).among([road()]);
    let frames = drive(bench, 60.0, 3.0, |t| crashing(DVec3::X, 1.6, t).grounded(true));
    assert!(frames.iter().all(|(car, view)| view.pose.up().y > 0.5 && is_on_screen(car, view)));
}

#[test]
fn without_the_lock_a_chase_camera_only_leans_in_a_rollover() {
    let frames = drive(racing(&[]).among([road()]), 60.0, 3.0, |t| crashing(DVec3::Z, 1.5, t));
    assert!(frames.iter().all(|(car, view)| view.pose.up().y > 0.8 && is_on_screen(car, view)));
}

#[test]
fn a_car_that_is_turned_in_one_step_does_not_snap_any_camera() {
    for turn in [v(0.0, 0.4, 0.0), v(0.0, 3.1, 0.0), v(0.0, 0.0, 3.1), v(1.2, 0.0, 0.0)] {
        for name in VIEWS {
            for hz in [30.0, 240.0] {
                // The turn takes one tick of 1/60 s.
                let rotation =
                    |t: f64| DQuat::from_scaled_axis(turn * ((t - 0.5) * 60.0).clamp(0.0, 1.0));
                let frames = drive(racing(&[name]), hz, 4.0, |t| {
                    Target::at(DVec3::ZERO).rotated(rotation(t))
                });
                let turn_deg_s = fastest_turn_deg_s(&frames, hz);
                assert!(turn_deg_s < 600.0, "{name}, {turn} at {hz} Hz: {turn_deg_s}");
                if name == "hood" {
                    near(
                        frames[frames.len() - 1].1.pose.position,
                        rotation(4.0) * v(0.0, 1.18, -0.35),
                        1e-6,
                    );
                }
            }
        }
    }
}

#[test]
fn a_turn_that_comes_with_a_warp_is_not_eased() {
    let mut bench = racing(&["simulation"]);
    bench.run(0.1);
    bench.cues().set_target("player", Target::at(DVec3::ZERO).facing(120.0));
    bench.cues().warp("player", DVec3::ZERO);
    let view = bench.step(DT);
    assert!(view.cut);
    near(angles(&view).yaw_deg, 120.0, 1e-9);
}

#[test]
fn a_fast_barrel_roll_has_no_lag() {
    let rotation = |t: f64| DQuat::from_rotation_z(8.0 * t * t);
    for hz in [30.0, 240.0] {
        let bench = Bench::camera("aim = { kind = 'align' }");
        for (car, view) in drive(bench, hz, 1.5, |t| Target::at(DVec3::ZERO).rotated(rotation(t))) {
            near(view.pose.up(), car.rotation * DVec3::Y, 1e-9);
        }
    }
}

#[test]
fn the_pivot_ducks_under_a_lintel_without_a_jump() {
    let lintel = block([-3.0, 1.8, -6.0], [3.0, 3.0, -2.0]);
    let mut bench =
        Bench::camera("goal = [{ kind = 'pivot', height = 1.6 }]\nbody = { kind = 'follow' }")
            .among([lintel]);
    let views = bench.run_along(4.0, |t| v(0.0, 0.0, -3.0 * t));
    let heights: Vec<f64> = views.iter().map(|view| view.pose.position.y).collect();
    assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.04));
    near(heights[110], 1.3, 1e-3);
    near(heights[239], 1.6, 1e-3);
}

/// A rail round a bend, with two legs 12 m apart and `length` long.
fn hairpin(length: f64) -> Bench {
    let mut bench = Bench::camera(
        "body = { kind = 'dolly', path = 'rail', damping_s = 0.6 }\naim = { kind = 'look_at', damping_s = 1 }",
    );
    let out = [v(-6.0, 4.0, length), v(-6.0, 4.0, length / 2.0), v(-6.0, 4.0, 0.0)];
    let back = out.map(|point| point.with_x(6.0));
    bench
        .cues()
        .set_path("rail", out.into_iter().chain([v(0.0, 4.0, -5.0)]).chain(back.into_iter().rev()));
    bench
}

/// The number of cuts after the first frame, and the camera's top speed between them.
fn cuts_and_top_speed(frames: &[(Target, View)], hz: f64) -> (usize, f64) {
    let views: Vec<View> = frames.iter().map(|frame| frame.1).collect();
    let shots = views.chunk_by(|_, next| !next.cut);
    (shots.clone().count() - 1, shots.map(longest_step).fold(0.0, f64::max) * hz)
}

#[test]
fn a_dolly_cuts_across_a_hairpin_and_slides_round_its_end() {
    for hz in [30.0, 240.0] {
        for (z, speed, wanted_cuts) in [(25.0, 3.0, 1), (12.0, 0.5, 1), (0.5, 3.0, 0)] {
            let crossing = |t: f64| Target::at(v((speed * t).min(10.0) - 5.0, 0.0, z));
            let frames = drive(hairpin(30.0), hz, 10.0 / speed + 3.0, crossing);
            let (cuts, top_speed) = cuts_and_top_speed(&frames, hz);
            assert!(cuts == wanted_cuts && top_speed < 5.1 * speed, "{z}: {cuts}, {top_speed}");
            assert!(frames.iter().all(|(hero, view)| is_on_screen(hero, view)), "{z}");
            near(frames[frames.len() - 1].1.pose.position, v(6.0, 4.0, z), 0.5);
        }
    }
}

#[test]
fn a_hero_who_dithers_between_two_legs_causes_no_cuts() {
    let frames =
        drive(hairpin(30.0), 60.0, 5.0, |t| Target::at(v(0.4 * (5.0 * t).sin(), 0.0, 20.0 - t)));
    let (cuts, top_speed) = cuts_and_top_speed(&frames, 60.0);
    assert!(cuts == 0 && top_speed < 1.2, "{cuts}, {top_speed}");
}

#[test]
fn a_changed_path_is_eased_if_it_is_near_and_is_a_cut_if_it_is_far() {
    for body in ["dolly", "posts"] {
        for (x, wanted_cuts) in [(9.0, 0), (-8.0, 1)] {
            let mut bench = Bench::camera(&format!("body = {{ kind = '{body}', path = 'rail' }}"));
            bench.cues().set_path("rail", [v(8.0, 2.0, 0.0), v(8.0, 2.0, -40.0)]);
            let mut views = bench.run(0.5);
            // The new rail also starts further back, so the same distance along it is another place.
            let start = if body == "dolly" { 30.0 } else { 0.0 };
            bench.cues().set_path("rail", [v(x, 2.0, start), v(x, 2.0, -40.0)]);
            views.extend(bench.run(3.0));
            let frames: Vec<_> =
                views.iter().map(|view| (Target::at(DVec3::ZERO), *view)).collect();
            let (cuts, top_speed) = cuts_and_top_speed(&frames, 60.0);
            assert!(cuts == wanted_cuts && top_speed < 2.6, "{body}, {x}: {cuts}, {top_speed}");
            near(views[209].pose.position, v(x, 2.0, 0.0), 1e-4);
        }
    }
}
