//! The game's scene: the level and the game's own models, and the draw calls for one frame.

use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};

use super::characters::Characters;
use super::particles;
use super::shrine::Shrine;
use crate::fighting::rules::{Fight, Highlight};

/// The fraction of daylight that remains during a super.
const SUPER_DIMMING: f32 = 0.16;

/// The level's scene, plus the game's own models.
pub(crate) struct GameScene {
    pub(crate) scene: Scene,
    shrine: Shrine,
    characters: Characters,
}

impl GameScene {
    pub(crate) fn new(level: &Level, fighters: usize) -> Self {
        let mut scene = level.scene.clone();
        let shrine = Shrine::new(&mut scene, level);
        let characters = Characters::new(&mut scene, fighters);
        Self { scene, shrine, characters }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, fight: &Fight) {
        self.shrine.draw(list, fight);
        self.characters.draw(list, fight);
        particles::draw(list, fight);
        if let Some((Highlight::Super | Highlight::Flurry, _)) = fight.highlight() {
            let night = list.environment.insert(self.scene.environment);
            night.sun.intensity *= SUPER_DIMMING;
            let sky = &mut night.sky;
            let fog = &mut night.fog;
            for color in [&mut sky.zenith, &mut sky.horizon, &mut sky.light, &mut fog.color] {
                *color = color.scaled(SUPER_DIMMING);
            }
        }
    }
}

pub(crate) fn vignette(fight: &Fight) -> f32 {
    match fight.highlight() {
        Some((Highlight::Super | Highlight::Flurry | Highlight::Knockout, _)) => 0.55,
        _ => 0.15,
    }
}
