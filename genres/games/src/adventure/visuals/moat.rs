//! Draws the boat, and the moat's water as a grid of flat triangles displaced by the waves.

use glam::{Affine3A, DVec3, Mat3, UVec2, Vec3};
use sightline_sim::level::Level;
use sightline_sim::motion::{Surface, Water};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Particle, Scene};

use crate::adventure::rules::{Basin, Round};
use crate::kit::model::{DrawParams, Part};

const FACET_M: f64 = 1.5;
const TROUGH: Color = Color::hex(0x1F7F9E);
const CREST: Color = Color::hex(0x4DB8C8);
const FOAM: Color = Color::rgb(0.9, 0.95, 0.95);

pub(super) struct Moat {
    /// Each basin, with its grid size along x and z and the grid's vertices.
    basins: Vec<(Basin, UVec2, Vec<Surface>)>,
    /// A unit right triangle along +Z and +X. An instance's basis maps it to any three points.
    facet: Instance,
    boat: Part,
}

impl Moat {
    pub(super) fn new(scene: &mut Scene, level: &Level, boat: Part) -> Self {
        let mut triangle = Mesh::default();
        triangle.add_polygon(&[Vec3::ZERO, Vec3::Z, Vec3::X], Color::WHITE);
        let material = scene.add_material(Material::glossy(Color::WHITE, 0.3));
        let facet = Instance::new(scene.add_mesh(triangle), material).shadowless();
        let with_grid = |basin: Basin| {
            let zone = &basin.zone;
            // Limit the grid, because a zone in a user's level can be any size.
            let cells = (zone.size / FACET_M).ceil().clamp(DVec3::ONE, DVec3::splat(48.0));
            let count = UVec2::new(cells.x as u32, cells.z as u32);
            let corners = (0..=count.y).flat_map(|z| (0..=count.x).map(move |x| (x, z)));
            let fractions = corners.map(|(x, z)| DVec3::new(x.into(), 0.0, z.into()) / cells - 0.5);
            let surfaces = fractions
                .map(|it| Surface::at(zone.center + zone.rotation * (it * zone.size)))
                .collect();
            (basin, count, surfaces)
        };
        Self { basins: Basin::all(level).into_iter().map(with_grid).collect(), facet, boat }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, round: &Round) {
        for (basin, count, corners) in &mut self.basins {
            basin.water.sample(round.time_s, corners);
            let at = |x: u32, z: u32| corners[(z * (count.x + 1) + x) as usize].point;
            for (x, z) in (0..count.y).flat_map(|z| (0..count.x).map(move |x| (x, z))) {
                let along_x = at(x + 1, z);
                let along_z = at(x, z + 1);
                for (corner, u, v) in
                    [(at(x, z), along_x, along_z), (at(x + 1, z + 1), along_z, along_x)]
                {
                    let height_m = (corner.y + u.y + v.y) / 3.0 - basin.water.level_y;
                    let mut facet = self
                        .facet
                        .at(corner)
                        .tinted(TROUGH.lerp(CREST, 0.5 + 8.0 * height_m as f32));
                    facet.basis =
                        Mat3::from_cols((u - corner).as_vec3(), Vec3::Y, (v - corner).as_vec3());
                    list.instances.push(facet);
                }
            }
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
