//! The options of `sightline bench`, and the scenes that they name.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use sightline_engine::frame::Game;
use sightline_games::{GAMES, Load};
use sightline_lab::DEFAULT_SEED;
use sightline_sim::tick::{MAX_PLAYERS, Setup};

use crate::commands::device::{DeviceArgs, number};
use crate::output::Force;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to measure [default: every game and load; with --xr, vr and the loads].
    #[arg(value_name = "SCENE", value_parser = workload_parser())]
    scenes: Vec<Workload>,
    /// The frames to measure in each scene.
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(super) frames: u32,
    /// The frames to draw first. A game runs through most of them at 8× speed, to get past its opening.
    #[arg(long, value_name = "N", default_value_t = 90, value_parser = value_parser!(u32).range(2..=1_000_000))]
    pub(super) warm_up: u32,
    /// Players, in split screen. vr always has one.
    #[arg(long, value_name = "1..4", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    pub(super) players: u8,
    /// Scales the loads; each one's help says what it counts.
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// The games' seed.
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub(super) seed: u64,
    /// Use these cameras in the named games: a built-in rig's name, or a rig file.
    #[arg(long, value_name = "RIG", requires = "scenes")]
    pub(super) rig: Option<PathBuf>,
    /// Play the named games in this glTF level.
    #[arg(long, value_name = "F.glb", requires = "scenes")]
    pub(super) level: Option<PathBuf>,
    /// Present each frame in a window.
    #[arg(long)]
    pub(super) windowed: bool,
    /// With --windowed: wait for vertical sync, as a game does.
    #[arg(long, requires = "windowed")]
    pub(super) vsync: bool,
    /// Draw in stereo, to a headset through OpenXR.
    #[arg(long, conflicts_with = "players")]
    pub(super) xr: bool,
    #[command(flatten)]
    pub(super) device: DeviceArgs,

    /// Save the results, with their settings and every frame's times.
    #[arg(long, value_name = "F")]
    pub(super) json: Option<PathBuf>,
    /// Write the results as an HTML report.
    #[arg(long, value_name = "F.html")]
    pub(super) report: Option<PathBuf>,
    /// Save each scene's last frame in this folder.
    #[arg(long, value_name = "FOLDER")]
    pub(super) pictures: Option<PathBuf>,
    /// Fail on new hitches, or if a time has grown since these results by more than the noise.
    #[arg(long, value_name = "OLD.json")]
    pub(super) compare: Option<PathBuf>,
    /// With --compare: the smallest slowdown that fails, however low the noise is. It never excuses
    /// a new hitch of over 250 ms.
    #[arg(long, value_name = "PERCENT", default_value = "5", requires = "compare", value_parser = |text: &str| number(text, 0.0..=1000.0))]
    pub(super) tolerance: f64,
    #[command(flatten)]
    pub(super) force: Force,
}

/// A scene to measure: a game, or a synthetic load.
#[derive(Clone, Copy)]
pub(super) enum Workload {
    Game(&'static Game),
    Load(&'static Load),
}

impl Args {
    /// The scenes to measure, without duplicates. Fails if an option does not apply to one of them.
    pub(super) fn workloads(&self) -> Result<Vec<Workload>> {
        let suits = |workload: &Workload| !self.xr || workload.game().is_for_headset;
        let mut workloads: Vec<_> =
            Workload::all().filter(|it| self.scenes.is_empty() && suits(it)).collect();
        for scene in &self.scenes {
            ensure!(
                suits(scene),
                "{} is not for a headset; with --xr, name vr or a load",
                scene.name()
            );
            ensure!(
                matches!(scene, Workload::Game(_)) || (self.rig.is_none() && self.level.is_none()),
                "--rig and --level apply to games, and {} is a load",
                scene.name()
            );
            if workloads.iter().all(|other| other.name() != scene.name()) {
                workloads.push(*scene);
            }
        }
        let Some(count) = self.count else { return Ok(workloads) };
        let mut loads = Load::ALL
            .iter()
            .filter(|load| workloads.iter().any(|it| it.name() == load.name))
            .peekable();
        ensure!(loads.peek().is_some(), "--count scales the loads, and none is named; try `crowd`");
        for Load { name, max_count: most_count, .. } in loads {
            ensure!(
                (1..=*most_count).contains(&count),
                "{name} takes a --count from 1 to {most_count}"
            );
        }
        Ok(workloads)
    }
}

impl Workload {
    fn all() -> impl Iterator<Item = Self> {
        GAMES.iter().map(Self::Game).chain(Load::ALL.iter().map(Self::Load))
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Game(game) => game.name,
            Self::Load(load) => load.name,
        }
    }

    pub(super) fn game(&self) -> &'static Game {
        match self {
            Self::Game(game) => game,
            Self::Load(_) => &Load::GAME,
        }
    }

    pub(super) fn count(&self, args: &Args) -> Option<u32> {
        let Self::Load(load) = self else { return None };
        Some(args.count.unwrap_or(load.default_count))
    }

    pub(super) fn setup(&self, args: &Args) -> Setup {
        let mut setup = match self {
            Self::Game(game) if game.is_for_headset => Setup::new(1, args.seed),
            Self::Game(_) => Setup::new(args.players.into(), args.seed),
            Self::Load(load) => {
                load.setup(args.players.into(), args.count.unwrap_or(load.default_count))
            }
        };
        setup.level.clone_from(&args.level);
        setup
    }
}

fn workload_parser() -> impl TypedValueParser<Value = Workload> {
    let names = Workload::all().map(|workload| {
        PossibleValue::new(workload.name()).help(match workload {
            Workload::Game(game) => game.about.to_owned(),
            Workload::Load(load) => format!("{} [count: {}]", load.about, load.default_count),
        })
    });
    PossibleValuesParser::new(names).try_map(|name| {
        Workload::all().find(|workload| workload.name() == name).ok_or("no such scene")
    })
}
