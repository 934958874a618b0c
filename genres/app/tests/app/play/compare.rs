//! `play --compare`.

use serde_json::Value;

use super::overhead_rig;
use crate::sandbox::Sandbox;

const GAMES: [&str; 9] =
    ["adventure", "fps", "racing", "rts", "fighting", "platformer", "moba", "arpg", "horror"];

/// Plays a demo with no drawing, and returns its summary and its trace.
fn demo(sandbox: &Sandbox, words: &str) -> (Value, Vec<Value>) {
    let files = "--summary s.json --trace t.jsonl";
    let ended = sandbox.run(&format!("play {words} --demo --headless --no-render {files}"));
    ended.expect(0, &[]);
    (sandbox.json("s.json"), sandbox.lines("t.jsonl"))
}

#[test]
fn every_game_has_a_naive_camera_as_view_1_and_keeps_its_state_hash() {
    let sandbox = Sandbox::new();
    for game in GAMES {
        let (alone, _) = demo(&sandbox, &format!("{game} --seconds 1"));
        let (compared, trace) = demo(&sandbox, &format!("{game} --seconds 1 --compare naive"));
        assert_eq!(alone["state_hash"], compared["state_hash"], "{game}");
        let is_naive = |line: &&Value| line["camera"] == "naive";
        assert_eq!(trace.iter().filter(is_naive).count(), 61, "{game}");
        assert!(trace.iter().all(|line| super::vector(&line["position"]).length() > 0.0), "{game}");
        assert!(trace.iter().all(|line| is_naive(&line) == (line["view"] == 1)), "{game}");
    }
}

#[test]
fn the_live_count_finds_the_judder_of_following_ticks() {
    let (summary, _) = demo(&Sandbox::new(), "fps --seconds 6 --fps 144 --compare naive");
    assert_eq!(summary["findings"][0], 0);
    assert!(summary["findings"][1].as_u64() > Some(0), "{summary}");
}

#[test]
fn a_rig_beside_itself_gives_the_same_views() {
    let (_, trace) = demo(&Sandbox::new(), "fighting --seconds 5 --compare fighting");
    for pair in trace.chunks(2) {
        let mut compared = pair[1].clone();
        compared["view"] = 0.into();
        assert_eq!((&pair[0], &pair[1]["view"]), (&compared, &1.into()));
    }
}

#[test]
fn a_rig_file_is_compared_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("high.toml", overhead_rig("high", 30.0));
    let (_, trace) = demo(&sandbox, "adventure --seconds 0.1 --compare high.toml");
    assert_eq!(trace[1]["camera"], "high");
    let play = "play adventure --headless --no-render --compare";
    sandbox.run(&format!("{play} high.toml --trace high.toml --force")).expect(2, &["--compare"]);
    sandbox.run(&format!("{play} gone.toml")).expect(2, &["gone.toml"]);
    sandbox.run("play launch --headless --compare naive").expect(2, &["no naive camera"]);
    sandbox.run("play vr --headless --compare naive").expect(2, &["no --compare"]);
}

#[cfg(target_os = "linux")]
#[test]
fn keys_swap_the_two_in_full_screen_and_the_compared_file_reloads() {
    let mut desktop = crate::desktop::Desktop::new();
    // This camera faces straight up, from above the level, so its image is all sky.
    let sky = |name: &str| {
        format!(
            "[cameras.{name}]\nbody = {{ kind = 'fixed', position = [0, 900, 0] }}\n\
             aim = {{ kind = 'fixed', pitch_deg = 89 }}"
        )
    };
    desktop.sandbox.write("sky.toml", sky("sky"));
    desktop.play("", "--compare sky.toml");
    let shows_sky = |desktop: &mut crate::desktop::Desktop| {
        let image = desktop.photo();
        [1, 3].map(|quarter| {
            let [_, _, blue] =
                image.get_pixel(image.width() * quarter / 4, image.height() * 3 / 4).0;
            // Both sky and cloud have more blue than grass or earth.
            blue > 160
        })
    };
    assert_eq!(shows_sky(&mut desktop), [false, true]);
    for (key, expected) in [("F4", [true, true]), ("F4", [false, false]), ("F5", [false, true])] {
        desktop.press(key);
        assert_eq!(shows_sky(&mut desktop), expected, "after {key}");
    }
    desktop.sandbox.write("sky.toml", sky("edited"));
    desktop.await_line("the edit shows", |line| line["view"] == 1 && line["camera"] == "edited");
}
