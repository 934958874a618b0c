//! Collects the meshes and colliders of a file's pieces, and merges the meshes into a few static
//! batches.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{Affine3A, DVec3, Quat, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::stuff::{Finish, Stuff};
use super::values::{Degrees, Hex, Point};
use crate::level::{CameraRole, Collider, Level, Marker, Shape, forms};
use crate::scene::{Color, FadeId, Instance, Mesh};

/// The limit on a level's triangles. Beyond it no more geometry is added, and loading fails.
pub(super) const MAX_TRIANGLES: usize = 1_000_000;
/// Pieces in the same square of this size share meshes, which balances draw calls against culling.
const BATCH_M: f32 = 24.0;
/// The width of the bevel on a stone's edges.
const BEVEL_M: f32 = 0.06;
/// Fake ambient occlusion: masonry has this brightness at its base, and gains this much per metre.
const BASE_SHADE: f32 = 0.76;
const SHADE_PER_M: f32 = 0.03;

/// Something that a level file can list.
pub(super) trait Piece {
    fn build(&self, builder: &mut Builder);
}

/// How cameras treat a piece.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum CameraMode {
    #[default]
    Solid,
    Blocker,
    Fade,
    Ignore,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    cell: [i32; 2],
    finish: Finish,
    fade: Option<u64>,
    casts_shadow: bool,
}

pub(super) struct Builder {
    pub(super) level: Level,
    /// Seeded from the piece's position, so that editing one piece changes no other.
    pub(super) rng: Rng,
    /// The transform of the current place.
    pub(super) place: Affine3A,
    /// Reset to true for each piece. Ground and small clutter turn it off.
    pub(super) casts_shadow: bool,
    palette: BTreeMap<Stuff, Hex>,
    batches: BTreeMap<BatchKey, Mesh>,
    piece_transform: Affine3A,
    role: CameraRole,
    fadeables: u64,
    triangles: usize,
}

impl Builder {
    pub(super) fn new(palette: BTreeMap<Stuff, Hex>) -> Self {
        Self {
            level: Level::default(),
            rng: Rng::with_seed(0),
            place: Affine3A::IDENTITY,
            casts_shadow: true,
            palette,
            batches: BTreeMap::new(),
            piece_transform: Affine3A::IDENTITY,
            role: CameraRole::Solid,
            fadeables: 0,
            triangles: 0,
        }
    }

    /// Starts a piece. Until the next one, positions are relative to `at`, and rotated by `yaw`.
    pub(super) fn begin(&mut self, at: Point, yaw: Degrees, camera: CameraMode) {
        self.piece_transform = self.place * upright(at.0, yaw.0);
        let mix = |seed: u64, axis: f32| seed.rotate_left(21) ^ u64::from(axis.to_bits());
        self.rng = Rng::with_seed(at.0.to_array().into_iter().fold(0, mix));
        self.casts_shadow = true;
        self.role = match camera {
            CameraMode::Solid => CameraRole::Solid,
            CameraMode::Blocker => CameraRole::Blocker,
            CameraMode::Ignore => CameraRole::Ignored,
            CameraMode::Fade => {
                self.fadeables += 1;
                CameraRole::Fadeable(FadeId(self.fadeables))
            }
        };
    }

    /// A random number from `low` to `high`.
    pub(super) fn random_range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    pub(super) fn color(&self, stuff: Stuff) -> Color {
        self.palette.get(&stuff).map_or(stuff.appearance().1, |hex| hex.0)
    }

    /// Adds `mesh`, tinted with the colour of `stuff` times `shade`.
    pub(super) fn draw(&mut self, mesh: &Mesh, transform: Affine3A, stuff: Stuff, shade: f32) {
        let fade = match self.role {
            _ if self.is_full() => return,
            // A blocker is invisible, but it counts towards the limit, which bounds load time.
            CameraRole::Blocker => {
                self.triangles += mesh.indices.len() / 3;
                return;
            }
            CameraRole::Fadeable(id) => Some(id.0),
            _ => None,
        };
        let finish = stuff.appearance().0;
        let tint = self.color(stuff).scaled(shade);
        let cell = (self.piece_transform.translation.xz() / BATCH_M).round().as_ivec2().to_array();
        let batch = BatchKey { cell, finish, fade, casts_shadow: self.casts_shadow };
        let merged = self.batches.entry(batch).or_default();
        let first = merged.vertices.len();
        merged.append(mesh, self.piece_transform * transform, tint);
        self.triangles += mesh.indices.len() / 3;
        if finish != Finish::Masonry {
            return;
        }
        for vertex in &mut merged.vertices[first..] {
            let height_m = (vertex.position.y - self.piece_transform.translation.y).max(0.0);
            vertex.color = vertex.color.scaled((BASE_SHADE + SHADE_PER_M * height_m).min(1.0));
        }
    }

