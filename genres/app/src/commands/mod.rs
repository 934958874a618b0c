//! The subcommands, one per file.

mod bench;
mod clip;
mod device;
mod doctor;
mod hub;
mod play;
mod tour;
mod video;

use anyhow::Result;
use sightline_camera::rig::Registry;
use sightline_tools::Tools;

use crate::settings::is_settings_file;
use crate::verdict::Verdict;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Open the menu of games. This is the default command.
    Hub(hub::Args),
    /// Play a game.
    Play(Box<play::Args>),
    /// Watch one camera problem in each genre, in a first attempt and then solved.
    Tour(tour::Args),
    #[command(flatten)]
    Tool(sightline_tools::Command),
    /// Work with keyframed camera clips.
    #[command(subcommand)]
    Clip(clip::Command),
    /// Measure the games and the load scenes on this machine.
    Bench(bench::Args),
    /// List the GPUs, the OpenXR runtime and the pads, and say what is missing. Or test the GPU.
    Doctor(doctor::Args),
}

impl Command {
    pub(crate) fn run(&self) -> Result<Verdict> {
        match self {
            Self::Hub(args) => hub::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Play(args) => play::run(args),
            Self::Tour(args) => tour::run(args),
            Self::Tool(command) => tools().run(command),
            Self::Clip(command) => clip::run(command),
            Self::Doctor(args) => doctor::run(args),
        }
    }
}

/// The commands that need no GPU, with the built-in stages and the games' levels.
fn tools() -> Tools {
    let mut tools = Tools::new(Registry::default());
    tools.levels = sightline_games::level;
    tools.describe_file = |path| is_settings_file(path).then_some("a settings file");
    tools
}
