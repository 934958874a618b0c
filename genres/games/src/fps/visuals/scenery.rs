//! The sky, and the arena's animated props: spawn gates, explosive cells and the crystal.

use std::f32::consts::TAU;

use glam::{Affine3A, DVec3, Quat, Vec2, Vec3, dvec3};
use sightline_assets::models;
use sightline_sim::level::{Level, Marker};
use sightline_sim::scene::{
    Color, DrawList, Environment, Instance, Material, Mesh, Particle, Scene,
};

use super::particles::{HOSTILE, TEAL};
use crate::fps::rules::{Enemy, Round};
use crate::kit::effects;
use crate::kit::model::{DrawParams, Model, Part};

/// The ringed planet is a landmark that helps players tell the arena's corners apart.
const PLANET_POSITION: DVec3 = dvec3(330.0, 250.0, 520.0);
const PLANET_RADIUS_M: f32 = 110.0;
/// The number of stones that orbit the crystal.
const MOONS: u32 = 6;
/// How long a respawning cell takes to grow to full size.
const CELL_GROW_S: f64 = 0.6;

pub(super) struct Scenery {
    crystal: Part,
    moon: Part,
    portal: Part,
    cell: Part,
    crystals: Vec<DVec3>,
    gates: Vec<Marker>,
}

impl Scenery {
    pub(super) fn new(scene: &mut Scene, level: &Level) -> Self {
        set_dusk_colors(&mut scene.environment);
        add_planet(scene);
        let model = Model::load(scene, models::COURT, &[]);
        Self {
            crystal: model.part("crystal"),
            moon: model.part("moon"),
            portal: model.part("portal"),
            cell: model.part("cell"),
            crystals: level.markers_named("crystal").map(|marker| marker.position).collect(),
            gates: level.markers_named("gate").cloned().collect(),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        let time_s = round.time_s;
        for &at in &self.crystals {
            self.draw_crystal(list, at, time_s);
        }
        for gate in &self.gates {
            let is_here = |enemy: &&Enemy| enemy.walker.feet().distance(gate.position) < 3.0;
            let ages_s =
                round.enemies.iter().filter(is_here).map(|enemy| time_s - enemy.spawned_at_s);
            let flare =
                (1.0 - ages_s.fold(f64::MAX, f64::min) / (2.0 * Enemy::SPAWN_S)).clamp(0.0, 1.0);
            let showing =
                DrawParams { emissive: 0.5 + 1.5 * flare as f32, ..DrawParams::at(gate.position) };
            self.portal.draw(
                list,
                &showing,
                Affine3A::from_rotation_y(gate.yaw_deg.to_radians() as f32),
            );
            effects::motes(
                list,
                gate.position + DVec3::Y * 2.0,
                dvec3(3.0, 3.0, 3.0),
                10,
                HOSTILE,
                time_s,
            );
        }
        for cell in &round.cells {
            let size = (1.0 + (time_s - cell.intact_at_s) / CELL_GROW_S).clamp(0.0, 1.0) as f32;
            let showing = DrawParams {
                emissive: 1.2 + 0.4 * (4.0 * time_s).sin() as f32,
                ..DrawParams::at(cell.at)
            };
            if size > 0.0 {
                self.cell.draw(list, &showing, Affine3A::from_scale(Vec3::splat(size)));
            }
        }
    }

    fn draw_crystal(&self, list: &mut DrawList, at: DVec3, time_s: f64) {
        let showing =
            DrawParams { emissive: 0.6, ..DrawParams::at(at + DVec3::Y * 0.2 * time_s.sin()) };
        let spin = (time_s / 16.0).fract() as f32 * TAU;
        self.crystal.draw(list, &showing, Affine3A::from_rotation_y(spin));
        for moon in 0..MOONS {
            let orbit = Affine3A::from_rotation_y(TAU * moon as f32 / MOONS as f32 - 2.0 * spin);
            self.moon.draw(list, &showing, Affine3A::from_rotation_z(0.2) * orbit);
        }
        list.particles.push(Particle::spark(showing.origin, 3.0, TEAL.with_alpha(0.08)));
        effects::motes(list, at - DVec3::Y * 2.0, dvec3(6.0, 6.0, 6.0), 24, TEAL, time_s);
    }
}

/// The level file sets the sun's direction and the haze. The colours are set here.
fn set_dusk_colors(environment: &mut Environment) {
    let Environment { sun, sky, .. } = environment;
    sun.color = Color::hex(0xFFD2A6);
    sun.intensity = 1.6;
    sun.shadow_distance_m = 60.0;
    sky.zenith = Color::hex(0x35479E);
    sky.horizon = Color::hex(0xFFB9A0);
    sky.light = Color::hex(0xA9A6E2);
    sky.bounce = Color::hex(0xC49480);
    sky.clouds = 0.22;
    sky.stars = 0.25;
}

fn add_planet(scene: &mut Scene) {
    let at = PLANET_POSITION;
    let radius_m = PLANET_RADIUS_M;
    let sun = scene.environment.sun.direction;
    let tilt = Quat::from_rotation_z(0.35) * Quat::from_rotation_x(0.15);
    let mut globe = Mesh::sphere(radius_m, 40);
    for vertex in &mut globe.vertices {
        let band = 0.5 + 0.5 * (11.0 * vertex.normal.y).sin();
        let day = (0.45 + 1.6 * (tilt * vertex.normal).dot(sun)).clamp(0.0, 1.0);
        let lit = Color::rgb(2.0, 1.5, 1.2).lerp(Color::rgb(1.5, 0.7, 0.7), band);
        vertex.color = Color::rgb(0.0, 0.0, 0.3).lerp(lit, day);
    }
    for (inner, outer) in [(1.35, 1.7), (1.76, 1.95)] {
        let ring = Mesh::lathe(&[Vec2::X * outer * radius_m, Vec2::X * inner * radius_m], 64);
        globe.append(&ring, Affine3A::IDENTITY, Color::rgb(1.7, 1.4, 1.2));
    }
    let mut light = Material::unlit(Color::WHITE);
    light.double_sided = true;
    let planet = Instance::new(scene.add_mesh(globe), scene.add_material(light));
    scene.instances.push(planet.at(at).rotated(tilt).shadowless());
}
