//! What is drawn. All of it is a function of one snapshot, so no frame depends on the one before.

mod cast;
pub(super) mod hud;
mod moat;
mod props;

use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::MAX_PLAYERS;

use super::rules::{Hero, Round};
use crate::kit::panels::PLAYER_COLORS;
use cast::Cast;
use props::Props;

/// Each player's colouring. The cape's colour is also their mark in the HUD.
const LIVERIES: [[(&str, u32); 4]; MAX_PLAYERS] = [
    [("cape", PLAYER_COLORS[0]), ("tunic", 0x3E6C8E), ("hair", 0x6B3E22), ("skin", 0xF0BE96)],
    [("cape", PLAYER_COLORS[1]), ("tunic", 0xB5763A), ("hair", 0x26202A), ("skin", 0x9C6644)],
    [("cape", PLAYER_COLORS[2]), ("tunic", 0x8E3E48), ("hair", 0xE3B85A), ("skin", 0xF5CDB0)],
    [("cape", PLAYER_COLORS[3]), ("tunic", 0x4E7E48), ("hair", 0xB8501E), ("skin", 0xD9A072)],
];
/// How much the corners of the picture darken, as a rule and just after a blow.
const VIGNETTE: (f32, f32) = (0.1, 0.8);

/// The level's scene, with the game's own models added to it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    cast: Cast,
    props: Props,
}

impl Stage {
    pub(super) fn new(level: &Level, players: usize) -> Self {
        let mut scene = level.scene.clone();
        let (cast, props) =
            (Cast::new(&mut scene, &LIVERIES[..players]), Props::new(&mut scene, level));
        Self { scene, cast, props }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, round: &Round) {
        self.cast.draw(list, round);
        self.props.draw(list, round);
    }
}

pub(super) fn vignette(round: &Round, player: Option<usize>) -> f32 {
    let since_s =
        player.map_or(f64::MAX, |player| round.heroes[player].hearts.since_hurt_s(round.time_s));
    VIGNETTE.0 + (VIGNETTE.1 - VIGNETTE.0) * (1.0 - since_s / Hero::GRACE_S).clamp(0.0, 1.0) as f32
}
