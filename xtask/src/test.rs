//! `cargo xtask test`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::packages::{self, Purpose};
use crate::{bindings, cargo, dist, drivers, monado, schema, windows};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also run the long matrices and soak tests. With no filter, check Tracy, other drivers and engines,
    /// Windows and the packages too.
    #[arg(long)]
    full: bool,
    /// Also build with the `tracy` feature, and capture from that build.
    #[arg(long)]
    tracy: bool,
    /// Fail if Monado cannot be set up, instead of skipping the headset and Wayland tests.
    #[arg(long)]
    require_xr: bool,
    /// Also check that every glTF file under this folder loads.
    #[arg(long, value_name = "FOLDER")]
    gltf: Option<PathBuf>,
    /// Run only the tests whose names contain this.
    filter: Option<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    packages::ensure(if args.full { Purpose::FullTest } else { Purpose::Test })?;
    let monado = match monado::ensure() {
        Err(error) if args.require_xr => return Err(error.context("Monado cannot be set up")),
        monado => monado,
    };
    let test = |words: &str| {
        let mut test = cargo::command("test --workspace --no-fail-fast");
        test.args(words.split_whitespace()).envs(args.full.then_some(("SIGHTLINE_FULL", "1")));
        test
    };
    let root = monado.iter().map(|monado| ("SIGHTLINE_MONADO", monado.path("")));
    let dotnet = if args.full { bindings::csharp::ensure()? } else { Vec::new() };
    let tested = cargo::run(test("").args(&args.filter).envs(root).envs(dotnet));
    if let Err(why) = &monado {
        eprintln!("\nWARNING: THE HEADSET AND WAYLAND TESTS WERE SKIPPED: {why:#}\n");
    }
    tested?;
    // The system's driver has no usable anisotropy. With `--full`, `drivers` runs every image test.
    if args.filter.is_none() && !args.full && cfg!(target_os = "linux") {
        drivers::test_on_swiftshader("render::materials")?;
    }
    if let Some(folder) = &args.gltf {
        check_gltf_files(folder)?;
    }
    let is_whole = args.full && args.filter.is_none();
    if args.tracy || is_whole {
        cargo::run(&mut test("--features sightline-app/tracy --test app tracy::"))?;
    }
    if is_whole {
        schema::check()?;
        drivers::run(&drivers::Args::default())?;
        bindings::check_full()?;
        windows::check()?;
        dist::run(&dist::Args { check: true, windows: true, unoptimised: true })?;
        dist::run(&dist::Args { check: true, ..Default::default() })?;
    }
    Ok(())
}

/// Runs `sightline check` on every glTF file under `folder`.
fn check_gltf_files(folder: &Path) -> Result<()> {
    let mut files = cargo::files_under(folder)?;
    files.retain(|file| file.extension().is_some_and(|kind| kind == "gltf" || kind == "glb"));
    ensure!(!files.is_empty(), "{} has no glTF files", folder.display());
    cargo::run(Command::new(cargo::build_sightline(false)?).arg("check").args(files))
}
