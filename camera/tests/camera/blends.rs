//! Blends: their timing, their hints, and walls.

use glam::DVec3;
use sightline_camera::report::{Event, Fault};
use sightline_camera::{Target, View};

use crate::bench::*;

/// Fixed cameras `a`, `b` and `c` that look at the player; `b` and `c` wait for their own names.
fn tripods(head: &str, positions: [[f64; 3]; 3]) -> Bench {
    let tables = ["a", "b", "c"].into_iter().zip(positions).enumerate().map(|(priority, (name, position))| {
        let when = if priority == 0 { String::new() } else { format!("when = '{name}'") };
        format!("[cameras.{name}]\npriority = {priority}\n{when}\nlook_at = 'player'\nbody = {{ kind = 'fixed', position = {position:?} }}\naim = {{ kind = 'look_at' }}\n")
    });
    let mut bench = Bench::new(&format!("{head}\n{}", tables.collect::<String>()));
    bench.step(0.0);
    bench
}

const LINEAR: &str = "default_blend = { seconds = 1, curve = 'linear' }";
const CORNER: [[f64; 3]; 3] = [[0.0, 0.0, 10.0], [10.0, 0.0, 10.0], [10.0, 8.0, 10.0]];
const OPPOSITE: [[f64; 3]; 3] = [[0.0, 3.0, 4.0], [0.1, 0.0, -10.0], [9.0, 0.0, 0.0]];

fn blend_s(bench: &mut Bench) -> f64 {
    let start = bench.t;
    while bench.step(DT).blending {}
    bench.t - start
}

#[test]
fn a_linear_blend_is_on_time_from_its_first_frame_to_its_last() {
    let mut bench = tripods(LINEAR, CORNER);
    for (frame, view) in (1..).zip(bench.state("b", true).run(1.0)) {
        near(view.pose.position, v(f64::from(frame) / 6.0, 0.0, 10.0), 1e-9);
        assert_eq!((view.blending, view.cut), (frame < 60, false));
    }
    assert_eq!(bench.brain.events(), [Event::BlendEnded]);
}

#[test]
fn the_most_specific_pair_wins() {
    let table = "blends = [{ from = 'a', to = 'c', seconds = 0.25 }, { to = 'c', seconds = 0 }, { from = 'b', seconds = 2 }]";
    let mut bench = tripods(&format!("{LINEAR}\n{table}"), CORNER);
    near(blend_s(bench.state("c", true)), 0.25, 1e-9);
    near(blend_s(bench.state("c", false).state("b", true)), 1.0, 1e-9);
    assert!(bench.clone().state("c", true).step(DT).cut);
    near(blend_s(bench.state("b", false)), 2.0, 1e-9);
}

#[test]
fn a_blend_by_speed_lasts_as_long_as_its_distance() {
    for (distance, seconds) in [(10.0, 0.5), (200.0, 10.0)] {
        let mut bench = tripods(
            "default_blend = { speed = 20 }",
            [CORNER[0], [distance, 0.0, 10.0], CORNER[2]],
        );
        near(blend_s(bench.state("b", true)), seconds, 1e-6);
    }
}

#[test]
fn an_interrupted_blend_goes_on_from_the_mixed_pose() {
    let mut bench = tripods(LINEAR, CORNER);
    let mut views = bench.state("b", true).run(0.5);
    views.extend(bench.state("c", true).run(1.0));
    near(views[30].pose.position, v(5.0, 0.0, 10.0), 0.3);
    assert!(longest_step(&views) < 0.3 && views.iter().all(|view| !view.cut));
    near(views.pop().unwrap().pose.position, v(10.0, 8.0, 10.0), 1e-9);
}

#[test]
fn a_storm_of_interruptions_never_steps() {
    let mut bench = tripods("default_blend = { seconds = 2, curve = 'ease_in_out_sine' }", CORNER);
    let mut views = Vec::new();
    for turn in 1..100 {
        views.extend(bench.state("b", turn % 3 == 1).state("c", turn % 3 == 2).run(0.1));
    }
    assert!(longest_step(&views) < 0.3 && views.iter().all(|view| !view.cut));
}

