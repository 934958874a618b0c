//! `cargo xtask`: sets up the machine, then plays, tests, lints, measures or packs Sightline.

mod bench;
mod bindings;
mod cargo;
mod debian;
mod dist;
mod drivers;
mod gallery;
mod licences;
mod lint;
mod monado;
mod packages;
mod play;
mod schema;
mod test;
mod windows;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::packages::Purpose;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Sets up, plays, tests and measures Sightline")]
enum Task {
    /// Install the system packages that the tests need, and do nothing else.
    Setup,
    /// Build, and open the hub or a game. With no display, save screenshots of a demo.
    Play(play::Args),
    /// Run the tests.
    Test(test::Args),
    /// Check formatting, clippy, rustdoc and the architecture's invariants.
    Lint(lint::Args),
    /// Render the screenshots for the README and the manual.
    Gallery(gallery::Args),
    /// Run the benchmarks, and fail if one is over its budget.
    Bench(bench::Args),
    /// Build the camera's bindings for other languages and engines, into target/bindings.
    Bindings(bindings::Args),
    /// Build the release archive.
    Dist(dist::Args),
    /// Generate the rig schema, and the descriptions in the rig reference, from doc comments.
    Schema,
    /// Type-check the workspace for Windows.
    Windows,
    /// Test on other Vulkan drivers, and with a current validation layer.
    Drivers(drivers::Args),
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
        Task::Bench(args) => bench::run(&args),
        Task::Bindings(args) => bindings::run(&args),
        Task::Dist(args) => dist::run(&args),
        Task::Schema => schema::write(),
        Task::Windows => windows::check(),
        Task::Drivers(args) => drivers::run(&args),
    }
}
