//! Unpacks packages of a newer Debian into `target/`, and runs their programs from there. Nothing
//! is installed on the system.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// The root folder of some packages, and of everything that they depend on.
pub(crate) struct Unpacked(PathBuf);

/// Unpacks `packages` of `release` into `target/NAME/RELEASE`, unless they are there already.
pub(crate) fn unpack(name: &str, release: &str, packages: &[&str]) -> Result<Unpacked> {
    ensure!(cfg!(target_os = "linux"), "{name} is set up only on Linux");
    let folder = cargo::root().join("target").join(name);
    let root = folder.join(release);
    // The list is written last, so that an interrupted download is not mistaken for a full one.
    let list = root.join("packages.txt");
    if fs::read_to_string(&list).ok() != Some(packages.join("\n")) {
        eprintln!("Unpacking Debian {release}'s {} into {}", packages.join(", "), root.display());
        cargo::fresh_folder(root.clone())?;
        let work = cargo::fresh_folder(folder.join("download"))?;
        for package in download(&work, release, packages)? {
            cargo::output(Command::new("dpkg-deb").arg("--extract").arg(package).arg(&root))?;
        }
        fs::remove_dir_all(&work)?;
        fs::write(list, packages.join("\n"))?;
    }
    Ok(Unpacked(root))
}

impl Unpacked {
    /// The path of `within`, such as `usr/bin/sway`.
    pub(crate) fn path(&self, within: &str) -> PathBuf {
        self.0.join(within)
    }

    pub(crate) fn libraries(&self) -> PathBuf {
        self.path(&format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH))
    }

    /// The manifest of one of Mesa's Vulkan drivers, such as `lvp`, for `VK_DRIVER_FILES`.
    pub(crate) fn driver(&self, name: &str) -> PathBuf {
        self.path(&format!("usr/share/vulkan/icd.d/{name}_icd.json"))
    }

    /// The words to put before a program, so that it starts with the unpacked dynamic linker and
    /// libraries.
    pub(crate) fn runner(&self) -> Result<Vec<OsString>> {
        let files = self.libraries().read_dir()?.flatten().map(|entry| entry.path());
        let linker = files.filter(|file| file.to_string_lossy().contains("/ld-linux")).min();
        let folders = ["", "pulseaudio"].map(|within| self.libraries().join(within));
        Ok(vec![
            linker.context("no linker was unpacked")?.into(),
            "--library-path".into(),
            std::env::join_paths(folders)?,
        ])
    }

    /// `program`, started through [`runner`](Self::runner).
    pub(crate) fn command(&self, program: impl AsRef<Path>) -> Result<Command> {
        let runner = self.runner()?;
        let mut command = Command::new(&runner[0]);
        command.args(&runner[1..]).arg(program.as_ref());
        Ok(command)
    }

    /// Makes `cargo` start its programs through [`runner`](Self::runner).
    pub(crate) fn run_cargo_inside(&self, cargo: &mut Command) -> Result<()> {
        let runner = self.runner()?;
        let runner: serde_json::Value = runner.iter().map(|word| word.to_string_lossy()).collect();
        cargo.args(["--config", &format!("target.'cfg(unix)'.runner = {runner}")]);
        Ok(())
    }
}

/// Downloads the packages and all their dependencies, using an empty apt state.
fn download(work: &Path, release: &str, packages: &[&str]) -> Result<Vec<PathBuf>> {
    for folder in ["lists/partial", "cache/archives/partial", "none"] {
        fs::create_dir_all(work.join(folder))?;
    }
    fs::write(work.join("status"), "")?;
    fs::write(
        work.join("list"),
        format!("deb [signed-by={KEYRING}] {} {release} main\n", mirror()?),
    )?;
    let places = [
        ("Etc::sourcelist", "list"),
        ("Etc::sourceparts", "none"),
        ("Cache", "cache"),
        ("State::lists", "lists"),
        ("State::status", "status"),
        ("State::extended_states", "extended"),
    ];
    let places =
        places.map(|(key, name)| format!("Dir::{key} \"{}\";\n", work.join(name).display()));
    // The system's own hooks would clean the system's cache.
    let hooks = "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n";
    fs::write(work.join("apt.conf"), places.concat() + hooks)?;
    let apt_get = |words: &str| {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "--config-file"]).arg(work.join("apt.conf")).args(words.split(' '));
        command
    };
    cargo::run(&mut apt_get("update"))?;
    cargo::run(apt_get("install --download-only --yes --no-install-recommends").args(packages))?;
    let mut files = cargo::files_under(&work.join("cache/archives"))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "deb"));
    Ok(files)
}

/// The Debian mirror that this machine uses.
fn mirror() -> Result<String> {
    let mut list = Command::new("apt-get");
    let sources =
        cargo::output(list.args(["indextargets", "--no-release-info", "--format", "$(REPO_URI)"]))?;
    let mirror = sources.lines().find(|source| source.trim_end_matches('/').ends_with("/debian"));
    mirror.map(str::to_owned).context("apt has no Debian mirror; run the tests on Debian 12 or 13")
}
