//! Lenses, composition, groups and rails.

use glam::{DVec3, Vec4Swizzles};
use sightline_camera::report::Fault;
use sightline_camera::{Lens, Target};

use crate::bench::*;

#[test]
fn a_wider_screen_keeps_the_vertical_view_and_a_narrow_one_the_horizontal() {
    let mut bench = Bench::camera("lens = { hfov_deg = 90, hfov_aspect = 1.3333333333333333 }");
    for (aspect, hfov_deg) in [
        (4.0 / 3.0, 90.0),
        (16.0 / 9.0, 106.26),
        (21.0 / 9.0, 120.51),
        (32.0 / 9.0, 138.89),
        (9.0 / 16.0, 73.74),
    ] {
        bench.aspect = aspect;
        let view = bench.step(DT);
        near(view.lens.hfov_deg(aspect), hfov_deg, 0.005);
        assert_eq!(view.pose.up(), DVec3::Y);
        assert!(
            view.project(v(0.25, -0.2, -0.5)).unwrap().abs().max_element() < 1.0,
            "a weapon shows"
        );
    }
}

#[test]
fn a_physical_lens_gives_its_view_its_blur_and_its_bars() {
    let mut bench = Bench::camera(
        "lens = { focal_length_mm = 50, f_stop = 2, focus_distance = 2, roll_deg = 10 }",
    );
    let view = bench.step(DT);
    near(view.lens.vfov_deg, 26.9915, 1e-4);
    near(roll_deg(&view), 10.0, 1e-9);
    // A thin lens: 25 mm × ½ × 50 ÷ 2000 of blur on a sensor 24 mm high.
    near(view.lens.blur(4.0), 0.3125 / 24.0, 1e-9);
    assert_eq!(view.lens.blur(2.0), 0.0);

    let view = Bench::camera("lens = { vfov_deg = 40, letterbox = 2.4 }").step(DT);
    near(view.letterbox, 7.0 / 27.0, 1e-9);
    near(view.project(v(0.0, 20.0_f64.to_radians().tan(), -1.0)).unwrap().y, 20.0 / 27.0, 1e-9);
}

#[test]
fn the_matrix_agrees_with_projection_and_reverses_depth() {
    let mut between = Lens::perspective(30.0);
    between.ortho_height = 4.0;
    between.shift = xy(0.3, -0.2);
    for lens in [Lens::perspective(60.0), Lens::orthographic(10.0), between] {
        let clip = |point: DVec3| lens.matrix(1.5) * point.extend(1.0);
        let point = v(1.0, 2.0, -7.0);
        near(clip(point).xy() / clip(point).w, lens.project(point, 1.5).unwrap(), 1e-12);
        near(lens.unproject(lens.project(point, 1.5).unwrap(), 7.0, 1.5), point, 1e-12);
        for (depth, z) in [(lens.near, 1.0), (lens.far, 0.0)] {
            near(clip(v(0.0, 0.0, -depth)).z / clip(v(0.0, 0.0, -depth)).w, z, 1e-12);
        }
    }
    near(Lens::perspective(90.0).project(v(3.0, 1.0, -2.0), 2.0).unwrap(), xy(0.75, 0.5), 1e-12);
}

#[test]
fn sprinting_widens_in_and_out_on_time() {
    let mut bench = Bench::adventure();
    bench.step(DT);
    near(bench.state("sprint", true).after(0.15).lens.vfov_deg, 66.0, 1e-9);
    near(bench.state("sprint", false).after(0.15).lens.vfov_deg, 63.0, 1e-9);
    near(bench.after(0.15).lens.vfov_deg, 60.0, 1e-9);
}

