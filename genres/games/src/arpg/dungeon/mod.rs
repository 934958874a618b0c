//! The procedural dungeon, Emberdeep: open courtyards and roofed vaults above a lake of lava.
//!
//! It is designed to occlude the camera. Walls are more than twice a hero's height, so each is
//! split into pieces that fade separately. A low base never fades, and shows where the wall is.

mod builder;
mod lava;
mod layout;
mod rooms;
mod walls;

use glam::Vec3;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, Environment};

pub(super) use layout::{
    DOOR_HALF_WIDTH_M, FACE_CAMERA_YAW_DEG, Fixture, HALF_EXTENT_M, Layout, Room, RoomKind,
    VAULT_COUNT,
};

use builder::LevelBuilder;

pub(super) fn level(seed: u64) -> Level {
    build(&Layout::new(seed), seed)
}

pub(super) fn build(layout: &Layout, seed: u64) -> Level {
    let mut builder = LevelBuilder::new(seed);
    for room in &layout.rooms {
        builder.add_floor(layout, room);
        builder.add_walls(room);
    }
    for bridge in &layout.bridges {
        builder.add_bridge(bridge);
    }
    for &(fixture, position) in &layout.fixtures {
        builder.add_fixture(fixture, position);
    }
    builder.add_lava(layout);
    builder.level.scene.environment = moonlight();
    builder.level
}

/// Cold moonlight from above, and warm bounce light from the lava below.
fn moonlight() -> Environment {
    let mut night = Environment::NIGHT;
    night.sun.direction = Vec3::new(-0.36, 0.84, 0.4);
    night.sun.color = Color::hex(0xB4C8FF);
    night.sun.intensity = 0.72;
    // Measured from the camera, which is 40 m from the heroes.
    night.sun.shadow_distance_m = 62.0;
    night.sky.light = Color::hex(0x6A72A8);
    night.sky.bounce = Color::hex(0xB0644A);
    night.sky.zenith = Color::hex(0x140C1C);
    night.sky.horizon = Color::hex(0x2A1220);
    night.fog.color = Color::hex(0x24101E);
    night.fog.start_m = 42.0;
    night.fog.half_distance_m = 26.0;
    night.bloom = 0.7;
    night
}
