//! `play sandbox`: a user's character, the keys that change the rig, and files that reload.

use serde_json::{Value, json};

use super::hero;
use crate::desktop::Desktop;
use crate::gltf::square;
use crate::sandbox::{Sandbox, eventually};

const NO_RENDER: &str = "play sandbox --headless --no-render --seconds 2";

/// A square that is `height` units high, with an empty animation of each name.
fn character(sandbox: &Sandbox, height: f64, animations: &[&str]) -> String {
    let mut file = square(sandbox);
    file["nodes"][0]["scale"] = json!(vec![height / 2.0; 3]);
    let animation = |name: &&str| json!({"name": name, "channels": [], "samplers": []});
    file["animations"] = animations.iter().map(animation).collect();
    file.to_string()
}

/// A floor 40 m wide at `height`, with a spawn on it.
fn floor(sandbox: &Sandbox, height: f64) -> String {
    let mut file = square(sandbox);
    let flat = [-0.5_f64.sqrt(), 0.0, 0.0, 0.5_f64.sqrt()];
    file["nodes"][0] =
        json!({"mesh": 0, "translation": [0, height, 0], "rotation": flat, "scale": [20, 20, 1]});
    file["nodes"][2] = json!({"name": "spawn", "translation": [0, height, 0]});
    file.to_string()
}

#[test]
fn a_characters_height_and_gaits_are_found_or_given() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "hero.gltf",
        character(&sandbox, 165.0, &["Walk_Back", "Rig|Idle", "Walk", "Jog", "Dash"]),
    );
    sandbox.write("statue.gltf", character(&sandbox, 12.0, &[]));
    let play = |options: &str| sandbox.run(&format!("{NO_RENDER} --demo --character {options}"));
    play("hero.gltf")
        .expect(0, &["at 1.65 m", "idle is `Rig|Idle`, walk is `Walk`, and run is `Jog`"]);
    play("hero.gltf --run dash --character-height 3 --character-facing -x")
        .expect(0, &["at 3.00 m", "run is `Dash`"]);
    play("statue.gltf").expect(0, &["at 1.80 m", "idle is none"]);
    play("hero.gltf --run Gallop").expect(2, &["no animation `Gallop`", "4 `Dash`"]);
    play("hero.gltf --character-height 0").expect(2, &["from 0.1 to 20 m"]);
    play("hero.gltf --summary hero.gltf").expect(2, &["hero.gltf"]);
}

#[test]
fn a_rigs_name_sets_the_movement_and_a_replay_or_a_comparison_keeps_it() {
    let sandbox = Sandbox::new();
    let summary = |words: &str| {
        sandbox.run(&format!("{words} --summary summary.json")).expect(0, &[]);
        sandbox.json("summary.json")
    };
    let boat = summary(&format!("{NO_RENDER} --demo --rig boat --record boat.rec"));
    assert_eq!(boat["water"]["coupling"], "two-way-explicit");
    assert!(
        ["volume_error", "impulse_error"]
            .iter()
            .all(|key| boat["water"][key].as_f64().unwrap() < 1e-9)
    );
    for same in [
        format!("{NO_RENDER} --demo --move boat"),
        format!("{NO_RENDER} --demo --rig boat --compare racing"),
        "play sandbox --headless --no-render --replay boat.rec --rig fps".to_owned(),
    ] {
        assert_eq!(summary(&same)["state_hash"], boat["state_hash"], "{same}");
    }
    assert_ne!(summary(&format!("{NO_RENDER} --demo"))["state_hash"], boat["state_hash"]);
}

#[test]
fn a_compared_rig_gets_its_own_cues() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{NO_RENDER} --demo --compare broadcast --trace t.jsonl")).expect(0, &[]);
    let trace = sandbox.lines("t.jsonl");
    assert!(trace.iter().all(|line| (line["view"] == 1) == (line["camera"] == "main")));
}

#[test]
fn keys_step_through_rigs_and_movements_and_the_recording_holds_the_movement() {
    let mut desktop = Desktop::new();
    desktop.play_game("sandbox", "", "--record keys.rec");
    let first = desktop.line_after(0.1);
    desktop.press("b");
    desktop.await_line("another rig is live", |line| line["camera"] != first["camera"]);
    desktop.press("n");
    desktop.await_line("the first rig is back", |line| line["camera"] == first["camera"]);
    desktop.press("m m m m");
    desktop.await_line("the car is on the road", |line| hero(line).distance(hero(&first)) > 10.0);
    desktop.xdotool("key alt+F4");
    let played = desktop.await_end();
    assert!(desktop.sandbox.text("keys.rec").contains(r#""movement":"drive""#));
    let replay = "play sandbox --headless --no-render --replay keys.rec --summary again.json";
    desktop.sandbox.run(replay).expect(0, &[]);
    assert_eq!(desktop.sandbox.json("again.json")["state_hash"], played["state_hash"]);
}

#[test]
fn the_level_and_the_character_reload_on_save_and_that_ends_a_recording() {
    let mut desktop = Desktop::new();
    let [low, high] = [0.0, -3.0].map(|height| floor(&desktop.sandbox, height));
    let [short, tall] = [1.0, 2.5].map(|height| character(&desktop.sandbox, height, &[]));
    desktop.sandbox.write("level.gltf", low);
    desktop.sandbox.write("hero.gltf", short);
    desktop.play_game("sandbox", "", "--level level.gltf --character hero.gltf --record run.rec");
    let height = |line: &Value| hero(line).y;
    let before = height(&desktop.line_after(0.2));

    desktop.sandbox.write("level.gltf", "{");
    eventually("the error is printed", || {
        desktop.sandbox.text("log").contains("truncated").then_some(())
    });
    assert!((height(&desktop.line_after(0.2)) - before).abs() < 0.01);
    desktop.sandbox.write("level.gltf", high);
    desktop.await_line("the floor is lower", |line| (height(line) - before + 3.0).abs() < 0.05);
    let recorded = desktop.sandbox.text("run.rec");
    desktop.sandbox.write("hero.gltf", tall);
    eventually("the character is read", || {
        desktop.sandbox.text("log").contains("at 2.50 m").then_some(())
    });
    desktop.line_after(0.3);
    desktop.xdotool("key alt+F4");
    desktop.await_end();
    assert!(!recorded.is_empty() && desktop.sandbox.text("run.rec") == recorded);
}
