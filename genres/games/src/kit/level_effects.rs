//! Animates a level's props: the flames of its braziers and the pennants on its spires.

use std::f32::consts::TAU;

use glam::{Affine3A, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};

use super::effects;
use super::model::{DrawParams, Model, Part};

const PENNANT_LINKS: u32 = 5;

pub(crate) struct LevelEffects {
    flame: Part,
    pennant: Part,
    fires: Vec<DVec3>,
    poles: Vec<DVec3>,
}

impl LevelEffects {
    pub(crate) fn new(scene: &mut Scene, level: &Level) -> Self {
        let model = Model::load(scene, models::PROPS, &[]);
        let marked = |name| level.markers_named(name).map(|marker| marker.position).collect();
        Self {
            flame: model.part("flame"),
            pennant: model.part("pennant"),
            fires: marked("fire"),
            poles: marked("pennant"),
        }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, time_s: f64) {
        for &at in &self.fires {
            self.draw_fire(list, at, time_s);
        }
        for &at in &self.poles {
            self.draw_pennant(list, at, time_s);
        }
    }

    fn draw_fire(&self, list: &mut DrawList, at: DVec3, time_s: f64) {
        let flicker = ((11.0 * time_s + at.x).sin() + (17.0 * time_s + at.z).sin()) as f32;
        let height = Affine3A::from_scale(Vec3::new(1.0, 1.0 + 0.1 * flicker, 1.0));
        self.flame.draw(
            list,
            &DrawParams::at(at),
            Affine3A::from_rotation_y(time_s.fract() as f32 * TAU) * height,
        );
        effects::fire(list, at, time_s);
    }

    /// Draws a chain of links, each narrower than the last, with a travelling sine wave.
    fn draw_pennant(&self, list: &mut DrawList, at: DVec3, time_s: f64) {
        let mut link =
            Affine3A::from_rotation_y(0.3) * Affine3A::from_scale(Vec3::new(0.55, 0.85, 0.55));
        for index in 0..PENNANT_LINKS {
            let wave = (5.0 * time_s + at.x - 1.3 * f64::from(index)).sin() as f32;
            link *= Affine3A::from_rotation_y(wave * if index == 0 { 0.2 } else { 0.5 });
            self.pennant.draw(list, &DrawParams::at(at), link);
            link *= Affine3A::from_translation(Vec3::X)
                * Affine3A::from_scale(Vec3::new(1.0, 0.74, 1.0));
        }
    }
}
