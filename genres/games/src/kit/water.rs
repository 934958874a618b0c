//! Draws water as a grid of flat triangles, and steers a boat on it.

use glam::{DVec3, Mat3, UVec2, Vec3};
use sightline_camera::math::Angles;
use sightline_sim::level::Zone;
use sightline_sim::motion::{Float, Surface, Water};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Scene};

use super::steering;

const TROUGH: Color = Color::hex(0x1F7F9E);
const CREST: Color = Color::hex(0x4DB8C8);
/// A zone in a user's level can be any size, so a grid has at most this many cells along a side.
const MAX_CELLS: f64 = 48.0;
/// A boat's forward acceleration, in m/s².
const BOAT_ACCELERATION: f64 = 2.0;
/// Its angular acceleration for each radian of heading error, in 1/s².
const BOAT_TURN_GAIN: f64 = 2.6;

/// Turns a boat toward `heading`, and drives it as far as it faces that way. A length of 1 is full power.
pub(crate) fn steer_boat(float: &mut Float, heading: DVec3, dt: f64) {
    let ahead = float.pose.forward().with_y(0.0).normalize_or_zero();
    let off_course =
        steering::signed_angle_deg(Angles::toward(ahead).yaw_deg, heading).to_radians();
    float.spin.y += BOAT_TURN_GAIN * off_course.clamp(-1.0, 1.0) * heading.length() * dt;
    float.velocity += ahead * (BOAT_ACCELERATION * ahead.dot(heading).max(0.0) * dt);
}

/// The surface at the corners of a grid that covers the top of a zone.
#[derive(Default)]
pub(crate) struct WaterGrid {
    cells: UVec2,
    level_y: f64,
    corners: Vec<Surface>,
}

impl WaterGrid {
    pub(crate) fn over(zone: &Zone, cell_m: f64) -> Self {
        let counts = (zone.size / cell_m).ceil().clamp(DVec3::ONE, DVec3::splat(MAX_CELLS));
        let cells = UVec2::new(counts.x as u32, counts.z as u32);
        let corners = (0..=cells.y).flat_map(|z| (0..=cells.x).map(move |x| (x, z)));
        let fractions = corners.map(|(x, z)| DVec3::new(x.into(), 0.0, z.into()) / counts - 0.5);
        let corners =
            fractions.map(|it| Surface::at(zone.center + zone.rotation * (it * zone.size)));
        Self { cells, level_y: zone.center.y + zone.size.y / 2.0, corners: corners.collect() }
    }

    pub(crate) fn sample(&mut self, water: &impl Water, time_s: f64) {
        water.sample(time_s, &mut self.corners);
    }
}

/// A unit right triangle along +Z and +X. An instance's basis maps it to any three points.
pub(crate) struct WaterFacets {
    triangle: Instance,
    /// The height from a trough to a crest, which their colours span.
    wave_height_m: f32,
}

impl WaterFacets {
    pub(crate) fn new(scene: &mut Scene, wave_height_m: f32) -> Self {
        let mut triangle = Mesh::default();
        triangle.add_polygon(&[Vec3::ZERO, Vec3::Z, Vec3::X], Color::WHITE);
        let material = scene.add_material(Material::glossy(Color::WHITE, 0.3));
        Self {
            triangle: Instance::new(scene.add_mesh(triangle), material).shadowless(),
            wave_height_m,
        }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, grid: &WaterGrid) {
        let at = |x: u32, z: u32| grid.corners[(z * (grid.cells.x + 1) + x) as usize].point;
        for (x, z) in (0..grid.cells.y).flat_map(|z| (0..grid.cells.x).map(move |x| (x, z))) {
            let along_x = at(x + 1, z);
            let along_z = at(x, z + 1);
            for (corner, u, v) in
                [(at(x, z), along_x, along_z), (at(x + 1, z + 1), along_z, along_x)]
            {
                let height_m = (corner.y + u.y + v.y) / 3.0 - grid.level_y;
                let tint = TROUGH
                    .lerp(CREST, (0.5 + height_m as f32 / self.wave_height_m).clamp(-0.2, 1.5));
                let mut facet = self.triangle.at(corner).tinted(tint);
                facet.basis =
                    Mat3::from_cols((u - corner).as_vec3(), Vec3::Y, (v - corner).as_vec3());
                list.instances.push(facet);
            }
        }
    }
}
