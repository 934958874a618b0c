//! The background: the sea, and scenery at three depths for parallax.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, DVec3, Quat, Vec2, Vec3, vec3};
use sightline_sim::level::forms;
use sightline_sim::scene::{Color, Instance, Material, Mesh, Scene};

use super::greenery::{GRASS, Greenery};
use super::placement::{add_pagoda, add_static_part};
use crate::kit::model::Model;
use crate::platformer::rules::{Layout, SEA_M};

const SEA: Color = Color::hex(0x2A86A8);
const GLINT: Color = Color::hex(0xFFD0B8);
const STACK: Color = Color::hex(0x96628A);
const MOUNTAIN: Color = Color::hex(0x4A3C8C);
const CLOUD: Color = Color::hex(0xFFC4C0);
/// The backdrop extends this far past each end of the level.
const BEYOND_M: f64 = 260.0;

pub(super) fn build(scene: &mut Scene, layout: &Layout, model: &Model, greenery: &Greenery) {
    let length_m = f64::from(layout.size.x);
    let mut rng = Rng::with_seed(3);
    add_sea(scene, length_m, &mut rng);
    let matte = greenery.lump.material;
    let stacks = [0, 1, 2].map(|_| Instance::new(scene.add_mesh(stack(&mut rng)), matte));
    let peaks = [0, 1, 2].map(|_| Instance::new(scene.add_mesh(peak(&mut rng)), matte));
    let every = |gap_m: f64, beyond_m: f64| {
        (0..((length_m + 2.0 * beyond_m) / gap_m) as u32)
            .map(move |n| f64::from(n) * gap_m - beyond_m)
    };

    // Sea stacks, with tops roughly level with the ground in front of them.
    for (gap_m, depth_m, radius_m, relief_m) in [(19.0, 28.0, 3.8, 4.0), (26.0, 62.0, 7.5, 13.0)] {
        for x in every(gap_m, depth_m) {
            let ground = f64::from(layout.rooms[layout.room_at(x + 20.0)].entrance_y());
            let ground = ground.min(layout.rooms[layout.room_at(x - 5.0)].entrance_y().into());
            let top = (ground - 1.5 + relief_m * rng.f64().powi(2)).max(SEA_M + 1.0);
            let foot =
                DVec3::new(x + 0.5 * gap_m * rng.f64(), 0.0, -depth_m * (1.0 + 0.5 * rng.f64()));
            let radius = radius_m * (0.7 + 0.6 * rng.f32());
            let stack = stacks[rng.usize(..stacks.len())].at(foot).shadowless();
            scene.instances.push(stack.scaled(vec3(radius, top as f32, radius)));
            decorate_stack(scene, foot.with_y(top), radius, model, greenery, &mut rng);
        }
    }
    for x in every(55.0, 0.0) {
        let at = DVec3::new(x + 30.0 * rng.f64(), SEA_M, -48.0 - 8.0 * rng.f64());
        add_static_part(scene, model.part("boat"), at, Affine3A::from_rotation_y(rng.f32() - 0.5));
    }
    for x in every(42.0, BEYOND_M) {
        let at = DVec3::new(x + 30.0 * rng.f64(), 0.0, -170.0 - 160.0 * rng.f64());
        let size = vec3(1.5, 0.55 + 0.5 * rng.f32(), 1.0) * -at.z as f32 * (0.1 + 0.1 * rng.f32());
        let peak = peaks[rng.usize(..peaks.len())].at(at).scaled(size);
        scene.instances.push(peak.tinted(MOUNTAIN).shadowless());

        let cloud =
            DVec3::new(x + 40.0 * rng.f64(), 30.0 + 45.0 * rng.f64(), -120.0 - 60.0 * rng.f64());
        for (across, size) in [(-9.0, 6.0), (0.0, 9.5), (10.0, 6.5)] {
            let puff =
                greenery.lump.at(cloud + DVec3::X * across).scaled(vec3(1.3, 0.33, 0.6) * size);
            scene.instances.push(puff.tinted(CLOUD).glowing(0.25).shadowless());
        }
    }
}

