//! What is drawn. All of it is a function of one snapshot and the views of it.

mod cast;
pub(super) mod hud;
pub(super) mod reticle;
mod scenery;
mod sparks;
mod weapons;

use sightline_camera::View;
use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};

use super::rules::Round;
use cast::Cast;
use scenery::Scenery;
use weapons::Weapons;

/// How much the corners of the picture darken: as a rule, and at death's door.
const VIGNETTE: (f32, f32) = (0.12, 0.85);

/// The level's scene, with the game's own models added to it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    scenery: Scenery,
    cast: Cast,
    /// Each player's own, with their colour on the sleeves.
    weapons: Vec<Weapons>,
}

impl Stage {
    pub(super) fn new(level: &Level, players: usize) -> Self {
        let mut scene = level.scene.clone();
        let (scenery, cast) = (Scenery::new(&mut scene, level), Cast::new(&mut scene, players));
        let weapons = (0..players).map(|player| Weapons::new(&mut scene, player)).collect();
        Self { scene, scenery, cast, weapons }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, views: &[View]) {
        self.scenery.draw(list, round);
        self.cast.draw(list, round);
        sparks::draw(list, round, views);
        for ((weapons, soldier), view) in self.weapons.iter().zip(&round.soldiers).zip(views) {
            weapons.draw(list, soldier, view, round.time_s);
        }
    }
}

pub(super) fn vignette(round: &Round, player: usize) -> f32 {
    let soldier = &round.soldiers[player];
    let peril = if soldier.is_alive() { (1.0 - soldier.health.fraction()).powi(2) } else { 0.5 };
    VIGNETTE.0 + (VIGNETTE.1 - VIGNETTE.0) * peril
}
