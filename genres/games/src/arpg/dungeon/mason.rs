//! The few tools that the dungeon is built with.

use fastrand::Rng;
use glam::{Affine3A, DVec2, DVec3, Vec2, Vec3};
use sightline_assets::models;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::{
    Color, DrawList, FadeId, Instance, Material, MaterialId, Mesh, MeshId, Pattern,
};

use super::plan::Plot;
use crate::kit::model::{Model, Showing};
use crate::kit::steering::Ground;

/// How a surface is finished. Its colour is the instance's tint.
#[derive(Clone, Copy)]
pub(super) enum Finish {
    Plain,
    Courses,
    Flags,
    Tiles,
    Shingles,
    Glow,
}

/// A finish, and a colour as `0xRRGGBB`.
pub(super) type Stuff = (Finish, u32);

pub(super) const WALL: Stuff = (Finish::Courses, 0x8583A6);
pub(super) const FOOTING: Stuff = (Finish::Courses, 0x5C5876);
pub(super) const TRIM: Stuff = (Finish::Plain, 0xA9A6C2);
pub(super) const FLAGS: Stuff = (Finish::Flags, 0x737E9E);
pub(super) const BRASS: Stuff = (Finish::Plain, 0xD9A548);
pub(super) const COPPER: Stuff = (Finish::Shingles, 0x2F9A94);
pub(super) const WARD: Stuff = (Finish::Glow, 0x2FB8B0);
pub(super) const EMBER: Stuff = (Finish::Glow, 0x7A2C18);

pub(super) struct Mason {
    pub(super) level: Level,
    pub(super) rng: Rng,
    props: Model,
    cube: MeshId,
    ring: MeshId,
    materials: [MaterialId; 6],
    /// What the piece that is being built fades as, if it does.
    fade: Option<FadeId>,
}

impl Mason {
    pub(super) fn new(seed: u64) -> Self {
        let mut level = Level::default();
        let (scene, plain) = (&mut level.scene, Material::matte(Color::WHITE));
        let materials = [
            plain,
            plain.patterned(Pattern::Masonry, 0.55),
            plain.patterned(Pattern::Flagstones, 1.3),
            plain.patterned(Pattern::Tiles, 1.0),
            plain.patterned(Pattern::Tiles, 0.6),
            Material::unlit(Color::WHITE.scaled(2.2)),
        ];
        Self {
            materials: materials.map(|material| scene.add_material(material)),
            props: Model::carve(scene, models::CRYPT, &[]),
            cube: scene.add_mesh(Mesh::cuboid(Vec3::ONE)),
            ring: scene.add_mesh(Mesh::lathe(&[Vec2::X, Vec2::X * 0.97], 40)),
            rng: Rng::with_seed(seed),
            fade: None,
            level,
        }
    }

    pub(super) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }

    /// Builds something that fades as one, whenever `collider` is in a camera's way.
    pub(super) fn fading(&mut self, collider: Collider, build: impl FnOnce(&mut Self)) {
        let id = FadeId(self.level.colliders.len() as u64);
        self.level.colliders.push(collider.with_role(CameraRole::Fadeable(id)));
        self.fade = Some(id);
        build(self);
        self.fade = None;
    }

    pub(super) fn add(
        &mut self,
        mesh: MeshId,
        stuff: Stuff,
        place: impl FnOnce(Instance) -> Instance,
    ) {
        let instance = Instance::new(mesh, self.materials[stuff.0 as usize]);
        let mut instance = place(instance.tinted(Color::hex(stuff.1)));
        instance.fade = self.fade;
        self.level.scene.instances.push(instance);
    }

    /// A box over a plot, between two heights. What is no higher than the floor casts no shadow.
    pub(super) fn block(&mut self, plot: Plot, heights: [f64; 2], stuff: Stuff) {
        let (center, size) = extent(plot, heights);
        self.add(self.cube, stuff, |mut cube| {
            cube.casts_shadow = heights[1] > 0.1;
            cube.at(center).scaled(size)
        });
    }

    /// A thin circle on the floor.
    pub(super) fn circle(&mut self, center: DVec2, radius_m: f32, stuff: Stuff) {
        let at = DVec3::from_flat(center).with_y(0.035);
        self.add(self.ring, stuff, |ring| ring.at(at).scaled(Vec3::splat(radius_m)).shadowless());
    }

    /// One of the model's parts.
    pub(super) fn prop(&mut self, name: &str, at: DVec2, height_m: f64, yaw_deg: f64) {
        let showing =
            Showing { fade: self.fade, ..Showing::at(DVec3::from_flat(at).with_y(height_m)) };
        let (mut list, turn) = (DrawList::default(), yaw_deg.to_radians() as f32);
        self.props.part(name).draw(&mut list, &showing, Affine3A::from_rotation_y(turn));
        self.level.scene.instances.extend(list.instances);
    }
}

pub(super) fn square(center: DVec2, half_m: f64) -> Plot {
    Plot { center, half: DVec2::splat(half_m) }
}

pub(super) fn grown(plot: Plot, by_m: f64) -> Plot {
    Plot { half: plot.half + by_m, ..plot }
}

pub(super) fn solid(plot: Plot, heights: [f64; 2]) -> Collider {
    let (center, size) = extent(plot, heights);
    Collider::new(Shape::Box(size), center)
}

fn extent(plot: Plot, [low, high]: [f64; 2]) -> (DVec3, Vec3) {
    let size = DVec3::from_flat(2.0 * plot.half).with_y(high - low);
    (DVec3::from_flat(plot.center).with_y(low.midpoint(high)), size.as_vec3())
}
