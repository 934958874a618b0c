//! `cargo xtask bench`.

mod frames;
mod peer;
mod scorecard;
mod shaders;

use std::ffi::OsString;

use anyhow::Result;

use crate::packages::{self, Purpose};
use crate::{bindings, cargo, monado};
use scorecard::Scorecard;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Measure only whole frames, with `sightline bench`: every game, and the scaling of `crowd`.
    #[arg(long, conflicts_with = "cargo_args")]
    frames: bool,
    /// Measure only `crowd`, beside the same scene in Bevy, which takes many minutes to build.
    #[arg(long, conflicts_with = "cargo_args")]
    peer: bool,
    /// Measure only the shaders' registers and spills, on AMD's compiler. It needs no GPU.
    #[arg(long, conflicts_with = "cargo_args")]
    shaders: bool,
    /// Measure only the CPU time of 50 s of each game, on AMD's driver. It needs no GPU.
    #[arg(long, conflicts_with = "cargo_args")]
    radv: bool,
    /// Run benches/ on the Mesa that comes with Monado, whose software driver has multiview.
    #[arg(long)]
    new_mesa: bool,
    /// Measure only what is in benches/, with these for `cargo bench`: `--bench NAME`, say.
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    cargo_args: Vec<OsString>,
}

/// With no options, it measures all but the peer and what needs AMD's driver.
pub(crate) fn run(args: &Args) -> Result<()> {
    packages::ensure(if args.peer { Purpose::Test } else { Purpose::Play })?;
    let mut benched = Ok(());
    let is_default = !args.frames && !args.peer && !args.shaders && !args.radv;
    if is_default {
        // As a part of the whole workspace, they share their build with the binary's.
        let mut bench = cargo::command("bench --workspace --no-fail-fast");
        if args.new_mesa {
            monado::run_on_its_mesa(&mut bench)?;
        }
        let mentions =
            |text| args.cargo_args.iter().any(|word| word.to_string_lossy().contains(text));
        if !mentions("--bench") {
            bench.args(["--bench", "*"]);
        }
        if !mentions("--bench") || mentions("bindings") {
            bench.env("SIGHTLINE_BINDINGS", bindings::write_c_api()?);
            bench.envs(bindings::csharp::ensure()?);
        }
        benched = cargo::run(bench.args(&args.cargo_args));
    }
    if !args.cargo_args.is_empty() {
        return benched;
    }
    let mut card = Scorecard::new()?;
    if args.frames || is_default {
        frames::measure(&mut card)?;
    }
    if args.radv {
        frames::measure_on_radv(&mut card)?;
    }
    if args.shaders {
        shaders::measure(&mut card)?;
    }
    if args.peer {
        peer::measure(&mut card)?;
    }
    card.finish().and(benched)
}
