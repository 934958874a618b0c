//! The `sightline` command.

mod commands;
mod output;
mod verdict;

use std::process::ExitCode;

use clap::Parser;
use sightline_games::GAMES;

use crate::commands::Command;

/// Play, test and profile game cameras. With no command, play the first game.
#[derive(Parser)]
#[command(name = "sightline", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let cli = match std::env::args_os().nth(1) {
        Some(_) => Cli::parse(),
        None => Cli::parse_from(["sightline", "play", GAMES[0].name]),
    };
    verdict::exit_code(cli.command.run())
}
