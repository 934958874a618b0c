//! What is drawn. All of it is a function of one snapshot, so no frame depends on the one before.

mod cast;
pub(super) mod hud;
mod shrine;
mod sparks;
mod stances;

use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};

use super::rules::{Bout, Highlight};
use cast::Cast;
use shrine::Shrine;

/// How much of the daylight is left during a super.
const ECLIPSE: f32 = 0.16;

/// The level's scene, with the game's own models added to it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    shrine: Shrine,
    cast: Cast,
}

impl Stage {
    pub(super) fn new(level: &Level, fighters: usize) -> Self {
        let mut scene = level.scene.clone();
        let (shrine, cast) = (Shrine::new(&mut scene, level), Cast::new(&mut scene, fighters));
        Self { scene, shrine, cast }
    }

    pub(super) fn draw(&self, list: &mut DrawList, bout: &Bout) {
        self.shrine.draw(list, bout);
        self.cast.draw(list, bout);
        sparks::draw(list, bout);
        if let Some((Highlight::Super | Highlight::Flurry, _)) = bout.highlight() {
            let night = list.environment.insert(self.scene.environment);
            night.sun.intensity *= ECLIPSE;
            let (sky, fog) = (&mut night.sky, &mut night.fog);
            for color in [&mut sky.zenith, &mut sky.horizon, &mut sky.light, &mut fog.color] {
                *color = color.scaled(ECLIPSE);
            }
        }
    }
}

pub(super) fn vignette(bout: &Bout) -> f32 {
    match bout.highlight() {
        Some((Highlight::Super | Highlight::Flurry | Highlight::Knockout, _)) => 0.55,
        _ => 0.15,
    }
}
