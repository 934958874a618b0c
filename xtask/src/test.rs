//! `cargo xtask test`.

use std::ffi::OsString;
use std::path::{PathBuf, absolute};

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
    if args.tracy {
        cargo::run(&mut test("--features sightline-app/tracy --test app tracy::"))?;
    }
    Ok(())
}
