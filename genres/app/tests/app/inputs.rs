//! Input files as people save them and as they get them wrong, through the real binary.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const RIG: &str =
    "version = 1\n[cameras.chase]\nfollow = \"player\"\nbody = { kind = \"follow\" }\n";
const SCENARIO: &str = "version = 1\nrig = \"adventure\"\nseconds = 0.1\n";
const LEVEL: &str = "version = 1\nplaces = []\n";
const CLIP: &str = r#"{"id": "a", "duration_seconds": 1, "tracks": []}"#;

/// One second at 60 Hz of a camera that moves steadily at 12 m/s, with each line changed by `edit`.
fn trace(edit: impl Fn(f64, &mut Value)) -> String {
    let line = |frame| {
        let t = f64::from(frame) / 60.0;
        let mut line = json!({"t": t, "position": [12.0 * t, 2, 5], "rotation": [0, 0, 0, 1],
            "vfov_deg": 60});
        edit(t, &mut line);
        format!("{line}\n")
    };
    (0..60).map(line).collect()
}

fn clean_trace() -> String {
    trace(|_, _| {})
}

/// Moves the camera up by 2 m, in one frame, half way through.
fn pop(t: f64, line: &mut Value) {
    line["position"][1] = json!(if t < 0.5 { 2 } else { 4 });
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// Asserts that `command` on a file with this name and contents prints `phrases`.
#[track_caller]
fn expect(command: &str, name: &str, contents: impl AsRef<[u8]>, status: i32, phrases: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write(name, contents);
    sandbox.run(&format!("{command} {name}")).expect(status, phrases);
}

#[track_caller]
fn trace_is_refused(contents: impl AsRef<[u8]>, phrases: &[&str]) {
    for command in ["audit", "check"] {
        expect(command, "run.jsonl", &contents, 2, phrases);
    }
}

#[test]
fn time_in_the_wrong_unit_is_refused_by_name() {
    trace_is_refused(trace(|t, line| line["t"] = json!((t * 1e3).round())), &["milliseconds"]);
    trace_is_refused(trace(|t, line| line["t"] = json!(t * 5e5)), &["microseconds"]);
    // A frame counter cannot be told from one line a second.
    let counted = trace(|t, line| line["t"] = json!((t * 60.0).round()));
    expect("audit", "run.jsonl", counted, 0, &["warning", "counts frames"]);
}

#[test]
fn the_lab_s_slowest_trace_is_not_taken_for_milliseconds() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.toml", SCENARIO.replace("0.1", "200"));
    sandbox.run("lab slow.toml --fps 0.1 --trace slow.jsonl");
    sandbox.run("audit slow.jsonl").expect(0, &["21 frames, 200.00 s"]);
}

#[test]
fn a_delta_time_is_refused() {
    trace_is_refused(trace(|_, line| line["t"] = json!(0.0167)), &["time never advances"]);
    let first_is_zero = trace(|t, line| line["t"] = json!(if t == 0.0 { 0.0 } else { 0.0167 }));
    trace_is_refused(first_is_zero, &["time never advances"]);
    let varying = trace(|t, line| line["t"] = json!(0.0167 + 1e-3 * (100.0 * t).sin()));
    trace_is_refused(varying, &["not a delta time"]);
}

#[test]
fn a_rounded_clock_is_named_and_skips_only_what_it_cannot_show() {
    let round = |t: f64, line: &mut Value| {
        line["t"] = json!(3600.0 + (t * 100.0).round() / 100.0);
        line["position"][0] = json!(40.0 * t);
    };
    let phrases = ["0 findings", "rounded to 10 ms", "skipped jitter"];
    expect("audit", "run.jsonl", trace(round), 0, &phrases);
    let with_pop = trace(|t, line| {
        round(t, line);
        pop(t, line);
    });
    expect("audit", "run.jsonl", with_pop, 1, &["1 finding", "pop in view 0 at 3600.500 s"]);

    // An exact 50 Hz clock also has two decimal places.
    let exact = trace(|t, line| {
        let frame = (t * 60.0).round();
        line["t"] = json!(frame / 50.0);
        line["position"][1] = json!(2.0 + 0.03 * (frame % 2.0));
    });
    expect("audit", "run.jsonl", exact, 1, &["jitter in view 0"]);
}

