//! The subcommands, one to a file.

mod doctor;

use anyhow::Result;

use crate::verdict::Verdict;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the GPUs, the OpenXR runtime and the pads, and say what is missing.
    Doctor,
}

impl Command {
    pub(crate) fn run(&self) -> Result<Verdict> {
        match self {
            Self::Doctor => doctor::run(),
        }
    }
}
