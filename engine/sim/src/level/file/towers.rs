//! Round masonry: towers and pillars.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use serde::Deserialize;

use super::builder::{Builder, CameraMode, Piece, upright};
use super::stuff::Stuff;
use super::values::{Degrees, Length, Point};
use super::walls::{COURSE_M, MERLON_M};
use crate::level::{Shape, forms};
use crate::scene::Mesh;

const TOWER_SIDES: u32 = 12;
const PILLAR_SIDES: u32 = 10;
/// How far a tower's gallery overhangs its shaft, and the gallery's height.
const GALLERY_M: Vec2 = Vec2::new(0.45, 1.5);
/// The height between a tower's rows of windows.
const STOREY_M: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TowerTop {
    #[default]
    Spire,
    Battlements,
    Ruined,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tower {
    at: Point,
    radius: Length,
    height: Length,
    #[serde(default)]
    top: TowerTop,
}

/// A faceted solid of revolution through (radius, height) points.
pub(super) fn lathe(profile: &[(f32, f32)], sides: u32) -> Mesh {
    Mesh::lathe(&profile.iter().copied().map(Vec2::from).collect::<Vec<_>>(), sides).faceted()
}

/// The transform at the centre of face number `side`, at `radius` and height `y`, with +Z outward.
fn on_face(side: u32, radius: f32, y: f32) -> Affine3A {
    let half_turn = TAU / TOWER_SIDES as f32 / 2.0;
    let yaw_deg = (half_turn * (2 * side + 1) as f32).to_degrees();
    upright(Vec3::Y * y, yaw_deg) * Affine3A::from_translation(Vec3::Z * radius * half_turn.cos())
}

impl Piece for Tower {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, Degrees(0.0), CameraMode::Solid);
        let radius = self.radius.0;
        let height = self.height.0;
        let shaft = [(radius + 0.2, 0.0), (radius, 1.5_f32.min(height)), (radius, height)];
        let shaft = lathe(&[&shaft[..], &[(0.0, height)]].concat(), TOWER_SIDES);
        builder.draw(&shaft, Affine3A::IDENTITY, Stuff::Masonry, 1.0);
        builder.collide_cylinder(Vec3::ZERO, radius + 0.1, height);
        self.windows(builder);
        match self.top {
            TowerTop::Ruined => self.ruined_top(builder),
            TowerTop::Battlements => self.gallery(builder),
            TowerTop::Spire => {
                self.gallery(builder);
                self.spire(builder);
            }
        }
    }
}

impl Tower {
    fn windows(&self, builder: &mut Builder) {
        let pointed_window = |width: f32, height: f32, depth: f32| {
            let outline = [(0.5, -0.5), (-0.5, -0.5), (0.5, 0.25), (-0.5, 0.25), (0.0, 0.5)];
            let corners =
                outline.map(|(x, y)| [-depth, depth].map(|z| vec3(x * width, y * height, z)));
            forms::hull(corners.as_flattened())
        };
        let frame = pointed_window(0.78, 1.7, 0.07);
        let pane = pointed_window(0.4, 1.25, 0.09);
        for storey in 1..=((self.height.0 - 1.0) / STOREY_M) as u32 {
            let y = self.height.0 + 1.6 - storey as f32 * STOREY_M;
            for side in (storey % 3..TOWER_SIDES).step_by(3) {
                let pose = on_face(side, self.radius.0, y);
                let lit = self.top != TowerTop::Ruined && builder.rng.f32() < 0.6;
                builder.draw(&frame, pose, Stuff::Trim, 0.95);
                builder.draw(&pane, pose, if lit { Stuff::Embers } else { Stuff::Iron }, 0.7);
            }
        }
    }

    fn gallery(&self, builder: &mut Builder) {
        let radius = self.radius.0 + GALLERY_M.x;
        let foot = self.height.0;
        let top = foot + GALLERY_M.y;
        let drum = lathe(&[(0.0, foot), (radius, foot), (radius, top), (0.0, top)], TOWER_SIDES);
        builder.draw(&drum, Affine3A::IDENTITY, Stuff::Masonry, 1.0);
        builder.collide_cylinder(Vec3::Y * foot, radius, GALLERY_M.y + MERLON_M.y);
        let band = [(radius - 0.1, -0.1), (radius + 0.1, 0.0), (radius + 0.1, 0.2), (radius, 0.3)];
        builder.draw_varied(&lathe(&band, TOWER_SIDES), Vec3::Y * foot, Stuff::Trim);

        let corbel = [(0.0, -0.8), (0.0, 0.0), (GALLERY_M.x, 0.0), (GALLERY_M.x, -0.3)];
        let corbel = corbel.map(|(z, y)| [-0.2, 0.2].map(|x| vec3(x, y, z)));
        let corbel = forms::hull(corbel.as_flattened());
        let width = radius * TAU / TOWER_SIDES as f32 * 0.6;
        let merlon = Mesh::bevelled_box(vec3(width, MERLON_M.y, 0.5), 0.06);
        for side in 0..TOWER_SIDES {
            builder.draw(&corbel, on_face(side, self.radius.0, foot), Stuff::Trim, 0.9);
            if self.top == TowerTop::Battlements {
                let pose = on_face(side, radius - 0.24, top + MERLON_M.y / 2.0);
                let shade = builder.random_range(0.84, 1.0);
                builder.draw(&merlon, pose, Stuff::Trim, shade);
            }
        }
    }