/// Adds grass to the top of a sea stack, and a pagoda or a few trees.
fn decorate_stack(
    scene: &mut Scene,
    top: DVec3,
    radius: f32,
    model: &Model,
    greenery: &Greenery,
    rng: &mut Rng,
) {
    let turf = greenery.lump.at(top).scaled(vec3(1.15, 0.16, 1.15) * radius);
    scene.instances.push(turf.tinted(GRASS.scaled(0.6)).shadowless());
    let has_pagoda = radius > 6.0 && rng.bool();
    if has_pagoda {
        add_pagoda(scene, model, top + DVec3::Y * 0.7, 0.9);
    }
    for side in [-0.65, 0.0, 0.6].into_iter().filter(|side| *side != 0.0 || !has_pagoda) {
        let at = top + DVec3::new(side, 0.03, 0.5 * rng.f64() - 0.25) * f64::from(radius);
        match rng.u32(..5) {
            0 | 1 => greenery.blossom(scene, at, 0.6 + 0.4 * rng.f32(), rng),
            2 | 3 => greenery.pine(scene, at, 0.7 + 0.6 * rng.f32()),
            _ => {}
        }
    }
}

fn add_sea(scene: &mut Scene, length_m: f64, rng: &mut Rng) {
    let water = scene.add_material(Material::matte(SEA));
    let plane = scene.add_mesh(Mesh::plane(Vec2::splat(3000.0)));
    let middle = DVec3::new(length_m / 2.0, SEA_M, -1000.0);
    scene.instances.push(Instance::new(plane, water).at(middle).shadowless());

    // Wave crests. They grow with distance, since only large ones would be visible there.
    let mut crests = Mesh::default();
    for _ in 0..2600 {
        let depth_m = 130.0 * rng.f32().powi(2) - 8.0;
        let at = vec3((length_m as f32 + 160.0) * rng.f32() - 80.0, SEA_M as f32, -depth_m);
        let half = Vec3::X * (0.3 + 0.7 * rng.f32()) * (1.0 + depth_m / 30.0);
        let color = SEA.lerp(GLINT, 0.15 + 0.5 * rng.f32());
        crests.add_polygon(&[at - half, at + half, at + Vec3::Y * half.x * 0.09], color);
    }
    let crests =
        Instance::new(scene.add_mesh(crests), scene.add_material(Material::matte(Color::WHITE)));
    scene.instances.push(crests.shadowless());
}

/// A jittered horizontal ring of points at height `y`.
fn ring(y: f32, radius: f32, rng: &mut Rng) -> [Vec3; 7] {
    std::array::from_fn(|corner| {
        let turn = Quat::from_rotation_y(TAU * (corner as f32 + 0.7 * rng.f32()) / 7.0);
        turn * vec3(radius * (0.85 + 0.3 * rng.f32()), y, 0.0)
    })
}

/// A rock pillar one unit high, built from four stacked sections.
fn stack(rng: &mut Rng) -> Mesh {
    let mut mesh = Mesh::default();
    for drum in [0.0, 1.0, 2.0, 3.0] {
        let rings = [
            ring(drum / 4.0, 1.0 - 0.05 * drum, rng),
            ring((drum + 1.0) / 4.0, 1.1 - 0.06 * drum, rng),
        ];
        mesh.append(
            &forms::hull(rings.as_flattened()),
            Affine3A::IDENTITY,
            STACK.scaled(0.6 + 0.13 * drum),
        );
    }
    mesh
}

fn peak(rng: &mut Rng) -> Mesh {
    forms::hull([ring(0.0, 1.0, rng), ring(0.55, 0.45, rng), ring(1.0, 0.05, rng)].as_flattened())
}
