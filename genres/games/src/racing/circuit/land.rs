//! The desert floor, which rises and falls with the road, and the lake in it.

use glam::{DVec2, DVec3, FloatExt, Vec2, Vec2Swizzles, Vec3Swizzles};
use sightline_camera::math::smoothstep;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, Material, Mesh, Pattern};

use super::skin::{harden, show};
use super::{BARRIER_M, Circuit};

pub(super) const SAND: Color = Color::hex(0xEDB06E);
const RED_SAND: Color = Color::hex(0xDC8650);
const GRASS: Color = Color::hex(0x86B04E);
const WATER: Color = Color::hex(0x1FB8C0);

const CELL_M: f64 = 11.0;
/// The land is a square of this many meshes each way, each of this many cells each way.
const CHUNKS: u32 = 6;
const CELLS: u32 = 11;
/// Beyond it lies a flat plain at this height.
pub(super) const PLAIN_Y: f64 = -4.0;
const HALF_SIDE_M: f64 = (CHUNKS * CELLS) as f64 * CELL_M / 2.0;
/// The land is level with the road out to the first distance, and is its own from the second.
const GRADED_M: (f64, f64) = (BARRIER_M + CELL_M, 55.0);

/// Rolling ground, from −1 to 1.
fn dunes(at: DVec2) -> f64 {
    let (x, z) = (at.x / 31.0, at.y / 37.0);
    ((x + 1.3 * z.sin()).sin() * (z + 0.8 * (1.7 * x).cos()).cos() * 2.0
        + (2.9 * x + 2.3 * z).sin())
        / 3.0
}

impl Circuit {
    /// The least and greatest corner of the ground that the road's middle covers.
    pub(in crate::racing) fn bounds(&self) -> (DVec2, DVec2) {
        let centers = self.plan.points.iter().map(|point| point.xz());
        centers.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)))
    }

    pub(super) fn middle(&self) -> DVec2 {
        let (min, max) = self.bounds();
        min.midpoint(max)
    }

    /// The land at (x, z), and how far that is from the middle of the road.
    pub(in crate::racing) fn ground(&self, at: DVec2) -> (DVec3, f64) {
        let (mut nearest, mut sum, mut weights) = ((f64::MAX, 0.0), 0.0, 0.0);
        for station in self.stations.iter().step_by(4) {
            let squared = station.center.xz().distance_squared(at);
            let weight = (squared + 100.0).powi(-2);
            (sum, weights) = (sum + weight * station.floor_y, weights + weight);
            if squared < nearest.0 {
                nearest = (squared, station.floor_y);
            }
        }
        let (road_m, lake) = (nearest.0.sqrt(), self.plan.lake);
        let wild = sum / weights + 1.5 + 3.0 * dunes(at);
        let wild =
            wild.lerp(lake.level - 2.0, smoothstep(1.5, 0.6, at.distance(lake.at) / lake.radius));
        let rim = smoothstep(0.75, 1.0, (at - self.middle()).abs().max_element() / HALF_SIDE_M);
        let y = nearest.1.lerp(wild, smoothstep(GRADED_M.0, GRADED_M.1, road_m)).lerp(PLAIN_Y, rim);
        (DVec3::new(at.x, y, at.y), road_m)
    }
}

pub(super) fn raise(circuit: &Circuit, level: &mut Level) {
    let mut sand = Material::matte(Color::WHITE).patterned(Pattern::Rock, 3.0);
    sand.surface.iter_mut().for_each(|surface| surface.strength = 0.4);
    let sand = level.scene.add_material(sand);
    let (side, corner) = (CHUNKS * CELLS + 1, circuit.middle() - HALF_SIDE_M);
    let spot =
        |index: u32| corner + DVec2::new((index % side).into(), (index / side).into()) * CELL_M;
    let points: Vec<DVec3> = (0..side * side).map(|index| circuit.ground(spot(index)).0).collect();

    let (lake, mut rng) = (circuit.plan.lake, fastrand::Rng::with_seed(1));
    for chunk in 0..CHUNKS * CHUNKS {
        let mut mesh = Mesh::default();
        for cell in 0..CELLS * CELLS {
            let first = (chunk / CHUNKS * CELLS + cell / CELLS) * side
                + chunk % CHUNKS * CELLS
                + cell % CELLS;
            for triangle in [[0, side, 1], [1, side, side + 1]] {
                let corners = triangle.map(|offset| points[(first + offset) as usize]);
                let at = corners.iter().sum::<DVec3>().xz() / 3.0;
                let dry = SAND.lerp(RED_SAND, smoothstep(-0.2, 0.7, dunes(at.yx() * 0.7)) as f32);
                let color = dry
                    .lerp(GRASS, smoothstep(1.45, 1.1, at.distance(lake.at) / lake.radius) as f32);
                mesh.add_polygon(
                    &corners.map(|it| it.as_vec3()),
                    color.scaled(0.92 + 0.08 * rng.f32()),
                );
            }
        }
        harden(level, &mesh);
        show(level, mesh, sand).casts_shadow = false;
    }

    let [plain, water] = [Material::matte(SAND), Material::glossy(WATER, 0.25)];
    for (material, side_m, at, y) in [
        (plain, 4000.0, circuit.middle(), PLAIN_Y - 1.0),
        (water, 2.6 * lake.radius as f32, lake.at, lake.level),
    ] {
        let material = level.scene.add_material(material);
        let disc = Mesh::lathe(&[Vec2::X * side_m / 2.0, Vec2::ZERO], 16);
        let disc = show(level, disc, material);
        *disc = disc.at(DVec3::new(at.x, y, at.y)).shadowless();
    }
}
