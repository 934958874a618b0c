//! What a brain keeps, and how it moves, when its rig is swapped.

use glam::DVec3;
use sightline_camera::Rig;

use crate::bench::{Bench, DT, block, longest_step, near, rig, v};

fn follow_at(distance: f64) -> Rig {
    rig(&format!(
        "[cameras.main]\nfollow = 'player'\nbody = {{ kind = 'follow', offset = [0, 2, {distance:?}] }}"
    ))
}

#[test]
fn a_slider_moves_the_camera_steadily_and_with_little_lag() {
    let mut bench = Bench::with(&follow_at(4.0));
    let mut last_z = bench.after(0.1).pose.position.z;
    // The slider moves at 2 m/s.
    for frame in 1..=120 {
        let distance = 4.0 + 2.0 * DT * f64::from(frame);
        bench.brain.swap_rig(&follow_at(distance));
        let view = bench.step(DT);
        let z = view.pose.position.z;
        assert!(
            !view.cut && z >= last_z && distance - z < 0.4,
            "frame {frame}: {z} for {distance}"
        );
        if frame > 60 {
            near((z - last_z) / DT, 2.0, 0.01);
        }
        last_z = z;
    }
    let view = bench.after(0.3);
    assert!(!view.blending);
    near(view.pose.position, v(0.0, 2.0, 8.0), 1e-9);
}

#[test]
fn one_swap_eases_over_half_a_second_and_adds_no_lag() {
    let path = |t| v(6.0 * t, 0.0, 0.0);
    let mut bench = Bench::with(&follow_at(4.0));
    bench.run_along(0.5, path);
    bench.brain.swap_rig(&follow_at(8.0));
    near(bench.step_along(DT, path).pose.position, path(bench.t) + v(0.0, 2.0, 4.0), 1e-9);
    let halfway = bench.run_along(0.25, path).pop().unwrap();
    assert!(halfway.blending);
    near(halfway.pose.position, path(bench.t) + v(0.0, 2.0, 6.0), 1e-6);
    let end = bench.run_along(0.25, path).pop().unwrap();
    near(end.pose.position, path(bench.t) + v(0.0, 2.0, 8.0), 1e-9);
    assert_eq!(bench.brain.blend_progress(), None);
}

#[test]
fn a_blend_in_progress_continues_through_swaps() {
    let text = "default_blend = { seconds = 1, curve = 'linear' }
        cameras.a.body = { kind = 'fixed', position = [0, 0, 0] }
        cameras.b = { when = 'b', priority = 1, body = { kind = 'fixed', position = [10, 0, 0] } }";
    let mut bench = Bench::new(text);
    bench.after(0.1);
    bench.state("b", true);
    for frame in 1..=60 {
        bench.brain.swap_rig(&rig(text));
        near(bench.step(DT).pose.position.x, 10.0 * f64::from(frame) / 60.0, 1e-9);
        assert_eq!(bench.brain.camera(), "b");
    }
}

#[test]
fn a_rig_with_other_cameras_is_blended_to_unless_a_wall_is_in_the_way() {
    let other = rig("cameras.post.body = { kind = 'fixed', position = [6, 2, 4] }");
    let swap = |mut bench: Bench| {
        let mut views = bench.run(0.1).split_off(1);
        bench.brain.swap_rig(&other);
        views.extend(bench.run(1.0));
        near(bench.brain.view().pose.position, v(6.0, 2.0, 4.0), 1e-9);
        views
    };
    // An ease-in-out over 6 m and 0.5 s peaks at 6 m × π ÷ 2 ÷ 30 frames.
    let open = swap(Bench::with(&follow_at(4.0)));
    assert!(open.iter().all(|view| !view.cut));
    near(longest_step(&open), 0.314, 0.005);

    let wall = block([2.9, -9.0, -9.0], [3.1, 9.0, 9.0]);
    let blocked = swap(Bench::with(&follow_at(4.0)).among([wall]));
    assert_eq!(blocked.iter().filter(|view| view.cut).count(), 1);
    assert!(blocked.iter().all(|view| !view.blending));
}

#[test]
fn a_swap_takes_effect_during_a_pause() {
    let mut bench = Bench::with(&follow_at(4.0));
    bench.after(0.1);
    bench.time_scale = 0.0;
    bench.brain.swap_rig(&follow_at(5.0));
    bench.brain.swap_rig(&follow_at(8.0));
    near(bench.step(DT).pose.position.z, 4.0, 1e-9);
    near(bench.after(0.6).pose.position.z, 8.0, 1e-9);
}

#[test]
fn a_warp_in_the_same_frame_as_a_swap_carries_the_camera() {
    let mut bench = Bench::with(&follow_at(4.0));
    bench.after(0.1);
    bench.brain.swap_rig(&follow_at(8.0));
    bench.place(DVec3::X * 500.0).cues().warp("player", DVec3::X * 500.0);
    let view = bench.step(DT);
    assert!(view.cut);
    near(view.pose.position.x, 500.0, 1e-9);
    near(bench.after(0.6).pose.position, v(500.0, 2.0, 8.0), 1e-9);
}
