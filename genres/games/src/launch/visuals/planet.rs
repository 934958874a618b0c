//! Draws the planet, and the atmosphere that thins with height.

use std::f32::consts::TAU;

use glam::{DVec3, FloatExt, Vec2, Vec3};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Material, Mesh, Scene};

use crate::launch::flight::PAD;

const RADIUS_M: f32 = 2_400_000.0;
/// The radius covered by the pad's own level.
const ISLAND_RADIUS_M: f32 = 700.0;
/// The sea's distance below the pad.
const SEA_DEPTH_M: f64 = 12.5;
/// Only the part that is visible from orbit is generated, with triangles no larger than this.
const REACH_M: f32 = 1_100_000.0;
const FACET_M: f32 = 26_000.0;
const SIDES: u32 = 120;
/// The height and colour of each atmosphere shell. They make the horizon glow from above.
const SHELLS: [(f32, u32); 4] =
    [(4e3, 0xBFE4FF), (9e3, 0x6FB0F5), (15e3, 0x2F62C4), (23e3, 0x12265F)];
/// The lowest land height and the colour of hills, forest, plain, shore, shallows and open sea.
const GROUND: [(f32, u32); 6] = [
    (0.5, 0x9A8E6E),
    (0.28, 0x5C8E48),
    (0.1, 0x7BAB4C),
    (0.06, 0xDCCB94),
    (-0.12, 0x3FA2C4),
    (-9.0, 0x2568AE),
];
const CLOUD: u32 = 0xF6F4F2;
/// The sky is black above this height.
const SPACE_M: f64 = 26_000.0;

pub(super) struct Planet {
    shells: [Instance; SHELLS.len()],
}

impl Planet {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let add_instance = |scene: &mut Scene, mesh, material| {
            let instance = Instance::new(scene.add_mesh(mesh), scene.add_material(material));
            instance.at(PAD - DVec3::Y * SEA_DEPTH_M).shadowless()
        };
        let globe = add_instance(scene, globe(), Material::default());
        scene.instances.push(globe);
        let shell = |(height_m, rgb)| {
            add_instance(scene, atmosphere_shell(height_m), Material::unlit(Color::hex(rgb)))
        };
        Self { shells: SHELLS.map(shell) }
    }

    pub(super) fn draw(&self, list: &mut DrawList, mut environment: Environment, height_m: f64) {
        let altitude = (height_m / SPACE_M).clamp(0.0, 1.0) as f32;
        let space_color = Color::hex(0x03040C);
        environment.sky.zenith = environment.sky.zenith.lerp(space_color, altitude.sqrt());
        environment.sky.horizon = environment.sky.horizon.lerp(space_color, altitude);
        environment.fog.color = environment.fog.color.lerp(space_color, altitude);
        environment.fog.half_distance_m += 12.0 * height_m as f32 / (1.0 - altitude);
        environment.sky.light = environment.sky.light.lerp(Color::hex(0x4A5578), altitude);
        environment.sky.bounce = environment.sky.bounce.lerp(Color::hex(0x6C98C8), altitude);
        environment.sun.color = environment.sun.color.lerp(Color::hex(0xFFF3E0), altitude);
        environment.sky.clouds *= (1.0 - 8.0 * altitude).max(0.0);
        environment.sky.stars = 1.5 * altitude * altitude;
        environment.sun.shadow_distance_m = 150.0;
        list.environment = Some(environment);
        let is_below = |(_, (shell_m, _)): &(&Instance, (f32, u32))| f64::from(*shell_m) < height_m;
        list.instances.extend(self.shells.iter().zip(SHELLS).filter(is_below).map(|(it, _)| *it));
    }
}

/// The point at `height_m` above the surface, `out_m` from the pad, at a bearing of `turns` full
/// turns.
fn surface_point(out_m: f32, turns: f32, height_m: f32) -> Vec3 {
    let angle = out_m / RADIUS_M;
    let direction = Vec2::from_angle(TAU * turns);
    // The versine, 1 − cos, in a form that avoids cancellation near the pad.
    let drop_m = 2.0 * (RADIUS_M + height_m) * (angle / 2.0).sin().powi(2);
    let horizontal = direction * (RADIUS_M + height_m) * angle.sin();
    Vec3::new(horizontal.x, height_m - drop_m, horizontal.y)
}

