//! Rectangular masonry: blocks, walls, arches and stairs.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use serde::Deserialize;

use super::builder::{Builder, CameraMode, Piece};
use super::stuff::Stuff;
use super::values::{Count, Degrees, Length, Point, Size};
use crate::level::Shape;
use crate::scene::Mesh;

/// The height of one row (course) of stones. A ruin's heights are multiples of it.
pub(super) const COURSE_M: f32 = 0.5;
/// The width and height of a merlon (one tooth of a battlement). The gaps are about as wide.
pub(super) const MERLON_M: Vec2 = Vec2::new(0.95, 0.75);
/// The height of a ledge, and its overhang.
const LEDGE_HEIGHT_M: f32 = 0.24;
const LEDGE_OVERHANG_M: f32 = 0.09;
/// The height of one stair.
const RISER_M: f32 = 0.21;
/// The target length of a stair tread's stones, and the most stones in one tread.
const TREAD_STONE_M: f32 = 1.9;
const MAX_TREAD_STONES: f32 = 8.0;
/// The number of stones in the ring of an arch. It is odd, so that there is a keystone.
const ARCH_STONES: u32 = 9;

/// The style of a wall's top.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Top {
    #[default]
    Ledge,
    Bare,
    Battlements,
    Ruined,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Block {
    at: Point,
    size: Size,
    #[serde(default)]
    yaw_deg: Degrees,
    stuff: Option<Stuff>,
    /// What its top is paved with.
    cap: Option<Stuff>,
    #[serde(default)]
    camera: CameraMode,
}

impl Piece for Block {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, self.yaw_deg, self.camera);
        let size = self.size.0;
        let stuff = self.stuff.unwrap_or(Stuff::Masonry);
        builder.collide_box(Vec3::ZERO, size);
        let Some(cap) = self.cap else { return builder.slab(Vec3::ZERO, size, stuff) };
        let cap_m = LEDGE_HEIGHT_M.min(size.y / 2.0);
        builder.slab(Vec3::ZERO, size.with_y(size.y - cap_m), stuff);
        builder.stone(
            Vec3::Y * (size.y - cap_m),
            (size + 2.0 * LEDGE_OVERHANG_M).with_y(cap_m),
            cap,
        );
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wall {
    from: Point,
    to: Point,
    height: Length,
    /// A ruin's height at `to`.
    end_height: Option<Length>,
    thickness: Length,
    #[serde(default)]
    top: Top,
    buttresses: Option<Count>,
}

impl Piece for Wall {
    fn build(&self, builder: &mut Builder) {
        let run = (self.to.0 - self.from.0).with_y(0.0);
        let yaw = Degrees((-run.z).atan2(run.x).to_degrees());
        builder.begin(Point(self.from.0 + run / 2.0), yaw, CameraMode::Solid);
        let size = vec3(run.length(), self.height.0, self.thickness.0);
        if self.top == Top::Ruined {
            return ruin(builder, Vec3::ZERO, size, self.end_height.unwrap_or(self.height).0);
        }
        builder.slab(Vec3::ZERO, size, Stuff::Masonry);
        builder.collide_box(Vec3::ZERO, size);
        add_top(builder, size, self.top);

        let count = self.buttresses.map_or(0, |count| count.0);
        for x in (0..count).map(|index| ((index as f32 + 0.5) / count as f32 - 0.5) * size.x) {
            let profile = [(0.0, 0.7), (0.5, 0.7), (0.8, 0.0)];
            let corners = profile.into_iter().flat_map(|(up, out_m)| {
                let y = up * size.y;
                let z = size.z / 2.0 + out_m;
                [(0.5, z), (-0.5, z), (0.5, -z), (-0.5, -z)].map(|(dx, z)| vec3(x + dx, y, z))
            });
            builder.solid_hull(corners.collect(), Stuff::Masonry);
        }
    }
}

/// Adds the top of a wall of `size`.
fn add_top(builder: &mut Builder, size: Vec3, top: Top) {
    let summit = Vec3::Y * size.y;
    match top {
        Top::Bare => return,
        Top::Ruined => return ruin(builder, summit, size.with_y(2.0 * COURSE_M), COURSE_M),
        Top::Ledge | Top::Battlements => {}
    }
    // The ledge is 2 cm higher than the wall, to avoid z-fighting.
    let ledge = (size + 2.0 * LEDGE_OVERHANG_M).with_y(LEDGE_HEIGHT_M);
    builder.stone(summit - Vec3::Y * (ledge.y - 0.02), ledge, Stuff::Trim);
    if top == Top::Battlements {
        let count = (size.x / (2.0 * MERLON_M.x)).round().max(1.0);
        for index in 0..count as u32 {
            let x = ((index as f32 + 0.5) / count - 0.5) * size.x;
            builder.stone(summit.with_x(x), MERLON_M.extend(size.z), Stuff::Trim);
        }
        // Use one box collider, or a camera would dip into every gap.
        builder.collide_box(summit, size.with_y(MERLON_M.y));
    }
}

