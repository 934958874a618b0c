//! Trees, rocks and scattered clutter.

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use serde::Deserialize;

use super::builder::{Builder, CameraMode, Piece, upright};
use super::stuff::Stuff;
use super::towers::lathe;
use super::values::{Count, Degrees, Length, Point, Size};
use crate::level::{Shape, forms};
use crate::scene::{Color, Mesh, Vertex};

/// A tree, which fades out when it hides a subject. With `needles` it is a pine.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tree {
    at: Point,
    height: Length,
    stuff: Option<Stuff>,
}

impl Piece for Tree {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, Degrees(0.0), CameraMode::Fade);
        let height = self.height.0;
        let stuff = self.stuff.unwrap_or(Stuff::Leaves);
        // Everything below is in units of the tree's height.
        let scale = Affine3A::from_scale(Vec3::splat(height));
        let trunk = lathe(&[(0.07, 0.0), (0.042, 0.06), (0.028, 0.55)], 6);
        builder.draw(&trunk, scale, Stuff::Bark, 1.0);
        builder.collide_cylinder(Vec3::ZERO, 0.045 * height, 0.55 * height);

        let mut foliage = Mesh::default();
        if stuff == Stuff::Needles {
            for tier in (0..4).map(|tier| tier as f32) {
                let radius = 0.24 - 0.045 * tier;
                let foot = 0.24 + 0.16 * tier;
                let cone = lathe(&[(0.0, foot + 0.03), (radius, foot), (0.0, foot + 0.3)], 7);
                let twist = upright(Vec3::ZERO, builder.random_range(0.0, 360.0));
                foliage.append(&cone, twist, Color::WHITE.scaled(0.7 + 0.1 * tier));
            }
        } else {
            let first_deg = builder.random_range(0.0, 360.0);
            for bough in 0..6 {
                let (out, up, radius) = match bough {
                    0 => (0.0, 0.76, 0.27),
                    _ => (0.22, builder.random_range(0.52, 0.68), builder.random_range(0.16, 0.22)),
                };
                let turn = upright(Vec3::ZERO, first_deg + 72.0 * bough as f32);
                let fork = Vec3::Y * 0.28;
                let tip = vec3(out, up, 0.0);
                let limb = forms::loft(&[(fork, Vec2::splat(0.04)), (tip, Vec2::splat(0.015))]);
                builder.draw(&limb, scale * turn, Stuff::Bark, 1.0);
                let pose =
                    turn * upright(tip, 0.0) * Affine3A::from_scale(vec3(1.1, 0.85, 1.1) * radius);
                let shade =
                    Color::rgb(1.0, builder.random_range(0.75, 1.1), 1.0).scaled(0.6 + 0.55 * up);
                foliage.append(&forms::lump(26, builder.rng.u64(..)), pose, shade);
            }
        }
        builder.draw(&foliage, scale, stuff, 1.0);
        let outline = foliage.vertices.iter().step_by(3).map(|vertex| vertex.position * height);
        builder.collide(Shape::Hull(outline.collect()), Vec3::ZERO);
    }
}

/// A boulder, half buried, with its centre at `at`. With `grass` it is a mound.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rock {
    at: Point,
    size: Size,
    #[serde(default)]
    yaw_deg: Degrees,
    stuff: Option<Stuff>,
}

impl Piece for Rock {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, self.yaw_deg, CameraMode::Solid);
        let radii = self.size.0 * vec3(0.5, 1.0, 0.5);
        let corners = (14.0 + 6.0 * radii.max_element()).min(64.0) as u32;
        let lump = forms::lump(corners, builder.rng.u64(..));
        let points = lump.vertices.iter().map(|vertex| vertex.position * radii).collect();
        builder.solid_hull(points, self.stuff.unwrap_or(Stuff::Rock));
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Clutter {
    Tufts,
    Flowers,
    Bushes,
    Rubble,
    /// Flat stones, sunk into the ground.
    Slabs,
    /// Leaves on the +Z face of the box, thinning out towards its top.
    Ivy,
}

