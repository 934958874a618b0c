//! Draws the boat, and the moat's water.

use glam::{Affine3A, DVec3};
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Particle, Scene};

use crate::adventure::rules::{Basin, Round};
use crate::kit::model::{DrawParams, Part};
use crate::kit::water::{WaterFacets, WaterGrid};

const FACET_M: f64 = 1.5;
const FOAM: Color = Color::rgb(0.9, 0.95, 0.95);

pub(super) struct Moat {
    basins: Vec<(Basin, WaterGrid)>,
    facets: WaterFacets,
    boat: Part,
}

impl Moat {
    pub(super) fn new(scene: &mut Scene, level: &Level, boat: Part) -> Self {
        let with_grid = |basin: Basin| {
            let grid = WaterGrid::over(&basin.zone, FACET_M);
            (basin, grid)
        };
        let basins = Basin::all(level).into_iter().map(with_grid).collect();
        Self { basins, facets: WaterFacets::new(scene, 0.125), boat }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, round: &Round) {
        for (basin, grid) in &mut self.basins {
            grid.sample(&basin.water, round.time_s);
            self.facets.draw(list, grid);
        }
        let Some(boat) = round.boat else { return };
        let pose = boat.float.pose;
        let velocity = boat.float.velocity.with_y(0.0);
        self.boat.draw(
            list,
            &DrawParams::at(pose.position),
            Affine3A::from_quat(pose.rotation.as_quat()),
        );
        // The wake is only particles. It does not affect the simulated water.
        for particle in 0..12 {
            let age = (round.time_s + f64::from(particle / 2) / 6.0).fract();
            let side = f64::from(particle % 2) - 0.5;
            let at = pose.to_world(DVec3::new(side * (1.3 + 1.6 * age), 0.2, 0.4)) - velocity * age;
            let opacity = (velocity.length() / 3.0).min(0.7) * (1.0 - age);
            list.particles.push(Particle::puff(
                at,
                0.16 + 0.2 * age as f32,
                FOAM.with_alpha(opacity as f32),
            ));
        }
    }
}
