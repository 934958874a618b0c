//! `cargo xtask bindings`: builds what other engines need into `target/bindings`.

mod bevy;
pub(crate) mod csharp;
mod generate;
mod godot;
mod workspace;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{cargo, packages};

const C_LINTERS: [(&str, &str); 2] =
    [("clang-format", "clang-format, for C and C++"), ("clang-tidy", "clang-tidy, for C and C++")];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Build only the C API, with the C++ and C# that wrap it.
    #[arg(long)]
    c: bool,
    /// Only generate the C header and C#'s declarations, after a change to the C API.
    #[arg(long, conflicts_with = "c")]
    generate: bool,
    /// Only test and lint one engine's binding, as `cargo xtask test --full` does.
    #[arg(long, value_name = "ENGINE", conflicts_with_all = ["c", "generate"])]
    test: Option<Engine>,
    /// Only measure one engine's binding.
    #[arg(long, value_name = "ENGINE", conflicts_with_all = ["c", "generate", "test"])]
    bench: Option<Engine>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    Godot,
    Bevy,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    match (args.test, args.bench) {
        (Some(Engine::Godot), _) => return godot::test(),
        (Some(Engine::Bevy), _) => return bevy::test(),
        (_, Some(Engine::Godot)) => return godot::bench(),
        (_, Some(Engine::Bevy)) => return bevy::bench(),
        (None, None) => {}
    }
    generate::write()?;
    if !args.generate {
        let folder = if args.c { write_c_api()? } else { write()? };
        println!("{}", folder.display());
    }
    Ok(())
}

/// The folder of the bindings' sources.
fn sources() -> PathBuf {
    cargo::root().join("camera/bindings")
}

/// Builds every binding, and returns their folder.
pub(crate) fn write() -> Result<PathBuf> {
    let folder = write_c_api()?;
    godot::write(folder.join("godot"))?;
    Ok(folder)
}

/// Builds only the C API, with the C++ and C# that wrap it. Returns their folder.
pub(crate) fn write_c_api() -> Result<PathBuf> {
    let libraries = build_libraries()?;
    let out = cargo::root().join("target").join("bindings");
    let lib = cargo::fresh_folder(out.join("lib"))?;
    for library in libraries {
        cargo::copy(&library, &lib.join(library.file_name().context("a library has a name")?))?;
    }
    for (from, to) in [("c/include", "include"), ("c/examples", "examples"), ("csharp", "csharp")] {
        cargo::copy_folder(&sources().join(from), &cargo::fresh_folder(out.join(to))?)?;
    }
    Ok(out)
}

/// Builds the shared library and the static one, and returns their files.
fn build_libraries() -> Result<Vec<PathBuf>> {
    // Cargo does link-time optimisation only if the rlib is left out.
    let mut build = cargo::command(
        "rustc --release --package sightline-c --lib --crate-type cdylib,staticlib \
         --message-format json-render-diagnostics --",
    );
    // Programs then look for the library by its name, and not at the path where it was built.
    if cfg!(target_os = "linux") {
        build.arg("-Clink-arg=-Wl,-soname,libsightline.so");
    } else if cfg!(target_os = "macos") {
        build.arg("-Clink-arg=-Wl,-install_name,@rpath/libsightline.dylib");
    }
    let files = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        let is_ours = message["target"]["name"] == "sightline";
        serde_json::from_value(message["filenames"].clone()).ok().filter(|_| is_ours)
    };
    cargo::output(&mut build)?.lines().find_map(files).context("cargo did not name the libraries")
}

/// The linters that are quick enough for CI.
pub(crate) fn lint() -> Result<()> {
    packages::ensure_these(&C_LINTERS)?;
    let root = cargo::root();
    let mut files = cargo::files_under(&sources().join("c"))?;
    files.extend(cargo::files_under(&root.join("benches/bindings"))?);
    files.retain(|file| !file.ends_with("sightline.h"));
    let ending = |endings: &[&str]| -> Vec<&PathBuf> {
        let matches = |file: &&PathBuf| endings.iter().any(|end| has_extension(file, end));
        files.iter().filter(matches).collect()
    };

    let mut format = Command::new("clang-format");
    format.arg(format!("--style=file:{}", sources().join("c/.clang-format").display()));
    cargo::run(format.args(["--dry-run", "-Werror"]).args(ending(&["c", "h", "cpp", "hpp"])))?;
    for (extension, standard) in [("c", "-std=c99"), ("cpp", "-std=c++17")] {
        let mut tidy = Command::new("clang-tidy");
        tidy.arg(format!("--config-file={}", sources().join("c/.clang-tidy").display()));
        tidy.arg("--quiet").args(ending(&[extension]));
        tidy.args(["--", standard, "-Wall", "-Wextra", "-I"]).arg(sources().join("c/include"));
        cargo::run(&mut tidy)?;
    }
    Ok(())
}

/// The checks that only `cargo xtask test --full` runs, beside those that are Rust tests.
pub(crate) fn check_full() -> Result<()> {
    csharp::lint()?;
    godot::test()?;
    bevy::test()
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension() == Some(OsStr::new(extension))
}
