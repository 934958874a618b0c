//! The arena's scenery: the ring, the buildings on the lake, the lanterns and the crowd.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, DVec2, DVec3, Quat, Vec2, Vec3, vec2};
use sightline_assets::models;
use sightline_sim::level::{Level, Marker};
use sightline_sim::scene::{
    Color, DrawList, Environment, Instance, Light, Material, Mesh, Particle, Pattern, Scene,
};

use crate::fighting::rules::ring::{self, DECK_M, PANELS};
use crate::fighting::rules::{Fight, GameEvent};
use crate::kit::model::{DrawParams, Model, Part};

const WATER_Y: f64 = -0.9;
const LAMPLIGHT: Color = Color::hex(0xFFF0DC);
const MAPLE: Color = Color::hex(0xE8452A);
/// Model parts that are placed at each level marker with the same name.
const BUILDINGS: [&str; 4] = ["gate", "gallery", "stone_lantern", "hall"];
const PAGODA_STOREYS: i32 = 5;
/// The height of a pagoda's first storey.
const STOREY_HEIGHT_M: f32 = 3.0;
/// The size of each storey relative to the one below.
const STOREY_SCALE: f32 = 0.86;
const COATS: [u32; 5] = [0x3A4A9A, 0xD8573A, 0xE8C060, 0x3E8E78, 0xE8DCD0];
const FANS_PER_GALLERY: u32 = 9;
const FLOATING_LANTERNS: u32 = 70;
const SKY_LANTERNS: u32 = 36;
const LEAVES: u32 = 40;

pub(super) struct Shrine {
    floating: Part,
    fans: Vec<(Part, DVec3, f32)>,
    leaf: Instance,
}

impl Shrine {
    pub(super) fn new(scene: &mut Scene, level: &Level) -> Self {
        set_lighting(scene);
        add_floor(scene);
        let model = Model::load(scene, models::SHRINE, &[]);
        let mut fixed = DrawList::default();
        for (at, facing, fade) in ring::panels() {
            let showing = DrawParams { fade: Some(fade), ..DrawParams::at(at) };
            model.part("panel").draw(&mut fixed, &showing, Affine3A::from_quat(facing));
        }
        let mut build = |part: &str, marker: &Marker, pose: Affine3A| {
            model.part(part).draw(
                &mut fixed,
                &DrawParams::at(marker.position),
                facing(marker) * pose,
            );
        };
        for marker in level.markers.iter().filter(|it| BUILDINGS.contains(&it.name.as_str())) {
            build(&marker.name, marker, Affine3A::IDENTITY);
        }
        for marker in level.markers_named("pagoda") {
            let mut storey = Affine3A::IDENTITY;
            for _ in 0..PAGODA_STOREYS {
                build("storey", marker, storey);
                storey *= Affine3A::from_translation(Vec3::Y * STOREY_HEIGHT_M)
                    * Affine3A::from_scale(Vec3::splat(STOREY_SCALE));
            }
            build("finial", marker, storey);
        }
        scene.instances.append(&mut fixed.instances);

        let coats =
            COATS.map(|rgb| Model::load(scene, models::ONLOOKER, &[("coat", rgb)]).part("body"));
        let mut rng = Rng::with_seed(1);
        let mut fans = Vec::new();
        for gallery in level.markers_named("gallery") {
            for seat in 0..FANS_PER_GALLERY {
                let along = 7.4 * (seat as f32 + 0.5) / FANS_PER_GALLERY as f32 - 3.7;
                let spot = facing(gallery).transform_point3(Vec3::new(along, 0.0, rng.f32() - 0.7));
                let yaw = gallery.yaw_deg.to_radians() as f32 + rng.f32() - 0.5;
                fans.push((
                    coats[rng.usize(..coats.len())],
                    gallery.position + spot.as_dvec3(),
                    yaw,
                ));
            }
        }
        let mut blade = Material::glowing(MAPLE, 0.5);
        blade.double_sided = true;
        let leaf =
            Instance::new(scene.add_mesh(Mesh::plane(vec2(0.09, 0.06))), scene.add_material(blade));
        Self { floating: model.part("floating_lantern"), fans, leaf: leaf.shadowless() }
    }

