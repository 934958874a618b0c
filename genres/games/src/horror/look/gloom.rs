//! The house's own light and air: lamps that gutter as she passes, moonbeams, rain and lightning.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use sightline_sim::scene::{Color, DrawList, Light, Particle};

use crate::horror::house::{NIGHT, Plan, Roof, Room};
use crate::horror::rules::{Happening, Mood, Round};
use crate::kit::effects;
use crate::kit::steering::Ground;

/// Lamps cast no shadows, so a room's would shine through its walls. They burn in full only while a
/// guest is within the first distance of it, and are out beyond the second.
const LAMPS_M: (f64, f64) = (0.8, 3.5);
/// A flame is all but out when she is beside it, and unmoved from this far.
const CHILL_M: f64 = 9.0;
/// There is lightning this often. One flash and its echo last this long: too slow to strobe.
const STORM_S: f64 = 17.0;
const FLASH_S: f64 = 1.1;
/// How many times brighter the moon is in a flash.
const FLASH: f32 = 5.0;
const MOONBEAM: Color = Color::hex(0x7C9CE0);
const DUST: Color = Color::rgb(0.1, 0.12, 0.16);
const RAIN: Color = Color::rgb(0.25, 0.32, 0.45).with_alpha(0.5);
const RAINDROPS: u64 = 260;

/// An unsteady number from 0 to 1. Each `seed` has its own.
pub(super) fn flicker(time_s: f64, seed: f64) -> f64 {
    0.5 + 0.3 * (7.3 * time_s + seed).sin() + 0.2 * (16.1 * time_s + 2.0 * seed).sin()
}

pub(super) fn draw(list: &mut DrawList, plan: &Plan, round: &Round) {
    let flash = lightning(round);
    let mut night = NIGHT;
    night.sun.intensity *= 1.0 + FLASH * flash;
    night.sky.horizon = night.sky.horizon.scaled(1.0 + FLASH * flash);
    night.sky.zenith = night.sky.zenith.scaled(1.0 + 2.0 * FLASH * flash);
    night.sky.light = night.sky.light.scaled(1.0 + flash);
    list.environment = Some(night);

    for room in &plan.rooms {
        let guests = round.guests.iter().map(|guest| room.area().distance(guest.at()));
        let nearest_m = guests.fold(f64::MAX, f64::min);
        let presence = ((LAMPS_M.1 - nearest_m) / (LAMPS_M.1 - LAMPS_M.0)).clamp(0.0, 1.0);
        light_lamps(list, room, presence, round);
        if presence > 0.0 {
            stir_air(list, room, presence as f32 * (1.0 + 2.0 * flash), round.time_s);
        }
    }
}

/// From 0 to 1. Her first appearance brings a flash of its own.
fn lightning(round: &Round) -> f32 {
    let reveal = round.journal.since(0).find(|entry| entry.what == Happening::Revealed);
    let flash = |age_s: f64| {
        let stroke = |at: f64| {
            if age_s < at * FLASH_S { 0.0 } else { (-7.0 * (age_s - at * FLASH_S)).exp() }
        };
        stroke(0.0).max(0.7 * stroke(0.4))
    };
    let own = reveal.map_or(0.0, |entry| flash(round.time_s - entry.time_s - FLASH_S));
    own.max(flash((round.time_s + 0.6 * STORM_S) % STORM_S)) as f32
}

fn light_lamps(list: &mut DrawList, room: &Room, presence: f64, round: &Round) {
    for lamp in &room.lamps {
        let warmth = match round.stalker.mood {
            Mood::Absent => 1.0,
            _ => (round.stalker.at().distance(lamp.at.flat()) / CHILL_M).clamp(0.25, 1.0),
        };
        let unsteady = (1.15 - warmth) * flicker(round.time_s, lamp.at.x);
        let intensity = lamp.intensity * (presence * warmth * (1.0 - unsteady)) as f32;
        list.lights.push(Light::point(lamp.at, Color::hex(lamp.color), intensity, lamp.range));
    }
}

fn stir_air(list: &mut DrawList, room: &Room, brightness: f32, time_s: f64) {
    let (area, beam) = (room.area(), -NIGHT.sun.direction.normalize());
    room.fires.iter().for_each(|&at| effects::fire(list, at, time_s));
    for window in &room.windows {
        let middle = DVec3::from_flat(window.at).with_y(window.sill.midpoint(window.top));
        let half = beam * (0.42 * middle.y as f32 / -beam.y);
        let haze = MOONBEAM.with_alpha(0.035 * brightness);
        let at = middle + half.as_dvec3() * 1.2;
        list.particles.push(Particle::spark(at, 0.45 * window.width as f32, haze).stretched(half));
        effects::motes(list, at, DVec3::splat(1.6), 5, DUST, time_s);
    }
    if room.roof == Roof::None {
        let (middle, size) = (area.min.midpoint(area.max), (area.max - area.min).length());
        for drop in 0..RAINDROPS {
            let mut rng = Rng::with_seed(drop);
            let height_m = 7.0 * (1.0 - (1.3 * time_s + rng.f64()).fract());
            let (x, z) = (middle.x + size * (rng.f64() - 0.5), area.min.y + 0.5 + size * rng.f64());
            let streak = Particle::spark(DVec3::new(x, height_m, z), 0.008, RAIN);
            list.particles.push(streak.stretched(Vec3::new(0.02, 0.2, 0.0)));
        }
    }
}
