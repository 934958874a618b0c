//! Tracers, bolts and lasers, and the sparks of whatever has just happened.

use glam::{DVec2, DVec3, dvec3};
use sightline_camera::View;
use sightline_camera::math::Angles;
use sightline_sim::scene::{Color, Debris, DrawList, Layers, Light, Particle, Shatter};

use super::weapons::FLASH_S;
use crate::fps::rules::{Bookmark, Cell, Happening, Kind, Round, WEAPONS};
use crate::kit::effects::{self, Burst};
use crate::kit::journal::Entry;

pub(super) const TEAL: Color = Color::rgb(0.3, 2.6, 2.4);
pub(super) const HOSTILE: Color = Color::rgb(3.2, 0.2, 1.1);
const FIRE: Color = Color::rgb(3.2, 1.3, 0.25);
const LASER: Color = Color::rgb(3.0, 1.6, 0.1);
const HAZARD: Color = Color::hex(0xA8321E);
const SHELL: Color = Color::hex(0xD8D4DC);
const DUST: Color = Color::rgb(0.8, 0.55, 0.4).with_alpha(0.55);
const SMOKE: Color = Color::rgb(0.1, 0.08, 0.11).with_alpha(0.7);

const SPARKS: Burst = Burst {
    count: 9,
    life_s: 0.3,
    reach_m: DVec2::new(0.8, 0.7),
    radius_m: 0.04,
    color: FIRE,
    dust: false,
};
const SHOWER: Burst =
    Burst { count: 40, life_s: 1.0, reach_m: DVec2::splat(2.4), radius_m: 0.06, ..SPARKS };
const PUFF: Burst = Burst {
    count: 4,
    life_s: 0.45,
    reach_m: DVec2::new(0.3, 0.35),
    radius_m: 0.16,
    color: DUST,
    dust: true,
};
const FUMES: Burst = Burst {
    count: 8,
    life_s: 1.1,
    reach_m: DVec2::new(0.9, 1.4),
    radius_m: 0.45,
    color: SMOKE,
    dust: true,
};
const FIREBALL: Burst =
    Burst { count: 16, life_s: 0.55, reach_m: DVec2::new(2.4, 2.8), radius_m: 1.1, ..SPARKS };

/// The size of a piece of a machine or a cell.
const SCRAP_M: f32 = 0.1;
/// A tracer's speed and length. The bullet itself has already arrived.
const TRACER: (f64, f64) = (160.0, 5.0);
/// Where a muzzle seems to be from the eye, from the hip and down the sights.
const MUZZLE: (DVec3, DVec3) = (dvec3(0.2, -0.22, -1.0), dvec3(0.0, -0.12, -1.0));

pub(super) fn draw(list: &mut DrawList, round: &Round, views: &[View]) {
    let time_s = round.time_s;
    for bolt in round.bolts.iter() {
        let (at, tail) = (bolt.position(time_s), bolt.velocity().as_vec3() * 0.015);
        let color = if bolt.load == Kind::Marksman { LASER } else { HOSTILE };
        list.particles.push(Particle::puff(at, 0.24, color.scaled(0.5)).stretched(tail));
        list.particles.push(Particle::spark(at, 0.1, Color::WHITE.scaled(2.0)).stretched(tail));
    }
    for foe in round.fighting().filter(|foe| foe.charge > 0.0) {
        let (muzzle, charge) = (foe.muzzle(), foe.charge as f32);
        let color = if foe.kind == Kind::Marksman { LASER } else { HOSTILE };
        list.particles.push(Particle::spark(muzzle, 0.35 * charge, color.with_alpha(0.7)));
        if foe.kind == Kind::Marksman {
            streak(list, muzzle, foe.aim, 0.025, LASER.with_alpha(0.7 * charge));
        }
    }
    for entry in round.news(&mut Bookmark::default()) {
        // A frame shows an instant before the last tick, and what that tick did must show at once.
        let age_s = (time_s - entry.time_s).max(0.0);
        draw_entry(list, entry, age_s, views);
        list.debris.extend(scrap(entry, age_s).filter(Debris::is_alive));
    }
}

/// The pieces of whatever has been blown apart.
fn scrap(entry: &Entry<Happening>, age_s: f64) -> Option<Debris> {
    let (mut blast, floor_m, color, ember) = match entry.what {
        Happening::Exploded => (Shatter::blast(160, 0.5, 11.0), Cell::HEART_M, HAZARD, FIRE),
        Happening::Wrecked(kind) => {
            let (breed, count) = (kind.breed(), if kind == Kind::Juggernaut { 300 } else { 45 });
            (Shatter::blast(count, 0.4, 5.5), breed.heart_m(), SHELL, HOSTILE)
        }
        _ => return None,
    };
    (blast.floor_m, blast.size_m) = (Some(-floor_m as f32), SCRAP_M);
    Some(Debris::new(blast.seeded(entry.serial), entry.at, age_s, color).glowing(ember))
}

