//! Long runs: signals, a lost display, and a second run on the same paths.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::PLAY;
use crate::sandbox::{Background, Ended, SIGHTLINE, Sandbox, eventually};

const ENDLESS: &str = "play adventure --demo --headless --no-render --seconds 86400";
const OUTPUTS: &str =
    "--record r.rec --trace t.jsonl --scenario s.json --profile p.json --summary sum.json";

/// Starts a command with its standard error in `log`, and waits until `file` has some data.
fn start(sandbox: &Sandbox, command: &mut Command, file: &str) -> Background {
    let run = Background::start(command.stderr(File::create(sandbox.path("log")).unwrap()));
    eventually("the run is under way", || (sandbox.text(file).lines().count() > 5).then_some(()));
    run
}

fn signal(run: &Background, name: &str) {
    let kill = format!("kill -{name} {}", run.0.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn wait(sandbox: &Sandbox, run: &mut Background) -> Ended {
    let status = eventually("the run ends", || run.0.try_wait().unwrap()).code();
    Ended { status, printed: sandbox.text("log") }
}

/// Asserts that the files of [`OUTPUTS`] are complete, and all describe the same run.
fn assert_finished(sandbox: &Sandbox) {
    let summary = sandbox.json("sum.json");
    let frames = summary["frames"].as_u64().unwrap() as usize;
    assert_eq!(sandbox.lines("t.jsonl").len(), frames);
    assert_eq!(sandbox.json("s.json")["frame_times"].as_array().unwrap().len(), frames - 1);
    assert!(sandbox.json("p.json")["traceEvents"].as_array().unwrap().len() > frames);
    sandbox
        .run("play adventure --headless --no-render --replay r.rec")
        .expect(0, &[summary["state_hash"].as_str().unwrap()]);
    assert!(sandbox.list("").iter().all(|name| !name.contains(".partial")));
}

#[test]
fn ctrl_c_and_sigterm_finish_every_file() {
    let sandbox = Sandbox::new();
    // The second run replaces the files of the first.
    for (name, growing) in [("INT", "t.jsonl"), ("TERM", "t.jsonl.partial-1")] {
        let mut play = sandbox.command(SIGHTLINE, &format!("{ENDLESS} {OUTPUTS}"));
        let mut run = start(&sandbox, &mut play, growing);
        signal(&run, name);
        wait(&sandbox, &mut run).expect(0, &["Stopping"]);
        assert_finished(&sandbox);
    }
}

#[test]
fn a_second_ctrl_c_kills_the_run_and_says_where_its_data_is() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{PLAY} --trace t.jsonl")).expect(0, &[]);
    // Nothing reads this pipe, so the run cannot finish.
    Ended::of(&mut sandbox.command("mkfifo", "pipe")).expect(0, &[]);
    let mut play = sandbox.command(SIGHTLINE, &format!("{ENDLESS} --trace t.jsonl --summary pipe"));
    let mut run = start(&sandbox, &mut play, "t.jsonl.partial-1");
    signal(&run, "INT");
    eventually("it starts to stop", || sandbox.text("log").contains("Stopping").then_some(()));
    std::thread::sleep(Duration::from_millis(100));
    signal(&run, "INT");
    wait(&sandbox, &mut run).expect(130, &["t.jsonl.partial-1"]);
    assert_eq!(sandbox.lines("t.jsonl").len(), 7);
}

#[test]
fn one_signal_ends_a_run_that_has_not_begun_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    // The trace is created first. Then opening the pipe blocks, because nothing reads it.
    Ended::of(&mut sandbox.command("mkfifo", "pipe")).expect(0, &[]);
    let mut play = sandbox.command(SIGHTLINE, &format!("{ENDLESS} --trace t.jsonl --record pipe"));
    let mut run = Background::start(play.stderr(File::create(sandbox.path("log")).unwrap()));
    eventually("it waits for the pipe", || {
        let state = fs::read_to_string(format!("/proc/{}/stat", run.0.id())).unwrap();
        (sandbox.path("t.jsonl").exists() && state.contains(") S ")).then_some(())
    });
    signal(&run, "TERM");
    wait(&sandbox, &mut run).expect(130, &[]);
    assert_eq!(sandbox.list(""), ["log", "pipe"]);
}

