//! The lava under the dungeon: an emissive sheet with plates of crust on it. All of it is too low
//! to hide a floor.

use glam::{DVec2, DVec3, Quat, Vec3, dvec2};
use sightline_sim::level::forms;
use sightline_sim::scene::{Color, Instance, Material, Mesh, Vertex};

use super::builder::{LevelBuilder, Surface, SurfaceStyle};
use super::layout::{HALF_EXTENT_M, Layout};
use crate::kit::steering::Ground;

const DEPTH_M: f64 = 6.5;
/// The lava extends far enough past the dungeon to fill the widest view.
const LAVA_HALF_EXTENT_M: f64 = HALF_EXTENT_M + 40.0;
/// The distance between plates of crust.
const PLATE_SPACING_M: f64 = 3.6;
const BASALT: SurfaceStyle = (Surface::Plain, 0x4C3C4C);
const COOL: Color = Color::rgb(0.13, 0.004, 0.003);
const HOT: Color = Color::rgb(0.62, 0.075, 0.002);

/// The lava's temperature from 0 to 1: domain-warped sine waves, which form streams about 20 m
/// apart.
fn heat(position: DVec2) -> f64 {
    let warped = position + dvec2((position.y / 7.0).sin(), (position.x / 9.0).cos()) * 4.0;
    (0.5 + 0.25 * ((warped.x / 4.7).sin() + (warped.y / 3.9 + warped.x / 11.0).sin())).powi(2)
}

/// A grid with one point per plate, and its points per side. Odd rows are shifted by `stagger`
/// cells.
fn plate_grid(stagger: f64) -> (u32, impl Iterator<Item = DVec2>) {
    let side = (2.0 * LAVA_HALF_EXTENT_M / PLATE_SPACING_M) as u32;
    let point = move |index: u32| {
        let column = f64::from(index % side);
        let row = index / side;
        dvec2(column + stagger * f64::from(row % 2), row.into()) * PLATE_SPACING_M
            - LAVA_HALF_EXTENT_M
    };
    (side, (0..side * side).map(point))
}

impl LevelBuilder {
    pub(super) fn add_lava(&mut self, layout: &Layout) {
        let (side, points) = plate_grid(0.0);
        let vertex = |position: DVec2| Vertex {
            color: COOL.lerp(HOT, heat(position) as f32),
            ..Vertex::new(DVec3::from_flat(position).as_vec3(), Vec3::Y)
        };
        let cells = (0..side * (side - 1)).filter(|corner| corner % side != side - 1);
        let indices = cells.flat_map(|position| {
            [
                position,
                position + side,
                position + 1,
                position + 1,
                position + side,
                position + side + 1,
            ]
        });
        let sheet = Mesh { vertices: points.map(vertex).collect(), indices: indices.collect() };
        let scene = &mut self.level.scene;
        let glow = scene.add_material(Material::unlit(Color::WHITE.scaled(2.4)));
        let sheet = Instance::new(scene.add_mesh(sheet), glow);
        scene.instances.push(sheet.at(DVec3::NEG_Y * DEPTH_M).shadowless());

        let plates = [0, 1, 2, 3].map(|_| {
            let corners: Vec<Vec3> = (0..6).flat_map(|corner| self.plate_corner(corner)).collect();
            self.level.scene.add_mesh(forms::hull(&corners))
        });
        for position in plate_grid(0.5).1 {
            let is_covered = layout.rooms.iter().any(|room| room.floor.contains(position, 1.0));
            let crust = 1.0 - heat(position) + self.random_range(-0.12, 0.12);
            if is_covered || crust < 0.1 {
                continue;
            }
            let height_m = if crust > 0.95 {
                self.random_range(0.4, 3.2)
            } else {
                self.random_range(0.15, 0.5)
            };
            let width_m = PLATE_SPACING_M * (0.12 + 0.5 * crust.min(0.92));
            let size = DVec3::new(width_m, height_m, width_m).as_vec3();
            let plate = plates[self.rng.usize(..plates.len())];
            let yaw = self.random_range(-0.2, 0.2) as f32;
            let base = DVec3::from_flat(position).with_y(-DEPTH_M);
            self.add(plate, BASALT, |it| {
                it.at(base).rotated(Quat::from_rotation_y(yaw)).scaled(size).shadowless()
            });
        }
    }

    /// The bottom and top vertices of one corner of an irregular hexagonal prism.
    fn plate_corner(&mut self, corner: u32) -> [Vec3; 2] {
        let angle_deg = f64::from(30 + 60 * corner) + self.random_range(-9.0, 9.0);
        let out = DVec3::from_flat(DVec2::from_angle(angle_deg.to_radians()))
            * self.random_range(0.9, 1.08);
        [out.as_vec3(), (out * 0.88).as_vec3().with_y(1.0)]
    }
}
