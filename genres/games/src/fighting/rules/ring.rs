//! The arena: a round floor on a lake, with a low wall.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Quat, Vec3};
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::FadeId;

/// The radii of the walkable floor, the wall and the whole deck.
pub(crate) const FLOOR_M: f64 = 5.7;
pub(crate) const WALL_M: f64 = 6.3;
pub(crate) const DECK_M: f32 = 7.0;
pub(crate) const PANELS: u32 = 16;
/// The bounding box of one wall panel and its lantern.
const PANEL: Vec3 = Vec3::new(2.5, 0.9, 0.3);

/// The lake and its shores, plus the ring's colliders for camera queries.
pub(crate) fn shrine() -> Level {
    let mut level = Level::from_toml(sightline_assets::SHRINE)
        .unwrap_or_else(|error| panic!("the built-in shrine: {error}"));
    let deck = Shape::Cylinder { radius_m: DECK_M, height_m: 1.0 };
    level.colliders.push(Collider::new(deck, DVec3::NEG_Y / 2.0));
    level.colliders.extend(panels().map(|(at, facing, fade)| {
        let panel = Collider::new(Shape::Box(PANEL), at.with_y(f64::from(PANEL.y) / 2.0));
        panel.rotated(facing).with_role(CameraRole::Fadeable(fade))
    }));
    level
}

/// Each wall panel's position, rotation and fade id.
pub(crate) fn panels() -> impl Iterator<Item = (DVec3, Quat, FadeId)> {
    (0..PANELS).map(|index| {
        let turn = TAU * f64::from(index) / f64::from(PANELS);
        let out = DVec2::from_angle(turn) * WALL_M;
        let fade = FadeId(1 << 32 | u64::from(index));
        (DVec3::new(out.y, 0.0, out.x), Quat::from_rotation_y(turn as f32), fade)
    })
}
