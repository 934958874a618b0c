//! The evening, which darkens along the course; the sky lanterns; and the storm.

use fastrand::Rng;
use glam::{FloatExt, Vec3, dvec3};
use sightline_sim::scene::{Color, DrawList, Environment, Layers, Particle};

use super::props::LAMP;
use super::{SIGHT_M, is_in_sight};
use crate::platformer::rules::{Body, Round};

/// At sunset and at nightfall: the sun, the zenith, the horizon, the shadows and the haze.
const SUNSET: [u32; 5] = [0xFFD8B0, 0x4A56C0, 0xFFB48C, 0xA8A0DC, 0xF4B0A0];
const NIGHTFALL: [u32; 5] = [0xE8B4D8, 0x141A58, 0xD8688C, 0x7470C0, 0x8C5C9C];
/// There is one sky lantern in each stretch of this length, and it rises this high.
const LANTERN_GAP_M: f64 = 3.0;
const LANTERN_CEILING_M: f64 = 60.0;
const THUNDERHEAD: Color = Color::hex(0x3A3462);
const LIGHTNING: Color = Color::rgb(3.0, 3.0, 5.0);

pub(super) fn draw(list: &mut DrawList, round: &Round) {
    (list.environment, list.time_s) = (Some(evening(round.dusk as f32)), round.time_s);
    draw_lanterns(list, round);
    for (player, hero) in round.heroes.iter().enumerate() {
        let Some(eye_x) = hero.body.eye_x else { continue };
        // Each has a storm of their own, unless they share a screen.
        let layers = Layers::only(if round.is_together { 0 } else { player });
        let first = list.particles.len();
        draw_storm(list, eye_x, hero.body.storm_s, round.time_s);
        list.particles[first..].iter_mut().for_each(|particle| particle.layers = layers);
        if round.is_together {
            break;
        }
    }
}

fn evening(dusk: f32) -> Environment {
    let mut environment = Environment::GOLDEN_HOUR;
    let Environment { sun, sky, fog, .. } = &mut environment;
    [sun.color, sky.zenith, sky.horizon, sky.light, fog.color] = std::array::from_fn(|index| {
        Color::hex(SUNSET[index]).lerp(Color::hex(NIGHTFALL[index]), dusk)
    });
    (sun.direction, sun.shadow_distance_m) = (Vec3::new(-0.52, 0.5, 0.69), 48.0);
    (sun.intensity, sky.clouds, sky.stars) = (1.15.lerp(0.75, dusk), 0.0, dusk);
    (fog.start_m, fog.half_distance_m) = (26.0, 95.0);
    environment.exposure = 1.15;
    environment
}

fn draw_lanterns(list: &mut DrawList, round: &Round) {
    let across = round.heroes.iter().map(|hero| hero.feet().x);
    let (first, last) = (across.clone().fold(f64::MAX, f64::min), across.fold(0.0, f64::max));
    let stretches =
        ((first - SIGHT_M) / LANTERN_GAP_M) as i64..((last + SIGHT_M) / LANTERN_GAP_M) as i64;
    for stretch in stretches.filter(|stretch| is_in_sight(round, *stretch as f64 * LANTERN_GAP_M)) {
        let mut rng = Rng::with_seed(stretch as u64);
        let risen = (rng.f64() + round.time_s * 0.008 * (1.0 + rng.f64())).fract();
        let x = stretch as f64 * LANTERN_GAP_M + (0.4 * round.time_s + 9.0 * rng.f64()).sin();
        let at = dvec3(x, risen * LANTERN_CEILING_M, -12.0 - 24.0 * rng.f64());
        let color = LAMP.with_alpha((4.0 * (1.0 - risen)).min(1.0) as f32);
        list.particles.push(Particle::spark(at, 0.2, color).stretched(Vec3::Y * 0.07));
    }
}

/// Thunderheads behind the calm, with lightning at their edge; a wall of wind ahead; and rain.
fn draw_storm(list: &mut DrawList, eye_x: f64, age_s: f64, time_s: f64) {
    let gathered = (age_s / 0.8).min(1.0) as f32;
    let (back_x, front_x) = (eye_x - Body::CALM_M.0, eye_x + Body::CALM_M.1);
    let mut rng = Rng::with_seed(1);
    for puff in 0..30 {
        let churn = (1.5 * time_s + 9.0 * rng.f64()).sin();
        let (x, y) = (back_x - 1.4 - 3.0 * f64::from(puff % 3), 1.0 + 2.0 * f64::from(puff / 3));
        let color = THUNDERHEAD.scaled(0.6 + rng.f32()).with_alpha(0.9 * gathered);
        list.particles.push(Particle::puff(dvec3(x + 0.5 * churn, y, 1.5), 3.4, color));
    }
    for drop in 0..90 {
        let (across, y) = (rng.f64(), 20.0 * (rng.f64() - 1.2 * time_s).rem_euclid(1.0));
        let (x, radius_m) = match drop % 2 {
            0 => (front_x + 0.4 + 5.0 * across * across, 0.09),
            _ => (back_x + (front_x - back_x) * across, 0.03),
        };
        let rain = Particle::puff(
            dvec3(x, y, 1.0),
            radius_m,
            Color::rgb(0.7, 0.8, 1.0).with_alpha(0.45 * gathered),
        );
        list.particles.push(rain.stretched(Vec3::new(0.08, 0.5 + 8.0 * radius_m, 0.0)));
    }
    // A new bolt three times a second: often enough to mark the edge, and too small to flash the screen.
    let (mut rng, fading) = (Rng::with_seed((3.0 * time_s) as u64), 1.0 - (3.0 * time_s).fract());
    let mut from = dvec3(back_x, 20.0, 2.0);
    while from.y > 1.0 {
        let to = dvec3(back_x + 1.2 * rng.f64() - 0.2, from.y - 1.0 - rng.f64(), from.z);
        let stroke =
            Particle::spark(from.midpoint(to), 0.1, LIGHTNING.with_alpha(gathered * fading as f32));
        list.particles.push(stroke.stretched((to - from).as_vec3() * 0.6));
        from = to;
    }
}
