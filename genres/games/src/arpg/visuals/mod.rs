//! The game's visuals. They depend only on the current snapshot, never on an earlier frame.

mod characters;
mod effects;
pub(super) mod hud;
mod markers;
mod props;
mod scene;

use glam::{DVec2, DVec3};
use sightline_sim::scene::Color;

pub(super) use scene::GameScene;

use super::rules::{Item, Round};
use crate::kit::panels::{BLOOD, GOLD};
use crate::kit::steering::Ground;

const FROST: Color = Color::hex(0x6FD8FF);
const FIRE: Color = Color::hex(0xFF7A24);
const SEAL: Color = Color::hex(0x4FF0C8);
const RUNE: Color = Color::hex(0xC07AFF);
/// Nothing further than this from the party's centre is visible, even in the widest view.
const DRAW_DISTANCE_M: f64 = 38.0;
const NORMAL_VIGNETTE: f32 = 0.3;
/// The vignette's strength when the healthiest hero has no health left.
const NEAR_DEATH_VIGNETTE: f32 = 0.8;

pub(super) fn vignette(round: &Round) -> f32 {
    let best = round.heroes.iter().map(|hero| hero.health.fraction()).fold(0.0, f32::max);
    NORMAL_VIGNETTE + (NEAR_DEATH_VIGNETTE - NORMAL_VIGNETTE) * (1.0 - best / 0.4).max(0.0)
}

fn at_height(ground: DVec2, height_m: f64) -> DVec3 {
    DVec3::from_flat(ground).with_y(height_m)
}

fn item_color(item: Item) -> Color {
    match item {
        Item::Gold(_) => GOLD,
        Item::Potion | Item::Heart => BLOOD,
        Item::Rune => RUNE,
        Item::Seal => SEAL,
    }
}
