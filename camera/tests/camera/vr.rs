//! A headset's play space.

use fastrand::Rng;
use glam::{DQuat, DVec2, DVec3};
use sightline_camera::query::{Blocks, EmptyWorld};
use sightline_camera::vr::{Eye, Head, PlaySpace, SnapTurn};
use sightline_camera::{Frame, Pose, Target};

use crate::bench::{block, v};

const DT: f64 = 1.0 / 90.0;
/// Left, right, up and down, for a left eye.
const ANGLES_RAD: [f64; 4] = [-0.95, 0.75, 0.85, -0.9];

fn head(position: DVec3, rotation: DQuat) -> Head {
    let [out, inward, up, down] = ANGLES_RAD;
    let eye = |x: f64| Pose::new(position + rotation * v(x, 0.0, 0.0), rotation);
    Head::new([
        Eye::from_angles(eye(-0.032), ANGLES_RAD),
        Eye::from_angles(eye(0.032), [-inward, -out, up, down]),
    ])
}

fn upright(x: f64, y: f64, z: f64) -> Head {
    head(v(x, y, z), DQuat::IDENTITY)
}

fn step(space: &mut PlaySpace, floor: Target, head: &Head) -> Pose {
    space.update(&floor, head, &Frame::new(DT));
    space.place(head.pose())
}

#[test]
fn each_edge_of_an_eye_is_at_its_own_angle() {
    let Eye { lens, aspect, .. } = Eye::from_angles(Pose::default(), ANGLES_RAD);
    let [left, right, up, down] = ANGLES_RAD.map(f64::tan);
    for (point, corner) in [(v(left, down, -1.0), -1.0), (v(right, up, -1.0), 1.0)] {
        let shown = lens.matrix(aspect).project_point3(point * 3.0).truncate();
        assert!(shown.abs_diff_eq(DVec2::splat(corner), 1e-12), "{shown}");
    }
}

#[test]
fn any_head_reaches_its_views_unchanged_on_a_floor_that_tilts_and_jolts() {
    let (mut space, mut random) = (PlaySpace::default(), Rng::with_seed(1));
    let mut any = || v(random.f64(), random.f64(), random.f64()) * 4.0 - 2.0;
    step(&mut space, Target::at(DVec3::ZERO), &upright(0.0, 1.7, 0.0));
    for _ in 0..200 {
        let floor = Target::at(any()).rotated(DQuat::from_scaled_axis(any()));
        let head = head(any(), DQuat::from_scaled_axis(any()));
        step(&mut space, floor, &head);
        for (view, eye) in space.views(&head, &EmptyWorld).iter().zip(head.eyes) {
            assert_eq!(view.pose, Pose::new(floor.position + eye.pose.position, eye.pose.rotation));
            assert_eq!((view.lens, view.fade), (eye.lens, 0.0));
        }
    }
}

#[test]
fn a_snap_turn_is_whole_on_its_first_frame_and_leaves_an_off_centre_head_in_place() {
    for (snap_turn, degrees) in [(SnapTurn::Thirty, 30.0_f64), (SnapTurn::Forty, 40.0)] {
        let (mut space, head) = (PlaySpace::default(), upright(0.6, 1.7, 0.8));
        let floor = Target::at(v(40.0, 3.0, -9.0));
        space.settings.snap_turn = snap_turn;
        let before = step(&mut space, floor, &head);
        // A stick that is held, or that trembles on its way back, turns once.
        for (tilt, turns, cut) in [
            (1.0, 1.0, true),
            (0.5, 1.0, false),
            (1.0, 1.0, false),
            (0.0, 1.0, false),
            (0.9, 2.0, true),
            (0.0, 2.0, false),
            (-1.0, 1.0, true),
        ] {
            space.snap_turn(tilt, &head);
            let after = step(&mut space, floor, &head);
            let (right, ahead) = (turns * degrees).to_radians().sin_cos();
            assert!(after.forward().abs_diff_eq(v(right, 0.0, -ahead), 1e-9), "{after:?}");
            assert!(after.position.distance(before.position) < 1e-9);
            assert_eq!(space.is_cut(), cut);
        }
    }
}

