//! The options of `sightline play`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches};
use glam::DVec3;
use sightline_engine::frame::{Game, GameOption};
use sightline_games::GAMES;
use sightline_sim::tick::MAX_PLAYERS;
use sightline_tools::arguments::point;

use crate::commands::device::{DeviceArgs, number};
use crate::output::Force;

pub(in crate::commands) const SECONDS: RangeInclusive<f64> = 0.0..=86_400.0;
const PICTURE_INTERVAL_S: RangeInclusive<f64> = 0.01..=86_400.0;
pub(in crate::commands) const FPS: RangeInclusive<f64> = 1.0..=10_000.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play.
    #[arg(value_parser = game_parser())]
    pub(super) game: &'static Game,

    /// Local players, in split screen [default: 1].
    #[arg(long, value_name = "1..4", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    pub(super) players: Option<u8>,
    /// Give the second player the arrow keys and the keys around them, instead of a gamepad.
    #[arg(long, conflicts_with_all = ["demo", "replay", "headless"])]
    pub(super) share_keyboard: bool,
    /// Let bots play.
    #[arg(long, conflicts_with = "replay")]
    pub(super) demo: bool,
    /// The random seed of the simulation [default: 1].
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Use these cameras: a built-in rig's name, or a rig file, which is reloaded on each save.
    #[arg(long, value_name = "RIG")]
    pub(super) rig: Option<PathBuf>,
    /// Show the match through a second camera too: `naive`, a built-in rig's name, or a rig file.
    #[arg(long, value_name = "RIG")]
    pub(super) compare: Option<PathBuf>,
    /// Play adventure or sandbox in this glTF level.
    #[arg(long, value_name = "F.glb")]
    pub(super) level: Option<PathBuf>,
    /// Start here, in adventure, horror, platformer or sandbox.
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    pub(super) spawn: Option<DVec3>,
    /// Play a recording back. It sets the players, seed, level and options.
    #[arg(long, value_name = "F")]
    pub(super) replay: Option<PathBuf>,

    #[command(flatten)]
    pub(super) run: RunArgs,
    #[command(flatten, next_help_heading = "Game-specific options")]
    pub(super) game_options: GameOptions,
}

/// The options that `play` and `clip play` share: duration, display and output files.
#[derive(clap::Args, Default)]
pub(crate) struct RunArgs {
    /// End after this much real time.
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = |text: &str| number(text, SECONDS))]
    pub(super) seconds: Option<f64>,
    #[command(flatten, next_help_heading = "Display")]
    pub(super) display: DisplayArgs,
    #[command(flatten, next_help_heading = "Files to write")]
    pub(super) files: FileArgs,
}

#[derive(clap::Args, Default)]
pub(super) struct DisplayArgs {
    /// Open no window, and run as fast as possible. Without --seconds, end at the first outcome, the
    /// replay's end or 300 s.
    #[arg(long)]
    pub(super) headless: bool,
    /// With --headless: do not use Vulkan at all.
    #[arg(long, requires = "headless", conflicts_with_all = ["screenshot", "pictures", "validate", "draw_all"])]
    pub(super) no_render: bool,
    /// With --headless: draw every frame. --profile implies this.
    #[arg(long, requires = "headless")]
    pub(super) draw_all: bool,
    /// Frames per second: the exact rate with --headless [default: 60], or a limit in a window.
    #[arg(long, value_name = "HZ", allow_negative_numbers = true, value_parser = |text: &str| number(text, FPS))]
    pub(super) fps: Option<f64>,
    /// Require a headset, through OpenXR. With --headless, there is no spectator window.
    #[arg(long, conflicts_with = "no_render")]
    pub(super) xr: bool,
    /// Leave out the captions that name what the camera is doing.
    #[arg(long)]
    pub(super) no_captions: bool,
    /// Leave out the game's HUD, and the captions.
    #[arg(long)]
    pub(super) no_hud: bool,
    #[command(flatten)]
    pub(super) device: DeviceArgs,
}

#[derive(clap::Args, Default)]
pub(super) struct FileArgs {
    /// The last frame, as PNG (.png) or JPEG (.jpg).
    #[arg(long, value_name = "F.png")]
    pub(super) screenshot: Option<PathBuf>,
    /// A frame at regular intervals, and the last one, as PNG files in this folder.
    #[arg(long, value_name = "FOLDER")]
    pub(super) pictures: Option<PathBuf>,
    /// The interval of --pictures, in seconds.
    #[arg(long, value_name = "S", default_value = "5", requires = "pictures", value_parser = |text: &str| number(text, PICTURE_INTERVAL_S))]
    pub(super) pictures_every: f64,
    /// With --headless: the run's sound, as 16-bit stereo. It needs no sound device.
    #[arg(long, value_name = "F.wav", requires = "headless", conflicts_with = "xr")]
    pub(super) audio: Option<PathBuf>,
    /// With --headless: every frame and the sound, as a video at --fps. It needs ffmpeg.
    #[arg(long, value_name = "F.mp4", requires = "headless", conflicts_with_all = ["xr", "no_render"])]
    pub(super) video: Option<PathBuf>,
    /// The camera trace, for `sightline audit`; `-` is standard output.
    #[arg(long, value_name = "F.jsonl")]
    pub(super) trace: Option<PathBuf>,
    /// The first player's cues and look input, as a scenario for `sightline lab`.
    #[arg(long, value_name = "F.json")]
    pub(super) scenario: Option<PathBuf>,
    /// The profiler's zones, as Chrome trace events.
    #[arg(long, value_name = "F.json")]
    pub(super) profile: Option<PathBuf>,
    /// The frames, ticks, outcome and state hash.
    #[arg(long, value_name = "F.json")]
    pub(super) summary: Option<PathBuf>,
    /// The commands and look input, for --replay.
    #[arg(long, value_name = "F")]
    pub(super) record: Option<PathBuf>,
    #[command(flatten)]
    pub(super) force: Force,
}

/// The values of the options that the registry's games declare, by name.
pub(super) struct GameOptions(pub(super) BTreeMap<String, String>);

/// Every game's options. One that several games have is listed once.
fn declared_options() -> BTreeMap<&'static str, &'static GameOption> {
    GAMES.iter().flat_map(|game| game.options).map(|option| (option.name, option)).collect()
}

/// The games that have the option `name`, separated by commas.
pub(super) fn games_with(name: &str) -> String {
    let games = GAMES.iter().filter(|game| game.options.iter().any(|option| option.name == name));
    games.map(|game| game.name).collect::<Vec<_>>().join(", ")
}

impl clap::Args for GameOptions {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(declared_options().into_iter().map(|(name, option)| {
            let arg =
                Arg::new(name).long(name).help(format!("{} [{}]", option.help, games_with(name)));
            match option.value_name {
                Some(value_name) => arg.value_name(value_name).allow_hyphen_values(true),
                None => arg.action(ArgAction::Set).num_args(0).default_missing_value(""),
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for GameOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: &str| Some((name.to_owned(), matches.get_one::<String>(name)?.clone()));
        Ok(Self(declared_options().into_keys().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

fn game_parser() -> impl TypedValueParser<Value = &'static Game> {
    let names = GAMES.iter().map(|game| PossibleValue::new(game.name).help(game.about));
    PossibleValuesParser::new(names)
        .try_map(|name| GAMES.iter().find(|game| game.name == name).ok_or("no such game"))
}
