//! Trees, bushes and grass.

use fastrand::Rng;
use glam::{Affine3A, DVec3, Quat, Vec3, vec3};
use sightline_sim::level::forms;
use sightline_sim::scene::{Color, Instance, Material, Mesh, Scene};

use super::placement::add_static_part;
use crate::kit::model::{Model, Part};

pub(super) const GRASS: Color = Color::hex(0x4CC28A);
const BUSH: Color = Color::hex(0x2A9478);
const PINE: Color = Color::hex(0x1F6F6E);
const BLOSSOMS: [u32; 4] = [0xFF9EC0, 0xF878A8, 0xFFC2D4, 0xFFB35C];
const PETALS: [u32; 3] = [0xFFF3C8, 0xFFD24A, 0xFF8FB8];
/// The position and radius of each lump in a tree's crown.
const CROWN: [(Vec3, f32); 5] = [
    (vec3(0.0, 3.9, 0.0), 1.55),
    (vec3(-1.4, 3.15, 0.2), 1.15),
    (vec3(1.45, 3.25, 0.1), 1.2),
    (vec3(0.3, 3.1, 0.9), 0.9),
    (vec3(-0.6, 4.6, -0.3), 0.95),
];

/// Plant meshes for instancing. They are white, and tinted per instance.
pub(super) struct Greenery {
    pub(super) lump: Instance,
    trunk: Part,
    crown: Instance,
    pine: Instance,
    tuft: Instance,
}

impl Greenery {
    pub(super) fn new(scene: &mut Scene, model: &Model) -> Self {
        let mut crown = Mesh::default();
        let mut pine = Mesh::default();
        let mut tuft = Mesh::default();
        for (seed, (at, radius)) in (0..).zip(CROWN) {
            let pose = Affine3A::from_translation(at)
                * Affine3A::from_scale(vec3(1.0, 0.75, 1.0) * radius);
            crown.append(&forms::lump(22, seed), pose, Color::WHITE.scaled(0.4 + 0.13 * at.y));
        }
        for tier in [0.0, 1.0, 2.0] {
            let cone = Mesh::cone(1.5 - 0.38 * tier, 0.0, 2.4, 6).faceted();
            let pose = Affine3A::from_translation(Vec3::Y * (1.2 + 1.25 * tier));
            pine.append(&cone, pose, Color::WHITE.scaled(0.7 + 0.15 * tier));
        }
        for lean in [-0.22, 0.03, 0.25] {
            let tip = vec3(lean, 0.48 - 0.5 * lean.abs(), 0.0);
            tuft.add_polygon(
                &[vec3(lean / 3.0 - 0.07, 0.0, 0.0), vec3(lean / 3.0 + 0.07, 0.0, 0.0), tip],
                Color::WHITE,
            );
        }
        let matte = scene.add_material(Material::matte(Color::WHITE));
        let [lump, crown, pine, tuft] = [forms::lump(16, 9), crown, pine, tuft]
            .map(|mesh| Instance::new(scene.add_mesh(mesh), matte));
        Self { lump, trunk: model.part("trunk"), crown, pine, tuft: tuft.shadowless() }
    }

    pub(super) fn blossom(&self, scene: &mut Scene, at: DVec3, size: f32, rng: &mut Rng) {
        let size = Vec3::splat(size);
        let turn = Quat::from_rotation_y(rng.f32() - 0.5);
        add_static_part(
            scene,
            self.trunk,
            at,
            Affine3A::from_scale_rotation_translation(size, turn, Vec3::ZERO),
        );
        let color = Color::hex(BLOSSOMS[rng.usize(..BLOSSOMS.len())]);
        scene.instances.push(self.crown.at(at).rotated(turn).scaled(size).tinted(color));
    }

    pub(super) fn pine(&self, scene: &mut Scene, at: DVec3, size: f32) {
        scene.instances.push(self.pine.at(at).scaled(Vec3::splat(size)).tinted(PINE));
    }

    /// Scatters plants on the metre of grass centred on `at`, behind the heroes' path.
    pub(super) fn scatter_plants(&self, scene: &mut Scene, at: DVec3, rng: &mut Rng) {
        let mut spot =
            |z: f64| (at + DVec3::new(0.6 * rng.f64() - 0.3, 0.0, z - rng.f64()), rng.f32());
        let (tuft, random) = spot(-0.5);
        if random < 0.7 {
            let size = Vec3::splat(0.6 + random);
            scene.instances.push(self.tuft.at(tuft).scaled(size).tinted(GRASS.scaled(1.2)));
        }
        if random < 0.24 {
            let petal = Color::hex(PETALS[(random * 100.0) as usize % PETALS.len()]);
            let flower = self.lump.at(tuft + DVec3::Y * 0.4).scaled(Vec3::splat(0.11));
            scene.instances.push(flower.tinted(petal).glowing(0.3).shadowless());
        }
        let (bush, random) = spot(-2.0);
        if random < 0.25 {
            let size = vec3(1.0, 0.8, 0.8) * (0.45 + 2.0 * random);
            scene.instances.push(self.lump.at(bush + DVec3::Y * 0.15).scaled(size).tinted(BUSH));
        }
    }
}
