//! Scrubbing a sequence, and keyframing a clip, in a real window.

use serde_json::Value;

use super::vector;
use crate::desktop::Desktop;
use crate::sandbox::eventually;

#[test]
fn launch_is_paused_and_scrubbed_with_keys_and_the_mouse() {
    let mut desktop = Desktop::new();
    desktop.play_game("launch", "", "");
    desktop.line_after(0.3);
    desktop.xdotool("key space");
    let paused = desktop.line_after(0.3);
    let later = desktop.line_after(0.3);
    assert_eq!(paused["position"], later["position"]);

    desktop.xdotool("keydown d");
    desktop.await_line("it has scrubbed to a later shot", |line| line["camera"] != "pad");
    let window = desktop.window.clone();
    desktop.xdotool(&format!("keyup d mousemove --window {window} 175 40 mousedown 1"));
    desktop.await_line("it has gone to the end", |line| line["camera"] == "burst");
    desktop.xdotool("mouseup 1 key alt+F4");
    desktop.await_end();
}

#[test]
fn keyframes_set_in_photo_mode_are_saved_as_a_clip_that_passes_through_them() {
    let mut desktop = Desktop::new();
    desktop.play("", "");
    desktop.xdotool("key p");
    let first = desktop.line_after(0.6);
    desktop.xdotool("key k");
    desktop.line_after(0.1);
    desktop.xdotool("keydown space");
    desktop.await_line("the camera has risen", |line| vector(&line["position"]).y > 3.5);
    desktop.xdotool("keyup space");
    let second = desktop.line_after(1.0);
    desktop.xdotool("key k key l");
    let name = "adventure-clip-1.json";
    eventually("the clip is saved", || desktop.sandbox.text("log").contains(name).then_some(()));

    for (at, line) in [(0, first), (2, second)] {
        let mut sample = desktop.sandbox.without_driver(&format!("clip sample {name} --at {at}"));
        let key: Value = serde_json::from_slice(&sample.output().unwrap().stdout).unwrap();
        let position = vector(&["x", "y", "z"].map(|axis| key[axis].clone()).into_iter().collect());
        assert!(position.distance(vector(&line["position"])) < 0.01, "{key}, not {line}");
        assert!(vector(&key["forward"]).distance(super::forward(&line)) < 1e-3, "{key}");
    }
}