/// Small objects with no colliders, scattered over the ellipse that fits `size`, and about as tall
/// as `size`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scatter {
    at: Point,
    size: Size,
    #[serde(default)]
    yaw_deg: Degrees,
    of: Clutter,
    count: Count,
    stuff: Option<Stuff>,
}

impl Piece for Scatter {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, self.yaw_deg, CameraMode::Ignore);
        builder.casts_shadow = matches!(self.of, Clutter::Bushes | Clutter::Rubble);
        let size = self.size.0;
        for _ in 0..self.count.0 {
            let spot = upright(Vec3::ZERO, builder.random_range(0.0, 360.0)).matrix3.x_axis;
            let spot = Vec3::from(spot) * builder.rng.f32().sqrt() * size / 2.0;
            let scale = Affine3A::from_scale(Vec3::splat(size.y * builder.random_range(0.55, 1.0)));
            let pose = upright(spot, builder.random_range(0.0, 360.0)) * scale;
            let shade = builder.random_range(0.75, 1.0);
            let seed = builder.rng.u64(..);
            let (mesh, pose, stuff) = match self.of {
                Clutter::Tufts => (blades(4), pose, Stuff::Grass),
                Clutter::Bushes => {
                    (forms::lump(18, seed), pose * upright(Vec3::Y * 0.3, 0.0), Stuff::Leaves)
                }
                Clutter::Rubble => (forms::lump(9, seed), pose, Stuff::Trim),
                Clutter::Slabs => {
                    let flat = Affine3A::from_scale(vec3(1.0, 0.14, 0.8));
                    (forms::lump(14, seed), pose * flat, Stuff::Rock)
                }
                Clutter::Flowers => {
                    builder.draw(&blades(2), pose, Stuff::Grass, shade);
                    (lathe(&[(0.0, 0.72), (0.16, 0.86), (0.0, 0.9)], 4), pose, Stuff::Petals)
                }
                Clutter::Ivy => (ivy_leaf(), ivy_transform(builder, size), Stuff::Leaves),
            };
            builder.draw(&mesh, pose, self.stuff.unwrap_or(stuff), shade);
        }
    }
}

/// Two-sided grass blades of height 1. Their normals point up like the ground's, so they do not
/// shimmer.
fn blades(count: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for blade in 0..count {
        let turn = Quat::from_rotation_y(2.4 * blade as f32);
        let tip = vec3(0.05, 1.0 - 0.12 * blade as f32, 0.15 + 0.12 * blade as f32);
        let corners = [(vec3(-0.11, 0.0, 0.08), 0.8), (vec3(0.11, 0.0, 0.08), 0.8), (tip, 1.7)];
        mesh.vertices.extend(corners.map(|(at, shade)| Vertex {
            color: Color::WHITE.scaled(shade),
            ..Vertex::new(turn * at, Vec3::Y)
        }));
        mesh.indices.extend([0, 1, 2, 2, 1, 0].map(|corner| 3 * blade + corner));
    }
    mesh
}

fn ivy_leaf() -> Mesh {
    let mut mesh = Mesh::default();
    let outline = [(0.0, -0.24), (0.2, 0.04), (0.0, 0.18), (-0.2, 0.04)];
    mesh.add_polygon(&outline.map(|(x, y)| vec3(x, y, 0.0)), Color::WHITE);
    mesh
}

/// A random transform for one ivy leaf, on one of three stems that narrow as they rise.
fn ivy_transform(builder: &mut Builder, size: Vec3) -> Affine3A {
    let stem = builder.rng.i32(-1..=1) as f32;
    let up = builder.rng.f32().powf(1.4);
    let across =
        0.3 * stem + (0.25 - 0.2 * up) * builder.random_range(-1.0, 1.0) + 0.05 * (7.0 * up).sin();
    let reach = 1.0 - 0.3 * stem.abs() + 0.1 * stem;
    let at = vec3(across, up * reach, builder.random_range(0.3, 1.0)) * size;
    let lean = vec3(
        builder.random_range(-0.6, 0.0),
        builder.random_range(-0.5, 0.5),
        builder.random_range(-0.7, 0.7),
    );
    Affine3A::from_rotation_translation(Quat::from_scaled_axis(lean), at)
}
