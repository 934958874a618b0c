//! `cargo xtask`: sets up the machine, then plays, tests, lints or measures Sightline.

mod cargo;
mod gallery;
mod lint;
mod monado;
mod packages;
mod play;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::packages::Purpose;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Sets up, plays, tests and measures Sightline")]
enum Task {
    /// Install the system packages that the tests need, and do nothing else.
    Setup,
    /// Build and play a game; with no display, save pictures of a demo.
    Play(play::Args),
    /// Run the tests.
    Test(test::Args),
    /// Check formatting, clippy, rustdoc and the architecture's invariants.
    Lint(lint::Args),
    /// Render the pictures of the README and the manual.
    Gallery(gallery::Args),
    /// Run the benchmarks in benches/.
    Bench {
        /// Run them on the Mesa that comes with Monado, whose software driver has multiview.
        #[arg(long)]
        new_mesa: bool,
        /// Passed to `cargo bench`, such as `--bench NAME`.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        cargo_args: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            error
                .downcast_ref::<cargo::Failed>()
                .map_or(ExitCode::FAILURE, cargo::Failed::exit_code)
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Setup => packages::ensure(Purpose::Test),
        Task::Play(args) => play::run(&args),
        Task::Test(args) => test::run(&args),
        Task::Lint(args) => lint::run(&args),
        Task::Gallery(args) => gallery::run(&args),
        Task::Bench { new_mesa, cargo_args } => {
            packages::ensure(Purpose::Build)?;
            let mut bench = cargo::command("bench --package sightline-benches --no-fail-fast");
            if new_mesa {
                monado::run_on_its_mesa(&mut bench)?;
            }
            cargo::run(bench.args(cargo_args))
        }
    }
}
