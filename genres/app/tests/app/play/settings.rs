//! Settings, a shared keyboard and photo mode, in a real window.

use super::{heading, hero};
use crate::desktop::Desktop;

const SETTINGS: &str = "sightline/settings.toml";
/// Opens the settings from play, and widens the field of view by two steps of 2°.
const WIDEN_VIEW: &str = "Escape Right Right Right Return Down Down Right Right";
/// Goes from there to the controls page, and opens the prompt for "Move forward".
const REBIND_FORWARD: &str = "Up Up Left Down Down Down Return";

#[track_caller]
fn assert_g_moves_and_w_does_not(desktop: &mut Desktop) {
    let start = desktop.line_after(0.2);
    desktop.xdotool("keydown w");
    assert!(hero(&desktop.line_after(0.5)).distance(hero(&start)) < 0.05, "W still moves");
    desktop.xdotool("keyup w keydown g");
    desktop.await_line("G moves", |line| (hero(line) - hero(&start)).dot(heading(&start)) > 1.0);
    desktop.xdotool("keyup g");
}

#[test]
fn a_setting_and_a_rebinding_act_at_once_and_in_the_next_run() {
    let mut desktop = Desktop::new();
    desktop.play("", "");
    desktop.press(&format!("{WIDEN_VIEW} {REBIND_FORWARD}"));
    // A screenshot while the prompt is open must not cancel it.
    desktop.photo();
    desktop.press("g Escape Escape");
    assert_g_moves_and_w_does_not(&mut desktop);
    desktop.await_line("the view is wider", |line| line["vfov_deg"] == 64.0);
    desktop.xdotool("key alt+F4");
    desktop.await_end();
    let stored = desktop.sandbox.text(SETTINGS);
    assert!(stored.starts_with("version = 1") && !stored.contains("quality"), "{stored}");

    std::fs::remove_file(desktop.sandbox.path("t.jsonl")).unwrap();
    desktop.play("", "");
    assert_eq!(desktop.line_after(0.2)["vfov_deg"], 64.0);
    assert_g_moves_and_w_does_not(&mut desktop);
}

#[test]
fn the_menus_lose_no_keys_that_arrive_in_one_frame() {
    let mut desktop = Desktop::new();
    desktop.play("", "");
    desktop.press_in_one_frame(&format!("{WIDEN_VIEW} {REBIND_FORWARD} g Escape Escape"));
    assert_g_moves_and_w_does_not(&mut desktop);
    assert_eq!(desktop.line_after(0.1)["vfov_deg"], 64.0);
}

#[test]
fn a_bad_setting_costs_only_that_value_and_the_users_text_is_kept() {
    const TEXT: &str = r#"# My settings
[display]
ui_scale = 9
vsync = off

[[players]]
comfort.fov_offset_deg = 6.0  # for the big screen
comfort.shaek = 0
bindings.adventure = [{ from = { key = "KeyW" }, to = { key = "KeyG" } }]
"#;
    let mut desktop = Desktop::new();
    std::fs::create_dir(desktop.sandbox.path("sightline")).unwrap();
    desktop.sandbox.write(SETTINGS, TEXT);
    desktop.play("", "");
    assert_eq!(desktop.line_after(0.2)["vfov_deg"], 66.0);
    assert_g_moves_and_w_does_not(&mut desktop);
    desktop.press(WIDEN_VIEW);
    desktop.xdotool("key alt+F4");
    desktop.await_end();

    assert_eq!(desktop.sandbox.text(SETTINGS), TEXT.replace("6.0", "10.0"));
    assert_eq!(desktop.sandbox.list("sightline"), ["settings.toml"]);
    let log = desktop.sandbox.text("log");
    for warning in [
        "line 3: `display.ui_scale` is ignored: it is 9, and must be from 0.7 to 1.3",
        "line 4: `vsync = off` is ignored",
        "line 8: `players[0].comfort.shaek` is ignored",
    ] {
        assert_eq!(log.matches(warning).count(), 1, "{warning} in {log}");
    }
}

#[test]
fn the_quality_changes_in_play_with_validation_silent() {
    let mut desktop = Desktop::new();
    desktop.play("", "--validate");
    desktop.press("Escape Right Right Right Return Right Down Right Down Down Right");
    desktop.xdotool("key alt+F4");
    assert_eq!(desktop.await_end()["validation_errors"], 0);
    let stored = desktop.sandbox.text(SETTINGS);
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
fn photo_mode_adds_a_camera_to_a_rig_that_has_none_and_then_restores_the_games() {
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
