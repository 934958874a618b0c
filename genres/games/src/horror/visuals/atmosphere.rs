//! The mansion's lighting and atmosphere: lamps that dim near the stalker, moonbeams, rain and
//! lightning.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use sightline_sim::scene::{Color, DrawList, Light, Particle};

use crate::horror::house::{NIGHT, Plan, Roof, Room};
use crate::horror::rules::{AiState, GameEvent, Round};
use crate::kit::effects;
use crate::kit::steering::Ground;

/// Lamps cast no shadows and would shine through walls, so a room's lamps are at full brightness
/// only while a survivor is within this distance of the room.
const LAMPS_FULL_M: f64 = 0.8;
/// Beyond this distance, the room's lamps are off.
const LAMPS_OFF_M: f64 = 3.5;
/// Lamps dim when the stalker is within this distance.
const LAMP_DIMMING_RANGE_M: f64 = 9.0;
/// The time between lightning flashes, and the length of one double flash. It is slow enough not to
/// strobe.
const LIGHTNING_PERIOD_S: f64 = 17.0;
const FLASH_S: f64 = 1.1;
/// The moonlight's extra intensity during a flash, as a multiple of normal.
const FLASH: f32 = 5.0;
const MOONBEAM: Color = Color::hex(0x7C9CE0);
const DUST: Color = Color::rgb(0.1, 0.12, 0.16);
const RAIN: Color = Color::rgb(0.25, 0.32, 0.45).with_alpha(0.5);
const RAINDROPS: u64 = 260;

/// Smooth flicker noise from 0 to 1. Each `seed` gives a different phase.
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
        let survivors =
            round.survivors.iter().map(|survivor| room.area().distance(survivor.position()));
        let nearest_m = survivors.fold(f64::MAX, f64::min);
        let visibility = ((LAMPS_OFF_M - nearest_m) / (LAMPS_OFF_M - LAMPS_FULL_M)).clamp(0.0, 1.0);
        draw_lamps(list, room, visibility, round);
        if visibility > 0.0 {
            draw_air_particles(list, room, visibility as f32 * (1.0 + 2.0 * flash), round.time_s);
        }
    }
}

/// Lightning brightness from 0 to 1. The stalker's first appearance triggers an extra flash.
fn lightning(round: &Round) -> f32 {
    let reveal = round.journal.iter().find(|event| event.kind == GameEvent::StalkerRevealed);
    let flash = |age_s: f64| {
        let stroke = |at: f64| {
            if age_s < at * FLASH_S { 0.0 } else { (-7.0 * (age_s - at * FLASH_S)).exp() }
        };
        stroke(0.0).max(0.7 * stroke(0.4))
    };
    let own = reveal.map_or(0.0, |event| flash(round.time_s - event.time_s - FLASH_S));
    own.max(flash(flashes(round.time_s).fract() * LIGHTNING_PERIOD_S)) as f32
}

/// It passes a whole number at each regular flash of lightning.
pub(in crate::horror) fn flashes(time_s: f64) -> f64 {
    time_s / LIGHTNING_PERIOD_S + 0.6
}

fn draw_lamps(list: &mut DrawList, room: &Room, visibility: f64, round: &Round) {
    for lamp in &room.lamps {
        let brightness = match round.stalker.state {
            AiState::Absent => 1.0,
            _ => (round.stalker.position().distance(lamp.at.flat()) / LAMP_DIMMING_RANGE_M)
                .clamp(0.25, 1.0),
        };
        let flicker_depth = (1.15 - brightness) * flicker(round.time_s, lamp.at.x);
        let intensity = lamp.intensity * (visibility * brightness * (1.0 - flicker_depth)) as f32;
        list.lights.push(Light::point(lamp.at, Color::hex(lamp.color), intensity, lamp.range));
    }
}

fn draw_air_particles(list: &mut DrawList, room: &Room, brightness: f32, time_s: f64) {
    let area = room.area();
    let beam = -NIGHT.sun.direction.normalize();
    for &at in &room.fires {
        effects::fire(list, at, time_s);
    }
    for window in &room.windows {
        let middle = DVec3::from_flat(window.at).with_y(window.sill.midpoint(window.top));
        let half = beam * (0.42 * middle.y as f32 / -beam.y);
        let haze = MOONBEAM.with_alpha(0.035 * brightness);
        let at = middle + half.as_dvec3() * 1.2;
        list.particles.push(Particle::spark(at, 0.45 * window.width as f32, haze).stretched(half));
        effects::motes(list, at, DVec3::splat(1.6), 5, DUST, time_s);
    }
    if room.roof == Roof::None {
        let middle = area.min.midpoint(area.max);
        let size = (area.max - area.min).length();
        for drop in 0..RAINDROPS {
            let mut rng = Rng::with_seed(drop);
            let height_m = 7.0 * (1.0 - (1.3 * time_s + rng.f64()).fract());
            let x = middle.x + size * (rng.f64() - 0.5);
            let z = area.min.y + 0.5 + size * rng.f64();
            let streak = Particle::spark(DVec3::new(x, height_m, z), 0.008, RAIN);
            list.particles.push(streak.stretched(Vec3::new(0.02, 0.2, 0.0)));
        }
    }
}