    pub(super) fn draw(&self, list: &mut DrawList, fight: &Fight) {
        let time_s = fight.time_s;
        let mut rng = Rng::with_seed(2);
        let mut spot = |near_m: f64, far_m: f64| {
            let out = DVec2::from_angle(rng.f64() * f64::from(TAU));
            (DVec3::new(out.x, 0.0, out.y) * (near_m + (far_m - near_m) * rng.f64()), rng.f64())
        };
        for _ in 0..FLOATING_LANTERNS {
            let (at, phase) = spot(12.0, 48.0);
            let at = at.with_y(WATER_Y + 0.03 * (1.3 * time_s + 9.0 * phase).sin());
            self.floating.draw(
                list,
                &DrawParams::at(at),
                Affine3A::from_rotation_y(6.0 * phase as f32),
            );
        }
        for _ in 0..SKY_LANTERNS {
            let (at, phase) = spot(45.0, 80.0);
            let risen = (time_s / 70.0 + phase).fract();
            let color = Color::rgb(3.0, 1.5, 0.4).with_alpha((6.0 * risen * (1.0 - risen)) as f32);
            list.particles.push(Particle::spark(at.with_y(2.0 + 26.0 * risen), 0.3, color));
        }
        for _ in 0..LEAVES {
            let (at, phase) = spot(1.0, 11.0);
            let fallen = (time_s / 9.0 + phase).fract();
            let flutter = 2.0 * time_s + 40.0 * phase;
            let at = at + DVec3::new(4.0 * fallen + 0.2 * flutter.sin(), 6.0 - 7.0 * fallen, 0.0);
            let turn = Quat::from_scaled_axis(Vec3::new(1.0, 0.4, 0.7) * (flutter % 1e3) as f32);
            list.instances.push(self.leaf.at(at).rotated(turn));
        }
        let excitement = excitement(fight);
        for (index, (part, at, yaw)) in self.fans.iter().enumerate() {
            let beat = (time_s * (5.0 + (index % 4) as f64) + index as f64).sin();
            let hop = DVec3::Y * (0.03 + 0.3 * excitement) * beat.max(0.0);
            let size = Vec3::splat(0.85 + 0.05 * (index % 5) as f32);
            let pose = Affine3A::from_rotation_y(*yaw) * Affine3A::from_scale(size);
            part.draw(list, &DrawParams::at(*at + hop), pose);
        }
    }
}

fn facing(marker: &Marker) -> Affine3A {
    Affine3A::from_rotation_y(marker.yaw_deg.to_radians() as f32)
}

/// Crowd excitement from 0 to 1. It rises at a knockdown or a super, and decays over a few seconds.
fn excitement(fight: &Fight) -> f64 {
    let exciting_events = fight.journal.iter().filter(|event| {
        matches!(
            event.kind,
            GameEvent::KnockedDown | GameEvent::KnockedOut { .. } | GameEvent::SuperStarted { .. }
        )
    });
    let swell = |age_s: f64| (4.0 * age_s).min(1.0 - age_s / 4.0);
    exciting_events.map(|event| swell(fight.time_s - event.time_s)).fold(0.0, f64::max)
}

/// The sun is behind the fighters, so two lamps light them from either side that the camera can be
/// on.
fn set_lighting(scene: &mut Scene) {
    let Environment { sun, sky, fog, .. } = &mut scene.environment;
    sun.color = Color::hex(0xFFA868);
    sun.intensity = 1.9;
    sun.shadow_distance_m = 30.0;
    sky.zenith = Color::hex(0x44309A);
    sky.horizon = Color::hex(0xFF7E5C);
    sky.light = Color::hex(0x8A88C4);
    sky.bounce = Color::hex(0x8E6670);
    sky.clouds = 0.4;
    fog.color = Color::hex(0xB05E8E);
    for z in [-5.5, 5.5] {
        scene.lights.push(Light::point(DVec3::new(0.0, 4.5, z), LAMPLIGHT, 36.0, 16.0));
    }
}

/// The floor: concentric rings of boards and lacquer on a stone base.
fn add_floor(scene: &mut Scene) {
    let boards = Material::matte(Color::hex(0x9C7458)).patterned(Pattern::Planks, 0.3);
    let stone = Material::matte(Color::hex(0x8A8298));
    let lacquer = |rgb| Material::matte(Color::hex(rgb));
    let bands = [
        (0.55, lacquer(0xB8322A)),
        (0.62, lacquer(0xE8B850)),
        (2.7, boards),
        (2.82, lacquer(0x30284A)),
        (5.55, boards),
        (5.62, lacquer(0xE8B850)),
        (6.0, lacquer(0xB8322A)),
        (DECK_M, stone.patterned(Pattern::Flagstones, 0.7)),
    ];
    let mut add = |profile: &[Vec2], material| {
        let mesh = scene.add_mesh(Mesh::lathe(profile, 3 * PANELS));
        let instance = Instance::new(mesh, scene.add_material(material));
        scene.instances.push(instance.shadowless());
    };
    let mut inner_m = 0.0;
    for (outer_m, material) in bands {
        add(&[Vec2::X * outer_m, Vec2::X * std::mem::replace(&mut inner_m, outer_m)], material);
    }
    add(&[vec2(DECK_M + 0.3, -1.2), Vec2::X * DECK_M], stone.patterned(Pattern::Masonry, 0.35));
}
