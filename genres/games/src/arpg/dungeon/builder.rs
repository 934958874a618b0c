//! The level builder's primitives: boxes, circles, props and fade groups.

use fastrand::Rng;
use glam::{Affine3A, DVec2, DVec3, Vec2, Vec3};
use sightline_assets::models;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::{
    Color, DrawList, FadeId, Instance, Material, MaterialId, Mesh, MeshId, Pattern,
};

use super::layout::Rect;
use crate::kit::model::{DrawParams, Model};
use crate::kit::steering::Ground;

/// A surface's material. Its colour comes from the instance's tint.
#[derive(Clone, Copy)]
pub(super) enum Surface {
    Plain,
    Masonry,
    Flagstones,
    Tiles,
    Shingles,
    Glow,
}

/// A surface, and a colour as `0xRRGGBB`.
pub(super) type SurfaceStyle = (Surface, u32);

pub(super) const WALL: SurfaceStyle = (Surface::Masonry, 0x8583A6);
pub(super) const FOUNDATION: SurfaceStyle = (Surface::Masonry, 0x5C5876);
pub(super) const TRIM: SurfaceStyle = (Surface::Plain, 0xA9A6C2);
pub(super) const FLAGSTONES: SurfaceStyle = (Surface::Flagstones, 0x737E9E);
pub(super) const BRASS: SurfaceStyle = (Surface::Plain, 0xD9A548);
pub(super) const COPPER: SurfaceStyle = (Surface::Shingles, 0x2F9A94);
pub(super) const TEAL_GLOW: SurfaceStyle = (Surface::Glow, 0x2FB8B0);
pub(super) const EMBER_GLOW: SurfaceStyle = (Surface::Glow, 0x7A2C18);

pub(super) struct LevelBuilder {
    pub(super) level: Level,
    pub(super) rng: Rng,
    props: Model,
    cube: MeshId,
    ring: MeshId,
    materials: [MaterialId; 6],
    /// The fade group that new instances join, if any.
    fade: Option<FadeId>,
}

impl LevelBuilder {
    pub(super) fn new(seed: u64) -> Self {
        let mut level = Level::default();
        let scene = &mut level.scene;
        let plain = Material::matte(Color::WHITE);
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
            props: Model::load(scene, models::CRYPT, &[]),
            cube: scene.add_mesh(Mesh::cuboid(Vec3::ONE)),
            ring: scene.add_mesh(Mesh::lathe(&[Vec2::X, Vec2::X * 0.97], 40)),
            rng: Rng::with_seed(seed),
            fade: None,
            level,
        }
    }

    pub(super) fn random_range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }

    /// Puts everything that `build` adds in one fade group, which fades when `collider` occludes a
    /// camera.
    pub(super) fn fade_group(&mut self, collider: Collider, build: impl FnOnce(&mut Self)) {
        let id = FadeId(self.level.colliders.len() as u64);
        self.level.colliders.push(collider.with_role(CameraRole::Fadeable(id)));
        self.fade = Some(id);
        build(self);
        self.fade = None;
    }

    pub(super) fn add(
        &mut self,
        mesh: MeshId,
        style: SurfaceStyle,
        place: impl FnOnce(Instance) -> Instance,
    ) {
        let instance = Instance::new(mesh, self.materials[style.0 as usize]);
        let mut instance = place(instance.tinted(Color::hex(style.1)));
        instance.fade = self.fade;
        self.level.scene.instances.push(instance);
    }

    /// Adds a box over `rect`, between two heights. Boxes at or below floor level cast no shadow.
    pub(super) fn block(&mut self, rect: Rect, heights: [f64; 2], style: SurfaceStyle) {
        let (center, size) = extent(rect, heights);
        self.add(self.cube, style, |mut cube| {
            cube.casts_shadow = heights[1] > 0.1;
            cube.at(center).scaled(size)
        });
    }

    /// Adds a thin ring on the floor.
    pub(super) fn circle(&mut self, center: DVec2, radius_m: f32, style: SurfaceStyle) {
        let position = DVec3::from_flat(center).with_y(0.035);
        self.add(self.ring, style, |ring| {
            ring.at(position).scaled(Vec3::splat(radius_m)).shadowless()
        });
    }

    /// Adds the named part of the prop model.
    pub(super) fn prop(&mut self, name: &str, position: DVec2, height_m: f64, yaw_deg: f64) {
        let showing = DrawParams {
            fade: self.fade,
            ..DrawParams::at(DVec3::from_flat(position).with_y(height_m))
        };
        let mut list = DrawList::default();
        let yaw = yaw_deg.to_radians() as f32;
        self.props.part(name).draw(&mut list, &showing, Affine3A::from_rotation_y(yaw));
        self.level.scene.instances.extend(list.instances);
    }
}

pub(super) fn square(center: DVec2, half_m: f64) -> Rect {
    Rect { center, half: DVec2::splat(half_m) }
}

pub(super) fn expanded(rect: Rect, by_m: f64) -> Rect {
    Rect { half: rect.half + by_m, ..rect }
}

pub(super) fn box_collider(rect: Rect, heights: [f64; 2]) -> Collider {
    let (center, size) = extent(rect, heights);
    Collider::new(Shape::Box(size), center)
}

fn extent(rect: Rect, [low, high]: [f64; 2]) -> (DVec3, Vec3) {
    let size = DVec3::from_flat(2.0 * rect.half).with_y(high - low);
    (DVec3::from_flat(rect.center).with_y(low.midpoint(high)), size.as_vec3())
}
