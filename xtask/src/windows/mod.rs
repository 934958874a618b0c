//! `cargo xtask windows`, which type-checks the workspace for Windows, and the build for `dist`.

mod linker;
mod wine;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo;
pub(crate) use linker::runtime_notice;
pub(crate) use wine::try_under_wine;

pub(crate) const TARGET: &str = "x86_64-pc-windows-msvc";

/// Cross-compiles `sightline.exe`, and returns its path.
pub(crate) fn build(release: bool) -> Result<PathBuf> {
    let mut build = cargo::command("build --package sightline-app --target");
    build.arg(TARGET);
    if release {
        build.arg("--release");
    } else {
        cargo::turn_off_optimisation(&mut build);
    }
    let mut flags = linker::flags()?;
    flags.extend(other_sysroot()?.map(|sysroot| format!("--sysroot={}", sysroot.display())));
    cargo::executable_of(build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
}

pub(crate) fn check() -> Result<()> {
    // Criterion has a part in C, which would need a compiler for Windows.
    let mut check =
        cargo::command("check --workspace --exclude sightline-benches --all-targets --target");
    check.arg(TARGET);
    if let Some(sysroot) = other_sysroot()? {
        check.env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}", sysroot.display()));
    }
    cargo::run(&mut check)
}

/// Where the target's standard library is, unless the toolchain has it or rustup can add it.
fn other_sysroot() -> Result<Option<PathBuf>> {
    let has_target = |sysroot: &Path| sysroot.join("lib/rustlib").join(TARGET).exists();
    let own = cargo::output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let release = cargo::about_rustc("release")?;
    let other = cargo::root().join("target").join(format!("windows-std-{release}"));
    if has_target(&other) {
        return Ok(Some(other));
    }
    let add = || cargo::run(Command::new("rustup").args(["target", "add", TARGET]));
    if has_target(own.trim().as_ref()) || add().is_ok() {
        return Ok(None);
    }
    let mut conda = Command::new("micromamba");
    conda
        .args(["create", "--yes", "--no-deps", "--channel", "conda-forge", "--prefix"])
        .arg(&other);
    cargo::run(conda.arg(format!("rust-std-{TARGET}={release}"))).with_context(|| {
        format!("neither rustup nor micromamba can get the standard library for {TARGET}")
    })?;
    Ok(Some(other))
}
