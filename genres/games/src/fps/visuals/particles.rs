//! Particle effects: tracers, bolts, lasers, and the effects of recent events.

use glam::{DVec2, DVec3, dvec3};
use sightline_camera::View;
use sightline_camera::math::Angles;
use sightline_sim::scene::{Color, Debris, DrawList, Layers, Light, Particle, Shatter};
use sightline_sim::tick::Event;

use super::viewmodel::FLASH_S;
use crate::fps::rules::{Cell, EnemyKind, GameEvent, Round, WEAPONS};
use crate::kit::effects::{self, Burst};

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

/// The size of one piece of debris.
const DEBRIS_SIZE_M: f32 = 0.1;
/// A tracer is only visual: bullets are hitscan.
const TRACER_SPEED: f64 = 160.0;
const TRACER_LENGTH_M: f64 = 5.0;
/// The muzzle's apparent offset from the eye when firing from the hip.
const HIP_MUZZLE: DVec3 = dvec3(0.2, -0.22, -1.0);
/// The same offset when aiming down the sights.
const SIGHTS_MUZZLE: DVec3 = dvec3(0.0, -0.12, -1.0);

pub(super) fn draw(list: &mut DrawList, round: &Round, views: &[View]) {
    let time_s = round.time_s;
    for bolt in round.bolts.iter() {
        let at = bolt.position(time_s);
        let tail = bolt.velocity().as_vec3() * 0.015;
        let color = if bolt.payload == EnemyKind::Marksman { LASER } else { HOSTILE };
        list.particles.push(Particle::puff(at, 0.24, color.scaled(0.5)).stretched(tail));
        list.particles.push(Particle::spark(at, 0.1, Color::WHITE.scaled(2.0)).stretched(tail));
    }
    for enemy in round.living_enemies().filter(|enemy| enemy.charge > 0.0) {
        let muzzle = enemy.muzzle();
        let charge = enemy.charge as f32;
        let color = if enemy.kind == EnemyKind::Marksman { LASER } else { HOSTILE };
        list.particles.push(Particle::spark(muzzle, 0.35 * charge, color.with_alpha(0.7)));
        if enemy.kind == EnemyKind::Marksman {
            streak(list, muzzle, enemy.aim, 0.025, LASER.with_alpha(0.7 * charge));
        }
    }
    for event in round.recent_events() {
        // The interpolated time is earlier than the last tick, but that tick's events must appear
        // at once.
        let age_s = (time_s - event.time_s).max(0.0);
        draw_event(list, event, age_s, views);
        list.debris.extend(debris(event, age_s).filter(Debris::is_alive));
    }
}

/// The debris from an explosion or a destroyed enemy.
fn debris(event: &Event<GameEvent>, age_s: f64) -> Option<Debris> {
    let (mut blast, floor_m, color, ember) = match event.kind {
        GameEvent::CellExploded => {
            (Shatter::blast(160, 0.5, 11.0), Cell::CENTER_HEIGHT_M, HAZARD, FIRE)
        }
        GameEvent::EnemyDied(kind) => {
            let stats = kind.stats();
            let count = if kind == EnemyKind::Juggernaut { 300 } else { 45 };
            (Shatter::blast(count, 0.4, 5.5), stats.center_height_m(), SHELL, HOSTILE)
        }
        _ => return None,
    };
    blast.floor_m = Some(-floor_m as f32);
    blast.size_m = DEBRIS_SIZE_M;
    Some(Debris::new(blast.seeded(event.serial), event.position, age_s, color).glowing(ember))
}

fn draw_event(list: &mut DrawList, event: &Event<GameEvent>, age_s: f64, views: &[View]) {
    let burst =
        |list: &mut DrawList, burst: Burst| burst.draw(list, event.position, age_s, event.serial);
    match event.kind {
        GameEvent::WeaponFired { player, weapon, from, wall, hit } => {
            let aim = Angles::toward(event.position - from).rotation();
            let muzzle = from + aim * HIP_MUZZLE.lerp(SIGHTS_MUZZLE, views[player].sights);
            draw_tracer(list, player, (muzzle, event.position), WEAPONS[weapon].has_scope, age_s);
            if let Some(normal) = wall {
                let at = event.position + normal * 0.08;
                PUFF.draw(list, at, age_s, event.serial);
                Burst { count: 4, ..SPARKS }.draw(list, at, age_s, event.serial);
            } else if hit {
                burst(list, SPARKS);
            }
        }
        GameEvent::SoldierHurt { .. } => {}
        GameEvent::Landed { .. } => {
            burst(list, Burst { count: 8, reach_m: DVec2::new(0.9, 0.15), ..PUFF })
        }
        GameEvent::BoltHitWall => burst(list, Burst { color: HOSTILE, ..SPARKS }),
        GameEvent::EnemySpawned => burst(list, Burst { color: HOSTILE, ..SHOWER }),
        GameEvent::SoldierDied { .. } => burst(list, Burst { color: TEAL, count: 16, ..SHOWER }),
        GameEvent::EnemyDied(EnemyKind::Juggernaut) | GameEvent::CellExploded => {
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
                list.lights.push(Light::point(event.position + DVec3::Y, FIRE, 14.0 * left, 10.0));
                effects::ring(
                    list,
                    event.position - DVec3::Y * 0.4,
                    11.0 * age_s,
                    0.2,
                    FIRE.with_alpha(left),
                );
            }
        }
        GameEvent::EnemyDied(_) => {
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

fn draw_tracer(
    list: &mut DrawList,
    player: usize,
    (muzzle, end): (DVec3, DVec3),
    is_heavy: bool,
    age_s: f64,
) {
    /// How long the scoped weapon's trail stays visible.
    const TRAIL_S: f64 = 0.4;
    if is_heavy && age_s < TRAIL_S {
        streak(list, muzzle, end, 0.03, TEAL.with_alpha(1.0 - (age_s / TRAIL_S) as f32));
    } else if !is_heavy && TRACER_SPEED * age_s < muzzle.distance(end) {
        let tail = muzzle.move_towards(end, TRACER_SPEED * age_s);
        streak(list, tail, tail.move_towards(end, TRACER_LENGTH_M), 0.018, FIRE);
    }
    if age_s < FLASH_S {
        // The shooter sees the flash on the viewmodel instead.
        let mut flash = Particle::spark(muzzle, 0.3, FIRE);
        flash.layers = Layers::except(player);
        list.particles.push(flash);
        list.lights.push(Light::point(muzzle, FIRE, 0.25, 4.0));
    }
}

/// Draws a glowing line as overlapping sprites, because one sprite fades toward its ends.
fn streak(list: &mut DrawList, from: DVec3, to: DVec3, radius_m: f32, color: Color) {
    const STEP_M: f64 = 1.2;
    let steps = (from.distance(to) / STEP_M).ceil().clamp(2.0, 32.0);
    let step = (to - from) / steps;
    for middle in (1..steps as u32).map(|index| from + step * f64::from(index)) {
        list.particles.push(Particle::spark(middle, radius_m, color).stretched(step.as_vec3()));
    }
}
