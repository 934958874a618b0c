//! The island's scene: terrain, water, vegetation and landmarks, in late autumn colours.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, DVec2, DVec3, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, dvec2, vec3};
use sightline_camera::math::smoothstep;
use sightline_sim::level::{Level, forms};
use sightline_sim::scene::{
    Color, Environment, Instance, Material, MaterialId, Mesh, Pattern, Scene, Vertex,
};

use crate::rts::rules::{CORNERS, Terrain};

pub(super) const DEEP: Color = Color::hex(0x17507A);
pub(super) const SHALLOW: Color = Color::hex(0x49B9C0);
pub(super) const MOSS: Color = Color::hex(0x6F9040);
pub(super) const ROCK: Color = Color::hex(0x6F7284);
pub(super) const PINE: Color = Color::hex(0x23574A);
const FOAM: Color = Color::hex(0xDDF5F2);
const SHINGLE: Color = Color::hex(0xCFC3A2);
const STRAW: Color = Color::hex(0xB89C4E);
const HEATHER: Color = Color::hex(0xAD6A35);
const TRACK: Color = Color::hex(0xA88C62);
const SNOW: Color = Color::hex(0xE4ECF6);
const LARCH: Color = Color::hex(0xE9A62F);
const BARK: Color = Color::hex(0x4A3529);

/// The terrain is split into chunks of this many cells each way, for frustum culling.
const CHUNK: u32 = 13;
/// How far each vertex's colour is blended toward its face's colour.
const FACETED: f32 = 0.65;
const SNOW_LINE_M: f64 = 4.7;
/// Water this deep has the colour of the open sea, which is one plane under everything else.
const DEEP_M: f64 = 2.8;
/// The number of random positions tried for trees, stones and bushes, on an unscaled island.
const SCATTER_ATTEMPTS: f64 = 11_000.0;

/// The island with no buildings or units.
pub(crate) fn island(terrain: &Terrain) -> Level {
    let mut level = Level::default();
    level.colliders.push(terrain.collider());
    level.scene = scene(terrain);
    level
}

pub(super) fn scene(terrain: &Terrain) -> Scene {
    let mut scene = Scene::default();
    scene.environment = morning();
    add_ground(&mut scene, terrain);
    let plain = scene.add_material(Material::matte(Color::WHITE));
    scatter_props(&mut scene, plain, terrain);
    add_landmarks(&mut scene, plain, terrain);
    scene
}

fn morning() -> Environment {
    let mut environment = Environment::DAY;
    environment.sun.direction = vec3(-0.66, 0.6, 0.45);
    environment.sun.color = Color::hex(0xFFE6C2);
    environment.sun.intensity = 1.25;
    environment.sky.light = Color::hex(0x93A9DC);
    environment.fog.start_m = 60.0;
    environment.fog.half_distance_m = 4000.0;
    environment
}

fn add_ground(scene: &mut Scene, terrain: &Terrain) {
    let mut rng = Rng::with_seed(2);
    let mut heath = Material::matte(Color::WHITE).patterned(Pattern::Rock, 1.6);
    if let Some(surface) = &mut heath.surface {
        surface.strength = 0.35;
    }
    let materials = [heath, Material::matte(Color::WHITE)].map(|it| scene.add_material(it));
    let squares =
        |size: UVec2| (0..size.element_product()).map(move |n| UVec2::new(n % size.x, n / size.x));
    for chunk in squares((terrain.cells + CHUNK - 1) / CHUNK) {
        let mut land = Mesh::default();
        let mut water = Mesh::default();
        let cells = squares(UVec2::splat(CHUNK)).map(|cell| chunk * CHUNK + cell);
        for corners in
            cells.filter(|cell| cell.cmplt(terrain.cells).all()).flat_map(Terrain::triangles)
        {
            let corners = corners.map(|corner| terrain.corner(corner));
            if corners.iter().any(|position| position.y > 0.0) {
                let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
                // Use mostly one colour for each face, to match the flat shading of the models.
                let face = ground_color(terrain, corners.iter().sum::<DVec3>() / 3.0, normal);
                let face = face.scaled(0.97 + 0.06 * rng.f32());
                add_triangle(
                    &mut land,
                    corners.map(|position| {
                        (position, ground_color(terrain, position, normal).lerp(face, FACETED))
                    }),
                    normal,
                );
            }
            if corners.iter().any(|position| position.y < 0.0)
                && corners.iter().any(|position| position.y > -DEEP_M)
            {
                add_triangle(
                    &mut water,
                    corners.map(|position| (position.with_y(0.0), water_color(-position.y))),
                    DVec3::Y,
                );
            }
        }
        for (mesh, material, is_land) in [(land, materials[0], true), (water, materials[1], false)]
        {
            if !mesh.indices.is_empty() {
                let instance = Instance::new(scene.add_mesh(mesh), material);
                scene.instances.push(if is_land { instance } else { instance.shadowless() });
            }
        }
    }
    let open_sea = scene.add_mesh(Mesh::plane(terrain.half().as_vec2() * 8.0));
    let open_sea = Instance::new(open_sea, materials[1]).tinted(DEEP).at(DVec3::Y * -0.05);
    scene.instances.push(open_sea.shadowless());
}

