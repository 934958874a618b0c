//! The desert terrain, whose height follows the road, and its lake.

use glam::{DVec2, DVec3, FloatExt, Vec2, Vec2Swizzles, Vec3Swizzles};
use sightline_camera::math::smoothstep;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, Material, Mesh, Pattern};

use super::loft::{add_collider, add_mesh};
use super::{BARRIER_OFFSET_M, Circuit};

pub(super) const SAND: Color = Color::hex(0xEDB06E);
const RED_SAND: Color = Color::hex(0xDC8650);
const GRASS: Color = Color::hex(0x86B04E);
const WATER: Color = Color::hex(0x1FB8C0);

const CELL_M: f64 = 11.0;
/// The terrain is a square of `CHUNKS`² meshes, each of `CELLS`² cells.
const CHUNKS: u32 = 6;
const CELLS: u32 = 11;
/// The height of the flat plain outside the terrain.
pub(super) const PLAIN_Y: f64 = -4.0;
const HALF_SIDE_M: f64 = (CHUNKS * CELLS) as f64 * CELL_M / 2.0;
/// The terrain is at the road's height within this distance of the road.
const LEVEL_WITH_ROAD_M: f64 = BARRIER_OFFSET_M + CELL_M;
/// It blends to its own height by this distance.
const FREE_OF_ROAD_M: f64 = 55.0;

/// Smooth noise for the dunes, from −1 to 1.
fn dunes(position: DVec2) -> f64 {
    let x = position.x / 31.0;
    let z = position.y / 37.0;
    ((x + 1.3 * z.sin()).sin() * (z + 0.8 * (1.7 * x).cos()).cos() * 2.0
        + (2.9 * x + 2.3 * z).sin())
        / 3.0
}

impl Circuit {
    /// The minimum and maximum corners of a box that holds the road's centre line.
    pub(in crate::racing) fn bounds(&self) -> (DVec2, DVec2) {
        let centers = self.layout.points.iter().map(|point| point.xz());
        centers.fold((DVec2::MAX, DVec2::MIN), |(min, max), position| {
            (min.min(position), max.max(position))
        })
    }

    pub(super) fn center(&self) -> DVec2 {
        let (min, max) = self.bounds();
        min.midpoint(max)
    }

    /// The terrain's point at (x, z), and its distance from the road's centre line. The base height
    /// is an inverse-distance-weighted mean of the road's heights.
    pub(in crate::racing) fn ground(&self, position: DVec2) -> (DVec3, f64) {
        let mut nearest = (f64::MAX, 0.0);
        let mut sum = 0.0;
        let mut weights = 0.0;
        for section in self.sections.iter().step_by(4) {
            let squared = section.center.xz().distance_squared(position);
            let weight = (squared + 100.0).powi(-2);
            sum += weight * section.ground_y;
            weights += weight;
            if squared < nearest.0 {
                nearest = (squared, section.ground_y);
            }
        }
        let road_m = nearest.0.sqrt();
        let lake = self.layout.lake;
        let natural_y = sum / weights + 1.5 + 3.0 * dunes(position);
        let natural_y = natural_y
            .lerp(lake.level - 2.0, smoothstep(1.5, 0.6, position.distance(lake.at) / lake.radius));
        let rim =
            smoothstep(0.75, 1.0, (position - self.center()).abs().max_element() / HALF_SIDE_M);
        let y = nearest
            .1
            .lerp(natural_y, smoothstep(LEVEL_WITH_ROAD_M, FREE_OF_ROAD_M, road_m))
            .lerp(PLAIN_Y, rim);
        (DVec3::new(position.x, y, position.y), road_m)
    }
}

pub(super) fn build(circuit: &Circuit, level: &mut Level) {
    let mut sand = Material::matte(Color::WHITE).patterned(Pattern::Rock, 3.0);
    if let Some(surface) = &mut sand.surface {
        surface.strength = 0.4;
    }
    let sand = level.scene.add_material(sand);
    let side = CHUNKS * CELLS + 1;
    let corner = circuit.center() - HALF_SIDE_M;
    let grid_point =
        |index: u32| corner + DVec2::new((index % side).into(), (index / side).into()) * CELL_M;
    let points: Vec<DVec3> =
        (0..side * side).map(|index| circuit.ground(grid_point(index)).0).collect();

    let lake = circuit.layout.lake;
    let mut rng = fastrand::Rng::with_seed(1);
    for chunk in 0..CHUNKS * CHUNKS {
        let mut mesh = Mesh::default();
        for cell in 0..CELLS * CELLS {
            let first = (chunk / CHUNKS * CELLS + cell / CELLS) * side
                + chunk % CHUNKS * CELLS
                + cell % CELLS;
            for triangle in [[0, side, 1], [1, side, side + 1]] {
                let corners = triangle.map(|offset| points[(first + offset) as usize]);
                let position = corners.iter().sum::<DVec3>().xz() / 3.0;
                let dry =
                    SAND.lerp(RED_SAND, smoothstep(-0.2, 0.7, dunes(position.yx() * 0.7)) as f32);
                let color = dry.lerp(
                    GRASS,
                    smoothstep(1.45, 1.1, position.distance(lake.at) / lake.radius) as f32,
                );
                mesh.add_polygon(
                    &corners.map(|it| it.as_vec3()),
                    color.scaled(0.92 + 0.08 * rng.f32()),
                );
            }
        }
        add_collider(level, &mesh);
        add_mesh(level, mesh, sand).casts_shadow = false;
    }

    let [plain, water] = [Material::matte(SAND), Material::glossy(WATER, 0.25)];
    for (material, side_m, position, y) in [
        (plain, 4000.0, circuit.center(), PLAIN_Y - 1.0),
        (water, 2.6 * lake.radius as f32, lake.at, lake.level),
    ] {
        let material = level.scene.add_material(material);
        let disc = Mesh::lathe(&[Vec2::X * side_m / 2.0, Vec2::ZERO], 16);
        let disc = add_mesh(level, disc, material);
        *disc = disc.at(DVec3::new(position.x, y, position.y)).shadowless();
    }
}
