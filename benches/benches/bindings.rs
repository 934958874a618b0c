//! A chase camera's update through C and C#, against the same in Rust.
//!
//! `cargo xtask bench --bench bindings` builds the library and installs the runtimes. The programs take
//! turns, so that a change in the machine's own speed favours none of them.

use std::env;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use glam::DVec3;
use sightline_benches::footprint::hold_to_budgets;
use sightline_camera::{Brain, Frame, Rig, Target};

const RIG: &str = "[cameras.chase]
follow = 'player'
body = { kind = 'follow', offset = [0, 2, 5], damping_s = 0.5 }
aim = { kind = 'look_at' }";
const LAP: usize = 1024;
const FRAMES: usize = 2_000_000;
const ROUNDS: usize = 7;

/// The nanoseconds for each frame, and the camera's last distance from the origin.
fn in_rust() -> [f64; 2] {
    let mut brain = Brain::new(&Rig::from_toml(RIG).expect("a valid rig"));
    let lap: [_; LAP] = std::array::from_fn(|index| {
        let angle = index as f64 * std::f64::consts::TAU / LAP as f64;
        (0.016 + 0.002 * (angle * 97.0).sin(), DVec3::new(angle.cos(), 0.0, angle.sin()) * 20.0)
    });
    let mut time = || {
        let start = Instant::now();
        for number in 0..FRAMES {
            let (dt, position) = lap[number % LAP];
            brain.cues_mut().set_target("player", Target::at(position));
            black_box(brain.update(&Frame::new(dt)));
        }
        start.elapsed().as_nanos() as f64 / FRAMES as f64
    };
    // The first round warms up.
    time();
    [time(), brain.view().pose.position.length()]
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {stdout}{stderr}");
    stdout.into_owned()
}

/// Builds the programs in `folder`, and returns the commands that run them: C, .NET and Mono.
fn build(bindings: &Path, folder: &Path) -> [Command; 3] {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let [in_c, in_csharp] = ["chase.c", "Chase.cs"].map(|name| root.join("bindings").join(name));
    let sdk = env::var_os("SIGHTLINE_DOTNET").unwrap_or("dotnet".into());

    let mut cc = Command::new("cc");
    cc.current_dir(bindings).arg(in_c).args("-O2 -Iinclude -Llib -lsightline -lm -o".split(' '));
    output(cc.arg(folder.join("chase")));
    let mut mcs = Command::new("mcs");
    mcs.current_dir(bindings).args(["-unsafe", "-optimize", "-langversion:7.2", "csharp/*.cs"]);
    output(mcs.arg(&in_csharp).arg(format!("-out:{}", folder.join("chase.exe").display())));
    let mut msbuild = Command::new(&sdk);
    msbuild.args(["build", "--configuration", "Release", "--source"]).arg(folder);
    msbuild.arg(root.join("../camera/bindings/c/tests/programs/Program.csproj"));
    msbuild.arg(format!("-p:Source={}", in_csharp.display()));
    output(msbuild.arg("--artifacts-path").arg(folder));

    let mut programs = [folder.join("chase").into(), sdk, "mono".into()].map(Command::new);
    programs[1].arg(folder.join("bin/Program/release/Program.dll"));
    programs[2].arg(folder.join("chase.exe"));
    for program in &mut programs {
        program.args([RIG, &FRAMES.to_string()]).env("LD_LIBRARY_PATH", bindings.join("lib"));
    }
    programs
}

fn main() -> ExitCode {
    let Some(bindings) = env::var_os("SIGHTLINE_BINDINGS") else {
        eprintln!("run this with `cargo xtask bench --bench bindings`");
        return ExitCode::FAILURE;
    };
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut programs = build(bindings.as_ref(), folder.path());

    let mut times: [Vec<f64>; 4] = Default::default();
    for _ in 0..ROUNDS {
        let [rust_ns, distance] = in_rust();
        times[0].push(rust_ns);
        for (program, times) in programs.iter_mut().zip(&mut times[1..]) {
            let printed = output(program);
            let numbers: Vec<f64> = printed.split_whitespace().flat_map(str::parse).collect();
            assert!((numbers[1] - distance).abs() < 1e-9, "{program:?} took another path");
            times.push(numbers[0]);
        }
    }
    let [rust, c, dotnet, mono] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("Rust {rust:.0} ns, C {c:.0} ns, C# on .NET {dotnet:.0} ns, C# on Mono {mono:.0} ns");
    hold_to_budgets(&[
        ("C ÷ Rust", Some(c / rust), 1.3),
        ("C# on .NET ÷ Rust", Some(dotnet / rust), 2.0),
        ("C# on Mono ÷ Rust", Some(mono / rust), 2.0),
    ])
}