#[test]
fn a_reversed_blend_retraces_its_way_in_the_time_it_had_run() {
    let mut bench = tripods(
        "default_blend = { seconds = 2, curve = 'ease_in_cubic', path = 'spherical' }",
        CORNER,
    );
    let out = bench.state("b", true).run(0.75);
    let back = bench.state("b", false).run(0.75);
    for (out, back) in out.iter().rev().skip(1).zip(&back) {
        near(back.pose.position, out.pose.position, 1e-9);
    }
    assert!(back[43].blending && !back[44].blending);
}

#[test]
fn a_half_turn_keeps_its_side() {
    let mut bench = Bench::new(&format!(
        "{LINEAR}\n[cameras.a]\n[cameras.b]\nwhen = 'b'\nfollow = 'player'\naim = {{ kind = 'align' }}"
    ));
    bench.step(0.0);
    bench.state("b", true);
    let views: Vec<View> = (0..59)
        .map(|frame| {
            let yaw_deg = 180.0 - 3.0 * (f64::from(frame) * 0.4).cos();
            bench.cues().set_target("player", Target::at(DVec3::ZERO).facing(yaw_deg));
            bench.step(DT)
        })
        .collect();
    assert!(widest_turn_deg(&views) < 4.5);
    near(angles(&views[29]).yaw_deg, 90.0, 1.6);
}

#[test]
fn curved_paths_go_round_the_subject() {
    let halfway = |path: &str| {
        let mut bench = tripods(&format!("default_blend = {{ path = '{path}' }}"), OPPOSITE);
        bench.state("b", true).after(0.5).pose.position
    };
    near(halfway("straight"), v(0.05, 1.5, -3.0), 1e-9);
    near(halfway("cylindrical"), v(7.0, 1.5, 0.0), 0.05);
    // Half of 36.87° up, and halfway from 5 m to 10 m out.
    near(halfway("spherical"), v(7.115, 2.372, 0.0), 0.05);
}

#[test]
fn keep_screen_holds_the_subject_in_its_place() {
    let stray = |keep: bool| {
        let mut bench = tripods(&format!("default_blend = {{ keep_screen = {keep} }}"), OPPOSITE);
        let views = bench.state("c", true).run(1.0);
        views.iter().map(|view| view.project(DVec3::ZERO).unwrap().length()).fold(0.0, f64::max)
    };
    assert!(stray(true) < 1e-9 && stray(false) > 0.2);
}

#[test]
fn both_ends_stay_live_unless_one_is_frozen() {
    for (freeze, x) in [(false, 2.5), (true, 0.0)] {
        let mut bench = Bench::new(&format!(
            "default_blend = {{ freeze = {freeze} }}\n[cameras.a]\nfollow = 'player'\nbody = {{ kind = 'follow' }}\n[cameras.b]\nwhen = 'b'"
        ));
        bench.step(0.0);
        let views = bench.state("b", true).run_along(0.5, |t| v(10.0 * t, 0.0, 0.0));
        near(views[29].pose.position.x, x, 1e-9);
    }
}

#[test]
fn an_orbit_inherits_the_pose_that_it_takes_over_from() {
    let mut bench = Bench::new(
        "default_blend = { inherit = true }\n[cameras.a]\nlook_at = 'player'\nbody = { kind = 'fixed', position = [3, 2, -1] }\naim = { kind = 'look_at' }\n\
         [cameras.b]\nwhen = 'b'\nfollow = 'player'\nbody = { kind = 'orbit' }",
    );
    let before = bench.step(0.0);
    for view in bench.state("b", true).run(2.0) {
        near(view.pose.position, before.pose.position, 1e-9);
        assert!(turn_deg(&view, &before) < 1e-6);
    }
}

#[test]
fn the_player_turns_both_ends_of_a_blend_together() {
    let mut bench = Bench::adventure();
    bench.mouse(500.0, 0.0).step(DT);
    bench.state("aim", true);
    for frame in 1..=30 {
        near(
            angles(&bench.mouse(20.0, 0.0).step(DT)).yaw_deg,
            -50.0 - 1.2 * f64::from(frame),
            1e-9,
        );
    }
}

