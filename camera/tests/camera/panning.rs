//! The `pan` body: a view that the player moves over a map.

use glam::{DVec2, DVec3};
use sightline_camera::{Target, View};

use crate::bench::*;

/// One pixel of a screen 1080 high.
const PIXEL: f64 = 2.0 / 1080.0;

fn panner(keys: &str) -> Bench {
    let body = format!("body = {{ kind = 'pan', range = [15, 150], {keys} }}");
    let mut bench = Bench::camera(&format!("lens = {{ vfov_deg = 40 }}\n{body}"));
    bench.step(0.0);
    bench
}

fn bounded(keys: &str) -> Bench {
    let mut bench = panner(keys);
    let outline = [xy(-90.0, -50.0), xy(90.0, -50.0), xy(90.0, 50.0), xy(-90.0, 50.0)];
    bench.cues().set_bounds("level", outline);
    bench
}

/// The point of the plane y = 0 that shows at `screen`.
fn ground(view: &View, screen: DVec2) -> DVec3 {
    let (eye, ahead) = (view.pose.position, view.unproject(screen, 1.0));
    eye.lerp(ahead, eye.y / (eye.y - ahead.y))
}

fn middle(view: &View) -> DVec3 {
    ground(view, DVec2::ZERO)
}

fn distance(view: &View) -> f64 {
    middle(view).distance(view.pose.position)
}

#[track_caller]
fn assert_in_bounds(views: &[View]) {
    for corner in [xy(-1.0, -1.0), xy(1.0, -1.0), xy(1.0, 1.0), xy(-1.0, 1.0)] {
        for at in views.iter().map(|view| ground(view, corner)) {
            assert!(at.x.abs() < 90.001 && at.z.abs() < 50.001, "{at} is in view");
        }
    }
}

#[test]
fn a_pan_goes_equally_far_at_any_frame_rate() {
    for fps in [30, 240] {
        let mut bench = panner("");
        bench.look.movement = xy(1.0, 0.0);
        (0..fps).for_each(|_| _ = bench.step(1.0 / f64::from(fps)));
        bench.look.movement = DVec2::ZERO;
        // 1.2 screens, each 2 × 40 × tan 20° high.
        near(middle(&bench.after(2.0)), v(34.941_142, 0.0, 0.0), 1e-5);
    }
}

#[test]
fn only_the_outer_twentieth_pans_and_only_while_the_cursor_is_there() {
    let mut bench = panner("");
    bench.look.cursor = Some(xy(0.899, -0.899));
    near(middle(&bench.after(1.0)), DVec3::ZERO, 1e-9);
    bench.look.cursor = Some(xy(0.0, 0.99));
    assert!(middle(&bench.after(1.0)).z < -30.0);
    bench.look.cursor = None;
    bench.run(1.0);
    assert!(longest_step(&bench.run(1.0)) < 1e-6);
}

#[test]
fn ten_thousand_steps_stop_at_the_limits_and_one_step_back_leaves_them() {
    let mut bench = panner("");
    for (steps, limit, back) in [(1.0, 15.0, 18.0), (-1.0, 150.0, 125.0)] {
        for _ in 0..10_000 {
            bench.look.zoom = steps;
            let view = bench.step(DT);
            assert!((14.999..150.001).contains(&distance(&view)) && view.lens.vfov_deg == 40.0);
        }
        near(distance(&bench.after(2.0)), limit, 1e-6);
        bench.look.zoom = -steps;
        near(distance(&bench.after(2.0)), back, 1e-6);
    }
}

#[test]
fn a_zoom_keeps_a_hilltop_under_the_cursor() {
    let hills = [
        block([-99.0, -1.0, -99.0], [99.0, 0.0, 99.0]),
        block([6.0, 0.0, -30.0], [40.0, 4.0, -3.0]),
    ];
    let (mut bench, top) = (panner("").among(hills), v(20.0, 4.0, -10.0));
    let cursor = bench.after(1.0).project(top).unwrap();
    bench.look.cursor = Some(cursor);
    for steps in [2.0, 3.0, -7.0] {
        bench.look.zoom = steps;
        bench
            .run(0.5)
            .iter()
            .for_each(|view| near(view.project(top).unwrap(), cursor, PIXEL / 100.0));
    }
}

#[test]
fn a_drag_holds_the_ground_under_the_cursor() {
    let mut bench = panner("");
    let held = ground(&bench.step(DT), xy(0.5, 0.5));
    bench.state("grab", true);
    for frame in 0..50 {
        let cursor = xy(0.5, 0.5) - xy(0.03, 0.02) * f64::from(frame);
        bench.look.cursor = Some(cursor);
        near(bench.step(DT).project(held).unwrap(), cursor, 1e-9);
    }
}

#[test]
fn a_view_is_dragged_only_while_the_cursor_that_holds_it_moves() {
    let mut bench = panner("");
    let steps = [(false, 0.1), (false, 0.2), (true, 0.3), (true, 0.4), (true, 0.4), (false, 0.5)];
    let dragged = steps.map(|(grabs, x)| {
        bench.look.cursor = Some(xy(x, 0.0));
        bench.state("grab", grabs).step(DT).dragged
    });
    assert_eq!(dragged, [false, false, false, true, false, false]);
}