#[test]
fn a_dolly_zoom_holds_the_subject_s_size_and_autofocus_its_distance() {
    let mut bench = Bench::camera(
        "body = { kind = 'dolly', points = [[0, 0, 3], [0, 0, 30]], ride = { speed = 5 } }\naim = { kind = 'look_at' }\n\
         lens_stages = [{ kind = 'dolly_zoom' }, { kind = 'autofocus', damping_s = 0 }]",
    );
    bench.step(0.0);
    for (frame, view) in (1..).zip(bench.run(4.0)) {
        near(view.pose.position.z, 3.0 + f64::from(frame) / 12.0, 1e-6);
        near(view.lens.focus_distance, view.pose.position.z, 1e-9);
        near(view.project(DVec3::Y).unwrap().y, 1.0 / 3.0_f64.sqrt(), 1e-9);
    }
}

fn composed(keys: &str) -> Bench {
    let mut bench = Bench::camera(&format!(
        "body = {{ kind = 'fixed', position = [0, 3, 10] }}\naim = {{ kind = 'compose', screen = [-0.3, 0.1], {keys} }}"
    ));
    near(bench.step(0.0).project(DVec3::ZERO).unwrap(), xy(-0.3, 0.1), 1e-9);
    bench
}

#[test]
fn the_camera_rests_in_the_dead_zone_and_returns_the_subject_to_its_edge() {
    let mut bench = composed("dead_zone = [0.2, 0.2]");
    let before = *bench.brain.view();
    assert_eq!(bench.place(v(1.0, 0.5, 0.0)).after(1.0).pose, before.pose);
    let seen = bench.place(v(6.0, 0.0, 0.0)).after(4.0).project(v(6.0, 0.0, 0.0)).unwrap();
    near(seen.x, -0.1, 1e-6);

    let mut round = composed("dead_zone = [0.2, 0.2], shape = 'circle'");
    let seen = round.place(v(4.0, 3.0, 0.0)).after(4.0).project(v(4.0, 3.0, 0.0)).unwrap();
    near(seen.distance(xy(-0.3, 0.1)), 0.2, 1e-6);
}

#[test]
fn the_subject_never_passes_the_hard_limit() {
    let mut bench = composed("damping_s = 20, soft_zone = [0.3, 0.3], hard_limit = [0.5, 0.4]");
    let path = |t: f64| v(12.0 * (2.0 * t).sin(), 3.0 * t.sin(), 10.0 - 12.0 * (2.0 * t).cos());
    let mut furthest = xy(0.0, 0.0);
    for _ in 0..400 {
        let seen = bench.step_along(DT, path).project(path(bench.t)).unwrap();
        furthest = furthest.max((seen - xy(-0.3, 0.1)).abs());
    }
    near(furthest.x, 0.5, 1e-6);
    assert!(furthest.y <= 0.4 + 1e-6);
}

#[test]
fn leaving_a_dead_zone_corrects_only_the_axis_that_was_broken() {
    let mut bench = Bench::camera(
        "lens = { ortho_height = 10 }\nbody = { kind = 'frame', yaw_deg = 45, dead_zone = [0.2, 0.2], dead_depth = 2 }",
    );
    bench.aspect = 1.0;
    let before = bench.step(DT).pose;
    // The zone is 1 m each way on the screen; this is out to the right, by its top far corner.
    let after = bench
        .place(before.right() * 1.5 + before.up() * 0.95 + before.forward() * 1.9)
        .step(DT)
        .pose;
    near(after.position - before.position, before.right() * 0.5, 1e-9);
    assert_eq!(after.rotation, before.rotation);
}

#[test]
fn a_sliding_frame_keeps_its_subject_within_the_hard_limit() {
    let mut bench = Bench::camera(
        "body = { kind = 'frame', screen = [0.2, 0], damping_s = 5, hard_limit = [0.3, 0.3] }",
    );
    let path = |t| v(30.0 * t, 0.0, -2.0 * t);
    let view = bench.run_along(2.0, path).pop().unwrap();
    near(view.project(path(2.0)).unwrap(), xy(0.5, 0.0), 1e-6);
}

