//! The subcommands, one per file.

mod audit;
mod bench;
mod check;
mod clip;
mod device;
mod doctor;
mod file_kind;
mod hub;
mod lab;
mod play;
mod survey;

use anyhow::Result;

use crate::verdict::Verdict;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Open the menu of games. This is the default command.
    Hub(hub::Args),
    /// Play a game.
    Play(Box<play::Args>),
    /// Run rigs through scenarios, with no GPU.
    Lab(lab::Args),
    /// Find camera faults in a trace from any engine.
    Audit(audit::Args),
    /// Run a character through a whole level, and find where a rig's camera has faults.
    Survey(survey::Args),
    /// Work with keyframed camera clips.
    #[command(subcommand)]
    Clip(clip::Command),
    /// Validate rigs, scenarios, clips, levels, glTF files and traces without running them.
    Check(check::Args),
    /// Measure the games and the load scenes on this machine.
    Bench(bench::Args),
    /// List the GPUs, the OpenXR runtime and the pads, and say what is missing.
    Doctor,
}

impl Command {
    pub(crate) fn run(&self) -> Result<Verdict> {
        match self {
            Self::Hub(args) => hub::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Play(args) => play::run(args),
            Self::Lab(args) => lab::run(args),
            Self::Audit(args) => audit::run(args),
            Self::Survey(args) => survey::run(args),
            Self::Clip(command) => clip::run(command),
            Self::Check(args) => check::run(args),
            Self::Doctor => doctor::run(),
        }
    }
}
