//! Static trackside scenery. None of it has collision.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use glam::{Affine3A, DVec2, DVec3, Quat, Vec2, Vec3};
use sightline_camera::Pose;
use sightline_engine::ui::WorldText;
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Scene};

use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::panels::CREAM;
use crate::racing::circuit::{BARRIER_OFFSET_M, Circuit, PAD_HALF_SIZE_M};

/// A prop that is scattered over the desert.
struct Scatter {
    part: &'static str,
    count: u32,
    min_scale: f32,
    max_scale: f32,
}

const SCATTERS: [Scatter; 3] = [
    Scatter { part: "cactus", count: 150, min_scale: 0.8, max_scale: 1.6 },
    Scatter { part: "shrub", count: 170, min_scale: 0.7, max_scale: 1.5 },
    Scatter { part: "boulder", count: 90, min_scale: 0.6, max_scale: 2.2 },
];
/// Props are scattered between these distances from the road's centre line.
const SCATTER_MIN_M: f64 = 17.0;
const SCATTER_MAX_M: f64 = 75.0;
const PALMS: u32 = 20;
/// A bend with a smaller radius than this gets chevron signs.
const SIGN_RADIUS_M: f64 = 58.0;
const BOOST_GLOW: Color = Color::hex(0x2CE6DC);

/// The position and rotation of each section of the grandstand.
pub(super) fn grandstands(circuit: &Circuit) -> impl Iterator<Item = (DVec3, Quat)> {
    [-30.0, -17.0, 16.0, 29.0].into_iter().map(|along_m| {
        let section = circuit.section_at(along_m);
        let facing_road = section.rotation.as_quat() * Quat::from_rotation_y(-FRAC_PI_2);
        (section.point(BARRIER_OFFSET_M + 4.5, 0.0), facing_road)
    })
}

pub(super) fn build(scene: &mut Scene, props: &Model, circuit: &Circuit) {
    let mut list = DrawList::default();
    let mut rng = Rng::with_seed(8);
    let mut put = |part: Part, position: DVec3, rotation: Quat, scale: Vec3| {
        part.draw(
            &mut list,
            &DrawParams::at(position),
            Affine3A::from_scale_rotation_translation(scale, rotation, Vec3::ZERO),
        );
    };

    let lake = circuit.layout.lake;
    for Scatter { part, count, min_scale, max_scale } in SCATTERS {
        for _ in 0..count {
            let section = circuit.section_at(circuit.lap_m * rng.f64());
            let side = if rng.bool() { 1.0 } else { -1.0 };
            let spot = section.point(
                side * (SCATTER_MIN_M + (SCATTER_MAX_M - SCATTER_MIN_M) * rng.f64().powi(2)),
                0.0,
            );
            let (position, road_m) = circuit.ground(DVec2::new(spot.x, spot.z));
            let is_taken = position.y < lake.level + 0.5
                || grandstands(circuit).any(|stand| stand.0.distance(position) < 14.0);
            if road_m >= SCATTER_MIN_M && !is_taken {
                let scale = Vec3::splat(min_scale + (max_scale - min_scale) * rng.f32().powi(2));
                put(props.part(part), position, Quat::from_rotation_y(TAU * rng.f32()), scale);
            }
        }
    }
    for palm in 0..PALMS {
        let direction =
            DVec2::from_angle(f64::from(TAU) * (f64::from(palm) + rng.f64()) / f64::from(PALMS));
        let position =
            circuit.ground(lake.at + direction * lake.radius * (1.05 + 0.2 * rng.f64())).0;
        let rotation = Quat::from_rotation_y(TAU * rng.f32());
        let scale = 0.9 + 0.5 * rng.f32();
        put(props.part("palm"), position, rotation, Vec3::splat(scale));
        let crown = position + (rotation * Vec3::new(0.0, 8.0, 1.1) * scale).as_dvec3();
        for frond in 0..7 {
            let droop = Quat::from_rotation_x(0.6 * rng.f32() - 0.35);
            put(
                props.part("frond"),
                crown,
                Quat::from_rotation_y(0.9 * frond as f32) * droop,
                Vec3::splat(scale),
            );
        }
    }

    for along_m in circuit.evenly_spaced(9.0).filter(|along_m| !circuit.is_in_tunnel(*along_m)) {
        let section = circuit.section_at(along_m);
        if section.curvature.abs() * SIGN_RADIUS_M > 1.0 {
            // On the outside of the bend, partly turned toward oncoming cars.
            let side = section.curvature.signum() as f32;
            let rotation = section.rotation.as_quat() * Quat::from_rotation_y(-0.9 * side);
            let position = section.point(f64::from(side) * (BARRIER_OFFSET_M + 1.0), -0.2);
            put(props.part("chevron"), position, rotation, Vec3::new(side, 1.0, 1.0) * 0.8);
        }
    }
    for along_m in (-5..=6).map(|banner| 18.0 * f64::from(banner) - 9.0) {
        let section = circuit.section_at(along_m);
        let position = section.point(-BARRIER_OFFSET_M - 3.5, 0.0);
        put(props.part("banner"), position, section.rotation.as_quat(), Vec3::new(-1.0, 1.0, 1.0));
    }
    for (position, rotation) in grandstands(circuit) {
        put(props.part("stand"), position, rotation, Vec3::ONE);
    }
    let line = circuit.section_at(0.0);
    put(props.part("gantry"), line.center, line.rotation.as_quat(), Vec3::ONE);

    let lettering = WorldText::new(scene);
    for face in [line.rotation, line.rotation * Quat::from_rotation_y(2.0 * FRAC_PI_2).as_dquat()] {
        let board = Pose::new(line.point(0.0, 8.3) + face * DVec3::Z * 0.34, face);
        lettering.write(&mut list, board, 1.7, CREAM, "EMBER CANYON");
    }
    scene.instances.append(&mut list.instances);
    add_boost_pads(scene, circuit);
}

/// Each boost pad is three glowing arrows.
fn add_boost_pads(scene: &mut Scene, circuit: &Circuit) {
    let mut mesh = Mesh::default();
    for (pad, arrow) in
        circuit.layout.pads.iter().flat_map(|pad| [-1.0, -0.3, 0.4].map(|arrow| (pad, arrow)))
    {
        for side in [-1.0, 1.0] {
            let mut wing = [(0.3, 0.0), (0.0, side), (0.3, side), (0.6, 0.0)].map(|corner| {
                let position =
                    *pad + (Vec2::from(corner).as_dvec2() + DVec2::X * arrow) * PAD_HALF_SIZE_M;
                circuit.section_at(position.x).point(position.y, 0.05).as_vec3()
            });
            if side < 0.0 {
                wing.reverse();
            }
            mesh.add_polygon(&wing, BOOST_GLOW);
        }
    }
    let glow = scene.add_material(Material::unlit(Color::WHITE.scaled(2.2)));
    let pads = Instance::new(scene.add_mesh(mesh), glow).shadowless();
    scene.instances.push(pads);
}
