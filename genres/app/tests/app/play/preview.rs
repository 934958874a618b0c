//! `vr` on a machine with no OpenXR runtime.

use super::{forward, vector};
use crate::desktop::Desktop;
use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

#[test]
fn xr_is_refused_with_what_to_install_or_what_to_play() {
    let sandbox = Sandbox::new();
    let mut play = sandbox.command(SIGHTLINE, "play vr --xr");
    Ended::of(play.env("XR_RUNTIME_JSON", "none.json"))
        .expect(2, &["install", "Monado or SteamVR"]);
    sandbox.run("play adventure --xr").expect(2, &["not for a headset"]);
}

#[test]
fn the_mouse_moves_the_head_and_keys_turn_and_teleport() {
    let mut desktop = Desktop::new();
    desktop.play_game("vr", "XR_RUNTIME_JSON=none.json", "--wide-turns");
    assert!(desktop.sandbox.text("log").contains("this is a desktop preview, since"));
    desktop.line_after(0.3);
    let yaw_deg = |line: &serde_json::Value| forward(line).x.atan2(-forward(line).z).to_degrees();

    desktop.xdotool("mousemove_relative 500 0");
    desktop.await_line("the head turns", |line| (yaw_deg(line) - 50.0).abs() < 1e-3);
    desktop.xdotool("key e");
    desktop.await_line("the play space turns", |line| (yaw_deg(line) - 90.0).abs() < 1e-3);
    desktop.xdotool("mousedown 3");
    desktop.line_after(0.2);
    desktop.xdotool("mouseup 3");
    desktop.await_line("the player is on the bridge", |line| vector(&line["position"]).x > 5.0);
}
