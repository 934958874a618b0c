//! What is drawn. All of it is a function of one still, so any instant can be drawn on its own.

mod craft;
mod ground;
mod planet;

use sightline_assets::models;
use sightline_camera::clips::Clip;
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Place};
use sightline_sim::scene::{DrawList, Scene};

pub(super) use ground::site;

use super::flight::{PHASES, Phase};
use super::rules::Still;
use crate::kit::model::Model;
use crate::kit::panels::{BODY, EMPTY, MARGIN, PITCH, SMALL};
use craft::Craft;
use ground::Ground;
use planet::Planet;

pub(super) struct Stage {
    pub(super) scene: Scene,
    ground: Ground,
    planet: Planet,
    craft: Craft,
}

impl Stage {
    pub(super) fn new(clip: Clip) -> Self {
        let mut scene = site().scene;
        let model = Model::carve(&mut scene, models::ROCKET, &[]);
        let planet = Planet::new(&mut scene);
        Self { scene, planet, ground: Ground::new(&model, clip), craft: Craft::new(&model) }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, still: &Still) {
        list.time_s = still.head.time_s;
        self.planet.draw(list, self.scene.environment, still.fix.height_m);
        self.ground.draw(list, still);
        self.craft.draw(list, still);
    }
}

pub(super) fn hud(hud: &mut Hud, still: &Still, device: Device) {
    let Still { head, fix, .. } = still;
    let words = match PHASES.at(head.time_s).phase {
        Phase::Hold => "Ignition",
        Phase::Climb => "Climb",
        Phase::Staging => "Staging",
        Phase::Match => "Matching the spin",
        Phase::Approach => "Approach",
        Phase::Docked => "Docked",
        Phase::Burst => "Tank burst",
    };
    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    hud.text(corner, BODY.bold().backed(EMPTY), words);
    let (height_km, speed) = (fix.height_m / 1000.0, fix.velocity.length());
    let (below, gap_m) =
        (corner.offset(0.0, 1.5 * PITCH), fix.ship.position.distance(fix.port.position));
    if PHASES.since_s(Phase::Staging, head.time_s) < 0.0 {
        hud.text(below, SMALL.backed(EMPTY), format_args!("{height_km:.2} km up, {speed:.0} m/s"));
    } else {
        hud.text(below, SMALL.backed(EMPTY), format_args!("{gap_m:.3} m from the port"));
    }
    head.write(hud, PHASES.starts().map(|(_, start_s)| start_s), device);
}
