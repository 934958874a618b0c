//! Collects what the pieces of a file draw and make solid, and merges it into a few meshes.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{Affine3A, DVec3, Quat, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::stuff::{Finish, Stuff};
use super::values::{Degrees, Hex, Point};
use crate::level::{CameraRole, Collider, Level, Marker, Shape, forms};
use crate::scene::{Color, FadeId, Instance, Mesh};

/// Nothing more is drawn once a level has more triangles than this, and building it fails.
pub(super) const MAX_TRIANGLES: usize = 1_000_000;
/// Pieces within one square of this size share meshes: few enough draws, and still worth culling.
const BATCH_M: f32 = 24.0;
/// How much a dressed stone's edges are cut back.
const BEVEL_M: f32 = 0.06;
/// Masonry is this bright at its foot, and gains this much with each metre. It seats a wall on the
/// ground as ambient occlusion would.
const FOOT_SHADE: (f32, f32) = (0.76, 0.03);

/// Something that a level file can list.
pub(super) trait Piece {
    fn build(&self, builder: &mut Builder);
}

/// How cameras treat a piece.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Camera {
    #[default]
    Solid,
    Blocker,
    Fade,
    Ignore,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    square: [i32; 2],
    finish: Finish,
    fade: Option<u64>,
    casts_shadow: bool,
}

pub(super) struct Builder {
    pub(super) level: Level,
    /// Seeded from where the piece is, so that editing one piece changes no other.
    pub(super) rng: Rng,
    /// Where the place that is being built lies.
    pub(super) place: Affine3A,
    /// On for each new piece. Ground and small clutter turn it off.
    pub(super) casts_shadow: bool,
    palette: BTreeMap<Stuff, Hex>,
    batches: BTreeMap<Batch, Mesh>,
    frame: Affine3A,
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
            frame: Affine3A::IDENTITY,
            role: CameraRole::Solid,
            fadeables: 0,
            triangles: 0,
        }
    }

    /// Starts a piece. Until the next one, positions are relative to `at`, turned by `yaw`.
    pub(super) fn begin(&mut self, at: Point, yaw: Degrees, camera: Camera) {
        self.frame = self.place * stand(at.0, yaw.0);
        let mix = |seed: u64, axis: f32| seed.rotate_left(21) ^ u64::from(axis.to_bits());
        self.rng = Rng::with_seed(at.0.to_array().into_iter().fold(0, mix));
        self.casts_shadow = true;
        self.role = match camera {
            Camera::Solid => CameraRole::Solid,
            Camera::Blocker => CameraRole::Blocker,
            Camera::Ignore => CameraRole::Ignored,
            Camera::Fade => {
                self.fadeables += 1;
                CameraRole::Fadeable(FadeId(self.fadeables))
            }
        };
    }

    /// A random number from `low` to `high`.
    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    pub(super) fn color(&self, stuff: Stuff) -> Color {
        self.palette.get(&stuff).map_or(stuff.look().1, |hex| hex.0)
    }

    /// Draws `mesh`, in the colour of `stuff` times `shade`.
    pub(super) fn draw(&mut self, mesh: &Mesh, transform: Affine3A, stuff: Stuff, shade: f32) {
        let fade = match self.role {
            _ if self.is_full() => return,
            // It is not drawn, but it was work to make, and its colliders are kept.
            CameraRole::Blocker => return self.triangles += mesh.indices.len() / 3,
            CameraRole::Fadeable(id) => Some(id.0),
            _ => None,
        };
        let (finish, tint) = (stuff.look().0, self.color(stuff).scaled(shade));
        let square = (self.frame.translation.xz() / BATCH_M).round().as_ivec2().to_array();
        let batch = Batch { square, finish, fade, casts_shadow: self.casts_shadow };
        let merged = self.batches.entry(batch).or_default();
        let first = merged.vertices.len();
        merged.append(mesh, self.frame * transform, tint);
        self.triangles += mesh.indices.len() / 3;
        for vertex in merged.vertices[first..].iter_mut().filter(|_| finish == Finish::Courses) {
            let height_m = (vertex.position.y - self.frame.translation.y).max(0.0);
            vertex.color = vertex.color.scaled((FOOT_SHADE.0 + FOOT_SHADE.1 * height_m).min(1.0));
        }
    }

    /// Draws `mesh` at `at`, a little lighter or darker than its neighbours.
    pub(super) fn put(&mut self, mesh: &Mesh, at: Vec3, stuff: Stuff) {
        let shade = self.between(0.84, 1.0);
        self.draw(mesh, Affine3A::from_translation(at), stuff, shade);
    }

    /// Draws a sharp-edged box that stands on `foot`. It joins its neighbours with no seam.
    pub(super) fn slab(&mut self, foot: Vec3, size: Vec3, stuff: Stuff) {
        self.draw(&Mesh::cuboid(size), stand(foot + Vec3::Y * size.y / 2.0, 0.0), stuff, 1.0);
    }

    /// Draws a bevelled box that stands on `foot`.
    pub(super) fn stone(&mut self, foot: Vec3, size: Vec3, stuff: Stuff) {
        self.put(&Mesh::bevelled_box(size, BEVEL_M), foot + Vec3::Y * size.y / 2.0, stuff);
    }

    /// Draws the hull of `points`, and makes it solid.
    pub(super) fn solid_hull(&mut self, points: Vec<Vec3>, stuff: Stuff) {
        self.draw(&forms::hull(&points), Affine3A::IDENTITY, stuff, 1.0);
        self.collide(Shape::Hull(points), Vec3::ZERO);
    }

    /// Makes solid a box that stands on `foot`.
    pub(super) fn collide_box(&mut self, foot: Vec3, size: Vec3) {
        self.collide(Shape::Box(size), foot + Vec3::Y * size.y / 2.0);
    }

    /// Makes solid a cylinder that stands on `foot`.
    pub(super) fn collide_cylinder(&mut self, foot: Vec3, radius_m: f32, height_m: f32) {
        self.collide(Shape::Cylinder { radius_m, height_m }, foot + Vec3::Y * height_m / 2.0);
    }

    pub(super) fn collide(&mut self, shape: Shape, center: Vec3) {
        let collider = Collider::new(shape, self.world(center)).rotated(self.rotation());
        self.level.colliders.push(collider.with_role(self.role));
    }

    /// A marker at `at` that faces as the piece does.
    pub(super) fn marker(&self, name: &str, at: Vec3) -> Marker {
        let back = self.frame.matrix3.z_axis;
        Marker::new(name, self.world(at), back.x.atan2(back.z).to_degrees().into())
    }

    pub(super) fn world(&self, point: Vec3) -> DVec3 {
        self.frame.transform_point3(point).as_dvec3()
    }

    pub(super) fn rotation(&self) -> Quat {
        Quat::from_mat3a(&self.frame.matrix3)
    }

    pub(super) fn is_full(&self) -> bool {
        self.triangles > MAX_TRIANGLES
    }

    pub(super) fn finish(mut self) -> Level {
        let scene = &mut self.level.scene;
        let mut materials = BTreeMap::new();
        for (Batch { finish, fade, casts_shadow, .. }, mesh) in self.batches {
            let material = materials.entry(finish);
            let material = *material.or_insert_with(|| scene.add_material(finish.material()));
            let mut instance = Instance::new(scene.add_mesh(mesh), material);
            (instance.fade, instance.casts_shadow) = (fade.map(FadeId), casts_shadow);
            scene.instances.push(instance);
        }
        self.level
    }
}

/// Upright at `at`, turned to `yaw_deg`.
pub(super) fn stand(at: Vec3, yaw_deg: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw_deg.to_radians()), at)
}
