//! The examples, and the programs that check each language's interface from the inside.

use std::fs::File;
use std::io::BufReader;

use sightline_camera::trace::{Space, TraceReader};

use crate::toolchains::{Program, is_full};

/// Leak detection is part of AddressSanitizer, and sees the library's own allocations too.
const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

/// The examples swing a 4 m boom into a wall at x = −2, and out again behind the player.
fn assert_orbits_clear_of_the_wall(printed: &str) {
    let x_of = |line: &str| line.split(' ').nth(2).unwrap().parse::<f64>().unwrap();
    let xs: Vec<_> = printed.lines().map(x_of).collect();
    let nearest = xs.iter().copied().fold(f64::INFINITY, f64::min);
    assert_eq!(xs.len(), 12, "{printed}");
    assert!((-1.9..-1.2).contains(&nearest), "{printed}");
    assert!(xs[0] > -0.2 && xs[11] > nearest + 0.3, "{printed}");
}

#[test]
fn the_examples_keep_out_of_their_wall_and_are_clean_under_sanitizers() {
    let in_c = Program::native("examples/orbit.c", &format!("{SANITIZERS} static")).run();
    assert_orbits_clear_of_the_wall(&in_c);
    assert_eq!(Program::native("examples/orbit.cpp", SANITIZERS).run(), in_c);
    if is_full() {
        for program in Program::csharp("examples/Orbit.cs") {
            assert_orbits_clear_of_the_wall(&program.run());
        }
    }
}

#[test]
fn c_refuses_bad_input_and_takes_older_and_newer_structs() {
    Program::native("tests/programs/errors.c", SANITIZERS).run();
}

/// Each program writes three frames of 0.5 s in Unreal's space, from (−500, 100, 200) cm.
fn assert_wrote_a_trace_in_gltf_space(program: &Program) {
    let file = BufReader::new(File::open(program.path("trace.jsonl")).unwrap());
    let mut reader = TraceReader::new(file, Space::Gltf);
    for t in [0.0, 0.5, 1.0] {
        let line = reader.read().unwrap().unwrap();
        assert_eq!((line.t, line.camera.as_str()), (t, "main"));
        assert!(line.pose.position.distance([1.0, 2.0, 5.0].into()) < 1e-6);
    }
    assert!(reader.read().unwrap().is_none());
}

#[test]
fn c_gives_the_values_worked_out_by_hand() {
    let program = Program::native("tests/programs/values.c", SANITIZERS);
    program.run();
    assert_wrote_a_trace_in_gltf_space(&program);
}

/// C#'s program also checks that a steady frame makes no garbage.
#[test]
fn the_wrappers_own_their_objects_and_report_errors() {
    let builds = [SANITIZERS, "-fno-exceptions -fno-rtti"];
    let mut programs =
        Vec::from(builds.map(|it| Program::native("tests/programs/wrapper.cpp", it)));
    if is_full() {
        programs.extend(Program::csharp("tests/programs/Wrapper.cs"));
    }
    for program in programs {
        program.run();
        assert_wrote_a_trace_in_gltf_space(&program);
    }
}
