//! Emberdeep: roofless courts and roofed vaults on piers, over a lake of lava.
//!
//! It is built to be in the camera's way. Walls are more than twice a hero's height, so each is cut
//! into pieces that fade on their own, above a low course that stays to show where it was.

mod lake;
mod mason;
mod plan;
mod rooms;
mod walls;

use glam::Vec3;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, Environment};

pub(super) use plan::{DOOR_HALF_M, FRONT_DEG, Fixture, Plan, Purpose, REACH_M, Room, VAULTS};

use mason::Mason;

pub(super) fn level(seed: u64) -> Level {
    build(&Plan::new(seed), seed)
}

pub(super) fn build(plan: &Plan, seed: u64) -> Level {
    let mut mason = Mason::new(seed);
    for room in &plan.rooms {
        mason.lay_floor(plan, room);
        mason.raise_walls(room);
    }
    plan.bridges.iter().for_each(|bridge| mason.span(bridge));
    plan.fixtures.iter().for_each(|&(fixture, at)| mason.set_up(fixture, at));
    mason.flood(plan);
    mason.level.scene.environment = moonlight();
    mason.level
}

/// A cold moon above, and the lake's glow from below.
fn moonlight() -> Environment {
    let mut night = Environment::NIGHT;
    night.sun.direction = Vec3::new(-0.36, 0.84, 0.4);
    (night.sun.color, night.sun.intensity) = (Color::hex(0xB4C8FF), 0.72);
    // From the eye, which is 40 m from the heroes.
    night.sun.shadow_distance_m = 62.0;
    (night.sky.light, night.sky.bounce) = (Color::hex(0x6A72A8), Color::hex(0xB0644A));
    (night.sky.zenith, night.sky.horizon) = (Color::hex(0x140C1C), Color::hex(0x2A1220));
    (night.fog.color, night.fog.start_m, night.fog.half_distance_m) =
        (Color::hex(0x24101E), 42.0, 26.0);
    night.bloom = 0.7;
    night
}
