//! The simulation is a function of its seed and commands, and of nothing else.

use serde_json::Value;

use super::{NO_RENDER, overhead_rig, vector};
use crate::sandbox::{Background, SIGHTLINE, Sandbox, eventually};

fn summary(sandbox: &Sandbox, options: &str) -> Value {
    sandbox.run(&format!("{NO_RENDER} {options} --summary s.json")).expect(0, &[]);
    sandbox.json("s.json")
}

fn state(sandbox: &Sandbox, options: &str) -> (u64, String) {
    let summary = summary(sandbox, options);
    (summary["ticks"].as_u64().unwrap(), summary["state_hash"].as_str().unwrap().to_owned())
}

#[test]
fn the_state_is_the_same_at_any_frame_rate_and_in_a_replay_under_another_rig() {
    let sandbox = Sandbox::new();
    // No frame at these rates ends at 10.01 s.
    let demo = "--demo --players 2 --seed 3 --seconds 10.01";
    let recorded = state(&sandbox, &format!("{demo} --fps 60 --record run.rec"));
    assert_eq!(state(&sandbox, &format!("{demo} --fps 30")), recorded);
    assert_eq!(state(&sandbox, &format!("{demo} --fps 240")), recorded);

    sandbox.write("other.toml", overhead_rig("overhead", 9.0));
    assert_eq!(
        state(&sandbox, "--replay run.rec --rig other.toml --fps 47 --trace t.jsonl"),
        recorded
    );
    assert!(sandbox.lines("t.jsonl").iter().all(|line| line["camera"] == "overhead"));

    assert_ne!(
        state(&sandbox, "--players 2 --seed 3 --seconds 10.01").1,
        recorded.1,
        "nobody played"
    );
}

#[test]
fn a_demo_ends_on_its_winning_tick_at_any_frame_rate() {
    let sandbox = Sandbox::new();
    let [slow, fast] =
        ["--demo --fps 20", "--demo --fps 75"].map(|options| summary(&sandbox, options));
    assert_eq!(slow["outcome"], "won");
    assert_eq!([&slow["ticks"], &slow["state_hash"]], [&fast["ticks"], &fast["state_hash"]]);
}

#[test]
fn a_replay_under_the_same_rig_and_rate_gives_the_same_trace() {
    let sandbox = Sandbox::new();
    summary(&sandbox, "--demo --seconds 8 --record run.rec --trace first.jsonl");
    summary(&sandbox, "--replay run.rec --trace second.jsonl");
    let (first, second) = (sandbox.lines("first.jsonl"), sandbox.lines("second.jsonl"));
    assert_eq!(first.len(), 481);
    for (first, second) in first.iter().zip(&second) {
        assert_eq!(first, second);
    }
}

