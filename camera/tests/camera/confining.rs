//! Keeping the camera, or what it sees, inside bounds.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::View;

use crate::bench::*;

fn rectangle(width: f64, height: f64) -> [DVec2; 4] {
    [xy(0.0, 0.0), xy(width, 0.0), xy(width, height), xy(0.0, height)]
}

/// A side view 16 m by 9 m.
fn side_view(confine: &str, keys: &str) -> Bench {
    Bench::camera(&format!(
        "lens = {{ ortho_height = 9, {keys} }}\nbody = {{ kind = 'frame' }}\nlens_stages = [{{ kind = 'zoom' }}]\nlimits = [{{ kind = 'confine_view', plane = 'side', {confine} }}]"
    ))
}

fn side_corners(view: &View) -> [DVec2; 4] {
    view.near_corners().map(|corner| corner.xy())
}

#[track_caller]
fn assert_within(corners: [DVec2; 4], size: DVec2) {
    let inside = |at: &DVec2| at.min_element() > -1e-5 && (*at - size).max_element() < 1e-5;
    assert!(corners.iter().all(inside), "{corners:?} leave {size}");
}

#[test]
fn with_no_bounds_published_a_camera_is_unconfined() {
    near(
        side_view("", "").place(v(-70.0, 3.0, 0.0)).step(DT).pose.position,
        v(-70.0, 3.0, 10.0),
        0.0,
    );
}

#[test]
fn an_inner_corner_has_no_pop_and_no_leak() {
    let mut bench = side_view("", "");
    bench.cues().set_bounds(
        "level",
        [(0.0, 0.0), (60.0, 0.0), (60.0, 14.0), (24.0, 14.0), (24.0, 50.0), (0.0, 50.0)]
            .map(DVec2::from),
    );
    // Along one arm and up the other, close by the inner walls.
    let path = |t: f64| v((50.0 - 6.0 * t).max(23.0), 13.0 + (6.0 * t - 27.0).max(0.0), 0.0);
    let views = bench.run_along(10.0, path);
    // The 14 m round the corner, on a spring of one second, peaks at 0.57 m a frame.
    assert!(longest_step(&views) < 0.57 + 6.0 * DT, "{}", longest_step(&views));
    for corners in views.iter().map(side_corners) {
        assert_within(corners, xy(60.0, 50.0));
        assert!(corners[2].x < 24.0 + 1e-5 || corners[2].y < 14.0 + 1e-5, "{corners:?}");
    }
    near(views[60].pose.position.xy(), xy(43.9, 9.5), 1e-6);
    near(views[599].pose.position.xy(), xy(16.0, 45.5), 1e-3);
}

#[test]
fn a_small_room_is_centred_or_the_view_shrunk() {
    for (oversize, height, y) in [("center", 9.0, 4.5), ("shrink", 5.625, 2.8125)] {
        let mut bench = side_view(&format!("oversize = '{oversize}'"), "");
        bench.cues().set_bounds("level", rectangle(10.0, 40.0));
        let view = bench.place(v(1.0, 1.0, 0.0)).step(DT);
        near(view.pose.position.xy(), xy(5.0, y), 1e-5);
        near(view.lens.ortho_height, height, 1e-5);
    }
}

#[test]
fn zooming_out_while_rolled_in_a_corner_stays_inside() {
    let mut bench = side_view("", "roll_deg = 25");
    bench.cues().set_bounds("level", rectangle(80.0, 60.0));
    // A hero inside the bounds would be kept on screen instead.
    bench.place(v(-3.0, -3.0, 0.0));
    for frame in 0..120 {
        bench.look.zoom = if frame < 60 { -0.2 } else { 0.3 };
        let corners = side_corners(&bench.step(DT));
        assert_within(corners, xy(80.0, 60.0));
        near(corners.into_iter().reduce(DVec2::min).unwrap(), xy(0.0, 0.0), 1e-5);
    }
}

#[test]
fn a_rolled_view_leaves_its_bounds_only_as_far_as_a_hero_in_the_corner_needs() {
    let mut bench = side_view("", "roll_deg = 25");
    bench.cues().set_bounds("level", rectangle(80.0, 60.0));
    // The view that touches both walls has its short side 3.4 m from the corner, so it shows (6, 6).
    assert_within(side_corners(&bench.place(v(6.0, 6.0, 0.0)).after(2.0)), xy(80.0, 60.0));
    let view = bench.place(DVec3::ZERO).after(3.0);
    near(view.project(DVec3::ZERO).unwrap().abs().max_element(), 0.95, 0.05);
}

fn ground_corners(view: &View) -> [DVec2; 4] {
    let eye = view.pose.position;
    view.near_corners().map(|corner| (eye + (corner - eye) * (eye.y / (eye.y - corner.y))).xz())
}

#[test]
fn the_rig_s_bounds_hold_a_tilted_view_s_ground_throughout_a_blend() {
    let mut bench = Bench::new(
        "limits = [{ kind = 'confine_view' }]\n\
         [cameras.near]\nfollow = 'player'\nbody = { kind = 'frame', pitch_deg = -60, distance = 10 }\n\
         [cameras.far]\nwhen = 'far'\nbody = { kind = 'fixed', position = [140, 25, -30] }\naim = { kind = 'fixed', yaw_deg = 40, pitch_deg = -70 }",
    );
    bench.cues().set_bounds("level", rectangle(100.0, 100.0));
    let mut views = bench.place(v(50.0, 0.0, 50.0)).run(0.1);
    near(views[0].project(v(50.0, 0.0, 50.0)).unwrap(), xy(0.0, 0.0), 1e-9);
    views.extend(bench.state("far", true).run(1.5));
    views.iter().for_each(|view| assert_within(ground_corners(view), xy(100.0, 100.0)));
    let corners = ground_corners(bench.brain.view());
    near(corners.into_iter().reduce(DVec2::max).unwrap().x, 100.0, 1e-5);
    near(corners.into_iter().reduce(DVec2::min).unwrap().y, 0.0, 1e-5);
}

#[test]
fn a_volume_holds_the_camera_in_the_nearest_of_its_boxes() {
    let mut bench = Bench::camera(
        "body = { kind = 'follow' }\nlimits = [{ kind = 'confine_volume', zone = 'hall', margin = 0.5 }]",
    );
    bench.cues().set_zone(
        "hall",
        [block([0.0; 3], [10.0, 4.0, 4.0]), block([6.0, 0.0, 0.0], [10.0, 4.0, 20.0])],
    );
    for (wanted, held) in [
        ([2.0, 2.0, 2.0], [2.0, 2.0, 2.0]),
        ([2.0, 9.0, 5.0], [2.0, 3.5, 3.5]),
        ([5.0, 1.0, 15.0], [6.5, 1.0, 15.0]),
    ] {
        near(bench.place(wanted.into()).step(DT).pose.position, DVec3::from(held), 1e-12);
    }
}

#[test]
fn a_camera_that_is_pushed_into_an_edge_leaves_it_on_the_first_frame() {
    let mut bench = Bench::camera(
        "lens = { ortho_height = 9 }\nlook = { start_deg = [0, 0] }\nbody = { kind = 'free', damping_s = 0 }\n\
         limits = [{ kind = 'confine_view', plane = 'side', at = -10 }]",
    );
    bench.cues().set_bounds("level", rectangle(30.0, 30.0));
    bench.look.movement = xy(1.0, 0.0);
    near(bench.after(8.0).pose.position.x, 22.0, 1e-6);
    bench.look.movement = xy(-1.0, 0.0);
    near(bench.step(DT).pose.position.x, 22.0 - 5.0 * DT, 1e-6);
}
