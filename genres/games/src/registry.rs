//! Every game, by name.

use sightline_engine::frame::Game;
use sightline_sim::level::Level;

use crate::{adventure, arpg, fighting, fps, horror, launch, moba, platformer, racing, rts, vr};

/// The games, in the order in which they are listed.
pub const GAMES: &[Game] = &[
    adventure::GAME,
    fps::GAME,
    racing::GAME,
    rts::GAME,
    fighting::GAME,
    platformer::GAME,
    vr::GAME,
    moba::GAME,
    arpg::GAME,
    horror::GAME,
    launch::GAME,
];

/// The level that the game called `name` is played in, for checking a trace against it. Some games
/// lay theirs out from the seed.
pub fn level(name: &str, seed: u64) -> Option<Level> {
    GAMES.iter().find(|game| game.name == name)?.level(seed)
}
