//! The sky, which darkens along the level, the floating lanterns, and the storm.

use fastrand::Rng;
use glam::{FloatExt, Vec3, dvec3};
use sightline_sim::scene::{Color, DrawList, Environment, Layers, Particle};

use super::placement::{DRAW_DISTANCE_M, is_near_a_hero};
use super::props::LAMP;
use crate::platformer::rules::{Body, Round};

/// Colours at sunset and at nightfall: sun, zenith, horizon, ambient light and fog.
const SUNSET: [u32; 5] = [0xFFD8B0, 0x4A56C0, 0xFFB48C, 0xA8A0DC, 0xF4B0A0];
const NIGHTFALL: [u32; 5] = [0xE8B4D8, 0x141A58, 0xD8688C, 0x7470C0, 0x8C5C9C];
/// The horizontal spacing of sky lanterns, and the height that they rise to.
const LANTERN_GAP_M: f64 = 3.0;
const LANTERN_CEILING_M: f64 = 60.0;
const THUNDERHEAD: Color = Color::hex(0x3A3462);
const LIGHTNING: Color = Color::rgb(3.0, 3.0, 5.0);

pub(super) fn draw(list: &mut DrawList, round: &Round) {
    list.environment = Some(evening(round.dusk as f32));
    list.time_s = round.time_s;
    draw_lanterns(list, round);
    for (player, hero) in round.heroes.iter().enumerate() {
        let Some(storm_x) = hero.body.storm_x else { continue };
        // Each player sees only their own storm, unless they share a screen.
        let layers = Layers::only(if round.shares_screen { 0 } else { player });
        let first = list.particles.len();
        draw_storm(list, storm_x, hero.body.storm_s, round.time_s);
        for particle in list.particles[first..].iter_mut() {
            particle.layers = layers;
        }
        if round.shares_screen {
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
    sun.direction = Vec3::new(-0.52, 0.5, 0.69);
    sun.shadow_distance_m = 48.0;
    sun.intensity = 1.15.lerp(0.75, dusk);
    sky.clouds = 0.0;
    sky.stars = dusk;
    fog.start_m = 26.0;
    fog.half_distance_m = 95.0;
    environment.exposure = 1.15;
    environment
}

fn draw_lanterns(list: &mut DrawList, round: &Round) {
    let across = round.heroes.iter().map(|hero| hero.feet().x);
    let first = across.clone().fold(f64::MAX, f64::min);
    let last = across.fold(0.0, f64::max);
    let stretches = ((first - DRAW_DISTANCE_M) / LANTERN_GAP_M) as i64
        ..((last + DRAW_DISTANCE_M) / LANTERN_GAP_M) as i64;
    for stretch in
        stretches.filter(|stretch| is_near_a_hero(round, *stretch as f64 * LANTERN_GAP_M))
    {
        let mut rng = Rng::with_seed(stretch as u64);
        let risen = (rng.f64() + round.time_s * 0.008 * (1.0 + rng.f64())).fract();
        let x = stretch as f64 * LANTERN_GAP_M + (0.4 * round.time_s + 9.0 * rng.f64()).sin();
        let at = dvec3(x, risen * LANTERN_CEILING_M, -12.0 - 24.0 * rng.f64());
        let color = LAMP.with_alpha((4.0 * (1.0 - risen)).min(1.0) as f32);
        list.particles.push(Particle::spark(at, 0.2, color).stretched(Vec3::Y * 0.07));
    }
}

/// Draws the storm around the safe area: clouds and lightning behind, wind ahead, and rain.
fn draw_storm(list: &mut DrawList, storm_x: f64, age_s: f64, time_s: f64) {
    let strength = (age_s / 0.8).min(1.0) as f32;
    let back_x = storm_x - Body::STORM_BEHIND_M;
    let front_x = storm_x + Body::STORM_AHEAD_M;
    let mut rng = Rng::with_seed(1);
    for puff in 0..30 {
        let churn = (1.5 * time_s + 9.0 * rng.f64()).sin();
        let x = back_x - 1.4 - 3.0 * f64::from(puff % 3);
        let y = 1.0 + 2.0 * f64::from(puff / 3);
        let color = THUNDERHEAD.scaled(0.6 + rng.f32()).with_alpha(0.9 * strength);
        list.particles.push(Particle::puff(dvec3(x + 0.5 * churn, y, 1.5), 3.4, color));
    }
    for drop in 0..90 {
        let across = rng.f64();
        let y = 20.0 * (rng.f64() - 1.2 * time_s).rem_euclid(1.0);
        let (x, radius_m) = match drop % 2 {
            0 => (front_x + 0.4 + 5.0 * across * across, 0.09),
            _ => (back_x + (front_x - back_x) * across, 0.03),
        };
        let rain = Particle::puff(
            dvec3(x, y, 1.0),
            radius_m,
            Color::rgb(0.7, 0.8, 1.0).with_alpha(0.45 * strength),
        );
        list.particles.push(rain.stretched(Vec3::new(0.08, 0.5 + 8.0 * radius_m, 0.0)));
    }
    // Three bolts a second mark the edge. Each is too small to flash the whole screen.
    let mut rng = Rng::with_seed((3.0 * time_s) as u64);
    let fading = 1.0 - (3.0 * time_s).fract();
    let mut from = dvec3(back_x, 20.0, 2.0);
    while from.y > 1.0 {
        let to = dvec3(back_x + 1.2 * rng.f64() - 0.2, from.y - 1.0 - rng.f64(), from.z);
        let stroke =
            Particle::spark(from.midpoint(to), 0.1, LIGHTNING.with_alpha(strength * fading as f32));
        list.particles.push(stroke.stretched((to - from).as_vec3() * 0.6));
        from = to;
    }
}
