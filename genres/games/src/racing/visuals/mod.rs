//! The game's visuals. They depend only on the current snapshot, never on an earlier frame.

mod animated_scenery;
mod cars;
mod effects;
pub(super) mod hud;
mod scene;
mod scenery;

pub(super) use scene::GameScene;

use super::rules::CAR_COUNT;
use crate::kit::panels::PLAYER_COLORS;

pub(super) const VIGNETTE: f32 = 0.14;
/// Each car's name and colour. A player's car has the player's colour.
const CAR_STYLES: [CarStyle; CAR_COUNT] = [
    CarStyle { name: "Ember", color: PLAYER_COLORS[0] },
    CarStyle { name: "Lagoon", color: PLAYER_COLORS[1] },
    CarStyle { name: "Cobalt", color: PLAYER_COLORS[2] },
    CarStyle { name: "Dusk", color: PLAYER_COLORS[3] },
    CarStyle { name: "Cactus", color: 0x62B83C },
    CarStyle { name: "Sunburst", color: 0xFFB11E },
];

struct CarStyle {
    name: &'static str,
    /// As `0xRRGGBB`.
    color: u32,
}
