//! The scene, and everything that is drawn in it on each frame.

use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Scene};

use super::characters::Characters;
use super::effects;
use super::markers::Markers;
use super::structures::Structures;
use crate::kit::level_effects::LevelEffects;
use crate::moba::controls::Controller;
use crate::moba::rules::{Layout, Round};

/// Evening sunlight, with violet shadows.
const SUN_COLOR: Color = Color::hex(0xFFD2B0);
const SUN_INTENSITY: f32 = 1.25;
const SHADOWS: Color = Color::hex(0x9C9CDC);
/// No visible ground is further away than this. A shorter distance gives sharper shadows.
const SHADOW_DISTANCE_M: f32 = 56.0;

/// The level's scene, plus the game's models.
pub(in crate::moba) struct GameScene {
    pub(in crate::moba) scene: Scene,
    pub(in crate::moba) layout: Layout,
    characters: Characters,
    structures: Structures,
    markers: Markers,
    dressing: LevelEffects,
}

impl GameScene {
    pub(in crate::moba) fn new(level: &Level, layout: &Layout) -> Self {
        let mut scene = level.scene.clone();
        let sun = &mut scene.environment.sun;
        let sky = &mut scene.environment.sky;
        sun.color = SUN_COLOR;
        sun.intensity = SUN_INTENSITY;
        sky.light = SHADOWS;
        sun.shadow_distance_m = SHADOW_DISTANCE_M;
        Self {
            characters: Characters::new(&mut scene),
            structures: Structures::new(&mut scene),
            markers: Markers::new(&mut scene),
            dressing: LevelEffects::new(&mut scene, level),
            layout: layout.clone(),
            scene,
        }
    }

    pub(in crate::moba) fn draw<'a>(
        &self,
        list: &mut DrawList,
        round: &Round,
        players: impl Iterator<Item = &'a Controller>,
    ) {
        self.dressing.draw(list, round.time_s);
        self.structures.draw(list, round, &self.layout);
        self.characters.draw(list, round);
        self.markers.draw(list, round);
        for (player, controller) in players.enumerate() {
            self.markers.draw_for(list, round, player, controller);
        }
        effects::draw(list, round);
    }
}
