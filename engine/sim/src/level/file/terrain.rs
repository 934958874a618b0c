//! Terrain: mesas, lakes with distant mountains, and ground patches.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec3};
use serde::Deserialize;

use super::builder::{Builder, CameraMode, Piece, upright};
use super::stuff::Stuff;
use super::towers::lathe;
use super::values::{Degrees, Length, Point, Size};
use crate::level::Shape;
use crate::scene::{Color, Mesh};

/// Smooth noise from −1 to 1, as a sum of three sines. Its wavelength is about `2π`.
fn noise(at: Vec2) -> f32 {
    let waves = [(0.9, 0.4, 0.5), (-0.5, 1.3, 0.3), (2.1, -1.7, 0.2)];
    waves.into_iter().map(|(x, y, gain)| gain * (at.x * x + at.y * y + 7.0 * gain).sin()).sum()
}

/// The point on a superellipse, 2 wide, that is `turns` of the way round from +Z towards +X.
fn squircle(turns: f32) -> Vec3 {
    let (x, z) = (TAU * turns).sin_cos();
    vec3(x, 0.0, z) / (x.abs().powi(3) + z.abs().powi(3)).cbrt()
}

/// The triangle strip between two closed rings of equal length. It faces up if `inner` is inside.
fn ring_strip<'a>(inner: &'a [Vec3], outer: &'a [Vec3]) -> impl Iterator<Item = [Vec3; 3]> + 'a {
    (0..inner.len()).flat_map(|this| {
        let next = (this + 1) % inner.len();
        [[inner[this], outer[this], outer[next]], [inner[this], outer[next], inner[next]]]
    })
}

/// A plateau: a flat, grassy top at `at`, with cliffs that drop by the height in `size`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mesa {
    at: Point,
    size: Size,
    #[serde(default)]
    cuts: Cuts,
}

/// Their number is limited, because each cut can split every polygon that the others left.
#[derive(Default, Deserialize)]
#[serde(try_from = "Vec<Cut>")]
struct Cuts(Vec<Cut>);

impl TryFrom<Vec<Cut>> for Cuts {
    type Error = &'static str;

    fn try_from(cuts: Vec<Cut>) -> Result<Self, Self::Error> {
        (cuts.len() <= 16).then_some(Self(cuts)).ok_or("a mesa may have 16 cuts at most")
    }
}

/// A rectangular hole in a mesa's grass, for a moat or a pit. It has no sides, so line it with
/// blocks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cut {
    at: Point,
    size: Size,
}

impl Cut {
    /// The convex pieces of `polygon` that lie outside the cut. `polygon` is relative to `origin`.
    fn outside(&self, origin: Vec3, polygon: Vec<Vec3>) -> Vec<Vec<Vec3>> {
        let mut pieces = Vec::new();
        let mut rest = polygon.clone();
        for out in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let beyond_m = |point: Vec3| {
                (origin + point - self.at.0).dot(out) - self.size.0.dot(out.abs()) / 2.0
            };
            pieces.push(clipped(&rest, beyond_m));
            rest = clipped(&rest, |point| -beyond_m(point));
        }
        if rest.is_empty() { vec![polygon] } else { pieces }
    }
}

/// Clips a convex polygon to where `distance` is positive (Sutherland–Hodgman).
fn clipped(polygon: &[Vec3], distance: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let kept = edges.flat_map(|(&from, &to)| {
        let start = distance(from);
        let end = distance(to);
        let crossing = ((start > 0.0) != (end > 0.0)).then(|| from.lerp(to, start / (start - end)));
        [(start > 0.0).then_some(from), crossing]
    });
    kept.flatten().collect()
}

impl Piece for Mesa {
    fn build(&self, builder: &mut Builder) {
        const SIDES: u32 = 64;
        /// For each ring: its fraction of the rim's radius, its fraction of the drop, and its
        /// jitter.
        const TOP: [(f32, f32, f32); 5] =
            [(0.0, 0.0, 0.0), (0.3, 0.0, 0.0), (0.55, 0.0, 0.0), (0.8, 0.0, 0.0), (1.0, 0.0, 0.0)];
        const CLIFF: [(f32, f32, f32); 5] = [
            (1.012, 0.04, 0.0),
            (1.01, 0.2, 0.02),
            (1.06, 0.45, 0.04),
            (1.09, 0.75, 0.05),
            (1.2, 1.0, 0.05),
        ];
        builder.begin(self.at, Degrees(0.0), CameraMode::Solid);
        builder.casts_shadow = false;
        let size = self.size.0;
        let rim = (0..SIDES).map(|side| squircle(side as f32 / SIDES as f32));
        let rim: Vec<Vec3> =
            rim.map(|at| at * (0.48 + 0.02 * noise(6.0 * at.xz())) * size).collect();
        let mut ring = |(out, down, jitter): (f32, f32, f32)| -> Vec<Vec3> {
            let point = |at: &Vec3| {
                let fall = down + builder.random_range(-jitter, jitter);
                (*at * (out + builder.random_range(-jitter, jitter) / 2.0)).with_y(-fall * size.y)
            };
            rim.iter().map(point).collect()
        };
        let rings: Vec<Vec<Vec3>> = TOP.into_iter().chain(CLIFF).map(&mut ring).collect();

        let mut grass = Mesh::default();
        let mut cliff = Mesh::default();
        for (index, pair) in rings.windows(2).enumerate() {
            let mesh = if index < TOP.len() { &mut grass } else { &mut cliff };
            let mut polygons: Vec<Vec<Vec3>> =
                ring_strip(&pair[0], &pair[1]).map(Vec::from).collect();
            for cut in self.cuts.0.iter().filter(|_| index < TOP.len()) {
                polygons = polygons.into_iter().flat_map(|it| cut.outside(self.at.0, it)).collect();
            }
            for corners in &polygons {
                mesh.add_polygon(corners, Color::WHITE);
            }
        }
        for vertex in &mut grass.vertices {
            let dry = 0.5 + 0.5 * noise(vertex.position.xz() / 7.0);
            vertex.color = Color::rgb(0.72, 0.9, 0.9).lerp(Color::rgb(1.15, 1.0, 0.9), dry);
        }
        for (mesh, stuff) in [(grass, Stuff::Grass), (cliff, Stuff::Rock)] {
            builder.draw(&mesh, Affine3A::IDENTITY, stuff, 1.0);
            let vertices = mesh.vertices.iter().map(|vertex| vertex.position).collect();
            let indices = mesh.indices.as_chunks().0.to_vec();
            builder.collide(Shape::Triangles { vertices, indices }, Vec3::ZERO);
        }
    }
}

