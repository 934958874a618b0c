//! Standard output, pipes and devices as outputs.

use std::process::Command;

use super::{PLAY, sandbox};
use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

/// `sightline`, with standard output going to a pipe whose reader has already gone.
fn with_closed_stdout(sandbox: &Sandbox, words: &str) -> Command {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command(SIGHTLINE, words);
    command.stdout(writer);
    command
}

#[test]
fn a_dash_is_standard_output_and_holds_nothing_but_the_trace() {
    let sandbox = sandbox();
    for command in [PLAY, "lab a.json"] {
        sandbox.run(&format!("{command} --trace t.jsonl")).expect(0, &[]);
        let output = sandbox.command(SIGHTLINE, &format!("{command} --trace -")).output().unwrap();
        assert!(output.status.success() && !sandbox.path("-").exists());
        assert_eq!(String::from_utf8(output.stdout).unwrap(), sandbox.text("t.jsonl"));
        assert_eq!(sandbox.lines("t.jsonl").len(), 7);
    }
    sandbox.run(&format!("{PLAY} --trace - --summary -")).expect(2, &["both name standard output"]);
}

#[test]
fn files_are_still_written_after_standard_output_has_closed() {
    let sandbox = sandbox();
    Ended::of(&mut with_closed_stdout(&sandbox, "lab . --report r.html")).expect(0, &[]);
    assert!(["a.json", "b.json", "</html>"].iter().all(|it| sandbox.text("r.html").contains(it)));

    let play = "play adventure --headless --no-render --seconds 2 --trace - --summary s.json";
    Ended::of(&mut with_closed_stdout(&sandbox, play)).expect(0, &[]);
    assert_eq!(sandbox.json("s.json")["frames"], 121);
}

#[test]
fn a_run_ends_early_when_its_only_output_has_closed() {
    let play = "play adventure --headless --no-render --seconds 60 --trace -";
    Ended::of(&mut with_closed_stdout(&Sandbox::new(), play)).expect(0, &["undecided; 0."]);
}

#[test]
fn devices_and_named_pipes_need_no_force() {
    let sandbox = Sandbox::new();
    Ended::of(&mut sandbox.command("mkfifo", "pipe")).expect(0, &[]);
    let pipe = sandbox.path("pipe");
    let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    sandbox
        .run(&format!("{PLAY} --trace pipe --record /dev/null --scenario /dev/null"))
        .expect(0, &[]);
    assert_eq!(reader.join().unwrap().lines().count(), 7);
}
