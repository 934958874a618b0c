//! A scenario gives the same path through each language as in the lab, in every space.

use std::collections::BTreeSet;
use std::fs;

use glam::DMat3;
use sightline_camera::View;

use crate::commands::{self, HOSTS, Host};
use crate::toolchains::{Program, is_full, source};

const TOLERANCE: f64 = 1e-9;
/// The scenario that Godot and Bevy play too.
const SHARED: &str = "../parity";
const EVERY_CUE: &str = "tests/every_cue";

fn play(program: &Program, folder: &str, space: usize, commands: &str) -> String {
    let rig = fs::read_to_string(source(folder).join("rig.toml")).unwrap();
    program.run(commands, &[&rig, &space.to_string()])
}

/// The largest difference between the printed views and the lab's, in metres, radians or degrees.
fn difference(printed: &str, lab: &[(String, View)], host: Host) -> f64 {
    assert_eq!(printed.lines().count(), lab.len());
    let of_frame = |(line, (camera, view)): (&str, &(String, View))| {
        let (live, numbers) = line.split_once(' ').unwrap();
        let numbers: Vec<f64> = numbers.split(' ').map(|word| word.parse().unwrap()).collect();
        let rotation = host.rotation_to_gltf(&numbers[3..7]) - DMat3::from_quat(view.pose.rotation);
        [
            f64::from(live != camera),
            host.point_to_gltf(&numbers[..3]).distance(view.pose.position),
            rotation.x_axis.length() + rotation.y_axis.length(),
            (numbers[7] - view.lens.vfov_deg).abs(),
            (numbers[8] - f64::from(view.cut)).abs(),
            host.point_to_gltf(&numbers[9..12]).distance(view.listener.pose.position),
            host.point_to_gltf(&numbers[12..15]).distance(view.listener.velocity),
        ]
    };
    // This order puts NaN above every number.
    printed.lines().zip(lab).flat_map(of_frame).map(f64::abs).max_by(f64::total_cmp).unwrap()
}

#[test]
fn each_language_gives_the_labs_path_in_every_space() {
    let native =
        ["tests/programs/play.c", "tests/programs/play.cpp"].map(|it| Program::native(it, ""));
    let mut programs = Vec::from(native);
    if is_full() {
        programs.extend(Program::csharp("tests/programs/Play.cs"));
    }
    for folder in [SHARED, EVERY_CUE] {
        for (space, host) in HOSTS.into_iter().enumerate() {
            let (commands, lab) = commands::of(&source(folder).join("scenario.json"), host);
            for program in &programs {
                let difference = difference(&play(program, folder, space, &commands), &lab, host);
                println!("{folder}, {}: {difference:e}", host.name);
                assert!(difference <= TOLERANCE, "{folder}, in the space of {}", host.name);
            }
        }
    }
}

/// Otherwise a binding could drop a cue, and still pass.
#[test]
fn the_path_depends_on_every_kind_of_command() {
    let program = Program::native("tests/programs/play.c", "");
    let (commands, lab) = commands::of(&source(EVERY_CUE).join("scenario.json"), HOSTS[0]);
    let verb = |line: &str| line.split(' ').next().unwrap().to_owned();
    let mut verbs: BTreeSet<_> = commands.lines().map(verb).collect();
    verbs.remove("update");
    assert_eq!(verbs.len(), 21, "{verbs:?}");
    verbs.retain(|dropped| {
        let kept: Vec<_> = commands.lines().filter(|line| verb(line) != *dropped).collect();
        difference(&play(&program, EVERY_CUE, 0, &kept.join("\n")), &lab, HOSTS[0]) < 1e-3
    });
    assert!(verbs.is_empty(), "these change nothing: {verbs:?}");
}