#[test]
fn the_ground_in_view_stays_in_bounds_whatever_the_player_does() {
    for aspect in [16.0 / 9.0, 32.0 / 9.0, 8.0 / 9.0] {
        let (mut bench, mut random) = (bounded(""), fastrand::Rng::with_seed(3));
        let mut either = || random.f64() * 2.0 - 1.0;
        bench.aspect = aspect;
        for _ in 0..40 {
            bench.look.cursor = Some(xy(either(), either()));
            bench.look.movement = xy(either(), either());
            bench.look.stick = xy(either(), 0.0);
            bench.look.zoom = 8.0 * either();
            bench.state("grab", either() > 0.6);
            assert_in_bounds(&bench.run(0.4));
        }
    }
}

#[test]
fn after_five_seconds_against_an_edge_it_turns_back_on_the_first_frame() {
    let mut bench = bounded("");
    bench.look.movement = xy(1.0, 0.0);
    let pressed = bench.after(5.0);
    near(ground(&pressed, DVec2::ONE).x, 90.0, 1e-5);
    bench.look.movement = xy(-1.0, 0.0);
    assert!(bench.step(DT).pose.position.x < pressed.pose.position.x - 0.05);
}

#[test]
fn a_pan_follows_an_edge_that_gives_way_without_lurching() {
    let mut bench = bounded("");
    bench.look.movement = xy(1.0, 0.0);
    let mut last_x = bench.after(5.0).pose.position.x;
    for frame in 1..120 {
        let right = 90.0 + 12.0 * DT * f64::from(frame);
        let outline = [xy(-90.0, -50.0), xy(right, -50.0), xy(right, 50.0), xy(-90.0, 50.0)];
        bench.cues().set_bounds("level", outline);
        let x = bench.step(DT).pose.position.x;
        assert!(frame < 20 || (x - last_x - 12.0 * DT).abs() < 1e-3, "frame {frame}");
        last_x = x;
    }
}

#[test]
fn it_rises_over_a_plateau_but_not_over_a_tower() {
    let mut bench = panner("").among([
        block([-99.0, -1.0, -99.0], [199.0, 0.0, 99.0]),
        block([20.0, 0.0, -2.0], [24.0, 9.0, 2.0]),
        block([70.0, 0.0, -99.0], [199.0, 6.0, 99.0]),
    ]);
    let level = bench.step(DT).pose.position.y;
    bench.look.movement = xy(1.0, 0.0);
    bench.run(1.5).iter().for_each(|view| near(view.pose.position.y, level, 1e-6));
    near(bench.after(3.0).pose.position.y, level + 6.0, 1e-3);
}

#[test]
fn a_bookmark_cuts_back_to_the_place_the_zoom_and_the_yaw() {
    let mut bench = panner("");
    bench.mouse(300.0, 0.0).look.zoom = 3.0;
    let saved = bench.after(3.0);
    bench.cues().set_signal("save_bookmark", 2.0);
    bench.step(DT);
    bench.look.movement = xy(1.0, 1.0);
    bench.look.zoom = -6.0;
    bench.mouse(-700.0, 0.0).run(1.0);
    bench.look.movement = DVec2::ZERO;
    bench.cues().set_signal("bookmark", 1.0);
    assert!(!bench.step(DT).cut, "nothing is saved there");
    bench.cues().set_signal("bookmark", 2.0);
    let back = bench.step(DT);
    assert!(back.cut && turn_deg(&back, &saved) < 1e-6 && !bench.step(DT).cut);
    near(back.pose.position, saved.pose.position, 1e-6);
}

#[test]
fn a_jump_stays_when_free_and_returns_when_locked_or_tethered() {
    let mark = v(60.0, 0.0, -20.0);
    for (keys, locked, end) in
        [("", false, mark), ("", true, DVec3::ZERO), ("tether = [8, 5]", false, DVec3::ZERO)]
    {
        let mut bench = panner(keys);
        bench.state("center", locked).cues().set_target("mark", Target::at(mark));
        let there = bench.step(DT);
        assert!(there.cut && !bench.step(DT).cut);
        near(middle(&there), mark, 1e-9);
        bench.cues().remove_target("mark");
        let after = bench.step(DT);
        assert_eq!(after.cut, end != mark);
        near(middle(&after), end, 1e-9);
    }
}

#[test]
fn a_tether_limits_the_pan_and_a_lock_glides_home() {
    let mut bench = panner("tether = [8, 5]");
    bench.look.movement = xy(1.0, 1.0);
    near(middle(&bench.after(3.0)), v(8.0, 0.0, -5.0), 1e-9);
    assert_eq!(bench.brain.subjects(), [DVec3::ZERO]);
    let views = bench.state("center", true).run(2.0);
    assert!(longest_step(&views) < 1.0 && views.iter().all(|view| !view.cut));
    near(middle(&views[119]), DVec3::ZERO, 1e-6);
    assert_eq!(bench.brain.subjects(), [DVec3::ZERO]);
}

#[test]
fn a_tether_that_takes_hold_moves_the_view_no_further_than_it_must() {
    for (start, end) in [(5.0, 5.0), (11.0, 8.0)] {
        let mut bench = panner("tether = [8, 5], untether_when = 'free'");
        bench.state("free", true).place(v(-start, 0.0, 0.0)).run(0.1);
        let views = bench.state("free", false).run(2.0);
        near(middle(&views[0]).x, 0.0, 0.1);
        near(middle(&views[119]).x, end - start, 1e-6);
    }
}
