//! The game's scene: the level and the game's own models, and the draw calls for one frame.

use sightline_assets::models;

use sightline_engine::ui::WorldText;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Environment, Scene};

use super::context::DrawContext;
use crate::kit::level_effects::LevelEffects;
use crate::kit::model::Model;
use crate::vr::controls::Player;
use crate::vr::rules::{Layout, Round};

/// The level's scene, plus the game's own models.
pub(crate) struct GameScene {
    pub(crate) scene: Scene,
    model: Model,
    lettering: WorldText,
    dressing: LevelEffects,
}

impl GameScene {
    pub(crate) fn new(level: &Level) -> Self {
        let mut scene = level.scene.clone();
        set_dawn_colors(&mut scene.environment);
        let model = Model::load(&mut scene, models::RANGE, &[]);
        let lettering = WorldText::new(&mut scene);
        Self { dressing: LevelEffects::new(&mut scene, level), scene, model, lettering }
    }

    pub(crate) fn draw(
        &self,
        list: &mut DrawList,
        layout: &Layout,
        round: &Round,
        player: &Player,
        is_preview: bool,
    ) {
        self.dressing.draw(list, round.time_s);
        let mut context = DrawContext {
            list,
            model: &self.model,
            lettering: &self.lettering,
            layout,
            round,
            player,
        };
        context.draw_props();
        context.draw_avatar();
        context.draw_boards(is_preview);
    }
}

/// A spring morning, with mist on the lake.
fn set_dawn_colors(environment: &mut Environment) {
    let Environment { sun, sky, fog, .. } = environment;
    sun.color = Color::hex(0xFFE0C8);
    sun.intensity = 1.3;
    sun.shadow_distance_m = 50.0;
    sky.zenith = Color::hex(0x4C7FD6);
    sky.horizon = Color::hex(0xFFCDC4);
    sky.light = Color::hex(0xB0B4E6);
    sky.bounce = Color::hex(0xB09A9C);
    fog.color = Color::hex(0xE2CCE0);
}
