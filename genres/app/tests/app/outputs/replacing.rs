//! Which existing files an output may replace.

use std::fs;

use super::{PLAY, sandbox, snapshot};
use crate::sandbox::{Ended, Sandbox};

const DRAW: &str = "play adventure --headless --size 32x32 --seconds 0";
const BENCH: &str = "bench fill --size 32x32 --warm-up 2 --frames 1";

/// Every option that writes one file, as a command line that lacks only the path.
fn writers() -> Vec<String> {
    let mut writers = ["--trace", "--scenario", "--profile", "--summary", "--record"]
        .map(|option| format!("{PLAY} {option}"))
        .to_vec();
    writers.push(format!("{DRAW} --screenshot"));
    writers.push("lab a.json --trace".into());
    writers.push("lab a.json --report".into());
    writers.push("audit t.jsonl --report".into());
    writers.push(format!("{BENCH} --json"));
    writers.push(format!("{BENCH} --report"));
    writers
}

/// Asserts that a command is refused, and changes nothing. Vulkan is unavailable to it, so a command
/// that started to draw would fail with another message.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, words: &str, phrases: &[&str]) {
    let before = snapshot(sandbox);
    let ended = Ended::of(&mut sandbox.without_driver(words));
    ended.expect(2, phrases);
    assert!(!ended.printed.contains("ok: "), "`{words}` ran: {}", ended.printed);
    assert!(snapshot(sandbox) == before, "`{words}` changed a file");
}

#[test]
fn an_output_replaces_its_own_kind_or_an_empty_file_and_any_other_only_with_force() {
    let sandbox = sandbox();
    sandbox.run("lab a.json --trace t.jsonl").expect(0, &[]);
    for writer in writers() {
        let words = format!("{writer} out");
        for other in ["my notes", "<!doctype html><title>Mine</title>", &sandbox.text("a.json")] {
            sandbox.write("out", other);
            assert_refused(&sandbox, &words, &["would replace out", "--force"]);
        }
        sandbox.run(&format!("{words} --force")).expect(0, &[]);
        assert_ne!(sandbox.text("out"), sandbox.text("a.json"), "{words}");
        sandbox.run(&words).expect(0, &[]);

        sandbox.write("out", "");
        sandbox.run(&words).expect(0, &[]);
        assert!(fs::metadata(sandbox.path("out")).unwrap().len() > 0, "{words}");
    }
    assert_eq!(sandbox.list("").iter().filter(|name| name.starts_with("out")).count(), 1);
}

#[test]
fn one_kind_of_output_does_not_replace_another() {
    let sandbox = sandbox();
    let options = ["trace", "scenario", "profile", "summary", "record"];
    let all = options.map(|option| format!("--{option} {option}")).join(" ");
    sandbox.run(&format!("{PLAY} {all}")).expect(0, &[]);
    for option in options {
        for other in options.into_iter().filter(|other| *other != option) {
            assert_refused(&sandbox, &format!("{PLAY} --{option} {other}"), &["--force"]);
        }
    }
}

#[test]
fn a_shell_pattern_after_report_does_not_destroy_the_first_scenario() {
    assert_refused(&sandbox(), "lab --report a.json b.json", &["a.json", "--force"]);
}

