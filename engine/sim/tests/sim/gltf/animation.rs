//! Cameras that are animated directly, or through a parent node.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{DVec3, dvec3};
use serde_json::json;
use sightline_camera::clips::Timeline;
use sightline_camera::stages::Slot;
use sightline_camera::{Brain, Camera, Frame, Rig};
use sightline_sim::gltf::{self, Flight};

use super::file::{FLOAT, File};

/// A camera 1 m along +X from its parent, with keys on one `path` of one of the two.
fn keyed(node: usize, path: &str, interpolation: &str, times: &[f32], values: &[f32]) -> File {
    let mut file = File::square();
    let (shape, width) = if path == "rotation" { ("VEC4", 4) } else { ("VEC3", 3) };
    let input = file.accessor(bytemuck::cast_slice(times), FLOAT, "SCALAR", times.len());
    let output = file.accessor(bytemuck::cast_slice(values), FLOAT, shape, values.len() / width);
    let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
    let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
    file.with("cameras", json!([{"perspective": {"yfov": 0.5, "znear": 0.2}}]))
        .with(
            "nodes",
            json!([{"mesh": 0, "children": [1]}, {"camera": 0, "translation": [1, 0, 0]}]),
        )
        .with("animations", json!([{"samplers": [sampler], "channels": [channel]}]))
}

fn flight(file: &File) -> Flight {
    let import = file.import();
    Flight::new(&import, &import.cameras[0], "time")
}

#[test]
fn linear_step_and_cubic_keys_follow_the_specification_and_time_is_clamped() {
    let times = [1.0, 3.0];
    let ends = [0.0, 0.0, 0.0, 8.0, 0.0, 0.0];
    let x =
        |file: &File| [0.0, 1.5, 2.0, 3.0, 9.0].map(|time_s| flight(file).pose(time_s).position.x);
    assert_eq!(x(&keyed(1, "translation", "LINEAR", &times, &ends)), [0.0, 2.0, 4.0, 8.0, 8.0]);
    assert_eq!(x(&keyed(1, "translation", "STEP", &times, &ends)), [0.0, 0.0, 0.0, 8.0, 8.0]);
    // (t − 1)³ starts with a slope of 0 and ends with 12. The outer tangents are never used.
    let cubic = [99.0, 0.0, 0.0, 12.0, 8.0, 99.0].map(|x| [x, 0.0, 0.0]);
    let file = keyed(1, "translation", "CUBICSPLINE", &times, cubic.as_flattened());
    assert_eq!(x(&file), [0.0, 0.125, 1.0, 8.0, 8.0]);
    assert_eq!(file.import().animation.duration_s(), 3.0);
}

#[test]
fn a_parent_s_rotation_and_scale_move_the_camera() {
    // The second key is a 90° rotation with its sign negated, so slerp must take the shortest path.
    let turn = [0.0, 0.0, 0.0, 1.0, 0.0, -FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2];
    let pose = flight(&keyed(0, "rotation", "LINEAR", &[0.0, 3.0], &turn)).pose(1.0);
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    assert!(pose.position.abs_diff_eq(dvec3(cos, 0.0, -sin), 1e-6), "{pose:?}");
    assert!(pose.forward().abs_diff_eq(dvec3(-sin, 0.0, -cos), 1e-6), "{pose:?}");
    let grown = flight(&keyed(0, "scale", "LINEAR", &[0.0], &[3.0; 3])).pose(5.0);
    assert_eq!((grown.position, grown.forward()), (DVec3::X * 3.0, DVec3::NEG_Z));
}

#[test]
fn it_plays_on_a_timeline_with_its_own_lens_and_a_step_is_a_cut() {
    let file = keyed(0, "translation", "STEP", &[0.0, 1.0], &[0.0, 0.0, 0.0, 0.0, 5.0, 0.0]);
    let camera = Camera::new("film").stage(Slot::Body, flight(&file));
    let mut brain = Brain::new(&Rig::builder().camera(camera).build().unwrap());
    let mut timeline = Timeline::new(1.5).unwrap();
    timeline.play();
    let views = [(); 5].map(|()| {
        timeline.tick(0.25);
        brain.cues_mut().set_signal("time", timeline.sample(1.0).unwrap());
        *brain.update(&Frame::new(0.25))
    });
    assert_eq!(views.map(|view| view.pose.position.y), [0.0, 0.0, 0.0, 5.0, 5.0]);
    assert_eq!(views.map(|view| view.cut), [true, false, false, true, false]);
    assert_eq!((views[0].lens.vfov_deg, views[0].lens.near), (0.5_f64.to_degrees(), 0.2));
}

#[test]
fn unusable_keys_are_refused_by_name() {
    for (file, cause) in [
        (keyed(1, "scale", "LINEAR", &[2.0, 1.0], &[1.0; 6]), "out of order"),
        (keyed(1, "scale", "LINEAR", &[f32::NAN], &[1.0; 3]), "not finite"),
        (keyed(1, "scale", "LINEAR", &[0.0], &[f32::INFINITY; 3]), "non-finite"),
        (keyed(1, "scale", "CUBICSPLINE", &[0.0], &[1.0; 3]), "where 3 are needed"),
        (keyed(7, "scale", "STEP", &[0.0], &[1.0; 3]), "node index 7"),
    ] {
        let error = gltf::from_slice(&file.glb()).unwrap_err().to_string();
        assert!(error.contains("animation 0") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_pointer_animates_the_lens() {
    let mut file = keyed(1, "scale", "LINEAR", &[0.0, 2.0], &[1.0; 6]);
    let output = file.accessor(bytemuck::cast_slice(&[0.5_f32, 1.0]), FLOAT, "SCALAR", 2);
    let pointer = json!({"KHR_animation_pointer": {"pointer": "/cameras/0/perspective/yfov"}});
    file.json["animations"][0]["samplers"][0]["output"] = json!(output);
    file.json["animations"][0]["channels"][0]["target"] =
        json!({"path": "pointer", "extensions": pointer});
    let camera = Camera::new("film").stage(Slot::Body, flight(&file));
    let mut brain = Brain::new(&Rig::builder().camera(camera).build().unwrap());
    brain.cues_mut().set_signal("time", 1.0);
    assert!((brain.update(&Frame::new(0.1)).lens.vfov_deg - 0.75_f64.to_degrees()).abs() < 1e-9);
}