#[test]
fn an_interrupted_lab_keeps_whole_lines_and_replaces_nothing() {
    let sandbox = super::sandbox();
    sandbox.run("lab a.json --trace t.jsonl").expect(0, &[]);
    sandbox.write("long.json", sandbox.text("a.json").replace("0.1", "100000"));
    let mut lab = sandbox.command(SIGHTLINE, "lab long.json --trace t.jsonl");
    let mut run = start(&sandbox, &mut lab, "t.jsonl.partial-1");
    signal(&run, "TERM");
    wait(&sandbox, &mut run).expect(2, &["interrupted", "t.jsonl.partial-1"]);
    assert!(sandbox.text("t.jsonl.partial-1").ends_with("}\n"));
    assert_eq!(sandbox.lines("t.jsonl").len(), 7);
}

#[test]
fn a_lost_display_finishes_every_file() {
    let sandbox = Sandbox::new();
    let mut xvfb = sandbox.command("Xvfb", "-displayfd 1 -screen 0 400x300x24 -nolisten tcp");
    let mut server = Background::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
    let mut number = String::new();
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();

    let words = format!("play adventure --demo --size 96x54 --quality minimum {OUTPUTS}");
    let mut play = sandbox.command(SIGHTLINE, &words);
    let mut run = start(&sandbox, play.env("DISPLAY", format!(":{}", number.trim())), "t.jsonl");
    drop(server);
    wait(&sandbox, &mut run).expect(2, &["the display was lost"]);
    assert_finished(&sandbox);
}

#[test]
fn a_second_run_on_the_same_path_is_refused() {
    let sandbox = Sandbox::new();
    // The path is new the first time, and holds the first recording the second time.
    for growing in ["r.rec", "r.rec.partial-1"] {
        let mut play = sandbox.command(SIGHTLINE, &format!("{ENDLESS} --seed 7 --record r.rec"));
        let mut first = start(&sandbox, &mut play, growing);
        sandbox.run(&format!("{PLAY} --force --record r.rec")).expect(2, &["another run"]);
        signal(&first, "INT");
        wait(&sandbox, &mut first).expect(0, &[]);
        assert_eq!(sandbox.lines("r.rec")[0]["setup"]["seed"], 7);
    }
}

#[test]
fn two_runs_that_write_one_new_path_at_their_ends_both_survive() {
    let sandbox = Sandbox::new();
    let words = format!("{ENDLESS} --seed 7 --trace t.jsonl --scenario s.json");
    let mut first = start(&sandbox, &mut sandbox.command(SIGHTLINE, &words), "t.jsonl");
    sandbox.run(&format!("{PLAY} --seed 8 --scenario s.json")).expect(0, &[]);
    signal(&first, "INT");
    wait(&sandbox, &mut first).expect(2, &["another program", "s.json.partial-1"]);
    assert_eq!(sandbox.json("s.json")["seed"], 8);
    assert_eq!(sandbox.json("s.json.partial-1")["seed"], 7);
}

#[test]
fn a_scenario_moves_to_disk_as_it_is_recorded() {
    const SPOOLED_BYTES: u64 = 300_000;
    let sandbox = Sandbox::new();
    let words = format!("{ENDLESS} --fps 1000 --trace t.jsonl --scenario s.json");
    let mut run = start(&sandbox, &mut sandbox.command(SIGHTLINE, &words), "t.jsonl");
    // The spool file has no name, but the kernel lists it among the process's open files.
    eventually("the spool file grows", || {
        let files = fs::read_dir(format!("/proc/{}/fd", run.0.id())).unwrap();
        files.filter_map(|entry| fs::metadata(entry.ok()?.path()).ok()).find(|file| {
            std::os::unix::fs::MetadataExt::nlink(file) == 0 && file.len() > SPOOLED_BYTES
        })
    });
    signal(&run, "INT");
    wait(&sandbox, &mut run).expect(0, &[]);
    let frames = sandbox.lines("t.jsonl").len();
    sandbox.run("lab s.json").expect(0, &[&format!(" {frames} frames")]);
}
