//! The `sightline` command.

mod commands;
mod verdict;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// Play, test and profile game cameras.
#[derive(Parser)]
#[command(name = "sightline", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    verdict::exit_code(Cli::parse().command.run())
}
