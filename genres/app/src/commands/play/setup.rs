//! Decides which match to play, from the options and any recording.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, ensure};
use sightline_engine::frame::{Game, Players};
use sightline_lab::DEFAULT_SEED;
use sightline_sim::text;
use sightline_sim::tick::{Recording, Setup};

use super::args::{Args, games_with};
use crate::output::with_gltf_resources;

/// The glTF files that a match reads, with their buffers and images, each with what it is.
pub(super) fn gltf_files(game: &Game, setup: &Setup) -> Vec<(&'static str, Vec<PathBuf>)> {
    let named = file_options(game).filter_map(|name| setup.options.get(name));
    let models = named.map(|path| ("the model", with_gltf_resources(Some(Path::new(path)))));
    models.chain([("--level", with_gltf_resources(setup.level.as_deref()))]).collect()
}

fn file_options(game: &Game) -> impl Iterator<Item = &'static str> + use<> {
    game.options.iter().filter(|option| option.is_gltf_file).map(|option| option.name)
}

/// Returns the setup that `args` ask for, and the source of the players' commands.
/// `rig_name` is the built-in rig that `--rig` names. It may supply options, but never to a replay.
pub(super) fn choose(args: &Args, rig_name: Option<&str>) -> Result<(Setup, Players)> {
    let game = args.game;
    for name in args.game_options.0.keys() {
        let has_option = game.options.iter().any(|option| option.name == name);
        ensure!(
            has_option,
            "{} has no --{name}; it is an option of {}",
            game.name,
            games_with(name)
        );
    }
    let Some(path) = &args.replay else {
        let mut setup =
            with_options(Setup::new(1 + usize::from(args.share_keyboard), DEFAULT_SEED), args)?;
        if let Some(name) = rig_name {
            game.apply_rig_defaults(name, &mut setup);
        }
        ensure!(
            setup.players > 1 || !args.share_keyboard,
            "--share-keyboard needs two players or more"
        );
        return Ok((setup, if args.demo { Players::Bots } else { Players::People }));
    };

    let recording = open_recording(path)?;
    let header = recording.header();
    let path = path.display();
    ensure!(
        header.game == game.name,
        "{path} is a recording of {0}; run `sightline play {0}`",
        header.game
    );
    let setup = with_options(header.setup.clone(), args)?;
    // A level or a model may have moved. If a level's contents differ, the first tick's hash will too.
    let mut recorded = header.setup.clone();
    recorded.level = recorded.level.and(setup.level.clone());
    for name in file_options(game) {
        if let Some((path, given)) = recorded.options.get_mut(name).zip(setup.options.get(name)) {
            path.clone_from(given);
        }
    }
    ensure!(
        setup == recorded,
        "{path} was recorded with {}; leave out the options that differ",
        serde_json::to_string(&header.setup)?
    );
    Ok((setup, Players::Replay(recording)))
}

fn with_options(mut setup: Setup, args: &Args) -> Result<Setup> {
    setup.players = args.players.map_or(setup.players, usize::from);
    setup.seed = args.seed.unwrap_or(setup.seed);
    setup.spawn = args.spawn.or(setup.spawn);
    // The path is absolute, so that a recording finds the level from any folder.
    setup.level = args.level.as_ref().map(absolute).transpose()?.or(setup.level);
    setup.options.extend(args.game_options.0.clone());
    for name in file_options(args.game) {
        if let Some(path) = setup.options.get_mut(name) {
            *path = absolute(&*path)
                .with_context(|| format!("--{name}"))?
                .to_string_lossy()
                .into_owned();
        }
    }
    Ok(setup)
}

fn open_recording(path: &Path) -> Result<Recording> {
    let file = File::open(path).map_err(|error| {
        anyhow::anyhow!(
            "cannot read {}: {error}; give --replay a file that --record made",
            path.display()
        )
    })?;
    Recording::open(BufReader::new(text::decode(file))).with_context(|| path.display().to_string())
}