fn add_triangle(mesh: &mut Mesh, corners: [(DVec3, Color); 3], normal: DVec3) {
    for (position, color) in corners {
        mesh.indices.push(mesh.vertices.len() as u32);
        mesh.vertices.push(Vertex { color, ..Vertex::new(position.as_vec3(), normal.as_vec3()) });
    }
}

fn water_color(depth_m: f64) -> Color {
    FOAM.lerp(SHALLOW, smoothstep(-0.3, 0.35, depth_m) as f32)
        .lerp(DEEP, smoothstep(0.1, DEEP_M, depth_m) as f32)
}

/// The terrain's colour at a point.
fn ground_color(terrain: &Terrain, position: DVec3, normal: DVec3) -> Color {
    let mottle = |size_m: f64| terrain.noise(position.xz() / size_m + size_m);
    let blend = |from, to, value| smoothstep(from, to, value) as f32;
    // The variation is broad and faint, so that it does not compete with the units.
    MOSS.lerp(STRAW, 0.35 * blend(-0.6, 0.7, mottle(16.0)))
        .lerp(PINE, if terrain.is_wooded(position.xz()) { 0.55 } else { 0.0 })
        .lerp(SNOW, blend(-0.35, 0.35, position.y - SNOW_LINE_M + 0.7 * mottle(2.1)))
        .lerp(TRACK, 0.85 * blend(2.8, 1.0, off_track_m(terrain, position.xz())))
        .lerp(SHINGLE, blend(1.0, 0.45, position.y))
        .lerp(ROCK, blend(0.88, 0.76, normal.y))
}

