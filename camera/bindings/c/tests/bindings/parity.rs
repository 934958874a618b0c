//! A scenario gives the same path through each language as in the lab, in every space.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use glam::DMat3;
use sightline_camera::query::{EmptyWorld, WorldQuery};

use crate::commands::{self, HOSTS, Host, LabFrame, Played};
use crate::physics;
use crate::toolchains::{Program, is_full, source};

const TOLERANCE: f64 = 1e-9;
/// The scenario that Godot and Bevy play too.
const SHARED: &str = "../parity";
const EVERY_CUE: &str = "tests/every_cue";
const WALLS: &str = "tests/walls";

/// A scenario, in one host's space.
struct Case {
    rig: String,
    space: usize,
    lab: Played,
}

impl Case {
    fn new(folder: &str, space: usize) -> Self {
        let rig = fs::read_to_string(source(folder).join("rig.toml")).unwrap();
        Self { rig, space, lab: commands::of(&source(folder).join("scenario.json"), HOSTS[space]) }
    }

    /// The largest difference between a program's views and the lab's.
    fn difference(&self, program: &Program) -> f64 {
        self.difference_with(program, self.lab.scenario.level().solids(), |_| true)
    }

    /// The same, in another world or with only some of the commands.
    fn difference_with(
        &self,
        program: &Program,
        world: &dyn WorldQuery,
        is_kept: impl Fn(&str) -> bool,
    ) -> f64 {
        let host = HOSTS[self.space];
        let mut start = program.command();
        start.arg(&self.rig).arg(self.space.to_string());
        let mut child = start.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut send = move |line: &str| input.write_all(format!("{line}\n").as_bytes()).unwrap();
        let mut printed = BufReader::new(child.stdout.take().unwrap()).lines();

        let mut frames = self.lab.frames.iter();
        let mut differences = Vec::new();
        for command in self.lab.commands.iter().filter(|command| is_kept(verb(command))) {
            send(command);
            while verb(command) == "update" {
                let line = printed.next().expect("the program ended early").unwrap();
                let Some(query) = line.strip_prefix("? ") else {
                    differences.extend(compare(&line, frames.next().unwrap(), host));
                    break;
                };
                send(&physics::answer(query, world, host));
            }
        }
        // Closing its input ends it.
        drop(send);
        assert!(child.wait().unwrap().success() && frames.next().is_none());
        // This order puts NaN above every number.
        differences.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap()
    }
}

fn verb(command: &str) -> &str {
    command.split(' ').next().unwrap()
}

/// The differences between a printed view and the lab's, in metres, radians or degrees.
fn compare(line: &str, lab: &LabFrame, host: Host) -> [f64; 9] {
    let view = &lab.view;
    let (live, numbers) = line.split_once(' ').unwrap();
    let numbers: Vec<f64> = numbers.split(' ').map(|word| word.parse().unwrap()).collect();
    let rotation = host.rotation_to_gltf(&numbers[3..7]) - DMat3::from_quat(view.pose.rotation);
    [
        f64::from(live != lab.camera),
        host.point_to_gltf(&numbers[..3]).distance(view.pose.position),
        rotation.x_axis.length() + rotation.y_axis.length(),
        numbers[7] - view.lens.vfov_deg,
        numbers[8] - f64::from(view.cut),
        host.point_to_gltf(&numbers[9..12]).distance(view.listener.pose.position),
        host.point_to_gltf(&numbers[12..15]).distance(view.listener.velocity),
        host.point_to_gltf(&numbers[15..18]).distance(view.aim_point.unwrap_or_default()),
        numbers[18] - lab.faded_count as f64,
    ]
}

#[test]
fn each_language_gives_the_labs_path_in_every_space() {
    let native =
        ["tests/programs/play.c", "tests/programs/play.cpp"].map(|it| Program::native(it, ""));
    let mut programs = Vec::from(native);
    if is_full() {
        programs.extend(Program::csharp("tests/programs/Play.cs"));
    }
    for folder in [SHARED, EVERY_CUE, WALLS] {
        for (space, host) in HOSTS.into_iter().enumerate() {
            let case = Case::new(folder, space);
            for program in &programs {
                let difference = case.difference(program);
                println!("{folder}, {}: {difference:e}", host.name);
                assert!(difference <= TOLERANCE, "{folder}, in the space of {}", host.name);
            }
        }
    }
}

/// Otherwise a binding could drop a cue or a query, and still pass.
#[test]
fn the_path_depends_on_every_kind_of_command_and_on_the_walls() {
    let program = Program::native("tests/programs/play.c", "");
    let case = Case::new(EVERY_CUE, 0);
    let mut verbs: BTreeSet<_> = case.lab.commands.iter().map(|command| verb(command)).collect();
    verbs.remove("update");
    assert_eq!(verbs.len(), 21, "{verbs:?}");
    verbs.retain(|dropped| case.difference_with(&program, &EmptyWorld, |it| it != *dropped) < 1e-3);
    assert!(verbs.is_empty(), "these change nothing: {verbs:?}");

    let case = Case::new(WALLS, 0);
    let nearest_to_the_wall = case.lab.frames.iter().map(|frame| frame.view.pose.position.x);
    assert!((-2.5..-1.0).contains(&nearest_to_the_wall.fold(0.0, f64::min)));
    assert!(case.lab.frames.iter().any(|frame| frame.faded_count == 1));
    assert!(case.difference_with(&program, &EmptyWorld, |_| true) > 1.0);
}
