//! `cargo xtask test`.

use std::ffi::OsString;
use std::path::{PathBuf, absolute};
use std::process::Command;

use anyhow::Result;

use crate::cargo;
use crate::packages::{self, Purpose};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also run the long matrices and soaks.
    #[arg(long)]
    full: bool,
    /// Also build with the `tracy` feature, and capture from that build.
    #[arg(long)]
    tracy: bool,
    /// Also check that every glTF file under this folder loads.
    #[arg(long, value_name = "FOLDER")]
    gltf: Option<PathBuf>,
    /// Run only the tests whose names contain this.
    filter: Option<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    packages::ensure(Purpose::Test)?;
    let test = |words: &str| {
        let mut test = cargo::command("test --workspace --no-fail-fast");
        test.args(words.split_whitespace()).envs(args.full.then_some(("SIGHTLINE_FULL", "1")));
        test
    };
    let samples = args.gltf.as_ref().map(absolute).transpose()?;
    let variable = samples.as_ref().map(|folder| ("SIGHTLINE_GLTF_SAMPLES", folder));
    cargo::run(test("").args(&args.filter).envs(variable))?;
    if let Some(folder) = &samples {
        let mut files = cargo::files_under(folder)?;
        files.retain(|file| file.extension().is_some_and(|kind| kind == "glb" || kind == "gltf"));
        anyhow::ensure!(!files.is_empty(), "{} holds no .glb or .gltf file", folder.display());
        cargo::run(Command::new(cargo::build_sightline(false)?).arg("check").args(files))?;
    }
    if args.tracy {
        cargo::run(&mut test("--features sightline-app/tracy --test app tracy::"))?;
    }
    Ok(())
}
