//! The subcommands, one to a file.

mod doctor;
mod play;

use anyhow::Result;

use crate::verdict::Verdict;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play a game.
    Play(Box<play::Args>),
    /// List the GPUs, the OpenXR runtime and the pads, and say what is missing.
    Doctor,
}

impl Command {
    pub(crate) fn run(&self) -> Result<Verdict> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Doctor => doctor::run(),
        }
    }
}
