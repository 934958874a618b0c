//! What stands beside the road and never moves. None of it is solid.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use glam::{Affine3A, DVec2, DVec3, Quat, Vec2, Vec3};
use sightline_camera::Pose;
use sightline_engine::ui::Lettering;
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Scene};

use crate::kit::model::{Model, Part, Showing};
use crate::kit::panels::CREAM;
use crate::racing::circuit::{BARRIER_M, Circuit, PAD_M};

/// How many of each plant or stone are strewn, and their least and greatest scale.
const WILD: [(&str, u32, f32, f32); 3] =
    [("cactus", 150, 0.8, 1.6), ("shrub", 170, 0.7, 1.5), ("boulder", 90, 0.6, 2.2)];
/// They lie between these distances from the middle of the road.
const WILD_M: (f64, f64) = (17.0, 75.0);
const PALMS: u32 = 20;
/// A bend with a smaller radius than this is signed.
const SIGNED_M: f64 = 58.0;
const BOOST_GLOW: Color = Color::hex(0x2CE6DC);

/// Where each bay of the grandstand is, and how it is turned.
pub(super) fn stands(circuit: &Circuit) -> impl Iterator<Item = (DVec3, Quat)> {
    [-30.0, -17.0, 16.0, 29.0].into_iter().map(|along_m| {
        let station = circuit.at(along_m);
        let facing_road = station.rotation.as_quat() * Quat::from_rotation_y(-FRAC_PI_2);
        (station.point(BARRIER_M + 4.5, 0.0), facing_road)
    })
}

pub(super) fn dress(scene: &mut Scene, props: &Model, circuit: &Circuit) {
    let (mut list, mut rng) = (DrawList::default(), Rng::with_seed(8));
    let mut put = |part: Part, at: DVec3, turn: Quat, scale: Vec3| {
        part.draw(
            &mut list,
            &Showing::at(at),
            Affine3A::from_scale_rotation_translation(scale, turn, Vec3::ZERO),
        );
    };

    let lake = circuit.plan.lake;
    for (name, count, least, most) in WILD {
        for _ in 0..count {
            let (station, side) =
                (circuit.at(circuit.lap_m * rng.f64()), if rng.bool() { 1.0 } else { -1.0 });
            let spot =
                station.point(side * (WILD_M.0 + (WILD_M.1 - WILD_M.0) * rng.f64().powi(2)), 0.0);
            let (at, road_m) = circuit.ground(DVec2::new(spot.x, spot.z));
            let is_taken =
                at.y < lake.level + 0.5 || stands(circuit).any(|stand| stand.0.distance(at) < 14.0);
            if road_m >= WILD_M.0 && !is_taken {
                let scale = Vec3::splat(least + (most - least) * rng.f32().powi(2));
                put(props.part(name), at, Quat::from_rotation_y(TAU * rng.f32()), scale);
            }
        }
    }
    for palm in 0..PALMS {
        let way =
            DVec2::from_angle(f64::from(TAU) * (f64::from(palm) + rng.f64()) / f64::from(PALMS));
        let at = circuit.ground(lake.at + way * lake.radius * (1.05 + 0.2 * rng.f64())).0;
        let (turn, scale) = (Quat::from_rotation_y(TAU * rng.f32()), 0.9 + 0.5 * rng.f32());
        put(props.part("palm"), at, turn, Vec3::splat(scale));
        let crown = at + (turn * Vec3::new(0.0, 8.0, 1.1) * scale).as_dvec3();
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

    for along_m in circuit.every(9.0).filter(|along_m| !circuit.is_in_tunnel(*along_m)) {
        let station = circuit.at(along_m);
        if station.bend.abs() * SIGNED_M > 1.0 {
            // On the outside, turned part of the way toward those who come.
            let side = station.bend.signum() as f32;
            let turn = station.rotation.as_quat() * Quat::from_rotation_y(-0.9 * side);
            let at = station.point(f64::from(side) * (BARRIER_M + 1.0), -0.2);
            put(props.part("chevron"), at, turn, Vec3::new(side, 1.0, 1.0) * 0.8);
        }
    }
    for along_m in (-5..=6).map(|banner| 18.0 * f64::from(banner) - 9.0) {
        let station = circuit.at(along_m);
        let at = station.point(-BARRIER_M - 3.5, 0.0);
        put(props.part("banner"), at, station.rotation.as_quat(), Vec3::new(-1.0, 1.0, 1.0));
    }
    stands(circuit).for_each(|(at, turn)| put(props.part("stand"), at, turn, Vec3::ONE));
    let line = circuit.at(0.0);
    put(props.part("gantry"), line.center, line.rotation.as_quat(), Vec3::ONE);

    let lettering = Lettering::new(scene);
    for face in [line.rotation, line.rotation * Quat::from_rotation_y(2.0 * FRAC_PI_2).as_dquat()] {
        let board = Pose::new(line.point(0.0, 8.3) + face * DVec3::Z * 0.34, face);
        lettering.write(&mut list, board, 1.7, CREAM, "EMBER CANYON");
    }
    scene.instances.append(&mut list.instances);
    paint_pads(scene, circuit);
}

/// Each boost pad is three arrowheads of light.
fn paint_pads(scene: &mut Scene, circuit: &Circuit) {
    let mut mesh = Mesh::default();
    for (pad, arrow) in
        circuit.plan.pads.iter().flat_map(|pad| [-1.0, -0.3, 0.4].map(|arrow| (pad, arrow)))
    {
        for side in [-1.0, 1.0] {
            let mut wing = [(0.3, 0.0), (0.0, side), (0.3, side), (0.6, 0.0)].map(|corner| {
                let at = *pad + (Vec2::from(corner).as_dvec2() + DVec2::X * arrow) * PAD_M;
                circuit.at(at.x).point(at.y, 0.05).as_vec3()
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
