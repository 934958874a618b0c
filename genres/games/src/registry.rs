//! The list of games, and their levels by name.

use sightline_engine::frame::Game;
use sightline_sim::level::Level;
use sightline_sim::tick::Setup;

use crate::{
    adventure, arpg, fighting, fps, horror, launch, moba, platformer, racing, rts, sandbox, vr,
};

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
    sandbox::GAME,
];

/// The level of a game, for running a scenario in it or auditing a trace against it.
///
/// `name` is the game's name, followed by any of its options, as in `rts --units 5000`. Some games
/// generate their level from those and from the seed.
pub fn level(name: &str, seed: u64) -> Option<Level> {
    let mut parts = name.split(" --");
    let game_name = parts.next()?;
    let game = GAMES.iter().find(|game| game.name == game_name)?;
    let mut setup = Setup::new(1, seed);
    for part in parts {
        let (option, value) = part.split_once(' ').unwrap_or((part, ""));
        game.options.iter().find(|known| known.name == option)?;
        setup.options.insert(option.to_owned(), value.to_owned());
    }
    if game.name == rts::GAME.name { rts::level(&setup) } else { game.level(seed) }
}
