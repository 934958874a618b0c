//! `sightline clip`, and `check` on clips.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SWEEP: &str = r#"{"id": "demo:sweep", "duration_seconds": 4, "tracks": [
  {"channel": "YAW", "keyframes": [{"time": 0, "value": 0}, {"time": 4, "value": 360}]},
  {"channel": "x", "keyframes": [{"time": 1, "value": 30000002.5, "easing": "ease_in_qud"}]}]}"#;

fn sample(sandbox: &Sandbox, words: &str) -> Value {
    let mut command = sandbox.without_driver(&format!("clip sample {words}"));
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

#[test]
fn a_sample_has_the_tracked_channels_and_the_direction() {
    let sandbox = Sandbox::new();
    sandbox.write("sweep.json", format!("\u{feff}{}", SWEEP.replace('\n', "\r\n")));
    let at = sample(&sandbox, "sweep.json --at 1");
    assert_eq!((&at["yaw"], &at["x"], at.get("zoom")), (&json!(90.0), &json!(30_000_002.5), None));
    assert!((at["forward"][0].as_f64().unwrap() + 1.0).abs() < 1e-12);
    assert_eq!(sample(&sandbox, "sweep.json --at 9")["yaw"], 360.0);
    assert_eq!(sample(&sandbox, "sweep.json --at 9 --loop"), at);
    sandbox.run("check sweep.json").expect(0, &["clip: 4 s", "did you mean `ease_in_quad`?"]);
}

#[test]
fn a_scene_camera_is_chosen_by_name() {
    let sandbox = Sandbox::new();
    let camera = |name, y| json!({"camera": name, "tracks": [{"channel": "y", "keyframes": [{"time": 0, "value": y}]}]});
    sandbox.write(
        "scene.json",
        json!({"id": "scene", "cameras": [camera("low", 1), camera("high", 9)]}).to_string(),
    );
    assert_eq!(sample(&sandbox, "scene.json --at 0 --camera high")["y"], 9.0);
    sandbox.run("check scene.json").expect(0, &["clip: 1 s"]);
    sandbox.run("clip sample scene.json --at 0").expect(2, &["--camera", "`low`, `high`"]);
}

#[test]
fn bad_input_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("sweep.json", SWEEP);
    sandbox.write("late.json", SWEEP.replace("\"time\": 4", "\"time\": 5"));
    sandbox.write("cut.json", &SWEEP[..90]);
    sandbox
        .run("check late.json")
        .expect(2, &["late.json", "track `YAW`: key 2", "past the clip's end"]);
    sandbox.run("clip sample cut.json --at 0").expect(2, &["cut.json", "line 2"]);
    sandbox.run("clip sample sweep.json --at -1").expect(2, &["--at", "not negative"]);
    sandbox.write("rig.toml", "version = 1\n[cameras.still]\n");
    sandbox.run("clip sample rig.toml --at 0").expect(2, &["rig.toml is a rig"]);
    sandbox.write(
        "far.json",
        SWEEP.replace("\"value\": 0", "\"value\": -1e308").replace("360", "1e308"),
    );
    assert_eq!(sample(&sandbox, "far.json --at 2")["yaw"], 0.0);
    sandbox.run("clip sample none.json --at 0").expect(2, &["none.json", "cannot be read"]);
}

#[test]
fn a_preview_shows_the_clip_to_its_end_or_loops() {
    let sandbox = Sandbox::new();
    sandbox.write("sweep.json", SWEEP);
    let play = "clip play sweep.json --headless --no-render --fps 10 --trace t.jsonl";
    sandbox.run(play).expect(0, &["clip: won; 4."]);
    let line = &sandbox.lines("t.jsonl")[20];
    assert_eq!(line["position"], json!([30_000_002.5, 1.7, 0.0]));
    // A frame shows the instant one tick ago, when the yaw was 1.5° short of facing −Z.
    let half_turn = line["rotation"][1].as_f64().unwrap().asin().abs();
    assert!((2.0 * half_turn.to_degrees() - 1.5).abs() < 1e-3, "{line}");

    sandbox.run(&format!("{play} --loop --seconds 9")).expect(0, &["9.0 s"]);
    assert_eq!(sandbox.lines("t.jsonl").iter().filter(|line| line["cut"] == true).count(), 3);
    sandbox.run(&format!("{play} --level none.glb")).expect(2, &["none.glb"]);
    sandbox.run(&format!("{play} --summary sweep.json")).expect(2, &["the clip"]);
    sandbox.run(&format!("{play} --record r")).expect(2, &["--record"]);
}

