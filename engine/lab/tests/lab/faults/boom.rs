//! The distance from the camera to its subject: snaps, and a camera that is too near or too far.

use glam::{DQuat, DVec2, DVec3};
use sightline_camera::audit::Kind::*;
use sightline_camera::audit::{Channel, Limits};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Lens, Look, Pose};

use crate::synthetic::*;

/// A chase whose boom is `length_m` long.
fn boom(length_m: impl Fn(f64) -> f64) -> impl Camera {
    move |t, _| looking_at_subject(t, weave(t) + BOOM.normalize() * length_m(t), weave(t))
}

/// From 0 to 1 at 3 s, and back to 0 smoothly.
fn pull_in(t: f64) -> f64 {
    after(t, 3.0) - ease(t, 3.6, 1.0)
}

fn is_first_frame_after(start: f64, t: f64, dt: f64) -> bool {
    t >= start && t - dt < start - 1e-9
}

#[test]
fn a_snap_is_over_30_cm_and_over_5_percent() {
    for (length_m, by_m, kinds) in [
        (4.0, 0.27, [].as_slice()),
        (4.0, 0.34, &[BoomSnap]),
        (4.0, 3.0, &[BoomSnap]),
        (20.0, 0.9, &[]),
        (20.0, 1.1, &[BoomSnap]),
    ] {
        finds(kinds, boom(|t| length_m - by_m * pull_in(t)));
    }
}

#[test]
fn a_snap_counts_against_a_wall_and_in_a_blend() {
    let wall = boxes(&[([0.6, 0.0, 3.0], [0.4, 10.0, 1.0])]);
    finds_in(Some(&wall), &[BoomSnap], |t, _| {
        looking_at_subject(t, BOOM * (1.0 - 0.6 * after(t, 3.0)), DVec3::ZERO)
    });
    let camera = boom(|t| 6.0 - 2.0 * ease(t, 2.5, 1.0) - pull_in(t));
    finds(&[BoomSnap], |t, dt| {
        let mut line = camera(t, dt);
        line.blending = (2.5..3.5).contains(&t);
        line
    });
}

#[test]
fn a_smooth_pull_in_is_a_snap_above_18_m_a_second() {
    let at_speed = |mps: f64| boom(move |t| 5.8 - (mps * (t - 3.0)).clamp(0.0, 4.0));
    finds(&[], at_speed(16.0));
    finds(&[BoomSnap], at_speed(21.0));
}

#[test]
fn a_finding_says_which_channel_which_camera_and_where() {
    let camera = boom(|t| 4.0 - 1.5 * pull_in(t));
    for (clock, times) in clocks() {
        let mut lines = sample(&times, &camera);
        for line in &mut lines {
            line.camera = if line.t < 2.0 { "intro" } else { "chase" }.into();
        }
        let findings = audit(&lines, None, Limits::default()).findings;
        let [snap] = &findings[..] else { panic!("{clock}: {findings:?}") };
        let t = *times.iter().find(|t| **t >= 3.0).unwrap();
        assert_eq!((snap.t, snap.channel, snap.camera.as_str()), (t, Channel::Boom, "chase"));
        assert_eq!(snap.subject, Some(weave(t)));
        assert!(snap.position.abs_diff_eq(weave(t) + BOOM.normalize() * 2.5, 1e-9));
        assert!((snap.value - 1.5).abs() < 0.01, "{clock}: {snap}");
    }
}

#[test]
fn a_cut_is_a_snap_if_collision_made_it() {
    let cut = |edit: fn(&mut TraceLine)| {
        move |t, dt| {
            let mut line = looking_at_subject(t, BOOM * (1.0 - 0.6 * after(t, 3.0)), DVec3::ZERO);
            line.cut = is_first_frame_after(3.0, t, dt);
            edit(&mut line);
            line
        }
    };
    let wall = boxes(&[([0.0, 3.0, 3.0], [4.0, 3.0, 0.2])]);
    finds(&[BoomSnap], cut(|line| line.forced_cut = line.cut));
    finds(&[BoomSnap], cut(|line| line.camera = "chase".into()));
    finds_in(Some(&wall), &[BoomSnap], cut(|_| {}));

    // A cut to a closer camera is authored.
    let named = |line: &mut TraceLine| line.camera = if line.t < 3.0 { "a" } else { "b" }.into();
    finds_in(Some(&wall), &[], cut(named));
    finds(&[], cut(|_| {}));
}

