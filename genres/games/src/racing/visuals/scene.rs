//! The scene, and everything that is drawn in it on each frame.

use glam::Vec3;
use sightline_assets::models;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Environment, Scene};

use super::animated_scenery::AnimatedScenery;
use super::cars::Cars;
use super::effects::Effects;
use super::scenery;
use crate::kit::model::Model;
use crate::racing::circuit::Circuit;
use crate::racing::controls::Controller;
use crate::racing::rules::Snapshot;

/// The level's scene, plus the game's models.
pub(in crate::racing) struct GameScene {
    pub(in crate::racing) scene: Scene,
    cars: Cars,
    animated_scenery: AnimatedScenery,
    effects: Effects,
}

impl GameScene {
    pub(in crate::racing) fn new(level: &Level, circuit: &Circuit) -> Self {
        let mut scene = level.scene.clone();
        scene.environment = desert_evening();
        let props = Model::load(&mut scene, models::TRACKSIDE, &[]);
        scenery::build(&mut scene, &props, circuit);
        let animated_scenery = AnimatedScenery::new(&mut scene, &props, circuit);
        let cars = Cars::new(&mut scene);
        let effects = Effects::new(&mut scene);
        Self { scene, cars, animated_scenery, effects }
    }

    pub(in crate::racing) fn draw(
        &self,
        list: &mut DrawList,
        now: &Snapshot,
        controllers: &[Controller],
    ) {
        self.cars.draw(list, now, controllers);
        self.animated_scenery.draw(list, now.shown_s);
        self.effects.draw(list, now);
    }
}

fn desert_evening() -> Environment {
    let mut environment = Environment::GOLDEN_HOUR;
    environment.sun.direction = Vec3::new(0.62, 0.5, 0.6);
    environment.sun.color = Color::hex(0xFFDDB4);
    environment.sun.intensity = 1.35;
    environment.sun.shadow_distance_m = 100.0;
    environment.sky.zenith = Color::hex(0x4058BE);
    environment.sky.horizon = Color::hex(0xFFC2A0);
    environment.sky.light = Color::hex(0xA9A2DA);
    environment.sky.bounce = Color::hex(0xB98C70);
    environment.sky.clouds = 0.32;
    environment.fog.color = Color::hex(0xF2BCA8);
    environment.fog.start_m = 60.0;
    environment.fog.half_distance_m = 520.0;
    environment
}
