//! Which camera is live, and what time and warps do to it.

use glam::DVec3;
use sightline_camera::report::{Event, Fault};
use sightline_camera::{Pose, Rig, Target};

use crate::bench::*;

/// Fixed cameras at x = 0, 10, 20 and so on, joined by cuts, each with the keys given.
fn row(cameras: &[(&str, &str)]) -> Bench {
    let tables = cameras.iter().enumerate().map(|(index, (name, keys))| {
        let holds_others = ["sequence", "best_of", "mix"].iter().any(|key| keys.contains(key));
        let body = format!("body = {{ kind = 'fixed', position = [{}, 0, 0] }}", index * 10);
        format!("[cameras.{name}]\n{keys}\n{}\n", if holds_others { "" } else { &body })
    });
    Bench::new(&format!("default_blend = {{ seconds = 0 }}\n{}", tables.collect::<String>()))
}

fn live(bench: &mut Bench) -> String {
    bench.step(DT);
    bench.brain.camera().to_owned()
}

#[test]
fn the_highest_priority_is_live_and_a_tie_goes_to_the_latest() {
    let mut bench = row(&[
        ("base", ""),
        ("z", "when = 'z'\npriority = 5"),
        ("a", "when = 'a'\npriority = 5"),
        ("low", "when = 'low'\npriority = -1"),
    ]);
    assert_eq!(live(bench.state("low", true)), "base");
    assert_eq!(live(bench.state("a", true)), "a");
    assert_eq!(bench.brain.events(), [Event::Live("a".into()), Event::Cut]);
    assert_eq!(live(bench.state("z", true)), "z");
    assert_eq!(live(bench.state("z", false)), "a");
    assert_eq!(live(bench.state("a", false)), "base");
    // Within one frame, too.
    assert_eq!(live(bench.state("a", true).state("z", true)), "z");
    bench.brain.set_enabled("z", false).unwrap();
    assert_eq!(live(&mut bench), "a");
    bench.brain.set_priority("low", 9).unwrap();
    assert_eq!((live(&mut bench).as_str(), bench.brain.priority("low")), ("low", Some(9)));
    assert_eq!(
        bench.brain.set_priority("lwo", 1).unwrap_err().to_string(),
        "the rig has no camera named `lwo`"
    );
}

#[test]
fn with_no_candidate_the_last_camera_stays_and_says_so() {
    let mut bench = row(&[("a", "when = 'a'"), ("b", "when = 'b'")]);
    assert_eq!(live(bench.state("b", true)), "b");
    assert_eq!(live(bench.state("b", false)), "b");
    assert_eq!(bench.brain.diagnostics()[0].fault, Fault::NoCandidate);
}

#[test]
fn a_zone_is_left_only_beyond_its_margin() {
    let mut bench = row(&[("out", ""), ("room", "zone = 'room'\npriority = 1")]);
    bench.cues().set_zone("room", [block([5.0, 0.0, -5.0], [9.0, 3.0, 5.0])]);
    for (x, camera) in [(4.9, "out"), (5.1, "room"), (4.8, "room"), (4.6, "out"), (4.9, "out")] {
        assert_eq!(live(bench.place(v(x, 0.0, 0.0))), camera, "at {x}");
    }
}

#[test]
fn an_override_outranks_every_priority_until_it_is_dropped() {
    let mut bench = row(&[("game", ""), ("pause", "enabled = false"), ("other", "priority = -1")]);
    assert_eq!(live(&mut bench), "game");
    let pause = bench.brain.push("pause").unwrap();
    bench.time_scale = 0.0;
    bench.brain.set_priority("other", 100).unwrap();
    assert!(bench.run(1.0).iter().all(|view| view.pose.position.x == 10.0));
    // One that is dropped from under another waits its turn.
    let nested = bench.brain.push("game").unwrap();
    drop(pause);
    assert_eq!(live(&mut bench), "game");
    drop(nested);
    assert_eq!(live(&mut bench), "other");
}

#[test]
fn a_cutscene_gives_back_the_pose_the_lens_and_the_input() {
    for cutscene in ["photo", "victory", "aim"] {
        let mut bench = Bench::adventure();
        bench.brain.comfort_mut().assists = 0.0;
        bench.look.zoom = 3.0;
        let before = bench.mouse(400.0, 150.0).after(3.0);
        let guard = bench.brain.push(cutscene).unwrap();
        for _ in 0..90 {
            bench.mouse(9.0, -2.0).step(DT);
        }
        assert!(turn_deg(bench.brain.view(), &before) > 30.0);
        drop(guard);
        let after = bench.after(3.0);
        near(after.pose.position, before.pose.position, 1e-6);
        assert!(turn_deg(&after, &before) < 1e-6 && after.lens == before.lens);
        near(angles(&bench.mouse(10.0, 0.0).step(DT)).yaw_deg, -41.0, 1e-6);
    }
}

