//! Draws the race's cars.

use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{DrawList, Identity, Layers, Scene};

use super::CAR_STYLES;
use crate::kit::car::CarModel;
use crate::kit::model::DrawParams;
use crate::racing::controls::Controller;
use crate::racing::rules::{CAR_COUNT, Snapshot};
use crate::racing::view_mode::ViewMode;

pub(super) struct Cars([CarModel; CAR_COUNT]);

impl Cars {
    pub(super) fn new(scene: &mut Scene) -> Self {
        Self(CAR_STYLES.map(|style| CarModel::new(scene, style.color)))
    }

    pub(super) fn draw(&self, list: &mut DrawList, now: &Snapshot, controllers: &[Controller]) {
        for (index, (car_model, car)) in self.0.iter().zip(&now.race.cars).enumerate() {
            // Hide the helmet from any view that is in the driver's seat.
            let inside = controllers.iter().enumerate().filter(|(_, controller)| {
                let is_seated =
                    matches!(controller.view_mode(now), ViewMode::Cockpit | ViewMode::Simulation);
                controller.car == index && is_seated && !controller.looks_back
            });
            let helmet_layers =
                inside.fold(Layers::ALL, |it, (player, _)| Layers(it.0 & Layers::except(player).0));
            let mut showing = DrawParams::at(car.position);
            showing.fade = controllers.get(index).map(|_| avatar_fade(index));
            let mut identity = Identity::new(index as u64);
            identity.teleports = car.recoveries + now.replay_count;
            list.identify(identity, |list| car_model.draw(list, &showing, car, helmet_layers));
        }
    }
}
