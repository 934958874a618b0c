//! `sightline clip sample`, and `check` on clips.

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
fn a_scene_s_camera_is_picked_by_name() {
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
    sandbox.run("clip sample none.json --at 0").expect(2, &["none.json", "cannot be read"]);
}
