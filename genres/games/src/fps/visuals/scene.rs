//! The game's scene: the level and the game's own models, and the draw calls for one frame.

use sightline_camera::View;
use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};

use super::characters::Characters;
use super::particles;
use super::scenery::Scenery;
use super::viewmodel::Viewmodel;
use crate::fps::rules::Round;

/// Vignette strength at full health.
const BASE_VIGNETTE: f32 = 0.12;
/// Vignette strength near zero health.
const LOW_HEALTH_VIGNETTE: f32 = 0.85;

/// The level's scene, plus the game's own models.
pub(crate) struct GameScene {
    pub(crate) scene: Scene,
    scenery: Scenery,
    characters: Characters,
    /// One for each player, with the player's colour on the sleeves.
    viewmodels: Vec<Viewmodel>,
}

impl GameScene {
    pub(crate) fn new(level: &Level, players: usize) -> Self {
        let mut scene = level.scene.clone();
        let scenery = Scenery::new(&mut scene, level);
        let characters = Characters::new(&mut scene, players);
        let viewmodels = (0..players).map(|player| Viewmodel::new(&mut scene, player)).collect();
        Self { scene, scenery, characters, viewmodels }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, round: &Round, views: &[View]) {
        self.scenery.draw(list, round);
        self.characters.draw(list, round);
        particles::draw(list, round, views);
        for ((viewmodel, soldier), view) in self.viewmodels.iter().zip(&round.soldiers).zip(views) {
            viewmodel.draw(list, soldier, view, round.time_s);
        }
    }
}

pub(crate) fn vignette(round: &Round, player: usize) -> f32 {
    let soldier = &round.soldiers[player];
    let danger = if soldier.is_alive() { (1.0 - soldier.health.fraction()).powi(2) } else { 0.5 };
    BASE_VIGNETTE + (LOW_HEALTH_VIGNETTE - BASE_VIGNETTE) * danger
}
