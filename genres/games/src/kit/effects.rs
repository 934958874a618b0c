//! Stateless particle effects. Each is a function of time, so any instant can be drawn on its own.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3};
use sightline_sim::scene::{Color, DrawList, Particle};

const FLAME_CORE: Color = Color::rgb(2.2, 1.0, 0.16);
const FLAME_TIP: Color = Color::rgb(1.5, 0.2, 0.02);

/// A random point in the cube from −1 to 1.
fn random_in_cube(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0
}

/// A looping emitter of `count` particles that each live for `life_s`. Yields each particle's age,
/// from 0 to 1, and a random point that is constant over one life.
fn emitter(at: DVec3, count: u32, life_s: f64, time_s: f64) -> impl Iterator<Item = (f64, DVec3)> {
    let seed = (at.x + 3.0 * at.z).to_bits();
    (0..count).map(move |index| {
        let lives =
            time_s / life_s + f64::from(index) / f64::from(count) + (at.x * 0.37).fract().abs();
        let mut rng = Rng::with_seed(seed ^ (lives as u64 * 977 + u64::from(index)));
        (lives.fract(), random_in_cube(&mut rng))
    })
}

/// Flames about half a metre tall, with sparks above them.
pub(crate) fn fire(list: &mut DrawList, at: DVec3, time_s: f64) {
    list.particles.push(Particle::spark(at + DVec3::Y * 0.25, 0.8, FLAME_TIP.with_alpha(0.12)));
    for (age, spot) in emitter(at, 12, 0.65, time_s) {
        let position = at + (spot * 0.22 * (1.0 - 0.7 * age)).with_y(0.7 * age);
        let age = age as f32;
        let radius_m = 0.24 * (1.0 - 0.75 * age);
        let color = FLAME_CORE.lerp(FLAME_TIP, age).with_alpha((6.0 * age).min(1.0 - age));
        list.particles.push(Particle::spark(position, radius_m, color).stretched(Vec3::Y * 0.08));
    }
    for (age, spot) in emitter(at, 4, 1.7, time_s) {
        let position = at + (spot * (0.15 + 0.4 * age)).with_y(0.3 + 1.6 * age);
        list.particles.push(Particle::spark(
            position,
            0.03,
            FLAME_CORE.with_alpha(1.0 - age as f32),
        ));
    }
}

/// `count` specks of light that drift up through a box of `size` centred on `at`.
pub(crate) fn motes(
    list: &mut DrawList,
    at: DVec3,
    size: DVec3,
    count: u32,
    color: Color,
    time_s: f64,
) {
    const LIFE_S: f64 = 4.0;
    for (age, spot) in emitter(at, count, LIFE_S, time_s) {
        let sway = DVec2::from_angle(TAU * (age / 2.0 + spot.x)) * 0.2;
        let position = at + spot * size / 2.0 + DVec3::new(sway.x, age - 0.5, sway.y);
        let opacity = 4.0 * age * (1.0 - age);
        list.particles.push(Particle::spark(position, 0.035, color.with_alpha(opacity as f32)));
    }
}

/// A one-shot burst of particles from one point.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) count: u32,
    pub(crate) life_s: f64,
    /// How far they travel, horizontally and vertically.
    pub(crate) reach_m: DVec2,
    pub(crate) radius_m: f32,
    pub(crate) color: Color,
    /// Dust grows and floats. Otherwise they are sparks, which glow, shrink and fall.
    pub(crate) dust: bool,
}

impl Burst {
    pub(crate) fn draw(&self, list: &mut DrawList, at: DVec3, age_s: f64, seed: u64) {
        let age = age_s / self.life_s;
        if !(0.0..1.0).contains(&age) {
            return;
        }
        let travelled = 1.0 - (1.0 - age).powi(3);
        let remaining = 1.0 - age as f32;
        let color = self.color.with_alpha(self.color.a * remaining);
        let mut rng = Rng::with_seed(seed);
        for _ in 0..self.count {
            let direction = random_in_cube(&mut rng).normalize_or_zero() * (0.5 + 0.5 * rng.f64());
            let direction = DVec3::new(direction.x, direction.y.abs(), direction.z)
                * self.reach_m.extend(self.reach_m.x);
            list.particles.push(if self.dust {
                Particle::puff(at + direction * travelled, self.radius_m * (1.6 - remaining), color)
            } else {
                let position = at + direction * travelled - DVec3::Y * 0.6 * age * age;
                let streak = direction.as_vec3() * 0.1 * remaining * remaining;
                Particle::spark(position, self.radius_m * (0.4 + 0.6 * remaining), color)
                    .stretched(streak)
            });
        }
    }
}

/// A horizontal ring of light.
pub(crate) fn ring(list: &mut DrawList, center: DVec3, radius_m: f64, width_m: f32, color: Color) {
    const SIDES: u32 = 48;
    for side in 0..SIDES {
        let out = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES)) * radius_m;
        let along = DVec3::new(-out.y, 0.0, out.x) * (TAU / 2.0 / f64::from(SIDES));
        let spark = Particle::spark(center + DVec3::new(out.x, 0.0, out.y), width_m, color);
        list.particles.push(spark.stretched(along.as_vec3()));
    }
}
