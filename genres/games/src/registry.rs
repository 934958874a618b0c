//! Every game, by name.

use sightline_engine::frame::Game;
use sightline_sim::level::Level;

/// The games, in the order in which they are listed.
#[rustfmt::skip]
pub const GAMES: &[Game] = &[
    crate::adventure::GAME,
    crate::racing::GAME,
    crate::fps::GAME,
    crate::fighting::GAME,
    crate::platformer::GAME,
    crate::moba::GAME,
    crate::arpg::GAME,
    crate::rts::GAME,
    crate::vr::GAME,
    crate::launch::GAME,
    crate::horror::GAME,
];

/// The level that the game called `name` is played in, for checking a trace against it. Some games
/// lay theirs out from the seed.
pub fn level(name: &str, seed: u64) -> Option<Level> {
    GAMES.iter().find(|game| game.name == name)?.level(seed)
}