/// The distance to the nearest base's yard, or to a track from a base to a well.
fn off_track_m(terrain: &Terrain, position: DVec2) -> f64 {
    let layout = &terrain.layout;
    let position = position.abs() / terrain.scale;
    let segment_distance = |ends: &[DVec2]| {
        let along = ends[1] - ends[0];
        position.distance(
            ends[0]
                + along
                    * ((position - ends[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    };
    let distances = layout.tracks.iter().flat_map(|track| track.windows(2)).map(segment_distance);
    distances.fold(position.distance(layout.base) - 7.5, f64::min)
        + 0.6 * terrain.noise(position / 2.0)
}

/// A conifer 1 m tall, in tiers.
fn conifer(needles: Color, tip: Color) -> Mesh {
    let mut tree = Mesh::default();
    let tiers = [
        (0.05, 0.3, 0.1, BARK),
        (0.3, 0.45, 0.38, needles),
        (0.23, 0.4, 0.61, needles.scaled(1.2)),
        (0.14, 0.3, 0.85, tip),
    ];
    for (index, (radius_m, height_m, y, color)) in tiers.into_iter().enumerate() {
        let tier =
            Mesh::lathe(&[Vec2::new(radius_m, -height_m / 2.0), Vec2::new(0.0, height_m / 2.0)], 6);
        let pose =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(index as f32), Vec3::Y * y);
        tree.append(&tier.faceted(), pose, color);
    }
    tree
}

/// A tuft of five blades, 1 m tall and paler at the tips.
fn tuft() -> Mesh {
    let mut tuft = Mesh::default();
    for blade in 0..5_u8 {
        let out = Quat::from_rotation_y(1.3 * f32::from(blade));
        let [left, right, tip] = [
            vec3(-0.16, 0.0, 0.15),
            vec3(0.16, 0.0, 0.15),
            vec3(0.0, 1.0 - 0.1 * f32::from(blade), 0.65),
        ]
        .map(|position| (out * position).as_dvec3());
        let [left, right] = [left, right].map(|position| (position, Color::WHITE.scaled(0.6)));
        // Double-sided, with upward normals so that it is lit like the ground.
        add_triangle(&mut tuft, [left, right, (tip, Color::WHITE)], DVec3::Y);
        add_triangle(&mut tuft, [right, left, (tip, Color::WHITE)], DVec3::Y);
    }
    tuft
}

/// Scatters trees in the woods, boulders on the crags, ice on the sea, and small props elsewhere.
fn scatter_props(scene: &mut Scene, material: MaterialId, terrain: &Terrain) {
    let [pine, larch, lump, tuft] =
        [conifer(PINE, SNOW), conifer(LARCH.scaled(0.8), LARCH), forms::lump(9, 4), tuft()]
            .map(|mesh| Instance::new(scene.add_mesh(mesh), material));
    let mut rng = Rng::with_seed(1);
    for _ in 0..(SCATTER_ATTEMPTS * terrain.scale) as u32 {
        let position = (dvec2(rng.f64(), rng.f64()) * 2.0 - 1.0) * terrain.half();
        let ground = terrain.ground(position);
        let roll = rng.f32();
        let size = 0.7 + 0.6 * rng.f32();
        let is_golden = terrain.noise(position / 4.0) > 0.6 - f64::from(roll);
        let is_heath = ground.y > 0.0 && off_track_m(terrain, position) > 2.5;
        let is_green = is_heath && (1.0..SNOW_LINE_M - 0.6).contains(&ground.y);
        let low = |color| lump.tinted(color).shadowless();
        let (prop, scale) = match roll {
            ..0.75 if terrain.is_wooded(position) && ground.y > 0.4 => {
                (if is_golden { larch } else { pine }, vec3(4.2, 4.6, 4.2))
            }
            ..0.45 if terrain.is_craggy(position) => {
                (lump.tinted(ROCK), vec3(1.5, 1.3 + 3.0 * roll, 1.2))
            }
            ..0.02 if ground.y == 0.0 && terrain.noise(position / 9.0) > 0.2 => {
                (low(SNOW), vec3(2.2, 0.3, 1.6))
            }
            ..0.04 if is_heath => (low(ROCK.scaled(1.5)), vec3(0.5, 0.3, 0.4)),
            ..0.12 if is_green => (low(PINE.lerp(MOSS, 0.4)), vec3(0.65, 0.5, 0.65)),
            ..0.6 if is_green => {
                let color = if is_golden { LARCH } else { STRAW.lerp(MOSS, roll) };
                (tuft.tinted(color.scaled(1.25)).shadowless(), Vec3::splat(0.6))
            }
            _ => continue,
        };
        let rotation = Quat::from_rotation_y(rng.f32() * TAU as f32);
        let tint = prop.tint.scaled(0.8 + 0.35 * rng.f32());
        scene.instances.push(prop.at(ground).scaled(scale * size).rotated(rotation).tinted(tint));
    }
}

/// Adds standing stones around the central well, and lighthouses at two corners.
fn add_landmarks(scene: &mut Scene, material: MaterialId, terrain: &Terrain) {
    let section = |y, width, depth| (Vec3::Y * y, Vec2::new(width, depth));
    let stone =
        forms::loft(&[section(-1.0, 0.9, 1.3), section(1.6, 0.8, 1.4), section(2.9, 0.45, 0.8)]);
    let stone = Instance::new(scene.add_mesh(stone), material).tinted(ROCK);
    for position in terrain.stones() {
        let lean = Quat::from_rotation_y(-position.to_angle() as f32)
            * Quat::from_rotation_z(0.1 * terrain.noise(position) as f32);
        scene.instances.push(stone.at(terrain.ground(position)).rotated(lean));
    }

    let mut lighthouse = Mesh::default();
    lighthouse.append(&forms::lump(14, 2), Affine3A::from_scale(vec3(4.5, 2.0, 4.0)), ROCK);
    for band in 0..5 {
        let [low, high] = [band, band + 1]
            .map(|n| n as f32)
            .map(|n| section(1.0 + 1.2 * n, 2.8 - 0.24 * n, 2.8 - 0.24 * n));
        let color = if band % 2 == 0 { SNOW } else { HEATHER };
        lighthouse.append(&forms::loft(&[low, high]), Affine3A::IDENTITY, color);
    }
    let roof = forms::loft(&[section(7.0, 2.2, 2.2), section(8.2, 0.1, 0.1)]);
    lighthouse.append(&roof, Affine3A::IDENTITY, PINE);
    let lighthouse = Instance::new(scene.add_mesh(lighthouse), material);
    for corner in &CORNERS[2..] {
        scene.instances.push(
            lighthouse.at(terrain.ground((terrain.layout.coast + 1.0) * *corner * terrain.scale)),
        );
    }
}