/// Upward-facing triangles between rings at the distances `outs_m`. Each ring is offset by half a
/// triangle.
fn facets(outs_m: &[f32], height_m: f32) -> impl Iterator<Item = [Vec3; 3]> {
    let at = move |ring: usize, side: u32| {
        surface_point(outs_m[ring], (side as f32 + 0.5 * ring as f32) / SIDES as f32, height_m)
    };
    let quads = (1..outs_m.len()).flat_map(|ring| (0..SIDES).map(move |side| (ring, side)));
    quads.flat_map(move |(ring, side)| {
        let [a, b, c, d] =
            [at(ring - 1, side), at(ring - 1, side + 1), at(ring, side), at(ring, side + 1)];
        [[a, b, c], [b, d, c]]
    })
}

fn globe() -> Mesh {
    let next = |out_m: &f32| Some(out_m + (0.12 * out_m).min(FACET_M)).filter(|it| *it < REACH_M);
    let outs_m: Vec<f32> = std::iter::successors(Some(ISLAND_RADIUS_M), next).collect();
    let mut mesh = Mesh::default();
    for corners in facets(&outs_m, 0.0) {
        let mut add = |part: Vec<Corner>, rgb| {
            mesh.add_polygon(&Vec::from_iter(part.iter().map(|it| it.position)), Color::hex(rgb));
        };
        let [cloud, mut rest] = split(&corners.map(Corner::new), |it| it.cloud - 0.42);
        add(cloud, CLOUD);
        for (height, rgb) in GROUND {
            let [band, lower] = split(&rest, |it| it.land - height);
            add(band, rgb);
            rest = lower;
        }
    }
    mesh
}

/// An inward-facing shell, which is visible only beyond the horizon.
fn atmosphere_shell(height_m: f32) -> Mesh {
    let outs_m: Vec<f32> = (1..=24).map(|ring| 1.3 * REACH_M * ring as f32 / 24.0).collect();
    let mut mesh = Mesh::default();
    for [a, b, c] in facets(&outs_m, height_m) {
        mesh.add_polygon(&[a, c, b], Color::WHITE);
    }
    mesh
}

/// A point on the globe, with the height of its land and the thickness of its cloud.
#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    land: f32,
    cloud: f32,
}

impl Corner {
    /// Detail is finer near the pad, which is on land and under a clear sky.
    fn new(position: Vec3) -> Self {
        let flat = Vec2::new(position.x, position.z);
        let noise = |length_m: f32| {
            let at = flat / length_m;
            let along = (at.x + 1.3 * (0.7 * at.y).cos()).sin();
            (along + (1.1 * at.y + 1.7 * (0.6 * at.x).sin()).cos()) / 2.0
        };
        let nearness = |reach_m: f32| 1.0 / (1.0 + flat.length_squared() / (reach_m * reach_m));
        let far = 0.6 * noise(110_000.0) + 0.3 * noise(31_000.0) - 0.35 * nearness(80_000.0);
        let land = far.lerp(0.1 + 0.35 * noise(2600.0), nearness(25_000.0));
        let cloud = noise(47_000.0) * noise(-73_000.0) + 0.15 * noise(19_000.0);
        Self { position, land, cloud: cloud - nearness(120_000.0) }
    }
}

/// Splits a convex polygon along the contour where `value` is 0, into the parts above and below it.
/// A coast then runs smoothly across the facets.
fn split(polygon: &[Corner], value: impl Fn(&Corner) -> f32) -> [Vec<Corner>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        parts[usize::from(value(from) < 0.0)].push(*from);
        if (value(from) < 0.0) != (value(to) < 0.0) {
            let fraction = value(from) / (value(from) - value(to));
            let crossing = Corner {
                position: from.position.lerp(to.position, fraction),
                land: from.land.lerp(to.land, fraction),
                cloud: from.cloud.lerp(to.cloud, fraction),
            };
            parts.iter_mut().for_each(|part| part.push(crossing));
        }
    }
    parts
}