#[test]
fn a_recording_that_is_truncated_altered_or_contradicted_is_reported() {
    let sandbox = Sandbox::new();
    let at_tick_40 = state(&sandbox, "--demo --seconds 0.67");
    summary(&sandbox, "--demo --seconds 2 --record run.rec");
    let text = sandbox.text("run.rec");
    let tick_41 = text.find(r#""number":41,"#).unwrap();

    sandbox.write("cut.rec", &text[..tick_41]);
    sandbox.run(&format!("{NO_RENDER} --replay cut.rec")).expect(0, &["breaks off at line"]);
    assert_eq!(state(&sandbox, "--replay cut.rec"), at_tick_40);

    sandbox.write("altered.rec", text.replace(&at_tick_40.1, "0123456789abcdef"));
    sandbox
        .run(&format!("{NO_RENDER} --replay altered.rec"))
        .expect(1, &["altered.rec", "at tick 40", "record it again"]);

    sandbox.write("other.rec", text.replace("adventure", "chess"));
    sandbox
        .run(&format!("{NO_RENDER} --replay run.rec --demo"))
        .expect(2, &["cannot be used with"]);
    sandbox.run(&format!("{NO_RENDER} --replay other.rec")).expect(2, &["a recording of chess"]);
    sandbox
        .run(&format!("{NO_RENDER} --replay run.rec --players 3"))
        .expect(2, &["\"players\":1", "leave out"]);
}

/// Records a run as a scenario, reruns it in the lab, and asserts that the first view's path is the
/// same. Returns that view's played trace.
fn assert_reruns_as_played(sandbox: &Sandbox, game_and_options: &str) -> Vec<Value> {
    let outputs = "--scenario moment.json --trace played.jsonl";
    let play = format!("play {game_and_options} --headless --no-render {outputs}");
    sandbox.run(&play).expect(0, &[]);
    sandbox.run("lab moment.json --trace rerun.jsonl").expect(0, &[]);
    let mut played = sandbox.lines("played.jsonl");
    played.retain(|line| line["view"] == 0);
    let rerun = sandbox.lines("rerun.jsonl");
    assert_eq!(played.len(), rerun.len());
    for (played, rerun) in played.iter().zip(&rerun) {
        let apart = vector(&played["position"]).distance(vector(&rerun["position"]));
        assert!(apart < 0.01, "{apart} m apart at {}", played["t"]);
        assert_eq!(played["camera"], rerun["camera"], "at {}", played["t"]);
    }
    played
}

#[test]
fn the_lab_reruns_a_players_scenario_along_the_same_path() {
    assert_reruns_as_played(&Sandbox::new(), "adventure --demo --seconds 8");
}

#[test]
fn a_scenario_reruns_in_the_level_that_the_game_options_made() {
    assert_reruns_as_played(&Sandbox::new(), "rts --demo --units 5000 --seconds 2");
}

#[test]
fn a_co_op_scenario_reruns_through_the_shared_and_the_split_view() {
    let played = assert_reruns_as_played(
        &Sandbox::new(),
        "adventure --demo --coop --players 2 --fps 30 --seconds 12",
    );
    let is_shared = |line: &Value| line["aspect"].as_f64().unwrap() > 1.0;
    assert!(played.iter().any(is_shared) && !played.iter().all(is_shared));
}

#[test]
fn a_scenario_reruns_through_a_restart() {
    let sandbox = Sandbox::new();
    let options = "--players 2 --coop --no-opening";
    summary(&sandbox, &format!("--demo {options} --seconds 2 --record run.rec"));
    // A restarted round reaches the same states from the same commands.
    let mut recording = sandbox.text("run.rec") + "\"restart\"\n";
    for mut line in sandbox.lines("run.rec") {
        if let Some(number) = line["tick"]["number"].as_u64() {
            line["tick"]["number"] = (number + 120).into();
            recording += &format!("{line}\n");
        }
    }
    sandbox.write("run.rec", recording);
    let played = assert_reruns_as_played(&sandbox, "adventure --replay run.rec");
    assert_eq!(played[121]["cut"], true);
}

#[test]
fn a_recording_that_was_saved_as_utf_16_replays() {
    let sandbox = Sandbox::new();
    let recorded = state(&sandbox, "--demo --seconds 0.5 --record run.rec");
    let text = format!("\u{feff}{}", sandbox.text("run.rec"));
    sandbox.write("run.rec", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(state(&sandbox, "--replay run.rec"), recorded);
}

#[test]
fn a_recording_restores_its_game_options() {
    let sandbox = Sandbox::new();
    summary(&sandbox, "--demo --players 2 --coop --seconds 1 --record run.rec");
    summary(&sandbox, "--replay run.rec --trace t.jsonl");
    assert_eq!(sandbox.lines("t.jsonl").len(), 61, "the two share one view");
}

#[test]
fn a_run_that_is_killed_leaves_a_recording_that_plays() {
    let sandbox = Sandbox::new();
    let mut play = Background::start(
        &mut sandbox
            .command(SIGHTLINE, &format!("{NO_RENDER} --demo --seconds 86400 --record run.rec")),
    );
    eventually("it has recorded a while", || {
        sandbox.text("run.rec").contains(r#""number":100,"#).then_some(())
    });
    play.0.kill().unwrap();
    play.0.wait().unwrap();
    assert!(state(&sandbox, "--replay run.rec").0 >= 99);
}
