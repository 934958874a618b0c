//! The inspector and the live frame statistics, in a real window.

use glam::DVec3;
use serde_json::Value;

use super::{forward, hero, overhead_rig, vector};
use crate::desktop::{Desktop, PANEL_SIZE};

const RIG_TAB: (f32, f32) = (979.0, 30.0);

fn inspect(rig: impl AsRef<[u8]>, options: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.sandbox.write("rig.toml", rig);
    desktop.play("", &format!("{PANEL_SIZE} --rig rig.toml --validate {options}"));
    desktop.press("F1");
    desktop
}

fn offset(line: &Value) -> DVec3 {
    vector(&line["position"]) - hero(line)
}

#[test]
fn a_value_is_edited_in_play_and_saved_with_the_files_comments() {
    edit_and_save(|text| text.into());
}

#[test]
fn a_utf16_rig_is_edited_and_saved_in_its_own_encoding() {
    edit_and_save(|text| {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    });
}

/// Raises the camera of a rig that is stored as `encode` gives it, and saves the rig.
fn edit_and_save(encode: fn(&str) -> Vec<u8>) {
    let rig = overhead_rig("over", 4.0).replace(", 3] }", ", 3] }   # 53°, by eye");
    let stored = |desktop: &Desktop| std::fs::read(desktop.sandbox.path("rig.toml")).unwrap();
    let mut desktop = inspect(encode(&rig), "");
    desktop.click(RIG_TAB.0, RIG_TAB.1);
    desktop.click(1087.0, 372.0);
    // P normally starts photo mode, but not while a field has the keyboard.
    desktop.press("p BackSpace 9 Return");
    desktop.await_line("the camera has risen", |line| {
        line["camera"] == "over" && (offset(line).y - 9.0).abs() < 1e-3
    });
    assert_eq!(stored(&desktop), encode(&rig));
    desktop.click(1040.0, 162.0);
    assert_eq!(stored(&desktop), encode(&rig.replace("[0, 4, 3]", "[0, 9, 3]")));
    desktop.xdotool("key alt+F4");
    desktop.await_end();
}

#[test]
fn a_stage_is_removed_and_undo_brings_it_back() {
    let mut desktop = inspect(overhead_rig("over", 4.0), "");
    desktop.click(RIG_TAB.0, RIG_TAB.1);
    desktop.click(1240.0, 467.0);
    desktop.await_line("the aim is gone", |line| forward(line) == DVec3::NEG_Z);
    desktop.click(1090.0, 162.0);
    desktop.await_line("the aim is back", |line| forward(line).y < -0.79);
}

#[test]
fn a_stage_is_off_and_an_observer_watches_until_the_inspector_is_closed() {
    let mut desktop = inspect(overhead_rig("over", 4.0), "");
    desktop.click(860.0, 284.0);
    desktop.await_line("the aim is off", |line| forward(line) == DVec3::NEG_Z);
    desktop.click(860.0, 94.0);
    desktop.await_line("the game's view is the second", |line| line["view"] == 1);
    assert!(desktop.sandbox.lines("t.jsonl").iter().any(|line| line["camera"] == "observer"));

    desktop.press("F1");
    let line = desktop.line_after(0.2);
    assert!(
        line["view"] == 0 && forward(&line).distance(DVec3::new(0.0, -0.8, -0.6)) < 1e-3,
        "{line}"
    );
    desktop.xdotool("key alt+F4");
    desktop.await_end();
}

#[test]
fn a_game_is_paused_and_stepped_by_one_tick_and_its_statistics_show() {
    let mut desktop = inspect(overhead_rig("over", 4.0), "--demo");
    let spawn = hero(&desktop.sandbox.lines("t.jsonl")[0]);
    desktop.await_line("the bot has set off", |line| hero(line).distance(spawn) > 1.0);
    desktop.click(872.0, 52.0);
    let (stopped, later) = (desktop.line_after(0.1), desktop.line_after(0.2));
    assert_eq!(hero(&stopped), hero(&later));
    desktop.click(924.0, 52.0);
    let stepped_m = hero(&desktop.line_after(0.1)).distance(hero(&stopped));
    assert!(0.0 < stepped_m && stepped_m < 10.0 / 60.0, "{stepped_m} m");

    let dark = |picture: image::RgbImage| {
        (0..240).filter(|y| picture[(4, *y)].0.iter().all(|it| *it < 40)).count()
    };
    let before = dark(desktop.photo());
    desktop.press("F2");
    crate::sandbox::eventually("the statistics show", || {
        (dark(desktop.photo()) > before + 80).then_some(())
    });
    desktop.xdotool("key alt+F4");
    desktop.await_end();
}