#[test]
fn a_sequence_switches_on_the_second() {
    let list = "sequence = [{ camera = 'a', hold_s = 1 }, { camera = 'b', hold_s = 1 }, { camera = 'c', hold_s = 1 }]";
    for (repeat, fps) in [(false, 30), (false, 60), (true, 144), (true, 240)] {
        let mut bench = row(&[
            ("a", ""),
            ("b", ""),
            ("c", ""),
            ("intro", &format!("{list}\nrepeat = {repeat}")),
        ]);
        bench.step(0.0);
        let cuts: Vec<_> = (1..fps * 4).filter(|_| bench.step(1.0 / f64::from(fps)).cut).collect();
        assert_eq!(cuts, [fps, 2 * fps, 3 * fps][..2 + usize::from(repeat)]);
        assert_eq!(bench.brain.camera(), if repeat { "a" } else { "c" });
    }
}

#[test]
fn the_best_shot_is_one_that_sees_and_is_held() {
    let looks = "look_at = 'player'\naim = { kind = 'look_at' }";
    let mut bench =
        row(&[("a", looks), ("b", looks), ("best", "best_of = ['a', 'b']\nmin_hold_s = 2")]);
    assert_eq!(live(bench.place(v(1.0, 0.0, -5.0))), "a");
    bench.world.solid.push(block([-1.0, -1.0, -3.0], [2.0, 1.0, -2.0]));
    bench.run(1.9);
    assert_eq!(bench.brain.camera(), "a");
    bench.run(0.2);
    assert_eq!(bench.brain.camera(), "b");
    bench.world.solid.clear();
    bench.run(2.1);
    assert_eq!(bench.brain.camera(), "a", "the nearer of two that see");
}

#[test]
fn a_mix_is_the_weighted_mean() {
    let mix = "mix = [{ camera = 'a' }, { camera = 'b', weight = 2 }, { camera = 'c', signal = 'speed' }]";
    let mut bench = row(&[("a", "lens = { vfov_deg = 30 }"), ("b", ""), ("c", ""), ("all", mix)]);
    near(bench.step(DT).pose.position.x, 20.0 / 3.0, 1e-9);
    bench.cues().set_signal("speed", 3.0);
    let view = bench.step(DT);
    near(view.pose.position.x, 80.0 / 6.0, 1e-9);
    near(view.lens.vfov_deg, 55.0, 1e-9);
}

#[test]
fn a_mix_is_black_only_if_most_of_it_is_walled_in() {
    let fade = |[first, second]: [&str; 2]| {
        let bench = Bench::new(&format!(
            "[cameras.free]\nbody = {{ kind = 'fixed', position = [30, 0, 0] }}
            [cameras.walled]\nfollow = 'player'\nbody = {{ kind = 'orbit' }}
            limits = [{{ kind = 'collide' }}]
            [cameras.both]\npriority = 1
            mix = [{{ camera = '{first}', weight = 100 }}, {{ camera = '{second}' }}]"
        ));
        let slot = [-1.0, 0.02].map(|x| block([x, -50.0, -50.0], [x + 0.98, 50.0, 50.0]));
        bench.among(slot).place(DVec3::ZERO).step(DT).fade
    };
    assert_eq!([["free", "walled"], ["walled", "free"]].map(fade), [0.0, 1.0]);
}

#[test]
fn a_pause_holds_game_time_cameras_and_their_shake_but_not_real_time_ones() {
    let mut bench = Bench::adventure();
    bench.run_along(1.0, |t| v(5.0 * t, 0.0, 0.0));
    bench.cues().add_trauma(0.8);
    let before = bench.step(DT);
    assert_ne!(before.pose, before.unshaken);
    bench.time_scale = 0.0;
    bench.look.stick = xy(1.0, 0.0);
    assert!(bench.run(1.0).iter().all(|view| *view == before));
    assert!(turn_deg(&bench.state("photo", true).after(0.7), &before) > 60.0);
    // Back from the photo, still paused, nothing has moved.
    assert_eq!(bench.state("photo", false).after(1.0).unshaken, before.unshaken);
}

#[test]
fn a_camera_goes_live_with_no_lag_unless_it_was_on_standby() {
    for (standby, lag) in [(false, 0.0), (true, 5.0 / 100.0_f64.ln())] {
        let chase = format!(
            "follow = 'player'\nstandby = {standby}\nbody = {{ kind = 'follow', damping_s = 0.5 }}"
        );
        let mut bench = Bench::new(&format!(
            "default_blend = {{ seconds = 0 }}\n[cameras.chase]\n{chase}\n[cameras.map]\nwhen = 'map'"
        ));
        let path = |t| v(10.0 * t, 0.0, 0.0);
        bench.run_along(1.0, path);
        bench.state("map", true);
        (0..3600).for_each(|_| _ = bench.step_along(1.0, path));
        let view = bench.state("map", false).step_along(DT, path);
        near(path(bench.t).x - view.pose.position.x, lag, 1e-6);
    }
}

