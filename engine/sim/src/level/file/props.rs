//! Braziers, banners, markers and zones.

use glam::{Vec2, Vec3, vec3};
use serde::Deserialize;

use super::builder::{Builder, CameraMode, Piece, upright};
use super::stuff::Stuff;
use super::towers::lathe;
use super::values::{Degrees, Length, Point, Size};
use crate::level::{Zone, forms};
use crate::scene::{Color, Light, Mesh};

/// A fire's light intensity at 1 m, and its range.
const FIRE_INTENSITY: f32 = 5.0;
const FIRE_RANGE_M: f32 = 8.0;

/// A bowl of embers on a pedestal, with a `fire` marker for the game to draw flames at.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Brazier {
    at: Point,
    /// Whether it has a point light, which is noticeable only in shadow.
    #[serde(default)]
    light: bool,
}

impl Piece for Brazier {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, Degrees(0.0), CameraMode::Ignore);
        let pedestal = [(0.36, 0.0), (0.36, 0.16), (0.2, 0.28), (0.15, 0.8), (0.24, 0.9)];
        let bowl = [(0.0, 0.86), (0.26, 0.9), (0.44, 1.14), (0.47, 1.22), (0.38, 1.22), (0.3, 1.1)];
        builder.draw_varied(&lathe(&pedestal, 8), Vec3::ZERO, Stuff::Trim);
        builder.draw_varied(&lathe(&bowl, 8), Vec3::ZERO, Stuff::Iron);
        builder.draw_varied(&lathe(&[(0.36, 1.16), (0.0, 1.3)], 8), Vec3::ZERO, Stuff::Embers);
        builder.collide_cylinder(Vec3::ZERO, 0.38, 1.25);
        builder.level.markers.push(builder.marker("fire", Vec3::Y * 1.25));
        if self.light {
            let at = builder.world(Vec3::Y * 1.7);
            let color = builder.color(Stuff::Embers);
            builder.level.scene.lights.push(Light::point(at, color, FIRE_INTENSITY, FIRE_RANGE_M));
        }
    }
}

/// A swallow-tailed banner with a sun emblem. It hangs down from `at`, and faces +Z.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Banner {
    at: Point,
    height: Length,
    #[serde(default)]
    yaw_deg: Degrees,
}

impl Piece for Banner {
    fn build(&self, builder: &mut Builder) {
        /// The folds, from left to right: x, distance from the wall, and length.
        const FOLDS: [(f32, f32, f32); 7] = [
            (-0.5, 0.06, 1.0),
            (-0.4, 0.09, 0.97),
            (-0.2, 0.03, 0.91),
            (0.0, 0.09, 0.85),
            (0.2, 0.03, 0.91),
            (0.4, 0.09, 0.97),
            (0.5, 0.06, 1.0),
        ];
        builder.begin(self.at, self.yaw_deg, CameraMode::Ignore);
        let height = self.height.0;
        let width = 0.38 * self.height.0;
        for (index, pair) in FOLDS.windows(2).enumerate() {
            let [left, right] =
                [pair[0], pair[1]].map(|(x, z, down)| vec3(x * width, -down * height, z));
            let mut strip = Mesh::default();
            strip.add_polygon(&[left, right, right.with_y(0.0), left.with_y(0.0)], Color::WHITE);
            let is_hem = index == 0 || index == FOLDS.len() - 2;
            builder.draw_varied(
                &strip,
                Vec3::ZERO,
                if is_hem { Stuff::Gold } else { Stuff::Cloth },
            );
        }
        builder.stone(vec3(0.0, -0.05, 0.07), vec3(1.25 * width, 0.13, 0.14), Stuff::Iron);

        let mut sun = Mesh::default();
        let spoke = |turns: f32, out: f32| {
            (Vec2::from_angle(turns.to_radians() * 45.0) * out * width).extend(0.0)
        };
        for ray in (0..8).map(|ray| ray as f32) {
            sun.add_polygon(
                &[spoke(ray - 0.35, 0.17), spoke(ray, 0.3), spoke(ray + 0.35, 0.17)],
                Color::WHITE,
            );
        }
        let disc = (0..8).map(|corner| spoke(corner as f32, 0.13)).chain([Vec3::Z * 0.03]);
        sun.append(&forms::hull(&disc.collect::<Vec<_>>()), upright(Vec3::ZERO, 0.0), Color::WHITE);
        builder.draw_varied(&sun, vec3(0.0, -0.36 * height, 0.1), Stuff::Gold);
    }
}

/// A named point. One named `spawn` is a spawn point for players.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MarkerPiece {
    name: String,
    at: Point,
    #[serde(default)]
    yaw_deg: Degrees,
}

impl Piece for MarkerPiece {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, self.yaw_deg, CameraMode::Ignore);
        let marker = builder.marker(&self.name, Vec3::ZERO);
        if self.name == "spawn" {
            builder.level.spawns.push(marker);
        } else {
            builder.level.markers.push(marker);
        }
    }
}

/// A named box with its base at `at`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ZonePiece {
    name: String,
    at: Point,
    size: Size,
    #[serde(default)]
    yaw_deg: Degrees,
}

impl Piece for ZonePiece {
    fn build(&self, builder: &mut Builder) {
        builder.begin(self.at, self.yaw_deg, CameraMode::Ignore);
        let center = builder.world(Vec3::Y * self.size.0.y / 2.0);
        let size = self.size.0.as_dvec3();
        let zone = Zone::new(&self.name, center, size, builder.rotation().as_dquat());
        builder.level.zones.push(zone);
    }
}
