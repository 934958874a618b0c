//! The scenario that every binding must play as the lab does.

use std::fs;
use std::path::Path;

use bevy::input::mouse::MouseMotion;
use bevy::prelude::*;
use bevy_sightline::{CameraTarget, CameraTrace, LookControls, MouseLook};
use serde_json::{Value, from_value};

use crate::Game;

fn floats<const N: usize>(value: &Value) -> [f32; N] {
    from_value::<Vec<f32>>(value.clone()).unwrap().try_into().unwrap()
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn frame_of(timed: &Value) -> usize {
    (number(&timed["t"]) * 60.0).round() as usize
}

fn read_trace(path: impl AsRef<Path>) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// The player's transform and velocity at the end of a frame.
fn player_at(keys: &[Value], frame: usize) -> (Transform, Vec3) {
    let next = keys.partition_point(|key| frame_of(key) < frame).max(1);
    let [from, to] = [&keys[next - 1], &keys[next.min(keys.len() - 1)]];
    let frames = (frame_of(to) - frame_of(from)).max(1) as f32;
    let fraction = (frame - frame_of(from)) as f32 / frames;
    let [start, end] = [from, to].map(|key| Vec3::from(floats(&key["position"])));
    let yaw_deg = number(&from["yaw_deg"]).lerp(number(&to["yaw_deg"]), fraction);
    let transform = Transform::from_translation(start.lerp(end, fraction));
    (
        transform.with_rotation(Quat::from_rotation_y(yaw_deg.to_radians())),
        (end - start) * 60.0 / frames,
    )
}

#[test]
fn the_scenario_gives_the_labs_path() {
    let lab = std::env::var("SIGHTLINE_LAB_TRACE");
    let lab = read_trace(lab.expect("run this through `cargo xtask bindings --test bevy`"));
    let scenario: Value = include_str!("../../../parity/scenario.json").parse().unwrap();
    let mut game = Game::new(include_str!("../../../parity/rig.toml"));
    let trace = tempfile::NamedTempFile::new().unwrap();
    let controls = LookControls { mouse: MouseLook::Always, gamepad: None };
    game.insert(game.camera, (controls, CameraTrace::create(&trace).unwrap()));
    let pad = game.spawn(Gamepad::default());

    let mut offset = Vec3::ZERO;
    let mut worst_m = 0.0_f32;
    for (frame, line) in lab.iter().enumerate() {
        let events = scenario["events"].as_array().unwrap().iter();
        for event in events.filter(|event| frame_of(event) + 1 == frame) {
            if let Some([x, y]) = event.get("stick").map(floats) {
                let mut pad = game.app.world_mut().get_mut::<Gamepad>(pad).unwrap();
                pad.analog_mut().set(GamepadAxis::RightStickX, x);
                pad.analog_mut().set(GamepadAxis::RightStickY, y);
            } else if let Some(counts) = event.get("mouse").map(floats) {
                game.app.world_mut().write_message(MouseMotion { delta: counts.into() });
            } else if let Some(trauma) = event["trauma"].as_f64() {
                game.camera().brain.cues_mut().add_trauma(trauma);
            } else if let Some(state) = event["state"].as_str() {
                game.camera().set_state(state, event["on"] == true);
            } else {
                let by = floats(&event["by"]).into();
                offset += by;
                game.camera().warp("player", by);
            }
        }
        let (mut placed, velocity) =
            player_at(scenario["targets"]["player"].as_array().unwrap(), frame);
        placed.translation += offset;
        let target = CameraTarget { velocity: Some(velocity), ..CameraTarget::new("player") };
        game.insert(game.player, (placed, target));
        game.run(1);

        let expected = Transform::from_translation(floats(&line["position"]).into())
            .with_rotation(Quat::from_array(floats(&line["rotation"])));
        // Points 10 m out test the rotation too.
        for point in [Vec3::ZERO, Vec3::NEG_Z * 10.0, Vec3::Y * 10.0] {
            worst_m = worst_m.max((game.drawn(game.camera) * point).distance(expected * point));
        }
        let Some(Projection::Perspective(lens)) = game.app.world().get(game.camera) else {
            panic!("frame {frame} has no perspective");
        };
        assert!((lens.fov.to_degrees() - number(&line["vfov_deg"])).abs() < 1e-3, "frame {frame}");
    }
    println!("The greatest distance from the lab's path is {:.4} mm", worst_m * 1e3);
    assert!(worst_m < 1e-3);

    let written = read_trace(&trace);
    assert_eq!((lab.len(), written.len()), (481, 481));
    for (written, line) in written.iter().zip(&lab) {
        assert!(
            ["frame", "camera", "cut", "blending"].iter().all(|key| written[key] == line[key]),
            "{written}"
        );
        assert!((number(&written["t"]) - number(&line["t"])).abs() < 1e-5);
    }
}
