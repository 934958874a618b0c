//! The game's scene: the level and the game's own models, and the draw calls for one frame.

use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::MAX_PLAYERS;

use super::characters::Characters;
use super::props::Props;
use crate::adventure::rules::{Hero, Round};
use crate::kit::panels::PLAYER_COLORS;

/// Each player's colours. The cape colour also identifies the player in the HUD.
const PALETTES: [[(&str, u32); 4]; MAX_PLAYERS] = [
    [("cape", PLAYER_COLORS[0]), ("tunic", 0x3E6C8E), ("hair", 0x6B3E22), ("skin", 0xF0BE96)],
    [("cape", PLAYER_COLORS[1]), ("tunic", 0xB5763A), ("hair", 0x26202A), ("skin", 0x9C6644)],
    [("cape", PLAYER_COLORS[2]), ("tunic", 0x8E3E48), ("hair", 0xE3B85A), ("skin", 0xF5CDB0)],
    [("cape", PLAYER_COLORS[3]), ("tunic", 0x4E7E48), ("hair", 0xB8501E), ("skin", 0xD9A072)],
];
/// Vignette strength in normal play.
const BASE_VIGNETTE: f32 = 0.1;
/// Vignette strength just after a hit.
const HURT_VIGNETTE: f32 = 0.8;

/// The level's scene, plus the game's own models.
pub(crate) struct GameScene {
    pub(crate) scene: Scene,
    characters: Characters,
    props: Props,
}

impl GameScene {
    pub(crate) fn new(level: &Level, players: usize) -> Self {
        let mut scene = level.scene.clone();
        let characters = Characters::new(&mut scene, &PALETTES[..players]);
        let props = Props::new(&mut scene, level);
        Self { scene, characters, props }
    }

    pub(crate) fn draw(&mut self, list: &mut DrawList, round: &Round) {
        self.characters.draw(list, round);
        self.props.draw(list, round);
    }
}

pub(crate) fn vignette(round: &Round, player: Option<usize>) -> f32 {
    let since_s =
        player.map_or(f64::MAX, |player| round.heroes[player].hearts.since_hurt_s(round.time_s));
    BASE_VIGNETTE
        + (HURT_VIGNETTE - BASE_VIGNETTE)
            * (1.0 - since_s / Hero::INVULNERABLE_S).clamp(0.0, 1.0) as f32
}
