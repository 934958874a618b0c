//! The game's scene: the level and the game's own models, and the draw calls for one frame.

use sightline_assets::models;
use sightline_camera::clips::Clip;
use sightline_sim::scene::{DrawList, Scene};

use super::launch_pad::{LaunchPad, launch_level};
use super::planet::Planet;
use super::spacecraft::Spacecraft;
use crate::kit::model::Model;
use crate::launch::rules::Snapshot;

/// The island's scene, plus the models of the sequence.
pub(crate) struct GameScene {
    pub(crate) scene: Scene,
    launch_pad: LaunchPad,
    planet: Planet,
    spacecraft: Spacecraft,
}

impl GameScene {
    pub(crate) fn new(clip: Clip) -> Self {
        let mut scene = launch_level().scene;
        let model = Model::load(&mut scene, models::ROCKET, &[]);
        let planet = Planet::new(&mut scene);
        Self {
            scene,
            planet,
            launch_pad: LaunchPad::new(&model, clip),
            spacecraft: Spacecraft::new(&model),
        }
    }

    pub(crate) fn draw(&mut self, list: &mut DrawList, snapshot: &Snapshot) {
        list.time_s = snapshot.playhead.time_s;
        self.planet.draw(list, self.scene.environment, snapshot.flight_state.height_m);
        self.launch_pad.draw(list, snapshot);
        self.spacecraft.draw(list, snapshot);
    }
}
