//! Text from users' files and arguments cannot control the terminal, or forge a line of output.

use serde_json::{Value, json};

use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

/// An escape sequence, a C1 control, a bidirectional override, and line breaks before a false result.
const NAME: &str = "\u{1b}[31mRED\u{9b}\u{202e}\r\nok: fake";

#[track_caller]
fn assert_escaped(ended: &Ended) {
    let printed = &ended.printed;
    assert!(printed.contains("RED"), "the name was not printed: {printed}");
    assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{printed:?}");
    assert!(!printed.lines().any(|line| line.starts_with("ok: fake")), "{printed}");
}

fn scenario() -> String {
    let rig = json!({"cameras": {"a": {"follow": NAME, "body": {"kind": "orbit"}}}});
    json!({"rig": rig, "seconds": 0.1}).to_string()
}

#[test]
fn names_in_files_are_escaped_by_every_command() {
    let sandbox = Sandbox::new();
    let level = json!({"asset": {"version": "2.0"}, "extensionsUsed": [NAME]});
    let follow = Value::from(NAME);
    let results = json!({"device": NAME, "driver": "", "size": [1, 1], "scenes": [{"name": NAME}]});
    sandbox.write("level.gltf", level.to_string());
    sandbox.write("scenario.json", scenario());
    sandbox.write("key.json", json!({"rig": "adventure", "seconds": 1, NAME: 1}).to_string());
    sandbox
        .write("rig.toml", format!("[cameras.a]\nfollow = {follow}\nbody = {{ kind = 'orbit' }}"));
    sandbox.write("clip.json", json!({"cameras": [{"camera": NAME}], "id": "a"}).to_string());
    sandbox.write("bench.json", results.to_string());
    sandbox.run("lab scenario.json --trace t.jsonl");

    let headless = "--headless --no-render --seconds 0.1";
    for words in [
        "check level.gltf",
        "check key.json",
        "lab scenario.json",
        "lab scenario.json --json",
        "audit t.jsonl --level level.gltf",
        "clip sample clip.json --at 0 --camera other",
        "bench --compare bench.json",
        &format!("clip play clip.json --level level.gltf {headless}"),
        &format!("play adventure --level level.gltf {headless}"),
        &format!("play adventure --rig rig.toml {headless}"),
    ] {
        assert_escaped(&sandbox.run(words));
    }
}

#[test]
fn escaped_json_still_holds_the_original_name() {
    let sandbox = Sandbox::new();
    sandbox.write("scenario.json", scenario());
    let output = sandbox.command(SIGHTLINE, "lab scenario.json --json").output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(result["diagnostics"][0]["message"].as_str().unwrap().contains(NAME), "{result}");
}

#[cfg(unix)]
#[test]
fn file_names_and_arguments_are_escaped() {
    let sandbox = Sandbox::new();
    sandbox.write(NAME, scenario());
    for words in ["check", "lab", "audit", "play", "play adventure --size", "play adventure --rig"]
    {
        assert_escaped(&Ended::of(sandbox.command(SIGHTLINE, words).arg(NAME)));
    }
}

#[test]
fn a_source_snippet_keeps_its_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("rig.toml", "[cameras.a]\nfolow = 'player'\n");
    let ended = sandbox.run("check rig.toml");
    ended.expect(2, &["| folow = 'player'\n", "^"]);
    assert!(!ended.printed.contains("\\n"), "{}", ended.printed);
}
