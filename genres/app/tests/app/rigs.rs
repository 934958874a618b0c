//! What the commands say about a rig: its contract, its warnings, and the built-in rigs' names.

use serde_json::Value;
use sightline_camera::Rig;

use crate::sandbox::{SIGHTLINE, Sandbox};

const TYPOS: &str = r#"rig = "adventure"
seconds = 1
events = [{ t = 0.5, state = "aimm" }, { t = 0.5, signal = "speakr", value = 1 }]
zones = { coridor = [{ center = [0, 0, 0], size = [9, 9, 9] }] }
groups = { party = ["player", "friend"] }
[targets]
player = [{ t = 0, position = [0, 0, 0], carrier = "lift" }]
enmy = [{ t = 0, position = [2, 0, -5] }]
friend = [{ t = 0, position = [2, 0, 0] }]
lift = [{ t = 0, position = [0, 0, 0] }]
"#;

#[test]
fn lab_and_check_warn_of_each_name_that_the_rig_does_not_read() {
    let sandbox = Sandbox::new();
    sandbox.write("typos.toml", TYPOS);
    let wanted = [
        ("target `enmy`", "enemy"),
        ("state `aimm`", "aim"),
        ("signal `speakr`", "speaker"),
        ("zone `coridor`", "corridor"),
    ]
    .map(|(cue, near)| {
        format!("the {cue} is published, but the rig never reads it; did you mean `{near}`?")
    });
    for command in ["lab typos.toml", "check typos.toml"] {
        let ended = sandbox.run(command);
        ended.expect(0, &["ok: typos.toml"]);
        let warnings = ended.printed.lines().filter_map(|line| line.strip_prefix("  warning: "));
        assert_eq!(warnings.collect::<Vec<_>>(), wanted);
    }
    let output = sandbox.command(SIGHTLINE, "lab typos.toml --json").output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["warnings"], Value::from(wanted.to_vec()));

    sandbox.write("nobody.toml", TYPOS.replace("player", "playr"));
    sandbox.run("lab nobody.toml").expect(
        1,
        &[
            "never had its target",
            "the target `player`, which is not published; did you mean `playr`?",
        ],
    );
}

#[test]
fn check_gives_the_line_of_a_stage_with_no_effect_and_of_a_clamped_value() {
    let sandbox = Sandbox::new();
    let rig = "[cameras.a]\nfollow = 'player'\nsteer = [{ kind = 'hard_lock' }]\nbody = { kind = 'follow' }
[cameras.b]\nfollow = 'player'\n[cameras.b.body]\nkind = 'orbit'\nrange = [2, 6]\ndistance = 1.5\n";
    sandbox.write("rig.toml", rig);
    sandbox.run("check rig.toml").expect(
        0,
        &[
            "warning: line 3: cameras.a.steer.0: `hard_lock` can have no effect with the body `follow`",
            "warning: line 10: cameras.b.body.distance: `distance` of 1.5 is outside `range`",
        ],
    );
    sandbox.write("run.toml", TYPOS);
    sandbox.run("lab run.toml --rig rig.toml").expect(0, &["in the rig, cameras.b.body.distance"]);
}

#[test]
fn check_lists_the_cues_of_a_rig() {
    let sandbox = Sandbox::new();
    let rig = "[cameras.a]\nfollow = 'hero'\nzone = \"hall\\u001b\"\n[cameras.b]\nextends = 'a'\nwhen = 'aim'";
    sandbox.write("rig.toml", rig);
    let ended = sandbox.run("check rig.toml --cues");
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = ended.printed.lines().skip(1).map(words).collect();
    assert_eq!(lines[..2], ["target hero follow in a, b", "state aim when in b"]);
    assert!(lines.len() == 3 && lines[2].starts_with("zone hall") && !lines[2].contains('\u{1b}'));
}

#[test]
fn every_command_takes_a_built_in_rigs_name() {
    let sandbox = Sandbox::new();
    let names = Rig::builtin_names().collect::<Vec<_>>().join(" ");
    sandbox.run(&format!("check {names} --cues")).expect(0, &["ok: launch (rig", "lock_on"]);

    sandbox.write("run.toml", TYPOS);
    sandbox.write(
        "yard.toml",
        "version = 1\n[[places]]\nblocks = [{ at = [0, -1, 0], size = [4, 1, 4] }]",
    );
    let play = "play adventure --headless --no-render --no-opening --seconds 0.1";
    let first_camera = Rig::builtin("fps").unwrap().cameras()[0].name().to_owned();
    for command in ["lab run.toml", play] {
        sandbox.run(&format!("{command} --rig fps --trace t.jsonl")).expect(0, &[]);
        assert_eq!(sandbox.lines("t.jsonl")[0]["camera"], first_camera.as_str());
    }
    let survey = "survey yard.toml --spawn 0,1,0";
    sandbox.run(&format!("{survey} --rig fps")).expect(0, &["100% covered"]);
    for command in ["lab run.toml", play, survey] {
        sandbox.run(&format!("{command} --rig fpss")).expect(2, &["did you mean `fps`?"]);
    }
}
