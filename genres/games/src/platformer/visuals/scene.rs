//! The game's scene: the level and the game's own models, and the draw calls for one frame.

use sightline_assets::models;
use sightline_sim::scene::{DrawList, Scene};

use super::characters::Characters;
use super::greenery::Greenery;
use super::props::Props;
use super::{backdrop, pixel_art, terrain, weather};
use crate::kit::model::Model;
use crate::platformer::rules::{Layout, Round};

/// The level's scene, plus the models that move in it.
pub(crate) struct GameScene {
    pub(crate) scene: Scene,
    characters: Characters,
    props: Props,
}

impl GameScene {
    pub(crate) fn new(layout: &Layout, players: usize) -> Self {
        let mut scene = Scene::default();
        let model = Model::load(&mut scene, models::COAST, &[]);
        let greenery = Greenery::new(&mut scene, &model);
        terrain::build(&mut scene, layout, &greenery);
        pixel_art::build(&mut scene, layout);
        backdrop::build(&mut scene, layout, &model, &greenery);
        let props = Props::new(&mut scene, layout, &model, &greenery);
        Self { characters: Characters::new(&mut scene, &model, players), scene, props }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, round: &Round, layout: &Layout) {
        self.characters.draw(list, round, layout);
        self.props.draw(list, round, layout);
        weather::draw(list, round);
    }
}
