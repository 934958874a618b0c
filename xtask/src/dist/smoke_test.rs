//! Smoke-tests each way of installing Sightline, outside the checkout.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{CRATES, VERSION};
use crate::{cargo, windows};

/// A temporary folder outside the checkout, which is removed on drop.
struct TempFolder(PathBuf);

impl TempFolder {
    fn new() -> Result<Self> {
        let name = format!("sightline-trial-{}", std::process::id());
        cargo::fresh_folder(std::env::temp_dir().join(name)).map(Self)
    }

    fn unpack(&self, archive: &Path) -> Result<()> {
        cargo::run(Command::new("tar").arg("-xzf").arg(archive).current_dir(&self.0))
    }

    /// Runs `program` with `words`, and checks that it plays and draws half a second of `game`.
    fn play(&self, program: &Path, words: &str, game: &str) -> Result<()> {
        const SHORT_RUN: &str =
            "--demo --headless --seconds 0.5 --size 160x90 --screenshot last.png --summary s.json";
        let mut play = Command::new(program);
        cargo::run(
            play.args(words.split_whitespace()).args(SHORT_RUN.split(' ')).current_dir(&self.0),
        )?;
        let summary: Value = serde_json::from_slice(&fs::read(self.0.join("s.json"))?)?;
        ensure!(
            summary["game"] == game && summary["frames"] == 31,
            "it did not play {game}: {summary}"
        );
        Ok(fs::remove_file(self.0.join("last.png"))?)
    }

    /// Runs `cargo install` into this folder. It is unoptimised.
    fn install(&self, source: &mut Command) -> Result<PathBuf> {
        cargo::turn_off_optimisation(source);
        let target = cargo::root().join("target").join("trial");
        source.args(["--debug", "--root", ".", "--target-dir"]).arg(target).current_dir(&self.0);
        cargo::run(source).map(|()| self.0.join(format!("bin/sightline{EXE_SUFFIX}")))
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

pub(super) fn archive(archive: &Path, name: &str) -> Result<()> {
    let temp = TempFolder::new()?;
    temp.unpack(archive)?;
    let folder = temp.0.join(name);
    let program = |suffix: &str| folder.join(format!("sightline{suffix}{EXE_SUFFIX}"));
    temp.play(&program(""), "play adventure", "adventure")?;
    temp.play(&program("-tracy"), "play fps", "fps")?;
    for game in cargo::games()? {
        // Move it away from the rest of the archive, to show that it needs nothing beside it.
        let alone = temp.0.join(format!("sightline-{game}{EXE_SUFFIX}"));
        fs::rename(program(&format!("-{game}")), &alone)?;
        temp.play(&alone, "", &game)?;
    }
    c_examples(&folder.join("bindings"))?;
    let notices = fs::read_to_string(folder.join("THIRD-PARTY.txt"))?;
    for required in ["rapier3d", "tracy-client", "UBUNTU FONT LICENCE", "Source Foundry"] {
        ensure!(notices.contains(required), "the archive's notices lack {required}");
    }
    Ok(())
}

pub(super) fn windows_archive(archive: &Path, name: &str) -> Result<()> {
    let temp = TempFolder::new()?;
    temp.unpack(archive)?;
    windows::try_under_wine(&temp.0.join(name))
}

/// Builds and runs the examples as their guides say to: one with each kind of library.
fn c_examples(bindings: &Path) -> Result<()> {
    for line in [
        "cc -std=c99 -Wall -Werror -Iinclude examples/orbit.c lib/libsightline.a -lm -o orbit",
        "c++ -std=c++17 -Wall -Werror -Iinclude examples/orbit.cpp -Llib -lsightline -Wl,-rpath,lib -o orbit",
    ] {
        cargo::run(
            Command::new("sh").args(["-c", &format!("{line} && ./orbit")]).current_dir(bindings),
        )?;
    }
    Ok(())
}

pub(super) fn git_install() -> Result<()> {
    let temp = TempFolder::new()?;
    let url = format!("file://{}", cargo::root().display());
    let program = temp.install(cargo::command("install sightline-app --locked --git").arg(url))?;
    temp.play(&program, "play racing", "racing")
}

pub(super) fn packaged_crates() -> Result<()> {
    const PACKAGE: &str = "package --workspace --exclude xtask --exclude sightline-benches \
                           --exclude sightline-c --no-verify --allow-dirty";
    let temp = TempFolder::new()?;
    let target = cargo::root().join("target");
    cargo::run(cargo::command(PACKAGE).arg("--target-dir").arg(&target))?;
    let mut patches = String::from("\n[patch.crates-io]\n");
    for name in CRATES.map(|name| format!("sightline-{name}")) {
        temp.unpack(&target.join(format!("package/{name}-{VERSION}.crate")))?;
        if name != "sightline-app" {
            patches += &format!("{name} = {{ path = \"../{name}-{VERSION}\" }}\n");
        }
    }
    let app = temp.0.join(format!("sightline-app-{VERSION}"));
    fs::write(app.join("Cargo.toml"), fs::read_to_string(app.join("Cargo.toml"))? + &patches)?;
    let program = temp.install(cargo::command("install --locked --path").arg(app))?;
    temp.play(&program, "play horror", "horror")
}