#[test]
fn closing_that_the_subject_or_the_player_causes_is_no_snap() {
    // A car drives at a still camera, and a camera runs on when its car stops dead.
    let car = |t: f64| DVec3::NEG_Z * (5.0 + 30.0 * (3.0 - t).max(0.0));
    finds(&[], |t, _| looking_at_subject(t, DVec3::Y, car(t)));
    finds(&[], lagging(0.3, |t| DVec3::NEG_Z * 30.0 * t.min(3.0)));

    // A wheel step, eased.
    let zoom = boom(|t| 9.0 - 4.0 * ease(t, 3.0, 0.15));
    finds(&[BoomSnap], &zoom);
    finds(&[], |t, dt| {
        let mut line = zoom(t, dt);
        line.look.get_or_insert_default().zoom = is_first_frame_after(3.0, t, dt).into();
        line
    });

    // A flick upward, on an orbit whose boom is shorter from below.
    finds(&[], |t, dt| {
        let flick = after(t, 3.0);
        let boom = DQuat::from_rotation_x(0.6 * flick) * BOOM * (1.0 - 0.2 * flick);
        let mut line = looking_at_subject(t, boom, DVec3::ZERO);
        let counts = -300.0 * f64::from(is_first_frame_after(3.0, t, dt));
        line.look = Some(Look::mouse(DVec2::Y * counts));
        line
    });
}

#[test]
fn a_jump_is_a_snap_even_when_fast_closing_is_expected() {
    // Soon after a wheel step.
    let zoom = boom(|t| 9.0 - 4.0 * ease(t, 2.6, 0.15) - pull_in(t));
    finds(&[BoomSnap], |t, dt| {
        let mut line = zoom(t, dt);
        line.look.get_or_insert_default().zoom = is_first_frame_after(2.6, t, dt).into();
        line
    });

    // While the mouse pitches the view.
    finds(&[BoomSnap], |t: f64, dt| {
        let boom = DQuat::from_rotation_x(-0.3 * t.sin()) * BOOM * (1.0 - 0.2 * pull_in(t));
        let mut line = looking_at_subject(t, boom, DVec3::ZERO);
        line.look = Some(Look::mouse(DVec2::Y * 170.0 * t.cos() * dt));
        line
    });

    // Just after a car has stopped dead.
    let chase = lagging(0.3, |t| DVec3::NEG_Z * 30.0 * t.min(2.85));
    finds(&[BoomSnap], |t, dt| {
        let mut line = chase(t, dt);
        line.pose.position -= BOOM * 0.3 * pull_in(t);
        line
    });
}

#[test]
fn a_blend_may_not_rush_at_a_subject_that_is_not_yet_in_the_frame() {
    for (mps, kinds) in [(16.0, [].as_slice()), (21.0, &[BoomSnap])] {
        let camera = boom(move |t| 5.8 - (mps * (t - 3.0)).clamp(0.0, 4.0));
        finds(kinds, |t, dt| {
            let mut line = camera(t, dt);
            let away = yaw(80.0 * (ease(t, 2.2, 0.6) - ease(t, 3.3, 0.6)));
            line.pose.rotation = away * line.pose.rotation;
            line.blending = (2.2..3.9).contains(&t);
            line
        });
    }
}

#[test]
fn an_orthographic_boom_snaps_along_its_axis_but_not_in_a_pan() {
    let side_on = |offset: fn(f64) -> DVec3| {
        move |t, _| {
            let pose = Pose::new(offset(t), DQuat::IDENTITY);
            let mut line = TraceLine::new(t, pose, Lens::orthographic(20.0));
            line.subjects.push(DVec3::ZERO);
            line
        }
    };
    finds(&[BoomSnap], side_on(|t| DVec3::Z * (10.0 - 3.0 * pull_in(t))));
    finds(&[], side_on(|t| DVec3::new(15.0 - 15.0 * ease(t, 3.0, 0.3), 0.0, 10.0)));
}

#[test]
fn inside_the_subject_for_long_but_not_in_passing() {
    finds(&[InsideSubject], boom(|t| 4.0 - 3.8 * ease(t, 1.0, 1.0)));
    finds(&[], boom(|t| 4.0 - 3.8 * (ease(t, 1.0, 1.0) - ease(t, 2.1, 1.0))));
    finds(&[], boom(|t| 4.0 - 3.5 * ease(t, 1.0, 1.0)));
}

#[test]
fn left_behind_when_the_camera_stops_following_or_never_starts() {
    finds(&[LeftBehind], |t: f64, _| looking_at_subject(t, weave(t.min(3.0)) + BOOM, weave(t)));
    finds(&[LeftBehind], |t, _| looking_at_subject(t, DVec3::NEG_Z * 4.0 * t + BOOM, weave(t)));
    finds(&[LeftBehind], |t, _| looking_at_subject(t, BOOM, weave(1.5 * t)));
}

#[test]
fn a_crane_shot_a_fixed_camera_and_a_trackside_zoom_are_not_left_behind() {
    finds(&[], boom(|t| 4.0 + 70.0 * ease(t, 1.0, 4.0)));
    finds(&[], |t, _| looking_at_subject(t, BOOM, weave(0.4 * t)));
    finds(&[], |t: f64, _| {
        let car = DVec3::new(12.0, 0.0, -30.0 * t);
        let mut line = looking_at_subject(t, DVec3::Y, car);
        line.lens = Lens::perspective(2.0 * (6.0 / car.length()).atan().to_degrees());
        line
    });
}