#[test]
fn trace_values_out_of_range_are_refused() {
    for (key, value) in [("fade", 5.0), ("fade", -1.0), ("near", -0.1), ("view", 1e12)] {
        let text = trace(|t, line| {
            pop(t, line);
            line[key] = json!(value);
        });
        trace_is_refused(text, &["line 1", &format!("`{key}` is {value}")]);
    }
    expect("audit", "run.jsonl", trace(|_, line| line["vfov_deg"] = json!(1.05)), 0, &["radians"]);
    let axis_angle = trace(|_, line| line["rotation"] = json!([0, 1, 0, 90]));
    expect("audit", "run.jsonl", axis_angle, 0, &["warning", "unit length"]);
}

#[test]
fn both_lenses_on_every_line_are_refused_but_a_real_blend_is_read() {
    let both = trace(|_, line| line["ortho_height"] = json!(10));
    trace_is_refused(both, &["`vfov_deg`", "`ortho_height`", "only the one"]);
    let blend = trace(|t, line| {
        line["vfov_deg"] = json!(60.0 - 30.0 * t);
        line["ortho_height"] = json!(1.0 + 5.0 * t);
    });
    expect("audit", "run.jsonl", blend, 0, &["0 findings"]);
}

#[test]
fn a_trace_is_read_in_any_encoding_and_under_any_name() {
    let text = trace(pop);
    let mut latin1 = text.replace("{", "{\"camera\":\"cam~ra\",").into_bytes();
    for byte in latin1.iter_mut().filter(|byte| **byte == b'~') {
        *byte = 0xe9;
    }
    for (name, bytes) in [
        ("le.jsonl", utf16(&text, u16::to_le_bytes)),
        ("be.txt", utf16(&text, u16::to_be_bytes)),
        ("bom.jsonl", format!("\u{feff}{text}").into_bytes()),
        ("latin1.jsonl", latin1),
        ("trace.json", text.clone().into_bytes()),
    ] {
        expect("audit", name, &bytes, 1, &["1 finding", "60 frames", "pop in view 0 at 0.500 s"]);
        expect("check", name, &bytes, 0, &["trace: 60 lines"]);
    }
}

#[test]
fn other_files_are_read_in_utf_16() {
    for (text, kind) in [(RIG, "rig"), (SCENARIO, "scenario"), (LEVEL, "level"), (CLIP, "clip")] {
        expect("check", "file", utf16(text, u16::to_le_bytes), 0, &[&format!("({kind}: ")]);
    }
    expect("check", "rig.toml", b"version = 1\n# cam\xe9ra\n", 2, &["line 2 is not UTF-8"]);
}

#[test]
fn a_malformed_trace_gets_its_cause_and_its_remedy() {
    let clean = clean_trace();
    let commas =
        r#"{"t":0,0167,"position":[0,1250,2,0000,5,0000],"rotation":[0,0,0,1],"vfov_deg":60}"#;
    trace_is_refused(commas, &["decimal comma", "decimal point"]);
    let euler = trace(|_, line| line["rotation"] = json!([0, 90, 0]));
    trace_is_refused(euler, &["`rotation`", "Euler angles", "quaternion"]);
    let rotator = trace(|_, line| line["rotation"] = json!({"pitch": 0, "yaw": 90, "roll": 0}));
    trace_is_refused(rotator, &["Euler angles"]);
    trace_is_refused(format!("Engine v4.3 - starting\n\n{clean}"), &["line 1", "banner", "grep"]);
    trace_is_refused(clean.replace('{', "[12:00] Log: {"), &["log prefix"]);
    trace_is_refused(clean.replace(',', ",\n"), &["pretty-printing"]);
    trace_is_refused(clean.replace("\"t\"", "\"t\":0,\"t\""), &["duplicate field `t`"]);
    for command in ["audit", "check"] {
        let table = "t,x,y,z,qx,qy,qz,qw,fov\n0,0,2,5,0,0,0,1,60\n";
        expect(command, "run.csv", table, 2, &["CSV", "JSON Lines"]);
    }
}

