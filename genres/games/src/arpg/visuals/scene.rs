//! The scene, and everything that is drawn in it on each frame.

use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};

use super::characters::Characters;
use super::effects;
use super::markers::Markers;
use super::props::Props;
use crate::arpg::controls::Controller;
use crate::arpg::dungeon::Layout;
use crate::arpg::rules::Round;

/// The dungeon's scene, plus the game's models.
pub(in crate::arpg) struct GameScene {
    pub(in crate::arpg) scene: Scene,
    characters: Characters,
    props: Props,
    markers: Markers,
}

impl GameScene {
    pub(in crate::arpg) fn new(level: &Level, players: usize) -> Self {
        let mut scene = level.scene.clone();
        let characters = Characters::new(&mut scene, players);
        Self { characters, props: Props::new(&mut scene), markers: Markers::new(&mut scene), scene }
    }

    pub(in crate::arpg) fn draw(
        &self,
        list: &mut DrawList,
        round: &Round,
        layout: &Layout,
        controllers: &[Controller],
    ) {
        self.characters.draw(list, round);
        self.props.draw(list, round, layout);
        self.markers.draw(list, round, controllers);
        effects::draw(list, round);
    }
}