#[test]
fn perspective_blends_to_orthographic_with_no_jump_in_the_view() {
    let mut bench = Bench::new(&format!(
        "{LINEAR}\n[cameras.a]\n[cameras.b]\nwhen = 'b'\nlens = {{ ortho_height = 20 }}"
    ));
    let mut views = vec![bench.step(0.0)];
    views.extend(bench.state("b", true).run(1.0));
    let heights: Vec<_> =
        views.iter().map(|view| view.project(v(0.0, 2.0, -10.0)).unwrap().y).collect();
    near(heights[0], 0.2 * 3.0_f64.sqrt(), 1e-9);
    near(heights[60], 0.2, 1e-9);
    assert!(heights.windows(2).all(|pair| (0.0..0.005).contains(&(pair[0] - pair[1]))));
    assert!(views[60].lens.is_orthographic());
}

#[test]
fn a_fade_cuts_only_under_black() {
    let mut bench = tripods("default_blend = { seconds = 0.51, fade = true }", CORNER);
    let views = bench.state("b", true).run(0.6);
    let cuts: Vec<_> = (0..36).filter(|frame| views[*frame].cut).collect();
    assert_eq!((cuts.as_slice(), views[15].fade, views[35].fade), ([15].as_slice(), 1.0, 0.0));
    assert_eq!([views[14].pose.position.x, views[15].pose.position.x], [0.0, 10.0]);
}

fn wall() -> sightline_camera::math::Cuboid {
    block([4.8, -3.0, 7.0], [5.2, 3.0, 13.0])
}

#[test]
fn a_blend_that_would_cross_a_wall_is_a_cut() {
    let view = tripods(LINEAR, CORNER).among([wall()]).state("b", true).step(DT);
    assert!(view.cut && !view.blending && view.pose.position.x == 10.0);

    // So is one that a wall comes down on.
    let mut bench = tripods(LINEAR, CORNER);
    bench.state("b", true).run(0.2);
    bench.world.solid.push(block([4.0, -3.0, 7.0], [6.0, 3.0, 13.0]));
    let views = bench.run(1.0);
    assert!(views.iter().all(|view| bench.is_clear(view)));
    assert_eq!(views.iter().filter(|view| view.cut).count(), 1);
}

#[test]
fn in_one_shot_mode_nothing_cuts_and_blends_go_round() {
    let mut bench = tripods("one_shot = 'single_take'\ndefault_blend = { seconds = 0 }", CORNER)
        .among([wall()]);
    let views = bench.state("single_take", true).state("b", true).run(3.0);
    assert!(views.iter().all(|view| !view.cut && view.fade == 0.0 && bench.is_clear(view)));
    assert!(
        views.windows(2).all(|pair| bench.is_open(pair[0].pose.position, pair[1].pose.position))
    );
    assert!(longest_step(&views) < 0.3);
    near(views[179].pose.position, v(10.0, 0.0, 10.0), 1e-9);
    assert!(bench.state("single_take", false).state("b", false).step(DT).cut);
}

#[test]
fn with_no_way_round_a_one_shot_blend_fades_through_and_says_so() {
    let mut bench =
        tripods("one_shot = true", CORNER).among([block([4.8, -99.0, -99.0], [5.2, 99.0, 99.0])]);
    let views = bench.state("b", true).run(0.9);
    assert_eq!(bench.brain.diagnostics()[0].fault, Fault::NoRoute);
    assert!(views.iter().all(|view| !view.cut && (bench.is_clear(view) || view.fade == 1.0)));
}

#[test]
fn the_lens_changes_by_little_in_any_frame() {
    let mut bench = Bench::adventure().among([block([-9.0, -9.0, 0.7], [9.0, 9.0, 1.0])]);
    let mut views = bench.run(0.2);
    for state in ["sprint", "aim", "lock_on", "photo", "boss", "won"] {
        for on in [true, false, true, false] {
            views.extend(bench.state(state, on).mouse(300.0, 0.0).run(0.25));
        }
    }
    for pair in views.windows(2).filter(|pair| !pair[1].cut) {
        near(pair[1].lens.vfov_deg, pair[0].lens.vfov_deg, 2.0);
    }
}
