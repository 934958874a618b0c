//! Particle effects for hits and supers.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3};
use sightline_sim::scene::{Color, DrawList, Light, Particle};

use crate::fighting::rules::{
    CharacterState, Fight, Fighter, GameEvent, Move, SUPER_STARTUP_FRAMES,
};
use crate::kit::effects::{self, Burst};
use crate::kit::panels::player_color;

const HOT: Color = Color::rgb(3.2, 1.7, 0.45);
const COLD: Color = Color::rgb(0.6, 1.7, 3.2);
const DUST: Color = Color::rgb(0.8, 0.62, 0.55).with_alpha(0.4);

const SPARKS: Burst = Burst {
    count: 16,
    life_s: 0.4,
    reach_m: DVec2::new(1.0, 0.8),
    radius_m: 0.035,
    color: HOT,
    dust: false,
};
const SHOWER: Burst = Burst { count: 56, life_s: 0.9, reach_m: DVec2::new(2.6, 1.8), ..SPARKS };
const PUFF: Burst = Burst {
    count: 8,
    life_s: 0.5,
    reach_m: DVec2::new(0.7, 0.15),
    radius_m: 0.16,
    color: DUST,
    dust: true,
};
/// The lifetime of an impact star, and its number of rays.
const STAR_S: f64 = 0.13;
const RAYS: u32 = 11;

pub(super) fn draw(list: &mut DrawList, fight: &Fight) {
    for event in fight.journal.iter() {
        let (burst, star_m) = match event.kind {
            GameEvent::Hit { damage, .. } => (SPARKS, 0.3 + 0.03 * damage),
            GameEvent::Blocked { broke: false, .. } => (Burst { color: COLD, ..SPARKS }, 0.3),
            GameEvent::Blocked { .. } => (Burst { color: COLD, ..SHOWER }, 0.8),
            GameEvent::SuperStarted { attacker } => {
                (Burst { color: aura(attacker), ..SHOWER }, 0.0)
            }
            GameEvent::KnockedOut { .. } => (SHOWER, 1.3),
            GameEvent::WallSplat { .. } => (Burst { color: COLD, ..SHOWER }, 1.0),
            GameEvent::KnockedDown => {
                (Burst { count: 16, reach_m: DVec2::new(1.4, 0.3), ..PUFF }, 0.0)
            }
            GameEvent::Landed => (PUFF, 0.0),
            GameEvent::CrossedUp { .. } => continue,
        };
        let age_s = fight.time_s - event.time_s;
        burst.draw(list, event.position, age_s, event.serial);
        if star_m > 0.0 && (0.0..STAR_S).contains(&age_s) {
            draw_impact_star(
                list,
                event.position,
                star_m,
                burst.color,
                age_s / STAR_S,
                event.serial,
            );
        }
    }
    for (index, fighter) in fight.fighters.iter().enumerate() {
        draw_aura(list, fighter, aura(index), fight.time_s);
    }
}

fn aura(fighter: usize) -> Color {
    player_color(fighter).lerp(Color::WHITE, 0.08).scaled(3.5)
}

/// The star is brightest on its first frame, because hit-stop holds that frame.
fn draw_impact_star(
    list: &mut DrawList,
    at: DVec3,
    size_m: f64,
    color: Color,
    age: f64,
    seed: u64,
) {
    let left = 1.0 - age as f32;
    let mut rng = Rng::with_seed(seed);
    list.particles.push(Particle::spark(at, 0.55 * size_m as f32, color.with_alpha(0.6 * left)));
    for ray in 0..RAYS {
        let around = DVec2::from_angle(TAU * rng.f64());
        let up = 2.0 * (f64::from(ray) + 0.5) / f64::from(RAYS) - 1.0;
        let direction =
            DVec3::new(around.x, 1.6 * up, around.y).normalize() * size_m * (0.6 + rng.f64() / 2.0);
        let spark = Particle::spark(at + direction * (0.55 + age), 0.03, color.with_alpha(left));
        list.particles.push(spark.stretched(direction.as_vec3() * 0.45 * left));
    }
}

/// The aura: a few flames with a full meter, and many during a super.
fn draw_aura(list: &mut DrawList, fighter: &Fighter, color: Color, time_s: f64) {
    let is_rushing = fighter.state == CharacterState::Attacking(Move::Rush)
        && fighter.state_frames < Move::Rush.data().active_end();
    let is_blazing = is_rushing
        || matches!(fighter.state, CharacterState::SuperStartup | CharacterState::SuperCombo);
    let flames = match is_blazing {
        true => 30,
        false if fighter.meter >= 1.0 && fighter.health.is_alive() => 8,
        false => 0,
    };
    let mut rng = Rng::with_seed(0);
    for _ in 0..flames {
        let age = ((1.0 + rng.f64()) * time_s + rng.f64()).fract();
        let around = DVec2::from_angle(TAU * rng.f64() + 2.0 * age) * (0.62 - 0.25 * age);
        let at = fighter.feet + DVec3::new(around.x, 2.1 * age, around.y);
        let streak = Vec3::Y * 0.1 - 0.04 * fighter.velocity.as_vec3();
        let color = color.with_alpha((4.0 * age * (1.0 - age)) as f32);
        list.particles.push(Particle::spark(at, 0.018, color).stretched(streak));
    }
    if is_blazing {
        let ahead = fighter.chest() + fighter.forward() * 1.1 + DVec3::Y * 1.2;
        list.lights.push(Light::point(ahead, color.lerp(Color::WHITE, 0.6), 1.2, 6.0));
    }
    if fighter.state == CharacterState::SuperStartup {
        let left = 1.0 - fighter.state_frames / SUPER_STARTUP_FRAMES;
        let center = fighter.feet + DVec3::Y * 0.1;
        effects::ring(list, center, 0.5 + 2.5 * left * left, 0.06, color.with_alpha(0.7));
    }
}