    /// Adds `mesh` at `at`, with a random brightness.
    pub(super) fn draw_varied(&mut self, mesh: &Mesh, at: Vec3, stuff: Stuff) {
        let shade = self.random_range(0.84, 1.0);
        self.draw(mesh, Affine3A::from_translation(at), stuff, shade);
    }

    /// Adds a box with its base at `foot`. Its edges are sharp, so it joins its neighbours with no
    /// seam.
    pub(super) fn slab(&mut self, foot: Vec3, size: Vec3, stuff: Stuff) {
        self.draw(&Mesh::cuboid(size), upright(foot + Vec3::Y * size.y / 2.0, 0.0), stuff, 1.0);
    }

    /// Adds a bevelled box with its base at `foot`.
    pub(super) fn stone(&mut self, foot: Vec3, size: Vec3, stuff: Stuff) {
        self.draw_varied(&Mesh::bevelled_box(size, BEVEL_M), foot + Vec3::Y * size.y / 2.0, stuff);
    }

    /// Adds the convex hull of `points`, as a mesh and as a collider.
    pub(super) fn solid_hull(&mut self, points: Vec<Vec3>, stuff: Stuff) {
        self.draw(&forms::hull(&points), Affine3A::IDENTITY, stuff, 1.0);
        self.collide(Shape::Hull(points), Vec3::ZERO);
    }

    /// Adds a box collider with its base at `foot`.
    pub(super) fn collide_box(&mut self, foot: Vec3, size: Vec3) {
        self.collide(Shape::Box(size), foot + Vec3::Y * size.y / 2.0);
    }

    /// Adds a cylinder collider with its base at `foot`.
    pub(super) fn collide_cylinder(&mut self, foot: Vec3, radius_m: f32, height_m: f32) {
        self.collide(Shape::Cylinder { radius_m, height_m }, foot + Vec3::Y * height_m / 2.0);
    }

    pub(super) fn collide(&mut self, shape: Shape, center: Vec3) {
        let collider = Collider::new(shape, self.world(center)).rotated(self.rotation());
        self.level.colliders.push(collider.with_role(self.role));
    }

    /// A marker at `at`, with the piece's heading.
    pub(super) fn marker(&self, name: &str, at: Vec3) -> Marker {
        let back = self.piece_transform.matrix3.z_axis;
        Marker::new(name, self.world(at), back.x.atan2(back.z).to_degrees().into())
    }

    pub(super) fn world(&self, point: Vec3) -> DVec3 {
        self.piece_transform.transform_point3(point).as_dvec3()
    }

    pub(super) fn rotation(&self) -> Quat {
        Quat::from_mat3a(&self.piece_transform.matrix3)
    }

    pub(super) fn is_full(&self) -> bool {
        self.triangles > MAX_TRIANGLES
    }

    pub(super) fn finish(mut self) -> Level {
        let scene = &mut self.level.scene;
        let mut materials = BTreeMap::new();
        for (BatchKey { finish, fade, casts_shadow, .. }, mesh) in self.batches {
            let material = materials.entry(finish);
            let material = *material.or_insert_with(|| scene.add_material(finish.material()));
            let mut instance = Instance::new(scene.add_mesh(mesh), material);
            instance.fade = fade.map(FadeId);
            instance.casts_shadow = casts_shadow;
            scene.instances.push(instance);
        }
        self.level
    }
}

/// A translation to `at`, with a rotation of `yaw_deg` about Y.
pub(super) fn upright(at: Vec3, yaw_deg: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw_deg.to_radians()), at)
}
