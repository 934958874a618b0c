//! The subcommands, one per file.

mod audit;
mod check;
mod lab;
mod survey;

use std::process::ExitCode;

use anyhow::Result;

use crate::arguments;
use crate::tools::Tools;
use crate::verdict::{self, Verdict};

/// The commands, for a program that has others too. Add them with `#[command(flatten)]`.
#[derive(clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Run rigs through scenarios, with no GPU.
    Lab(lab::Args),
    /// Find camera faults in a trace from any engine.
    Audit(audit::Args),
    /// Run a character through a whole level, and find where a rig's camera has faults.
    Survey(survey::Args),
    /// Validate rigs, scenarios, clips, levels, glTF files and traces without running them.
    Check(check::Args),
}

/// Test game cameras, with no GPU or window.
#[derive(clap::Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

impl Tools {
    /// Runs the command that this process's arguments name, and returns its exit status.
    pub fn main(&self) -> ExitCode {
        let Cli { command } = arguments::parse(&std::env::args_os().collect::<Vec<_>>());
        verdict::exit_code(self.run(&command))
    }

    /// Runs one command.
    pub fn run(&self, command: &Command) -> Result<Verdict> {
        match command {
            Command::Lab(args) => lab::run(args, self),
            Command::Audit(args) => audit::run(args, self),
            Command::Survey(args) => survey::run(args, self),
            Command::Check(args) => check::run(args, self),
        }
    }
}