    /// Tiers of slates that flare at the eaves, and a pole with a `pennant` marker at its tip.
    fn spire(&self, builder: &mut Builder) {
        const TIERS: [(f32, f32); 5] =
            [(1.0, 0.0), (0.7, 0.2), (0.46, 0.44), (0.24, 0.7), (0.0, 1.0)];
        let size = vec2(self.radius.0 + 2.0 * GALLERY_M.x, 2.1 * self.radius.0);
        let eaves = Vec3::Y * (self.height.0 + GALLERY_M.y);
        for pair in TIERS.windows(2) {
            let [low, high] = [pair[0], pair[1]].map(|tier| Vec2::from(tier) * size);
            let tier = [(0.0, low.y), (low.x + 0.1, low.y - 0.12), (high.x, high.y)];
            builder.draw_varied(&lathe(&tier, TOWER_SIDES), eaves, Stuff::Roof);
        }
        let rim = (0..TOWER_SIDES).map(|side| on_face(side, size.x, 0.0).translation.into());
        builder.collide(Shape::Hull(rim.chain([Vec3::Y * size.y]).collect()), eaves);

        let tip = eaves + Vec3::Y * size.y;
        builder.draw_varied(&Mesh::cylinder(0.06, 2.4, 5), tip + Vec3::Y * 0.9, Stuff::Iron);
        builder.draw_varied(&Mesh::sphere(0.24, 6).faceted(), tip, Stuff::Gold);
        builder.level.markers.push(builder.marker("pennant", tip + Vec3::Y * 1.7));
    }

    /// The ruined wall above the top floor, which is high on one side and low on the other.
    fn ruined_top(&self, builder: &mut Builder) {
        let radius = self.radius.0;
        let high_side = builder.random_range(0.0, TAU);
        let mut tallest_m = 0.0_f32;
        for side in 0..TOWER_SIDES {
            let angles = [side, side + 1].map(|edge| TAU * edge as f32 / TOWER_SIDES as f32);
            let courses =
                3.5 + 3.0 * (angles[0] - high_side).cos() + builder.random_range(-1.0, 1.0);
            let rise_m = courses.round().max(1.0) * COURSE_M;
            tallest_m = tallest_m.max(rise_m);
            let plan =
                angles.map(|a| [0.72, 1.0].map(|r| vec3(a.sin(), 0.0, a.cos()) * r * radius));
            let corners = plan.as_flattened().iter().flat_map(|&at| [at, at.with_y(rise_m)]);
            let shard = forms::hull(&corners.collect::<Vec<_>>());
            builder.draw(&shard, upright(Vec3::Y * self.height.0, 0.0), Stuff::Masonry, 1.0);
        }
        builder.collide_cylinder(Vec3::Y * self.height.0, radius + 0.1, tallest_m);
    }
}

/// A column of drums on a square base. By default it fades out when it hides a subject.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pillar {
    at: Point,
    radius: Length,
    height: Length,
    #[serde(default)]
    broken: bool,
    stuff: Option<Stuff>,
    camera: Option<CameraMode>,
}

impl Piece for Pillar {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, Degrees(0.0), self.camera.unwrap_or(CameraMode::Fade));
        let radius = self.radius.0;
        let height = self.height.0;
        let stuff = self.stuff.unwrap_or(Stuff::Trim);
        builder.collide_cylinder(Vec3::ZERO, 1.1 * radius, height);
        let plinth = vec3(2.6, 0.6, 2.6) * radius;
        builder.stone(Vec3::ZERO, plinth, stuff);
        let flare = |from: f32, to: f32| {
            lathe(&[(from * radius, 0.0), (to * radius, 0.5 * radius)], PILLAR_SIDES)
        };
        builder.draw_varied(&flare(1.25, 0.95), Vec3::Y * plinth.y, stuff);

        let drums = (height / 1.1).round().max(1.0);
        let drum_m = height / drums;
        let profile = [(0.9, 0.0), (1.0, 0.05), (1.0, 0.95), (0.9, 1.0), (0.0, 1.0)];
        let drum = lathe(&profile.map(|(r, y)| (r * radius, y * drum_m)), PILLAR_SIDES);
        for index in 0..drums as u32 {
            builder.draw_varied(&drum, Vec3::Y * (index as f32 * drum_m), stuff);
        }
        if self.broken {
            let scale = Affine3A::from_scale(vec3(0.95, 0.55, 0.95) * radius);
            let fracture = forms::lump(12, builder.rng.u64(..));
            builder.draw(&fracture, upright(Vec3::Y * height, 0.0) * scale, stuff, 0.85);
        } else {
            let abacus = Vec3::Y * (height - plinth.y + 0.01);
            builder.draw_varied(&flare(0.95, 1.28), abacus - Vec3::Y * 0.5 * radius, stuff);
            builder.stone(abacus, plinth, stuff);
        }
    }
}
