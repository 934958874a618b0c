//! What is drawn. All of it is a function of one snapshot, so no frame depends on the one before.

mod cars;
pub(super) mod hud;
mod scenery;
mod spectacle;
mod wake;

use glam::Vec3;
use sightline_assets::models;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Environment, Scene};

use super::circuit::Circuit;
use super::controls::Hands;
use super::rules::{CARS, Snapshot};
use crate::kit::model::Model;
use crate::kit::panels::PLAYER_COLORS;
use cars::Garage;
use spectacle::Spectacle;
use wake::Wake;

/// How much the corners of the picture darken.
pub(super) const VIGNETTE: f32 = 0.14;
/// Each car's name and paint. A player's car has the player's colour.
const LIVERIES: [(&str, u32); CARS] = [
    ("Ember", PLAYER_COLORS[0]),
    ("Lagoon", PLAYER_COLORS[1]),
    ("Cobalt", PLAYER_COLORS[2]),
    ("Dusk", PLAYER_COLORS[3]),
    ("Cactus", 0x62B83C),
    ("Sunburst", 0xFFB11E),
];

/// The level's scene, with the game's own models added to it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    garage: Garage,
    spectacle: Spectacle,
    wake: Wake,
}

impl Stage {
    pub(super) fn new(level: &Level, circuit: &Circuit) -> Self {
        let mut scene = level.scene.clone();
        scene.environment = desert_evening();
        let props = Model::carve(&mut scene, models::TRACKSIDE, &[]);
        scenery::dress(&mut scene, &props, circuit);
        let spectacle = Spectacle::new(&mut scene, &props, circuit);
        let (garage, wake) = (Garage::new(&mut scene), Wake::new(&mut scene));
        Self { scene, garage, spectacle, wake }
    }

    pub(super) fn draw(&self, list: &mut DrawList, now: &Snapshot, hands: &[Hands]) {
        self.garage.draw(list, now, hands);
        self.spectacle.draw(list, now.shown_s);
        self.wake.draw(list, now);
    }
}

fn desert_evening() -> Environment {
    let mut air = Environment::GOLDEN_HOUR;
    (air.sun.direction, air.sun.color) = (Vec3::new(0.62, 0.5, 0.6), Color::hex(0xFFDDB4));
    (air.sun.intensity, air.sun.shadow_distance_m) = (1.35, 100.0);
    (air.sky.zenith, air.sky.horizon) = (Color::hex(0x4058BE), Color::hex(0xFFC2A0));
    (air.sky.light, air.sky.bounce, air.sky.clouds) =
        (Color::hex(0xA9A2DA), Color::hex(0xB98C70), 0.32);
    (air.fog.color, air.fog.start_m, air.fog.half_distance_m) = (Color::hex(0xF2BCA8), 60.0, 520.0);
    air
}
