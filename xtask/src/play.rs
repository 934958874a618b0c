//! `cargo xtask play`.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use crate::cargo;
use crate::packages::{self, Purpose};

/// What is played when there are options and no game, or no display to show the hub on.
const DEFAULT_GAME: &str = "adventure";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Build with every optimisation, which takes longer.
    #[arg(long)]
    release: bool,
    /// A game, then any options of `sightline play`. With nothing, the hub opens.
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "GAME OPTIONS")]
    play_args: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    packages::ensure(Purpose::Play)?;
    let mut play = Command::new(cargo::build_sightline(args.release)?);
    if args.play_args.is_empty() && has_display() {
        return cargo::run(&mut play);
    }
    play.arg("play");
    if args.play_args.first().is_none_or(|first| first.to_string_lossy().starts_with('-')) {
        play.arg(DEFAULT_GAME);
    }
    play.args(&args.play_args);

    let given =
        |option: &str| args.play_args.iter().any(|arg| arg.to_string_lossy().starts_with(option));
    if has_display() || given("--headless") {
        return cargo::run(&mut play);
    }
    eprintln!("There is no display, so a bot plays with no window.");
    play.arg("--headless").args((!given("--demo")).then_some("--demo"));
    if !given("--pictures") {
        play.arg("--pictures").arg(cargo::root().join("target").join("demo"));
    }
    cargo::run(&mut play)
}

pub(crate) fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