fn draw_entry(list: &mut DrawList, entry: &Entry<Happening>, age_s: f64, views: &[View]) {
    let burst = |list: &mut DrawList, burst: Burst| burst.draw(list, entry.at, age_s, entry.serial);
    match entry.what {
        Happening::Shot { player, weapon, from, wall, hit } => {
            let aim = Angles::toward(entry.at - from).rotation();
            let muzzle = from + aim * MUZZLE.0.lerp(MUZZLE.1, views[player].sights);
            draw_shot(list, player, (muzzle, entry.at), WEAPONS[weapon].has_scope, age_s);
            if let Some(normal) = wall {
                let at = entry.at + normal * 0.08;
                PUFF.draw(list, at, age_s, entry.serial);
                Burst { count: 4, ..SPARKS }.draw(list, at, age_s, entry.serial);
            } else if hit {
                burst(list, SPARKS);
            }
        }
        Happening::Hurt { .. } => {}
        Happening::Landed { .. } => {
            burst(list, Burst { count: 8, reach_m: DVec2::new(0.9, 0.15), ..PUFF })
        }
        Happening::Fizzled => burst(list, Burst { color: HOSTILE, ..SPARKS }),
        Happening::Arrived => burst(list, Burst { color: HOSTILE, ..SHOWER }),
        Happening::Downed { .. } => burst(list, Burst { color: TEAL, count: 16, ..SHOWER }),
        Happening::Wrecked(Kind::Juggernaut) | Happening::Exploded => {
            burst(
                list,
                Burst {
                    count: 14,
                    life_s: 1.8,
                    reach_m: DVec2::new(2.6, 4.0),
                    radius_m: 1.1,
                    ..FUMES
                },
            );
            burst(list, FIREBALL);
            burst(list, Burst { count: 60, reach_m: DVec2::splat(6.0), ..SHOWER });
            let left = (1.0 - age_s / FIREBALL.life_s) as f32;
            if left > 0.0 {
                list.lights.push(Light::point(entry.at + DVec3::Y, FIRE, 14.0 * left, 10.0));
                effects::ring(
                    list,
                    entry.at - DVec3::Y * 0.4,
                    11.0 * age_s,
                    0.2,
                    FIRE.with_alpha(left),
                );
            }
        }
        Happening::Wrecked(_) => {
            burst(list, FUMES);
            burst(
                list,
                Burst {
                    count: 6,
                    life_s: 0.3,
                    reach_m: DVec2::splat(0.7),
                    radius_m: 0.55,
                    ..FIREBALL
                },
            );
            burst(list, Burst { color: HOSTILE, ..SHOWER });
        }
    }
}

fn draw_shot(
    list: &mut DrawList,
    player: usize,
    (muzzle, end): (DVec3, DVec3),
    is_heavy: bool,
    age_s: f64,
) {
    /// How long the scoped weapon's trail hangs in the air.
    const TRAIL_S: f64 = 0.4;
    if is_heavy && age_s < TRAIL_S {
        streak(list, muzzle, end, 0.03, TEAL.with_alpha(1.0 - (age_s / TRAIL_S) as f32));
    } else if !is_heavy && TRACER.0 * age_s < muzzle.distance(end) {
        let tail = muzzle.move_towards(end, TRACER.0 * age_s);
        streak(list, tail, tail.move_towards(end, TRACER.1), 0.018, FIRE);
    }
    if age_s < FLASH_S {
        // The shooter's own flash is on the weapon, in its own pass.
        let mut flash = Particle::spark(muzzle, 0.3, FIRE);
        flash.layers = Layers::except(player);
        list.particles.push(flash);
        list.lights.push(Light::point(muzzle, FIRE, 0.25, 4.0));
    }
}

/// A line of light. A sprite fades toward its ends, so the line is of several that overlap.
fn streak(list: &mut DrawList, from: DVec3, to: DVec3, radius_m: f32, color: Color) {
    const STEP_M: f64 = 1.2;
    let steps = (from.distance(to) / STEP_M).ceil().clamp(2.0, 32.0);
    let step = (to - from) / steps;
    for middle in (1..steps as u32).map(|index| from + step * f64::from(index)) {
        list.particles.push(Particle::spark(middle, radius_m, color).stretched(step.as_vec3()));
    }
}
