//! The `pan` body among cliffs, pits and peaks, and when its bounds or the game's speed change.

use glam::{DQuat, DVec2, DVec3};
use sightline_camera::math::Cuboid;
use sightline_camera::{Rig, Target, View};

use crate::bench::*;

fn floor() -> Cuboid {
    block([-900.0, -1.0, -900.0], [900.0, 0.0, 900.0])
}

/// The built-in RTS camera, at rest after `zoom` wheel steps.
fn strategy(world: impl IntoIterator<Item = Cuboid>, zoom: f64) -> Bench {
    let mut bench = Bench::new(Rig::builtin_toml("rts").unwrap()).among(world);
    bench.look.zoom = zoom;
    bench.run(2.0);
    bench
}

fn map(half_x: f64, half_z: f64) -> [DVec2; 4] {
    [xy(-half_x, -half_z), xy(half_x, -half_z), xy(half_x, half_z), xy(-half_x, half_z)]
}

fn shows(view: &View, point: DVec3) -> bool {
    view.project(point).is_some_and(|screen| screen.abs().max_element() <= 1.0)
}

const DIRECTIONS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];

/// A box that is given as if the player panned along −Z, turned to where `push` pans.
fn ahead(push: DVec2, from: [f64; 3], to: [f64; 3]) -> Cuboid {
    let turn = DQuat::from_rotation_y(DVec2::Y.angle_to(push));
    block((turn * DVec3::from(from)).into(), (turn * DVec3::from(to)).into())
}

#[test]
fn it_climbs_a_cliff_from_any_side_at_a_limited_speed_and_never_enters_it() {
    for (height, zoom, fps) in [(25.0, 9.0, 60), (90.0, 9.0, 30), (60.0, 0.0, 144)] {
        for push in DIRECTIONS {
            let cliff = ahead(push, [-800.0, 0.0, -40.0], [800.0, height, -800.0]);
            let mut bench = strategy([floor(), cliff], zoom);
            let mut last = *bench.brain.view();
            let above_ground = last.pose.position.y;
            bench.look.movement = push;
            for _ in 0..8 * fps {
                let view = bench.step(1.0 / f64::from(fps));
                let speed = view.pose.position.distance(last.pose.position) * f64::from(fps);
                assert!(speed < 120.0 && !view.cut, "{height} m, {push}: {speed} m/s");
                assert!(bench.is_clear(&view), "{height} m, {push}: {}", view.pose.position);
                last = view;
            }
            near(last.pose.position.y, height + above_ground, 0.01);
        }
    }
}

#[test]
fn ground_that_rises_into_the_camera_is_a_cut() {
    let mut bench = strategy([floor()], 9.0);
    bench.world.solid.push(block([-5.0, 0.0, 8.0], [5.0, 40.0, 20.0]));
    let view = bench.step(DT);
    assert!(view.cut && bench.is_clear(&view));
}

#[test]
fn it_sinks_into_a_valley_but_not_into_a_trench_that_is_narrower_than_the_view() {
    // The view is 56 m wide and 36 m long.
    for (push, width, drop) in [(0, 50.0, 0.0), (1, 30.0, 0.0), (3, 6.0, 0.0), (0, 300.0, 12.0)] {
        let push = DIRECTIONS[push];
        let sides = [(90.0, -60.0), (-60.0 - width, -900.0)];
        let banks = sides.map(|(a, b)| ahead(push, [-900.0, 0.0, a], [900.0, 12.0, b]));
        let mut bench = strategy(banks.into_iter().chain([floor()]), 0.0);
        let start_y = bench.brain.view().pose.position.y;
        bench.look.movement = push;
        let heights = bench.run(6.0).into_iter().map(|view| view.pose.position.y);
        near(heights.fold(f64::MAX, f64::min), start_y - drop, 1e-3);
    }
}

#[test]
fn a_unit_on_high_ground_at_any_edge_can_be_panned_into_view_at_any_zoom() {
    for zoom in [9.0, 3.0, 1.0, 0.0, -2.0, -5.0] {
        for push in DIRECTIONS {
            let plateau = ahead(push, [-9.0, 0.0, -84.0], [9.0, 16.0, -96.0]);
            let unit = plateau.center.with_y(17.0);
            let mut bench = strategy([floor(), plateau], zoom);
            bench.cues().set_bounds("level", map(100.0, 100.0));
            bench.look.movement = push;
            let mut views = bench.run(7.0);
            let resting = bench.run(0.2);
            assert!(longest_step(&resting) < 1e-3, "{zoom} steps, {push}: it does not rest");
            if push == DVec2::Y {
                views = resting;
            } else if push.x != 0.0 {
                // At a side edge, the player also has to find the row of the screen that shows it.
                for (up, seconds) in [(0.3, 1.5), (-0.3, 3.0)] {
                    bench.look.movement.y = up;
                    views.extend(bench.run(seconds));
                }
            }
            assert!(views.iter().any(|view| shows(view, unit)), "{zoom} steps, {push}");
        }
    }
}

#[test]
fn it_follows_a_unit_on_a_tower_or_in_a_pit() {
    for y in [30.0, -30.0] {
        let mut bench = strategy([floor()], 9.0);
        bench.state("center", true).cues().set_target("player", Target::at(v(0.0, y, 0.0)));
        // The floor is replaced by a rim that leaves room for the camera.
        bench.world.solid = vec![block([-900.0, -1.0, -900.0], [900.0, 0.0, -1.0])];
        assert!(shows(&bench.after(3.0), v(0.0, y, 0.0)));
    }
}

#[test]
fn it_slides_and_zooms_into_smaller_bounds() {
    let mut bench = strategy([floor()], -5.0);
    bench.cues().set_bounds("level", map(300.0, 300.0));
    bench.look.movement = DVec2::X;
    bench.run(0.5);
    bench.look.movement = DVec2::ZERO;
    let mut views = vec![bench.after(1.0)];
    bench.cues().set_bounds("level", map(40.0, 40.0));
    views.extend(bench.run(3.0));
    let distance = views[0].pose.position.distance(views[180].pose.position);
    assert!(distance > 60.0 && longest_step(&views) < distance / 10.0, "{}", longest_step(&views));
    assert!(longest_step(&views[..2]) < distance / 20.0);
    let top_right = views[180].ray(DVec2::ONE).level(0.0).unwrap();
    near(top_right.x, 40.0, 1e-3);
}

#[test]
fn panning_and_zooming_run_on_real_time() {
    for keys in [
        "body = { kind = 'pan', range = [15, 150] }",
        "body = { kind = 'frame' }\nlens_stages = [{ kind = 'zoom' }]",
        "body = { kind = 'frame' }\nlens_stages = [{ kind = 'zoom_steps' }]",
    ] {
        let [normal, slow, paused] = [1.0, 0.1, 0.0].map(|time_scale| {
            let mut bench = Bench::camera(keys);
            let start = bench.step(DT);
            bench.time_scale = time_scale;
            bench.look.movement = DVec2::X;
            bench.look.zoom = 2.0;
            let view = bench.after(0.3);
            assert!(view.pose != start.pose || view.lens != start.lens);
            (view.pose, view.lens)
        });
        assert_eq!(slow, normal, "{keys}");
        assert_eq!(paused, normal, "{keys}");
    }
}