#[test]
fn the_first_frame_has_no_lag_is_confined_and_is_a_cut() {
    let far = v(3e6, 40.0, -2e6);
    let mut bench = Bench::adventure()
        .among([block([3e6 - 9.0, 0.0, -2e6 + 2.0], [3e6 + 9.0, 90.0, -2e6 + 3.0])]);
    let first = bench.place(far).step(0.0);
    assert!(first.cut && bench.is_clear(&first));
    near(first.pose.position.z - far.z, 1.8, 1e-6);
    let later = bench.after(3.0);
    assert!(!later.cut);
    near(later.pose.position, first.pose.position, 1e-6);
    near(later.lens.vfov_deg, first.lens.vfov_deg, 1e-6);
}

#[test]
fn an_origin_shift_mid_blend_changes_nothing_relative_to_the_world() {
    let text = format!(
        "{}\n[cameras.door]\nwhen = 'door'\npriority = 200\nbody = {{ kind = 'fixed', position = [3, 3, 0] }}",
        Rig::builtin_toml("adventure").unwrap()
    );
    let mut still = Bench::new(&text).among([block([-9.0, -9.0, 2.0], [9.0, 9.0, 3.0])]);
    still.run(0.5);
    still.state("door", true).run(0.3);
    let (mut moved, by) = (still.clone(), v(5000.0, 0.0, -5000.0));
    moved.world.solid[0].center += by;
    moved.place(by).cues().shift_origin(by);
    for _ in 0..60 {
        near(moved.step(DT).pose.position - by, still.step(DT).pose.position, 1e-9);
        assert_eq!(moved.brain.blend_progress(), still.brain.blend_progress());
    }
}

#[test]
fn an_orbit_stays_where_it_is_forced() {
    let mut bench = Bench::camera(
        "goal = [{ kind = 'pivot' }]\nbody = { kind = 'orbit', range = [1, 9], shoulder = [0.5, 0.2], low_angle_boom = 0.5, damping_s = 0.5 }",
    );
    bench.run(0.5);
    for position in [v(3.0, 4.0, -2.0), v(-2.0, 0.3, 1.0)] {
        bench.brain.force_pose("main", Pose::looking_at(position, DVec3::ZERO)).unwrap();
        bench.run(2.0).iter().for_each(|view| near(view.pose.position, position, 1e-9));
    }
}

#[test]
fn two_brains_on_one_rig_share_nothing() {
    let rig = Rig::builtin("adventure").unwrap();
    let (mut changed, mut other, mut alone) =
        (Bench::with(&rig), Bench::with(&rig), Bench::adventure());
    changed.brain.set_priority("explore", 1000).unwrap();
    for bench in [&mut changed, &mut other, &mut alone] {
        bench.state("aim", true).run(0.5);
    }
    assert_eq!([changed.brain.camera(), other.brain.camera()], ["explore", "aim"]);
    assert_eq!(other.brain.view(), alone.brain.view());
}

#[test]
fn a_rig_is_swapped_in_play_without_a_jump() {
    let orbit = |distance| {
        format!(
            "[cameras.main]\nfollow = 'player'\nbody = {{ kind = 'orbit', distance = {distance}, damping_s = 0.3 }}"
        )
    };
    let (mut bench, path) = (Bench::new(&orbit(4)), |t| v(6.0 * t, 0.0, 0.0));
    bench.mouse(300.0, 0.0).run_along(1.0, path);
    let mut views = bench.run_along(0.1, path);
    bench.brain.swap_rig(&rig(&orbit(7)));
    views.extend(bench.run_along(1.5, path));
    assert!(
        views.iter().all(|view| !view.cut)
            && longest_step(&views) < 0.2
            && widest_turn_deg(&views) < 1e-6
    );
    near(
        views.pop().unwrap().pose.position.distance(path(bench.t - 0.3 / 100.0_f64.ln())),
        7.0,
        1e-3,
    );
}

#[test]
fn a_lost_target_holds_the_pose_and_says_why() {
    let mut bench = Bench::adventure();
    let before = bench.run_along(1.0, |t| v(4.0 * t, 0.0, 0.0)).pop().unwrap();
    bench.cues().remove_target("player");
    assert_eq!(bench.after(0.5).pose, before.pose);
    assert_eq!(
        bench.brain.diagnostics()[0].to_string(),
        "camera `explore`: the target `player` is missing"
    );
    assert_eq!(bench.place(DVec3::NAN).after(0.5).pose, before.pose);
    assert_eq!(bench.brain.diagnostics()[0].fault, Fault::NonFiniteTarget("player".into()));

    bench.cues().set_target("player", Target::at(v(9.0, 0.0, 0.0)).facing(-90.0));
    let mut views = vec![before];
    views.extend(bench.run(3.0));
    assert!(bench.brain.diagnostics().is_empty() && longest_step(&views) < 0.25);
    near(bench.brain.subjects()[0], v(9.0, 1.45, 0.0), 1e-6);
}
