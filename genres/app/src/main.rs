//! The `sightline` command.

mod bench;
mod commands;
mod hub;
mod inspector;
mod menus;
mod overlay_ui;
mod pipeline_cache;
mod self_test;
mod settings;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use sightline_games::GAMES;
use sightline_tools::{interrupt, output, terminal, verdict};

use crate::commands::Command;

/// Play, test and profile game cameras. With no command, open the hub.
#[derive(Parser)]
#[command(name = "sightline", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let Cli { command } = sightline_tools::arguments::parse(&arguments());
    verdict::exit_code(command.run())
}

/// The command line with its implied subcommand: `hub` when there are no arguments, and
/// `play GAME` for a copy of the program that is named `sightline-GAME`.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let program = arguments.first().and_then(|path| Path::new(path).file_stem()?.to_str());
    let name = program.and_then(|program| program.strip_prefix("sightline-"));
    let command = match GAMES.iter().find(|game| Some(game.name) == name) {
        Some(game) => vec!["play", game.name],
        None if arguments.len() == 1 => vec!["hub"],
        None => return arguments,
    };
    arguments.splice(1..1, command.into_iter().map(OsString::from));
    arguments
}