/// A backdrop: water at `at`, surrounded by wooded hills and mountains. It has no collider.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lake {
    at: Point,
    radius: Length,
    /// The height of the mountains.
    height: Length,
}

impl Piece for Lake {
    fn build(&self, builder: &mut Builder) {
        const SIDES: u32 = 72;
        /// For each ring: its distance in lake radii, and its fraction of the mountains' height.
        const RINGS: [(f32, f32); 10] = [
            (0.95, -0.03),
            (1.1, 0.04),
            (1.3, 0.13),
            (1.55, 0.2),
            (1.85, 0.15),
            (2.3, 0.3),
            (2.7, 0.58),
            (3.1, 0.85),
            (3.5, 0.6),
            (4.2, 0.0),
        ];
        builder.begin(self.at, Degrees(0.0), CameraMode::Ignore);
        builder.casts_shadow = false;
        let radius = self.radius.0;
        let height = self.height.0;
        builder.draw_varied(
            &lathe(&[(1.4 * radius, 0.0), (0.0, 0.0)], 24),
            Vec3::ZERO,
            Stuff::Water,
        );

        let mut ring = |(out, up): (f32, f32)| -> Vec<Vec3> {
            let point = |side: u32| {
                let turn = (side as f32 + builder.random_range(-0.3, 0.3)) * TAU / SIDES as f32;
                let direction = Vec2::from(turn.sin_cos());
                let plan = direction
                    * out
                    * (1.0 + 0.13 * noise(3.0 * direction) + builder.random_range(-0.03, 0.03));
                let rise =
                    up * (0.8 + 0.55 * noise(2.4 * plan) + builder.random_range(-0.12, 0.12));
                vec3(plan.x * radius, rise * height, plan.y * radius)
            };
            (0..SIDES).map(point).collect()
        };
        let rings = RINGS.map(&mut ring);
        let pine = lathe(&[(0.02 * radius, 0.0), (0.0, 0.062 * radius)], 5);
        for corners in rings.windows(2).flat_map(|pair| ring_strip(&pair[0], &pair[1])) {
            let middle = corners.iter().sum::<Vec3>() / 3.0;
            let stuff = match middle.y / height {
                0.6.. => Stuff::Snow,
                0.28.. => Stuff::Rock,
                0.17.. => Stuff::Needles,
                _ => Stuff::Leaves,
            };
            let mut face = Mesh::default();
            face.add_polygon(&corners, Color::WHITE);
            builder.draw_varied(&face, Vec3::ZERO, stuff);
            let wooded = middle.y > 0.0 && middle.xz().length() < 1.7 * radius;
            for corner in corners.into_iter().filter(|_| wooded && noise(middle.xz() / 17.0) > -0.1)
            {
                let at = middle.lerp(corner, builder.random_range(0.1, 0.9));
                let scale = Affine3A::from_scale(Vec3::splat(builder.random_range(0.5, 1.0)));
                builder.draw(&pine, upright(at, 0.0) * scale, Stuff::Needles, 0.9);
            }
        }
    }
}

/// Paving or bare earth with a ragged edge. The height in `size` lifts it, to avoid z-fighting.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Patch {
    at: Point,
    size: Size,
    #[serde(default)]
    yaw_deg: Degrees,
    stuff: Stuff,
}

impl Piece for Patch {
    fn build(&self, builder: &mut Builder) {
        const RAGGED_M: f32 = 0.22;
        builder.begin(self.at, self.yaw_deg, CameraMode::Ignore);
        builder.casts_shadow = false;
        let size = self.size.0;
        let sides = (3.0 * (size.x + size.z)).clamp(12.0, 128.0) as u32;
        let point = |side: u32| {
            let out = squircle(side as f32 / sides as f32);
            out * (size / 2.0 + builder.random_range(-RAGGED_M, RAGGED_M))
        };
        let rim: Vec<Vec3> = (0..sides).map(point).collect();
        let mut mesh = Mesh::default();
        for corners in ring_strip(&vec![Vec3::ZERO; rim.len()], &rim) {
            mesh.add_polygon(&corners, Color::WHITE);
        }
        builder.draw(&mesh, upright(Vec3::Y * size.y, 0.0), self.stuff, 1.0);
    }
}
