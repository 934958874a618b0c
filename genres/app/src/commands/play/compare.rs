//! `play --compare`: which rig is shown beside the game's own.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sightline_camera::naive;
use sightline_camera::rig::Registry;
use sightline_engine::frame::{ComparedRig, Game};
use sightline_lab::{built_in_name, find_rig};

const NAIVE: &str = "naive";

/// The file that `--compare` names, unless it names a rig that is built in.
pub(super) fn file(name: &Path) -> Option<&Path> {
    built_in_name(name, Path::new("")).is_none().then_some(name)
}

/// The game's own camera beside a first attempt at it.
pub(in crate::commands) fn with_naive(game: &Game) -> Result<ComparedRig> {
    choose(game, Path::new(NAIVE), None)
}

/// `own` is what `--rig` names, if it was given.
pub(super) fn choose(game: &Game, name: &Path, own: Option<&Path>) -> Result<ComparedRig> {
    ensure!(!game.is_for_headset, "{} has no --compare, since the head is its camera", game.name);
    let label = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let own = own.map_or("Sightline".to_owned(), label);
    if built_in_name(name, Path::new("")) == Some(NAIVE) {
        let rig = naive::rig(game.name)
            .with_context(|| format!("{} has no naive camera; give --compare a rig", game.name))?;
        return Ok(ComparedRig::new(rig, [own, "A first attempt".to_owned()]));
    }
    Ok(ComparedRig::new(find_rig(name, Path::new(""), &Registry::default())?, [own, label(name)]))
}