#[test]
fn a_head_eased_into_a_wall_sees_black_before_a_near_plane_touches_and_is_not_pushed() {
    let world = Blocks::new([block([1.0, 0.0, -9.0], [1.02, 9.0, 9.0])]);
    for yaw_deg in [0.0_f64, 40.0, -90.0, 180.0] {
        let mut space = PlaySpace::default();
        // Out through the wall to the open air beyond it, and back.
        for millimetres in (0..1600).chain((0..1600).rev()) {
            let at = v(f64::from(millimetres) / 1e3, 1.7, 0.0);
            let head = head(at, DQuat::from_rotation_y(yaw_deg.to_radians()));
            space.update(&Target::at(DVec3::ZERO), &head, &Frame::new(DT).world(&world));
            let views = space.views(&head, &world);
            let touches = views.iter().flat_map(|view| view.near_corners()).any(|at| at.x >= 1.0);
            for (view, eye) in views.iter().zip(head.eyes) {
                assert_eq!(view.pose.position, eye.pose.position);
                assert!(!touches || view.fade == 1.0, "{yaw_deg}°, {at}: {}", view.fade);
                assert!(at.x > 0.7 || view.fade == 0.0, "{yaw_deg}°, {at}: {}", view.fade);
            }
        }
    }
}

#[test]
fn a_lean_over_a_table_is_neither_dark_nor_pushed_back() {
    let world = Blocks::new([block([-1.0, 0.0, -1.5], [1.0, 0.9, -0.2])]);
    let mut space = PlaySpace::default();
    for lean in (0..=100).map(|percent| f64::from(percent) / 100.0) {
        let head = head(v(0.0, 1.7 - 0.5 * lean, -0.8 * lean), DQuat::from_rotation_x(-lean));
        space.update(&Target::at(DVec3::ZERO), &head, &Frame::new(DT).world(&world));
        let [left, _] = space.views(&head, &world);
        assert_eq!((left.pose, left.fade), (head.eyes[0].pose, 0.0));
    }
}

#[test]
fn a_teleport_jumps_once_in_the_dark_and_lands_the_head_on_its_mark() {
    let (mut space, head) = (PlaySpace::default(), upright(1.0, 1.7, 0.5));
    let mut last = step(&mut space, Target::at(DVec3::ZERO), &head).position;
    let mut jumps = Vec::new();
    for _ in 0..45 {
        let now = step(&mut space, Target::at(v(9.0, 2.0, 0.0)).with_id(1), &head).position;
        let [view, _] = space.views(&head, &EmptyWorld);
        jumps.extend((now != last).then_some((view.fade, view.cut)));
        last = now;
    }
    assert_eq!((jumps, last), (vec![(1.0, true)], v(9.0, 3.7, 0.0)));
    assert_eq!(space.views(&head, &EmptyWorld)[0].fade, 0.0);
}

#[test]
fn recentring_stands_a_seated_player_up_facing_the_floors_way() {
    let (mut space, head) =
        (PlaySpace::default(), head(v(0.4, 1.1, 2.0), DQuat::from_rotation_y(2.0)));
    space.settings.seated = true;
    space.recentre();
    let floor = Target::at(v(5.0, 0.0, 0.0)).facing(90.0);
    let pose = (0..30).map(|_| step(&mut space, floor, &head)).last().unwrap();
    assert!(pose.position.abs_diff_eq(v(5.0, 1.65, 0.0), 1e-9), "{pose:?}");
    assert!(pose.forward().abs_diff_eq(DVec3::NEG_X, 1e-9), "{pose:?}");
}

#[test]
fn a_glide_has_one_speed_and_a_vignette_unless_that_is_off() {
    let (mut space, head) = (PlaySpace::default(), upright(0.0, 1.7, 0.0));
    let glides = [0.1, 0.5, 1.0].map(|tilt| space.glide(DVec2::Y * tilt, &head));
    assert_eq!(glides, [DVec3::ZERO, DVec3::NEG_Z, DVec3::NEG_Z]);
    for (wanted, speed, vignette) in [(true, 2.0, 1.0), (true, 0.0, 0.0), (false, 2.0, 0.0)] {
        space.settings.vignette = wanted;
        for _ in 0..30 {
            step(&mut space, Target::at(DVec3::ZERO).moving(DVec3::X * speed), &head);
        }
        assert_eq!(space.vignette(), vignette);
    }
}