#[test]
fn a_recorded_scenario_is_replaced_until_the_user_adds_expectations() {
    // As Sightline 0.1.0 wrote it.
    const RELEASED: &str = r#"{"version":1,"rig":"adventure","level":"adventure","seed":1,"seconds":0.5,"frame_times":[0.5],"events":[
{"t":0.0,"aspect":1.5}],"targets":{"player":[
{"t":0.0,"position":[0.0,0.0,20.0],"velocity":[0.0,0.0,0.0]}]}}
"#;
    let sandbox = Sandbox::new();
    sandbox.write("s.json", RELEASED);
    sandbox.run("lab s.json").expect(0, &["2 frames"]);
    sandbox.run(&format!("{PLAY} --scenario s.json")).expect(0, &[]);
    sandbox.run("lab s.json").expect(0, &["7 frames"]);

    sandbox.write("s.json", RELEASED.replace("]}}", r#"]},"expect":{"cuts":0}}"#));
    assert_refused(
        &sandbox,
        &format!("{PLAY} --scenario s.json"),
        &["recorded scenario", "--force"],
    );
}

#[test]
fn a_file_that_the_run_reads_through_another_is_never_replaced() {
    let sandbox = sandbox();
    sandbox.run("lab a.json --trace t.jsonl").expect(0, &[]);
    sandbox.write("rig.toml", "[cameras.still]");
    sandbox.write("c.json", r#"{"rig": "rig.toml", "seconds": 0}"#);
    sandbox.write("broken.json", "{");
    sandbox.write("clip.json", r#"{"id": "still", "duration_seconds": 1, "tracks": []}"#);
    for words in [
        &format!("{DRAW} --level level.gltf --screenshot castle.png"),
        &format!("{PLAY} --level level.gltf --trace floor.bin"),
        "clip play clip.json --headless --level level.gltf --screenshot castle.png",
        "lab a.json b.json --report floor.bin",
        "lab a.json c.json --report rig.toml",
        "lab a.json broken.json --report broken.json",
        "lab b.json --trace level.gltf",
        "audit t.jsonl --level level.gltf --report floor.bin",
    ] {
        assert_refused(&sandbox, words, &["which this run reads", "--force"]);
        assert_refused(&sandbox, &format!("{words} --force"), &["which this run reads"]);
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_recognized_through_symbolic_and_hard_links() {
    let sandbox = sandbox();
    std::os::unix::fs::symlink("castle.png", sandbox.path("soft.png")).unwrap();
    fs::hard_link(sandbox.path("castle.png"), sandbox.path("hard.png")).unwrap();
    std::os::unix::fs::symlink("castle.png", sandbox.path("adventure-00005.00s.png")).unwrap();
    for output in ["--screenshot soft.png", "--screenshot hard.png", "--pictures ."] {
        let words = format!("{DRAW} --level level.gltf --force {output}");
        assert_refused(&sandbox, &words, &["which this run reads"]);
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_written_through_whether_or_not_its_file_exists() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("file", sandbox.path("link")).unwrap();
    for (fps, frames) in [(20, 3), (40, 5)] {
        sandbox.run(&format!("{PLAY} --fps {fps} --summary link")).expect(0, &[]);
        assert!(sandbox.path("link").is_symlink());
        assert_eq!(sandbox.json("file")["frames"], frames);
    }
}

#[test]
fn a_folder_of_pictures_is_checked_before_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("adventure-00005.00s.png", "my notes");
    sandbox.write("fill.png", "my notes");
    assert_refused(&sandbox, &format!("{DRAW} --pictures ."), &["00005.00s.png", "--force"]);
    assert_refused(&sandbox, &format!("{BENCH} --pictures ."), &["fill.png", "--force"]);
}

#[test]
fn an_image_gets_the_format_of_its_extension_and_an_unknown_one_is_refused() {
    let sandbox = Sandbox::new();
    for name in ["x.webp", "x.bmp", "x.txt"] {
        assert_refused(&sandbox, &format!("{DRAW} --force --screenshot {name}"), &["PNG", "JPEG"]);
    }
    sandbox.run(&format!("{DRAW} --screenshot x.JPG")).expect(0, &[]);
    assert_eq!(fs::read(sandbox.path("x.JPG")).unwrap()[..2], [0xFF, 0xD8]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_run_replaces_nothing_and_says_where_its_data_is() {
    let sandbox = Sandbox::new();
    let outputs = "--record o.rec --trace o.jsonl --scenario o.json --pictures .";
    sandbox.run(&format!("{DRAW} {outputs}")).expect(0, &[]);
    let before = snapshot(&sandbox);

    let again = "play adventure --headless --size 48x48 --seconds 0.5";
    let drafts =
        ["o.rec", "o.jsonl", "o.json", "00000.00s.png"].map(|it| format!("{it}.partial-1"));
    let ended = sandbox.run(&format!("{again} {outputs} --summary /dev/full"));
    ended.expect(2, &drafts.each_ref().map(String::as_str));
    let after = snapshot(&sandbox);
    assert!(before.iter().all(|file| after.contains(file)), "an old file was replaced");
    assert_eq!(sandbox.lines("o.jsonl.partial-1").len(), 31);
    sandbox.run("lab o.json.partial-1").expect(0, &["31 frames"]);
    sandbox
        .run("play adventure --headless --no-render --replay o.rec.partial-1")
        .expect(0, &["30 ticks"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_report_does_not_commit_the_other_outputs_of_lab_or_bench() {
    let sandbox = sandbox();
    for (command, changed) in [("lab a.json --trace", "--fps 30"), (&format!("{BENCH} --json"), "")]
    {
        sandbox.run(&format!("{command} out --force")).expect(0, &[]);
        let before = sandbox.text("out");
        let ended = sandbox.run(&format!("{command} out {changed} --report /dev/full"));
        ended.expect(2, &["/dev/full", "out.partial-"]);
        assert_eq!(sandbox.text("out"), before);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_settings_that_a_run_reads_are_never_replaced() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("sightline")).unwrap();
    let output = "--summary sightline/settings.toml --force";
    // A file from a newer version is not used, but it is still the user's settings.
    for settings in ["version = 1\nattract_after_s = 5\n", "version = 2\n"] {
        sandbox.write("sightline/settings.toml", settings);
        let words = format!("play platformer --demo --seconds 0.2 {output}");
        assert_refused(&sandbox, &words, &["the game's settings", "Not even --force"]);
        assert_eq!(sandbox.text("sightline/settings.toml"), settings);
    }
}

#[test]
#[cfg(unix)]
fn a_file_with_the_longest_name_is_written_and_replaced() {
    for name in ["a".repeat(251), "a".repeat(255), "é".repeat(127)] {
        let sandbox = Sandbox::new();
        for _ in 0..2 {
            sandbox.run(&format!("{PLAY} --trace {name}")).expect(0, &[]);
            assert_eq!(sandbox.lines(&name).len(), 7);
            assert_eq!(sandbox.list(""), [name.as_str()]);
        }
    }
}
