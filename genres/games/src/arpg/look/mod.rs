//! What is drawn. All of it is a function of one snapshot, so no frame depends on the one before.

mod cast;
pub(super) mod hud;
mod marks;
mod props;
mod sparks;

use glam::{DVec2, DVec3};
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Scene};

use super::controls::Hands;
use super::dungeon::Plan;
use super::rules::{Prize, Round};
use crate::kit::panels::{BLOOD, GOLD};
use crate::kit::steering::Ground;
use cast::Cast;
use marks::Marks;
use props::Props;

const FROST: Color = Color::hex(0x6FD8FF);
const FIRE: Color = Color::hex(0xFF7A24);
const SEAL: Color = Color::hex(0x4FF0C8);
const RUNE: Color = Color::hex(0xC07AFF);
/// Nothing further than this from the party's middle can be in the widest picture.
const SEEN_M: f64 = 38.0;
/// How much the corners of the picture darken, as a rule and near death.
const VIGNETTE: (f32, f32) = (0.3, 0.8);

/// The dungeon's scene, with the game's own models added to it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    cast: Cast,
    props: Props,
    marks: Marks,
}

impl Stage {
    pub(super) fn new(level: &Level, players: usize) -> Self {
        let mut scene = level.scene.clone();
        let cast = Cast::new(&mut scene, players);
        Self { cast, props: Props::new(&mut scene), marks: Marks::new(&mut scene), scene }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, plan: &Plan, hands: &[Hands]) {
        self.cast.draw(list, round);
        self.props.draw(list, round, plan);
        self.marks.draw(list, round, hands);
        sparks::draw(list, round);
    }
}

pub(super) fn vignette(round: &Round) -> f32 {
    let best = round.heroes.iter().map(|hero| hero.health.fraction()).fold(0.0, f32::max);
    VIGNETTE.0 + (VIGNETTE.1 - VIGNETTE.0) * (1.0 - best / 0.4).max(0.0)
}

fn above(ground: DVec2, height_m: f64) -> DVec3 {
    DVec3::from_flat(ground).with_y(height_m)
}

fn color_of(prize: Prize) -> Color {
    match prize {
        Prize::Gold(_) => GOLD,
        Prize::Potion | Prize::Heart => BLOOD,
        Prize::Rune => RUNE,
        Prize::Seal => SEAL,
    }
}