/// A wall that steps down course by course, from `size.y` at its −X end to `end_height_m`.
fn ruin(builder: &mut Builder, foot: Vec3, size: Vec3, end_height_m: f32) {
    let count = (size.x / 1.1).round().max(1.0);
    for index in 0..count as u32 {
        let along = (index as f32 + 0.5) / count;
        let mean_m = size.y + (end_height_m - size.y) * along;
        let courses = (mean_m / COURSE_M + builder.random_range(-1.0, 1.0)).round().max(1.0);
        let column = vec3(size.x / count, courses * COURSE_M, size.z);
        let foot = foot.with_x((along - 0.5) * size.x);
        builder.slab(foot, column, Stuff::Masonry);
        builder.collide_box(foot, column);
        if builder.rng.f32() < 0.45 {
            let loose = column.with_y(0.22) * vec3(0.75, 1.0, builder.random_range(0.5, 0.95));
            builder.stone(foot + Vec3::Y * (column.y - 0.04), loose, Stuff::Trim);
        }
    }
}

/// A wall of `size` along X, with one round arch in each bay.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arch {
    at: Point,
    size: Size,
    span: Length,
    /// The height of the opening at its middle.
    clearance: Length,
    #[serde(default)]
    bays: Count,
    #[serde(default)]
    yaw_deg: Degrees,
    #[serde(default)]
    top: Top,
    #[serde(default)]
    camera: CameraMode,
}

impl Piece for Arch {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, self.yaw_deg, self.camera);
        let size = self.size.0;
        let bay_m = size.x / self.bays.0 as f32;
        let radius = (self.span.0 / 2.0).min(0.48 * bay_m).min(0.9 * size.y);
        let spring_m = (self.clearance.0.min(0.95 * size.y) - radius).max(0.0);
        for bay in 0..self.bays.0 {
            let center = vec3((bay as f32 + 0.5) * bay_m - size.x / 2.0, spring_m, 0.0);
            for side in [-1.0, 1.0] {
                let pier = size.with_x(bay_m / 2.0 - radius);
                let foot = Vec3::X * (center.x + side * (radius + pier.x / 2.0));
                builder.slab(foot, pier, Stuff::Masonry);
                builder.collide_box(foot, pier);
                let impost = vec3(0.62, LEDGE_HEIGHT_M, size.z + 3.0 * LEDGE_OVERHANG_M);
                let at = center + vec3(side * (radius + 0.22), -impost.y, 0.0);
                builder.stone(at, impost, Stuff::Trim);
            }
            vault(builder, center, radius, size);
        }
        add_top(builder, size, self.top);
    }
}

/// The ring of an arch about `center`, and the masonry between it and the top of the wall.
fn vault(builder: &mut Builder, center: Vec3, radius: f32, wall: Vec3) {
    let step = PI / ARCH_STONES as f32;
    let on_ring = |turns: f32, radius| center + Vec2::from_angle(step * turns).extend(0.0) * radius;
    for index in 0..ARCH_STONES {
        let ends = [0.0, 1.0].map(|end| on_ring(index as f32 + end, radius));
        let outline = ends.into_iter().flat_map(|end| [end, end.with_y(wall.y)]);
        let corners = outline.flat_map(|at| [-0.5, 0.5].map(|side| at.with_z(side * wall.z)));
        builder.solid_hull(corners.collect(), Stuff::Masonry);

        let depth_m = if index == ARCH_STONES / 2 { 0.7 } else { 0.48 };
        let stone = vec3(depth_m, step * (radius + 0.2), wall.z + 2.0 * LEDGE_OVERHANG_M);
        let turns = index as f32 + 0.5;
        let at = on_ring(turns, radius * (step / 2.0).cos() + depth_m / 2.0 - 0.02);
        let pose = Affine3A::from_rotation_translation(Quat::from_rotation_z(step * turns), at);
        let shade = builder.random_range(0.8, 1.0);
        builder.draw(&Mesh::bevelled_box(stone, 0.05), pose, Stuff::Trim, shade);
    }
}

/// A flight of stairs that starts at `at` and climbs towards −Z.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stairs {
    at: Point,
    size: Size,
    #[serde(default)]
    yaw_deg: Degrees,
}

impl Piece for Stairs {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, self.yaw_deg, CameraMode::Solid);
        let size = self.size.0;
        let count = (size.y / RISER_M).round().max(1.0);
        let riser_m = size.y / count;
        let tread_m = size.z / count;
        for index in (0..count as u32).map(|index| index as f32) {
            // The ramp runs through the middle of each tread, so feet are never far from one.
            let top_m = (index + 0.5) * riser_m;
            let z = -(index + 0.5) * tread_m;
            let stones = (size.x / TREAD_STONE_M).ceil().min(MAX_TREAD_STONES) + index % 2.0;
            let tread = vec3((size.x + 0.1) / stones, riser_m + 0.04, tread_m + 0.1);
            let stone = Mesh::bevelled_box(tread, 0.03);
            for across in (0..stones as u32).map(|stone| stone as f32 - (stones - 1.0) / 2.0) {
                let middle = vec3(across * tread.x, top_m - tread.y / 2.0, z);
                let shade = builder.random_range(0.52, 0.74);
                builder.draw(&stone, Affine3A::from_translation(middle), Stuff::Trim, shade);
            }
            if index > 0.0 {
                builder.slab(Vec3::Z * z, vec3(size.x, top_m - riser_m, tread_m), Stuff::Masonry);
            }
        }
        // The steps are only visual. The collider is a ramp, so characters and cameras move
        // smoothly.
        let profile = [(0.0, 0.0), (0.0, -size.z), (size.y, -size.z)].into_iter();
        let ramp = profile.flat_map(|(y, z)| [-0.5, 0.5].map(|side| vec3(side * size.x, y, z)));
        builder.collide(Shape::Hull(ramp.collect()), Vec3::ZERO);
    }
}
