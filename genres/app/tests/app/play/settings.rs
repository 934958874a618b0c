//! Settings, a shared keyboard and photo mode, in a real window.

use super::{heading, hero};
use crate::desktop::Desktop;

#[test]
fn a_setting_and_a_rebinding_act_at_once_and_in_the_next_run() {
    let mut desktop = Desktop::new();
    desktop.play("", "");
    // The field of view, two steps up; then the controls' page, and G for forward.
    desktop.press(
        "Escape Right Right Right Return Down Down Right Right Up Up Left Down Down Down Return g",
    );
    desktop.press("Escape Escape");
    desktop.await_line("the view is wider", |line| line["vfov_deg"] == 64.0);
    desktop.xdotool("key alt+F4");
    desktop.await_end();
    let stored = desktop.sandbox.text("sightline/settings.toml");
    assert!(stored.starts_with("version = 1") && !stored.contains("quality"), "{stored}");

    std::fs::remove_file(desktop.sandbox.path("t.jsonl")).unwrap();
    desktop.play("", "");
    let start = desktop.line_after(0.2);
    assert_eq!(start["vfov_deg"], 64.0);
    desktop.xdotool("keydown w");
    assert!(hero(&desktop.line_after(0.5)).distance(hero(&start)) < 0.05, "W still moves");
    desktop.xdotool("keyup w keydown g");
    desktop.await_line("G moves", |line| (hero(line) - hero(&start)).dot(heading(&start)) > 1.0);
}

#[test]
fn the_quality_changes_in_play_with_validation_silent() {
    let mut desktop = Desktop::new();
    desktop.play("", "--validate");
    desktop.press("Escape Right Right Right Return Right Down Right Down Down Right");
    desktop.xdotool("key alt+F4");
    assert_eq!(desktop.await_end()["validation_errors"], 0);
    let stored = desktop.sandbox.text("sightline/settings.toml");
    assert!(
        stored.contains("quality = \"balanced\"") && stored.contains("vsync = false"),
        "{stored}"
    );
}

#[test]
fn the_arrows_move_only_the_second_player_at_a_shared_keyboard() {
    let mut desktop = Desktop::new();
    desktop.play("", "--share-keyboard");
    desktop.line_after(0.2);
    let start = desktop.sandbox.lines("t.jsonl");
    desktop.xdotool("keydown Up");
    desktop.await_line("the second player has run", |line| {
        line["view"] == 1 && hero(line).distance(hero(&start[1])) > 1.0
    });
    let lines = desktop.sandbox.lines("t.jsonl");
    let first = lines.iter().rfind(|line| line["view"] == 0).unwrap();
    assert!((hero(first) - hero(&start[0])).with_y(0.0).length() < 0.05);
}

#[test]
fn a_game_with_no_camera_for_photos_gets_one_and_goes_back_to_its_own() {
    let mut desktop = Desktop::new();
    desktop.play_game("platformer", "", "--players 2");
    desktop.press("p");
    let start = desktop.await_line("one view has the window", |line| {
        line["camera"] == "photo" && line["view"] == 0
    });
    desktop.xdotool("keydown space");
    desktop.await_line("it rises", |line| {
        line["position"][1].as_f64() > start["position"][1].as_f64().map(|y| y + 1.0)
    });
    desktop.xdotool("keyup space key p");
    desktop.await_line("the game is back", |line| line["camera"] != "photo");
}
