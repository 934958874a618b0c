//! Shots, blasts and smoke. Each is worked out from when a unit last fired or was hit.

use glam::{DVec2, DVec3, Vec3};
use sightline_sim::scene::{Color, Debris, DrawList, Particle, Shatter};

use crate::kit::effects::{self, Burst};
use crate::rts::rules::{BLAST_M, Kind, SHELL_S, Unit};

const FLASH: Color = Color::rgb(4.0, 2.2, 0.6);
const FLAME: Color = Color::rgb(1.3, 0.42, 0.015);
const SOOT: Color = Color::rgb(0.04, 0.035, 0.04).with_alpha(0.75);
const STEAM: Color = Color::rgb(0.85, 0.87, 0.92).with_alpha(0.55);
const RUBBLE: Color = Color::hex(0x77808F);
const DUST: Color = Color::hex(0x8F7A5C).with_alpha(0.85);

/// A direct shot lands at once, and its tracer takes this long to catch up.
const TRACER_S: f64 = 0.14;
/// A shell climbs this part of the distance that it goes.
const ARC: f64 = 0.4;
const SMOKE_S: f64 = 2.4;

pub(super) fn draw(list: &mut DrawList, unit: &Unit, tracer: Color, time_s: f64) {
    let (age_s, hit) = (time_s - unit.fired_s, unit.shot_at.as_dvec3());
    let seed = unit.fired_s.to_bits() ^ hit.x.to_bits();
    let ahead = DVec3::new(unit.aim.x.into(), 0.0, unit.aim.y.into());
    let (out_m, up_m, size) = match unit.kind {
        Kind::Strider => (1.0, 1.4, 0.45),
        Kind::Tank => (1.8, 1.0, 1.0),
        Kind::Mortar => (0.7, 2.1, 1.0),
        Kind::Tower => (2.8, 3.6, 1.1),
        Kind::Base => (3.5, 5.0, 1.3),
    };
    let muzzle = unit.at + ahead * out_m + DVec3::Y * up_m;
    if (0.0..TRACER_S).contains(&age_s) {
        let part = age_s / TRACER_S;
        list.particles.push(Particle::spark(
            muzzle,
            0.8 * size,
            FLASH.with_alpha(1.0 - part as f32),
        ));
        if unit.kind != Kind::Mortar {
            let streak = (hit - muzzle).as_vec3() * 0.1;
            let shot =
                Particle::spark(muzzle.lerp(hit, 0.1 + 0.8 * part), 0.22 * size.max(0.6), tracer);
            list.particles.push(shot.stretched(streak));
        }
    }
    match unit.kind {
        Kind::Mortar => lob(list, muzzle, hit, age_s, seed),
        Kind::Strider => {}
        _ => blast(list, hit, 0.9, age_s - TRACER_S, seed),
    }

    let size_m = unit.kind.stats().radius_m;
    if !unit.is_alive() {
        blast(
            list,
            unit.middle(),
            1.2 + 1.6 * size_m,
            unit.health.since_hurt_s(time_s),
            unit.at.x.to_bits(),
        );
    }
    if !unit.is_alive() && unit.kind.is_building() {
        let shatter =
            Shatter::blast((120.0 * size_m) as u32, 2.5, 16.0).seeded(unit.at.x.to_bits());
        let debris = Debris::new(shatter, unit.middle(), unit.health.since_hurt_s(time_s), RUBBLE);
        list.debris.extend(Some(debris.glowing(FLAME)).filter(Debris::is_alive));
    }
    if !unit.is_alive() || (unit.kind.is_building() && unit.health.fraction() < 0.5) {
        let top = unit.at + DVec3::Y * if unit.is_alive() { up_m } else { size_m / 2.0 };
        smoke(list, top, size_m.sqrt(), SOOT, time_s);
        if unit.kind.is_building() {
            for corner in [DVec3::X, DVec3::NEG_Z, DVec3::new(-0.7, 0.0, 0.7)] {
                effects::fire(list, top + corner * size_m / 3.0, time_s);
            }
        }
    } else if unit.kind == Kind::Base {
        let (back, side) = (-unit.facing.as_dvec2() * 3.7, unit.facing.perp().as_dvec2() * 2.7);
        for stack in [back + side, back - side] {
            smoke(list, unit.at + DVec3::new(stack.x, 5.6, stack.y), 1.0, STEAM, time_s);
        }
    }
}

/// A shell on its way, with its trail; and then its blast.
fn lob(list: &mut DrawList, from: DVec3, to: DVec3, age_s: f64, seed: u64) {
    let at = |part: f64| {
        from.lerp(to, part) + DVec3::Y * (4.0 * part * (1.0 - part) * ARC * from.distance(to))
    };
    if (0.0..SHELL_S).contains(&age_s) {
        list.particles.push(Particle::spark(at(age_s / SHELL_S), 0.4, FLASH));
        for back in 1..6_u8 {
            let (part, left) =
                (age_s / SHELL_S - 0.035 * f64::from(back), 1.0 - f32::from(back) / 6.0);
            let puff =
                Particle::puff(at(part.max(0.0)), 0.4 - 0.2 * left, STEAM.with_alpha(0.7 * left));
            list.particles.push(puff.stretched((at(part + 0.015) - at(part)).as_vec3()));
        }
    }
    blast(list, to, BLAST_M, age_s - SHELL_S, seed);
}

fn blast(list: &mut DrawList, at: DVec3, size_m: f64, age_s: f64, seed: u64) {
    let (life_s, count, size) = (0.4 * size_m.sqrt(), (3.0 * size_m) as u32, size_m as f32);
    let burst = |life_s, reach: f64, radius_m, color, dust| Burst {
        count,
        life_s,
        reach_m: DVec2::splat(reach * size_m),
        radius_m,
        color,
        dust,
    };
    burst(2.0 * life_s, 0.8, 0.4 * size, DUST, true).draw(list, at, age_s, seed);
    burst(life_s, 0.5, 0.42 * size, FLAME, false).draw(list, at, age_s, seed ^ 1);
    burst(1.3 * life_s, 1.5, 0.12, FLASH, false).draw(list, at, age_s, seed ^ 2);
}

/// A column that leans with the wind.
fn smoke(list: &mut DrawList, at: DVec3, size_m: f64, color: Color, time_s: f64) {
    const PUFFS: u8 = 5;
    for puff in 0..PUFFS {
        let age = (time_s / SMOKE_S + f64::from(puff) / f64::from(PUFFS) + at.x).rem_euclid(1.0);
        let position = at + DVec3::new(1.4 * age * age, 3.2 * age, -0.5 * age) * size_m;
        let opacity = color.a * (5.0 * age).min(1.0 - age) as f32;
        let puff = Particle::puff(
            position,
            (size_m * (0.45 + 0.7 * age)) as f32,
            color.with_alpha(opacity),
        );
        list.particles.push(puff.stretched(Vec3::Y * 0.1));
    }
}
