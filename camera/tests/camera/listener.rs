//! The audio listener: where it stands, and what its velocity leaves out.

use glam::{DQuat, DVec3};
use sightline_camera::query::EmptyWorld;
use sightline_camera::vr::{Eye, Head, PlaySpace};
use sightline_camera::{Frame, Listener, Pose, Rig, Target};

use crate::bench::{Bench, DT, near, v};

const CHASE: &str = "body = { kind = 'follow', offset = [0, 0, 8] }";

fn driving(t: f64) -> DVec3 {
    v(0.0, 0.0, -30.0 * t)
}

#[test]
fn the_rig_places_it_between_the_camera_and_the_subject() {
    for (key, z) in [("", 0.0), ("listener = 0.25", 6.0), ("listener = 0", 8.0)] {
        let view = Bench::camera(&format!("{CHASE}\n{key}")).step(DT);
        near(view.listener.pose.position, v(0.0, 0.0, z), 1e-12);
    }
    let error = Rig::from_toml("[cameras.main]\nlistener = 2").unwrap_err().to_string();
    assert!(error.contains("`listener` is 2.0, and must be from 0 to 1"), "{error}");
}

#[test]
fn it_faces_as_the_camera_does_and_ignores_shake() {
    let mut bench = Bench::new(
        "effects = [{ kind = 'shake' }]
        [cameras.main]
        follow = 'player'
        body = { kind = 'orbit' }",
    );
    let steady = bench.mouse(300.0, 40.0).after(1.0);
    bench.cues().add_trauma(1.0);
    let shaken = bench.after(0.1);
    assert!(shaken.pose.rotation.angle_between(steady.pose.rotation) > 1e-3);
    assert!(shaken.listener.pose.rotation.abs_diff_eq(steady.pose.rotation, 1e-9));
}

#[test]
fn a_map_camera_hears_the_ground_that_it_looks_at() {
    let mut bench = Bench::camera("body = { kind = 'pan', distance = 50 }");
    bench.step(DT);
    bench.look.movement = glam::DVec2::X;
    let view = bench.after(1.0);
    let ground = view.ray(glam::DVec2::ZERO).level(0.0).unwrap();
    assert!(ground.x > 5.0, "it has panned only to {ground}");
    near(view.listener.pose.position, ground, 1e-6);
    assert_eq!(view.listener.velocity, DVec3::ZERO);
}

#[test]
fn it_shares_the_velocity_of_a_target_only_if_it_travels_with_it() {
    let post = "body = { kind = 'fixed', position = [5, 1, -20] }\nlistener = 0";
    for (keys, speed) in [(CHASE, 30.0), (post, 0.0)] {
        let view = Bench::camera(keys).run_along(1.0, driving).pop().unwrap();
        near(view.listener.velocity, v(0.0, 0.0, -speed), 1e-6);
    }
}

#[test]
fn a_warp_or_a_pause_leaves_its_velocity_alone() {
    let mut bench = Bench::camera(CHASE);
    bench.run_along(0.5, driving);
    let by = v(500.0, 0.0, 300.0);
    bench.cues().warp("player", by);
    let mut views = bench.run_along(0.2, |t| driving(t) + by);
    assert!(views[0].cut);
    bench.time_scale = 0.0;
    views.extend(bench.run(0.2));
    for view in views {
        near(view.listener.velocity, v(0.0, 0.0, -30.0), 1e-6);
    }
}

#[test]
fn a_blend_carries_it_along_and_neither_that_nor_a_cut_gives_it_a_velocity() {
    for (seconds, longest_step) in [(1.0, 1.01), (0.0, 60.01)] {
        let mut bench = Bench::new(&format!(
            "default_blend = {{ seconds = {seconds}, curve = 'linear' }}
            [cameras.near]
            follow = 'player'
            listener = 0
            [cameras.far]
            priority = 1
            when = 'far'
            listener = 0
            body = {{ kind = 'fixed', position = [60, 0, 0] }}"
        ));
        let mut last = bench.step(DT).listener;
        for view in bench.state("far", true).run(1.2) {
            near(view.listener.pose.position, last.pose.position, longest_step);
            assert_eq!(view.listener.velocity, DVec3::ZERO);
            last = view.listener;
        }
        near(last.pose.position, v(60.0, 0.0, 0.0), 1e-9);
    }
}

#[test]
fn in_a_headset_it_is_the_head() {
    let eye = |x| Pose::new(v(x, 1.7, 0.0), DQuat::IDENTITY);
    let head = Head::new([-0.03, 0.03].map(|x| Eye::from_angles(eye(x), [-0.8, 0.8, 0.8, -0.8])));
    let mut space = PlaySpace::default();
    space.update(&Target::at(v(2.0, 5.0, 0.0)), &head, &Frame::new(DT));
    for view in space.views(&head, &EmptyWorld) {
        near(view.listener.pose.position, v(2.0, 6.7, 0.0), 1e-12);
    }
}

#[test]
fn the_nearest_listener_hears_a_sound() {
    let listeners =
        [0.0, 10.0, 30.0].map(|x| Listener::at(Pose::new(v(x, 0.0, 0.0), DQuat::IDENTITY)));
    assert_eq!(Listener::nearest(listeners, v(19.0, 4.0, 0.0)), Some(listeners[1]));
    assert_eq!(Listener::nearest([], DVec3::ZERO), None);
}