#[test]
fn a_repeated_key_is_refused_at_its_second_use() {
    let key = r#"[{"t": 0, "position": [0, 0, 0]}]"#;
    let start = r#"{"rig": "adventure", "seconds": 1,"#;
    for (text, name) in [
        (format!("{start} \"targets\": {{\"player\": {key},\n\"player\": {key}}}}}"), "player"),
        (format!("{start} \"groups\": {{\"all\": [],\n\"all\": []}}}}"), "all"),
        (r#"{"seconds": 1, "rig": {"cameras": {"a": {},~"a": {}}}}"#.replace('~', "\n"), "a"),
    ] {
        expect("lab", "s.json", text, 2, &["line 2, column 1", &format!("duplicate key `{name}`")]);
    }
    let clip = CLIP
        .replace("[]", r#"[{"channel": "x", "keyframes": [{"time": 0, "value": 1, "value": 2}]}]"#);
    expect("check", "clip.json", clip, 2, &["duplicate key `value`"]);
}

#[test]
fn an_unknown_key_anywhere_in_a_clip_gets_a_warning_with_the_nearest() {
    let clip = json!({"id": "a", "duration_seconds": 1,
        "tracks": [{"channel": "y", "keyframe": 1,
            "keyframes": [{"time": 0, "value": 2, "easeing": "ease_out_cubic"}]}],
        "cameras": [{"camera": "side", "tracks": [], "track": []}],
        "bones": [{"bone": "arm", "keyframes": [{"time": 0, "transform": {"rotation": [0, 0, 0]}}]}]});
    let warnings = [
        "track `y`: key 1: the key `easeing` is ignored: did you mean `easing`?",
        "track `y`: the key `keyframe` is ignored: did you mean `keyframes`?",
        "camera `side`: the key `track` is ignored: did you mean `tracks`?",
        "bone `arm`: key 1: the key `rotation` is ignored: did you mean `rotate`?",
    ];
    for command in ["check", "clip sample --at 0"] {
        expect(command, "clip.json", clip.to_string(), 0, &warnings);
    }
}

#[test]
fn a_file_of_the_wrong_kind_is_named_with_the_command_for_it() {
    expect("lab", "file.toml", RIG, 2, &["it is a rig file, not a scenario", "--rig"]);
    expect("lab", "file.jsonl", clean_trace(), 2, &["it is a trace file", "sightline audit"]);
    expect("audit", "file.toml", SCENARIO, 2, &["it is a scenario file", "sightline lab"]);

    let sandbox = Sandbox::new();
    sandbox.write("scenario.toml", SCENARIO);
    sandbox.write("rig.toml", RIG);
    sandbox.write("run.jsonl", clean_trace());
    sandbox.run("lab scenario.toml --rig scenario.toml").expect(2, &["scenario file, not a rig"]);
    sandbox.run("audit run.jsonl --level rig.toml").expect(2, &["rig file, not a level"]);
    sandbox
        .run("play fps --demo --headless --no-render --seconds 0.1 --record run.rec")
        .expect(0, &[]);
    for command in ["check", "lab", "audit"] {
        sandbox.run(&format!("{command} run.rec")).expect(2, &["it is a recording", "--replay"]);
    }
}

#[test]
fn a_quoted_version_is_explained() {
    let json = r#"{"version": "1", "rig": "adventure", "seconds": 1}"#.to_owned();
    let toml = [RIG, SCENARIO, LEVEL].map(|text| text.replace("version = 1", "version = \"1\""));
    for text in toml.into_iter().chain([json]) {
        expect("check", "file", text, 2, &["line 1,", "\"1\" is a string", "remove the quotes"]);
    }
}

#[test]
fn mistakes_from_pasting_and_from_the_locale_are_named() {
    for text in [RIG, SCENARIO, LEVEL] {
        let text = text.replace("version = 1", "version =\u{a0}1");
        expect("check", "file", text, 2, &["line 1, column 10", "non-breaking space"]);
    }
    expect("check", "file", CLIP.replace(" 1,", "\u{a0}1,"), 2, &["non-breaking space"]);
    expect("check", "file", RIG.replace("follow\" }", "follow\u{a0}\" }"), 2, &["non-breaking"]);
    trace_is_refused(clean_trace().replace(':', ":\u{a0}"), &["non-breaking space"]);
    expect("lab", "file", SCENARIO.replace("\"adventure\"", "“adventure”"), 2, &["curly quote"]);
    expect("check", "file", format!("```toml\n{RIG}```\n"), 2, &["Markdown code fence"]);
    expect("lab", "file", SCENARIO.replace("0.1", "0,1"), 2, &["line 3,", "decimal comma"]);
}

#[test]
fn a_count_over_its_limit_is_refused() {
    let members = vec!["player"; 100_001];
    let targets = json!({"player": [{"t": 0, "position": [0, 0, 0]}]});
    let text =
        json!({"rig": "adventure", "seconds": 1, "targets": targets, "groups": {"all": members}});
    let phrases = ["100001 members in one group", "limit of 100000"];
    expect("lab", "big.json", text.to_string(), 2, &phrases);
}

#[test]
fn a_syntax_error_in_gltf_names_its_cause() {
    let level = |rest: &str| format!(r#"{{"asset": {{"version": "2.0"}},{}{rest}}}"#, '\n');
    for (rest, cause) in [
        ("\"scene\":\u{a0}0", "non-breaking space"),
        (r#""extras": {"size": 199,5}"#, "decimal comma"),
        (r#""nodes": [{},]"#, "trailing comma"),
    ] {
        expect("check", "level.gltf", level(rest), 2, &["line 2", cause]);
    }
}

#[test]
fn a_level_that_is_not_gltf_is_named_by_its_kind() {
    const PLAY: &str = "play adventure --headless --no-render --seconds 0.1";
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{PLAY} --record r.rec --summary sum.json")).expect(0, &[]);
    sandbox.write("level.toml", LEVEL);
    sandbox.write("rig.toml", RIG);
    for (name, kind) in [
        ("level.toml", "a level file"),
        ("rig.toml", "a rig file"),
        ("r.rec", "a recording file"),
        ("sum.json", "a run's summary"),
    ] {
        let cause = format!("{name}: it is {kind}, not a glTF file");
        sandbox.run(&format!("{PLAY} --level {name}")).expect(2, &[&cause]);
    }
}

#[test]
fn each_command_names_the_files_that_it_does_not_read() {
    let sandbox = Sandbox::new();
    let play = "play fps --headless --no-render --seconds 0.1 --summary summary --profile profile";
    sandbox.run(play).expect(0, &[]);
    sandbox.write("run.jsonl", clean_trace());
    sandbox.run("audit run.jsonl --report report").expect(0, &[]);
    sandbox.write("bench", include_str!("../version-1/bench.json"));
    sandbox.write("settings", include_str!("../settings-1.toml"));
    image::RgbImage::new(2, 2).save(sandbox.path("a.png")).unwrap();
    for (name, kind) in [
        ("summary", "a run's summary"),
        ("profile", "a profile"),
        ("report", "a report from `lab` or `audit`"),
        ("bench", "the results of `bench`"),
        ("settings", "a settings file"),
        ("a.png", "a PNG or JPEG image"),
    ] {
        let cause = format!("{name}: it is {kind}, which `check` does not read");
        sandbox.run(&format!("check {name}")).expect(2, &[&cause]);
        for (command, wanted) in [
            ("lab", "scenario"),
            ("audit", "trace"),
            ("audit run.jsonl --level", "level"),
            ("survey adventure --rig", "rig"),
        ] {
            let cause = format!("{name}: it is {kind}, not a {wanted} file");
            sandbox.run(&format!("{command} {name}")).expect(2, &[&cause]);
        }
    }
    // One key of the settings does not make a scenario into a settings file.
    expect("check", "a.toml", format!("{SCENARIO}players = 2"), 2, &["`players`"]);
    expect("check", "a.json", "{}", 2, &["unrecognized file type"]);
}

#[test]
fn a_mistyped_name_gets_its_cause_or_the_nearest_name() {
    let scenario = SCENARIO.replace("adventure", "fps\u{a0}");
    expect("check", "a.toml", scenario, 2, &["built-in rig", "non-breaking space (U+00A0)"]);
    let track = r#"[{"channel": "pich", "keyframes": [{"time": 0, "value": 1}]}]"#;
    expect("check", "a.json", CLIP.replace("[]", track), 2, &["did you mean `pitch`?"]);
    let play = Sandbox::new().run("play rts --headless --no-render --units many");
    play.expect(2, &["invalid value `many` for --units"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_mistake_in_the_settings_is_explained_in_plain_words() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("sightline")).unwrap();
    let settings = include_str!("../settings-1.toml")
        .replace("version = 1", "version = \"1\"")
        .replacen("Space", "Spcae", 1)
        .replace("KeyG", "keyg");
    sandbox.write("sightline/settings.toml", settings);
    // The settings are read before the run fails for want of a display.
    let phrases = ["a whole number, but \"1\"", "did you mean `Space`?", "did you mean `KeyG`?"];
    sandbox.run("play fps").expect(2, &phrases);
}