#[test]
fn members_ramp_into_and_out_of_a_group() {
    let mut bench = Bench::new(
        "[cameras.main]\ngoal = [{ kind = 'group' }]\nbody = { kind = 'frame', fit = 0.8, range = [4, 20] }",
    );
    let member = |id, x, weight| Target::at(v(x, 0.0, 0.0)).with_id(id).weighing(weight);
    let all = [member(1, 0.0, 3.0), member(2, 8.0, 1.0), member(3, 90.0, 0.5)];
    let mut views = Vec::new();
    for count in [2, 1, 0, 1, 2] {
        bench.cues().set_group("party", all[..count].iter().copied());
        views.extend(bench.run(5.0));
        let view = bench.brain.view();
        match count {
            2 => near(view.pose.position, v(2.0, 0.9, 6.9 * (1.0 + 3.0 / 0.64_f64).sqrt()), 1e-3),
            _ => near(view.pose.position, v(0.0, 0.9, 4.0), 1e-3),
        }
        let empty = bench
            .brain
            .diagnostics()
            .iter()
            .any(|it| it.fault == Fault::EmptyGroup("party".into()));
        assert_eq!(empty, count == 0);
    }
    assert!(longest_step(&views) < 0.6);
    bench.cues().set_group("party", all);
    assert!(bench.run(5.0).iter().all(|view| view.pose.position.z <= 20.0 + 1e-9));
}

#[test]
fn a_dolly_takes_the_nearest_point_round_a_loop() {
    let mut bench =
        Bench::camera("body = { kind = 'dolly', path = 'rail', closed = true, damping_s = 0.2 }");
    bench.step(DT);
    assert_eq!(bench.brain.diagnostics()[0].fault, Fault::MissingPath("rail".into()));
    let round = |radius: f64, angle: f64| v(radius * angle.cos(), 0.0, radius * angle.sin());
    bench.cues().set_path("rail", (0..24).map(|n| round(10.0, f64::from(n * 15).to_radians())));
    let views = bench.run_along(15.0, |t| round(6.0, t));
    assert!(longest_step(&views) < 10.2 * DT, "it does not go back round at the join");
    near(views[899].pose.position, round(10.0, bench.t - 0.2 / 100.0_f64.ln()), 0.02);
}

#[test]
fn a_dolly_rides_a_signal_by_distance_and_holds_its_ends() {
    let mut bench = Bench::camera(
        "body = { kind = 'dolly', points = [[0, 0, 0], [3, 0, 0], [10, 0, 0]], ride = { signal = 'along' } }",
    );
    for (along, x) in [(-1.0, 0.0), (2.0, 2.0), (7.5, 7.5), (99.0, 10.0)] {
        bench.cues().set_signal("along", along);
        near(bench.step(DT).pose.position, v(x, 0.0, 0.0), 1e-3);
    }
}

#[test]
fn the_line_of_three_fighters_runs_through_their_weighted_middle() {
    let mut bench = Bench::camera("body = { kind = 'side_on', group = 'fighters' }");
    // From the heavy one the others lie along the axes, and the farther gives the line.
    let places = [(v(0.0, 0.0, 0.0), 1e9), (v(3.0, 0.0, 0.0), 1.0), (v(0.0, 0.0, 1.0), 1.0)];
    let fighter = |(id, (at, weight))| Target::at(at).with_id(id).weighing(weight);
    bench.cues().set_group("fighters", (0..).zip(places).map(fighter));
    near(angles(&bench.after(2.0)).yaw_deg, 0.0, 1e-4);
}

#[test]
fn a_fighter_who_leaves_does_not_swing_the_line_of_the_other_two() {
    let mut bench = Bench::camera("body = { kind = 'side_on', group = 'fighters' }");
    let places = [v(-0.6, 0.0, 0.0), v(0.6, 0.0, 0.0), v(2.0, 0.0, 4.0)];
    let fighters = || (0..).zip(places).map(|(id, at)| Target::at(at).with_id(id));
    bench.cues().set_group("fighters", fighters());
    bench.after(1.0);
    bench.cues().set_group("fighters", fighters().take(2));
    bench.run(2.0).iter().for_each(|view| near(angles(view).yaw_deg, 0.0, 1e-9));
}
