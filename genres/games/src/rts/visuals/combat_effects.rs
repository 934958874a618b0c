//! Muzzle flashes, tracers, explosions and smoke. They keep no state: each is computed from the
//! time at which a unit last fired or was hit.

use glam::{DVec2, DVec3, Vec3};
use sightline_sim::scene::{Color, Debris, DrawList, Particle, Shatter};

use crate::kit::effects::{self, Burst};
use crate::rts::rules::{BLAST_RADIUS_M, SHELL_FLIGHT_S, Unit, UnitKind};

const FLASH: Color = Color::rgb(4.0, 2.2, 0.6);
const FLAME: Color = Color::rgb(1.3, 0.42, 0.015);
const SOOT: Color = Color::rgb(0.04, 0.035, 0.04).with_alpha(0.75);
const STEAM: Color = Color::rgb(0.85, 0.87, 0.92).with_alpha(0.55);
const RUBBLE: Color = Color::hex(0x77808F);
const DUST: Color = Color::hex(0x8F7A5C).with_alpha(0.85);

/// Direct fire hits at once. Its tracer is only visual, and takes this long to arrive.
const TRACER_S: f64 = 0.14;
/// The height of a shell's arc, as a fraction of its range.
const SHELL_ARC: f64 = 0.4;
const SMOKE_S: f64 = 2.4;

pub(super) fn draw(list: &mut DrawList, unit: &Unit, tracer: Color, time_s: f64) {
    let age_s = time_s - unit.fired_s;
    let hit = unit.last_aim_point.as_dvec3();
    let seed = unit.fired_s.to_bits() ^ hit.x.to_bits();
    let ahead = DVec3::new(unit.aim.x.into(), 0.0, unit.aim.y.into());
    let (out_m, up_m, size) = match unit.kind {
        UnitKind::Strider => (1.0, 1.4, 0.45),
        UnitKind::Tank => (1.8, 1.0, 1.0),
        UnitKind::Mortar => (0.7, 2.1, 1.0),
        UnitKind::Tower => (2.8, 3.6, 1.1),
        UnitKind::Base => (3.5, 5.0, 1.3),
    };
    let muzzle = unit.position + ahead * out_m + DVec3::Y * up_m;
    if (0.0..TRACER_S).contains(&age_s) {
        let fraction = age_s / TRACER_S;
        list.particles.push(Particle::spark(
            muzzle,
            0.8 * size,
            FLASH.with_alpha(1.0 - fraction as f32),
        ));
        if unit.kind != UnitKind::Mortar {
            let streak = (hit - muzzle).as_vec3() * 0.1;
            let tracer_particle = Particle::spark(
                muzzle.lerp(hit, 0.1 + 0.8 * fraction),
                0.22 * size.max(0.6),
                tracer,
            );
            list.particles.push(tracer_particle.stretched(streak));
        }
    }
    match unit.kind {
        UnitKind::Mortar => mortar_shell(list, muzzle, hit, age_s, seed),
        UnitKind::Strider => {}
        _ => explosion(list, hit, 0.9, age_s - TRACER_S, seed),
    }

    let size_m = unit.kind.stats().radius_m;
    if !unit.is_alive() {
        explosion(
            list,
            unit.center(),
            1.2 + 1.6 * size_m,
            unit.health.since_hurt_s(time_s),
            unit.position.x.to_bits(),
        );
    }
    if !unit.is_alive() && unit.kind.is_building() {
        let shatter =
            Shatter::blast((120.0 * size_m) as u32, 2.5, 16.0).seeded(unit.position.x.to_bits());
        let debris = Debris::new(shatter, unit.center(), unit.health.since_hurt_s(time_s), RUBBLE);
        list.debris.extend(Some(debris.glowing(FLAME)).filter(Debris::is_alive));
    }
    if !unit.is_alive() || (unit.kind.is_building() && unit.health.fraction() < 0.5) {
        let top = unit.position + DVec3::Y * if unit.is_alive() { up_m } else { size_m / 2.0 };
        smoke(list, top, size_m.sqrt(), SOOT, time_s);
        if unit.kind.is_building() {
            for corner in [DVec3::X, DVec3::NEG_Z, DVec3::new(-0.7, 0.0, 0.7)] {
                effects::fire(list, top + corner * size_m / 3.0, time_s);
            }
        }
    } else if unit.kind == UnitKind::Base {
        let back = -unit.facing.as_dvec2() * 3.7;
        let side = unit.facing.perp().as_dvec2() * 2.7;
        for stack in [back + side, back - side] {
            smoke(list, unit.position + DVec3::new(stack.x, 5.6, stack.y), 1.0, STEAM, time_s);
        }
    }
}

/// Draws a shell in flight with its trail, and then its explosion.
fn mortar_shell(list: &mut DrawList, from: DVec3, to: DVec3, age_s: f64, seed: u64) {
    let point = |fraction: f64| {
        from.lerp(to, fraction)
            + DVec3::Y * (4.0 * fraction * (1.0 - fraction) * SHELL_ARC * from.distance(to))
    };
    if (0.0..SHELL_FLIGHT_S).contains(&age_s) {
        list.particles.push(Particle::spark(point(age_s / SHELL_FLIGHT_S), 0.4, FLASH));
        for back in 1..6_u8 {
            let fraction = age_s / SHELL_FLIGHT_S - 0.035 * f64::from(back);
            let remaining = 1.0 - f32::from(back) / 6.0;
            let puff = Particle::puff(
                point(fraction.max(0.0)),
                0.4 - 0.2 * remaining,
                STEAM.with_alpha(0.7 * remaining),
            );
            list.particles
                .push(puff.stretched((point(fraction + 0.015) - point(fraction)).as_vec3()));
        }
    }
    explosion(list, to, BLAST_RADIUS_M, age_s - SHELL_FLIGHT_S, seed);
}

fn explosion(list: &mut DrawList, position: DVec3, size_m: f64, age_s: f64, seed: u64) {
    let life_s = 0.4 * size_m.sqrt();
    let count = (3.0 * size_m) as u32;
    let size = size_m as f32;
    let burst = |life_s, reach: f64, radius_m, color, dust| Burst {
        count,
        life_s,
        reach_m: DVec2::splat(reach * size_m),
        radius_m,
        color,
        dust,
    };
    burst(2.0 * life_s, 0.8, 0.4 * size, DUST, true).draw(list, position, age_s, seed);
    burst(life_s, 0.5, 0.42 * size, FLAME, false).draw(list, position, age_s, seed ^ 1);
    burst(1.3 * life_s, 1.5, 0.12, FLASH, false).draw(list, position, age_s, seed ^ 2);
}

/// Draws a column of smoke that leans with the wind.
fn smoke(list: &mut DrawList, base: DVec3, size_m: f64, color: Color, time_s: f64) {
    const PUFFS: u8 = 5;
    for puff in 0..PUFFS {
        let age = (time_s / SMOKE_S + f64::from(puff) / f64::from(PUFFS) + base.x).rem_euclid(1.0);
        let position = base + DVec3::new(1.4 * age * age, 3.2 * age, -0.5 * age) * size_m;
        let opacity = color.a * (5.0 * age).min(1.0 - age) as f32;
        let puff = Particle::puff(
            position,
            (size_m * (0.45 + 0.7 * age)) as f32,
            color.with_alpha(opacity),
        );
        list.particles.push(puff.stretched(Vec3::Y * 0.1));
    }
}
