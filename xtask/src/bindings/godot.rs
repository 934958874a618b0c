//! Builds, tests and measures the Godot add-on.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::workspace::{Workspace, write_lab_trace};
use crate::{cargo, debian, licences, packages};

const GODOT: Workspace = Workspace("godot");
/// The first Debian that has Godot 4.6.
const RELEASE: &str = "forky";
const PHYSICS_ENGINES: [&str; 2] = ["Jolt Physics", "GodotPhysics3D"];
const GDTOOLKIT: &str = "gdtoolkit==4.5.0";
/// Godot does not exit after an error in a script, so every run has a limit.
const MAX_FRAMES: &str = "20000";
/// Seeds for each kind of course, in the benchmark and in the test.
const BENCH_SEEDS: u32 = 10;
const TEST_SEEDS: u32 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Profile {
    Dev,
    Release,
}

/// Writes the add-on and the demo into `folder`.
pub(super) fn write(folder: PathBuf) -> Result<()> {
    let folder = cargo::fresh_folder(folder)?;
    write_addon(&folder, Profile::Release)?;
    let host = cargo::about_rustc("host")?;
    let notices = licences::of_dependencies(&GODOT.sources(), "sightline-godot", &host)?;
    fs::write(folder.join("addons/sightline/THIRD-PARTY.txt"), notices)?;
    cargo::copy_folder(&GODOT.sources().join("demo"), &folder.join("demo"))?;
    cargo::copy_folder(&folder.join("addons"), &folder.join("demo/addons"))
}

fn write_addon(project: &Path, profile: Profile) -> Result<()> {
    let (build, built) = match profile {
        Profile::Dev => ("build", "debug"),
        Profile::Release => ("build --release", "release"),
    };
    cargo::run(&mut GODOT.cargo(build))?;
    let addon = project.join("addons/sightline");
    let library = format!("{DLL_PREFIX}sightline_godot{DLL_SUFFIX}");
    cargo::copy(&GODOT.target().join(built).join(&library), &addon.join(library))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        cargo::copy(&cargo::root().join(licence), &addon.join(licence))?;
    }
    cargo::copy_folder(&GODOT.sources().join("addon"), &addon)
}

/// Runs the tests on both of Godot's physics engines, and then the linters.
pub(super) fn test() -> Result<()> {
    let project = Project::new(Profile::Dev)?;
    write_lab_trace(&project.0.join("parity/lab.jsonl"))?;
    for engine in PHYSICS_ENGINES {
        project.use_physics(engine)?;
        let report = project.run("--fixed-fps 60 --script tests/run.gd")?;
        ensure!(report.contains("\n0 tests failed"), "the tests failed with {engine}");
        project.play_courses(TEST_SEEDS, Profile::Dev)?;
    }
    project.check_export()?;
    GODOT.lint("")?;
    lint_scripts()
}

/// Prints the figures in docs/godot.md.
pub(super) fn bench() -> Result<()> {
    let project = Project::new(Profile::Release)?;
    project.run("--script tests/chase.gd")?;
    for engine in PHYSICS_ENGINES {
        project.use_physics(engine)?;
        project.play_courses(BENCH_SEEDS, Profile::Release)?;
    }
    Ok(())
}

/// A copy of the demo, with the add-on and the tests, which the editor has imported.
struct Project(PathBuf);

impl Project {
    fn new(profile: Profile) -> Result<Self> {
        let project = Self(cargo::fresh_folder(GODOT.target().join("project"))?);
        write_addon(&project.0, profile)?;
        cargo::copy_folder(&GODOT.sources().join("demo"), &project.0)?;
        cargo::copy_folder(&GODOT.sources().join("tests"), &project.0.join("tests"))?;
        cargo::copy_folder(&super::sources().join("parity"), &project.0.join("parity"))?;
        // Godot 4.6 aborts as it exits, if an import was the first to find an extension.
        let list = cargo::fresh_folder(project.0.join(".godot"))?.join("extension_list.cfg");
        fs::write(list, "res://addons/sightline/sightline.gdextension\n")?;
        project.run("--import")?;
        Ok(project)
    }

    /// Godot with no window, in this project. Its settings and `user://` stay in `target/`.
    fn godot(&self) -> Result<Command> {
        let mut godot = match std::env::var_os("SIGHTLINE_GODOT") {
            Some(program) => Command::new(program),
            None => {
                let unpacked = debian::unpack("godot", RELEASE, &["godot"])
                    .context("set SIGHTLINE_GODOT to the path of Godot 4.6 or later")?;
                unpacked.command(unpacked.path("usr/bin/godot"))?
            }
        };
        godot.args(["--headless", "--quit-after", MAX_FRAMES, "--path"]).arg(&self.0);
        let home = GODOT.target().join("home");
        godot.envs(["CACHE", "CONFIG", "DATA"].map(|kind| (format!("XDG_{kind}_HOME"), &home)));
        Ok(godot)
    }

    /// Prints what Godot prints, and returns it.
    fn run(&self, words: &str) -> Result<String> {
        let output = cargo::output(self.godot()?.args(words.split(' ')))?;
        print!("{output}");
        Ok(output)
    }

    fn use_physics(&self, engine: &str) -> Result<()> {
        println!("{engine}");
        let settings = format!("[physics]\n3d/physics_engine=\"{engine}\"\n");
        Ok(fs::write(self.0.join("override.cfg"), settings)?)
    }

    fn play_courses(&self, seeds: u32, profile: Profile) -> Result<()> {
        let godot = self.godot()?;
        let mut judge = cargo::command("run --example godot_courses");
        judge.args((profile == Profile::Release).then_some("--release"));
        judge.arg("--").arg(seeds.to_string()).arg(godot.get_program()).args(godot.get_args());
        cargo::run(judge.envs(godot.get_envs().filter_map(|(name, value)| Some((name, value?)))))
    }

    /// An exported pack must hold the rigs, and no other TOML file.
    fn check_export(&self) -> Result<()> {
        fs::write(self.0.join("secrets.toml"), "key = 1")?;
        fs::rename(self.0.join("tests/export_presets.cfg"), self.0.join("export_presets.cfg"))?;
        self.run("--export-pack Linux game.zip")?;
        // A zip file holds its names as plain text.
        let pack = String::from_utf8_lossy(&fs::read(self.0.join("game.zip"))?).into_owned();
        ensure!(pack.contains("camera.toml"), "the export lacks the demo's rig");
        ensure!(!pack.contains("secrets.toml"), "the export has a file that is not a rig");
        Ok(())
    }
}

/// Godot itself checks the scripts' types, by the warnings that the demo makes errors.
fn lint_scripts() -> Result<()> {
    let tools = GODOT.target().join("gdtoolkit");
    if !tools.join("bin/gdlint").exists() {
        packages::ensure_these(&[("python3-venv", "Python, for GDScript's linter")])?;
        cargo::run(Command::new("python3").args(["-m", "venv"]).arg(&tools))?;
        cargo::run(Command::new(tools.join("bin/pip")).args(["install", "--quiet", GDTOOLKIT]))?;
    }
    cargo::run(Command::new(tools.join("bin/gdlint")).arg(GODOT.sources()))?;
    cargo::run(Command::new(tools.join("bin/gdformat")).arg("--check").arg(GODOT.sources()))
}