#[test]
fn the_bones_of_a_scene_clip_move_the_nodes_of_a_level() {
    let sandbox = Sandbox::new();
    // A triangle with its corners at x = ±1, on a parent 3 m ahead.
    let corners = "AACAvwAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAQEAAAAAA";
    let level = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "door", "children": [1], "translation": [0, 0, 3]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": format!("data:application/octet-stream;base64,{corners}")}],
    });
    let keys =
        json!([{"time": 0, "transform": {}}, {"time": 1, "transform": {"translate": [2, 0, 0]}}]);
    sandbox.write("level.gltf", level.to_string());
    sandbox
        .write("scene.json", json!({"bones": [{"bone": "door", "keyframes": keys}]}).to_string());
    let options =
        "--headless --validate --size 160x90 --pictures shots --pictures-every 1 --seconds 1";
    sandbox.run(&format!("clip play scene.json --level level.gltf {options}")).expect(0, &[]);
    let centers = ["0", "1"].map(|second| {
        let picture = image::open(sandbox.path(&format!("shots/clip-0000{second}.00s.png")));
        let picture = picture.unwrap().into_rgb8();
        let red: Vec<u32> =
            (0..160).filter(|&x| picture[(x, 50)][0] > 180 && picture[(x, 50)][2] < 90).collect();
        red.iter().sum::<u32>() / red.len() as u32
    });
    // Facing +Z, +X is to the left, and 2 m at 3 m is 52 pixels.
    assert!(centers[0].abs_diff(80) <= 1 && centers[1].abs_diff(28) <= 2, "{centers:?}");
}

#[test]
fn a_camera_on_an_animated_parent_plays() {
    let sandbox = Sandbox::new();
    // The camera is 2 m above a parent that moves from x = -10 to x = 2 in 4 s.
    let times_and_positions: [f32; 8] = [0., 4., -10., 0., 0., 2., 0., 0.];
    let file = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"children": [1], "translation": [-10, 0, 0]}, {"camera": 0, "translation": [0, 2, 0]}],
        "cameras": [{"name": "Camera", "type": "perspective", "perspective": {"yfov": 0.4, "znear": 0.1}}],
        "animations": [{
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            "samplers": [{"input": 0, "output": 1}],
        }],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [4]},
            {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "buffers": [{"byteLength": 32, "uri": "film.bin"}],
    });
    sandbox.write("film.gltf", file.to_string());
    sandbox.write("film.bin", times_and_positions.map(f32::to_le_bytes).as_flattened());

    sandbox.run("clip play film.gltf --headless --no-render --trace t.jsonl").expect(0, &["4.0 s"]);
    let lines = sandbox.lines("t.jsonl");
    assert_eq!(lines[0]["position"], json!([-10.0, 2.0, 0.0]));
    assert!((lines[0]["vfov_deg"].as_f64().unwrap() - 0.4_f64.to_degrees()).abs() < 1e-4);
    // A frame shows the instant one tick earlier, so frame 181 shows 3 s.
    assert!((lines[181]["position"][0].as_f64().unwrap() + 1.0).abs() < 1e-4);
    assert!((sample(&sandbox, "film.gltf --at 3")["x"].as_f64().unwrap() + 1.0).abs() < 1e-4);
    sandbox.run("clip play film.gltf --camera crane").expect(2, &["`crane`", "`Camera`"]);
}
