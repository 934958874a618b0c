//! Every game, by name.

use sightline_engine::frame::Game;
use sightline_sim::level::Level;

use crate::{adventure, vr};

/// The games, in the order in which they are listed.
pub const GAMES: &[Game] = &[adventure::GAME, vr::GAME];

/// The level that the game called `name` is played in, for checking a trace against it. Some games
/// lay theirs out from the seed.
pub fn level(name: &str, _seed: u64) -> Option<Level> {
    let keep = (name == adventure::GAME.name).then(adventure::keep);
    keep.or_else(|| (name == vr::GAME.name).then(vr::towers))
}
