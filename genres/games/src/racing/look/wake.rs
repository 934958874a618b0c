//! What cars leave behind them: smoke, dust, skid marks, sparks and flame.

use fastrand::Rng;
use glam::{DVec2, DVec3, Mat3, Vec2, Vec3, vec3};
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Instance, Layers, Material, Mesh, Particle, Scene,
};

use crate::kit::effects::Burst;
use crate::racing::rules::{CHASSIS, Car, Happening, Snapshot, Trace};

const SMOKE: Color = Color::hex(0xF6E6E0);
const DUST: Color = Color::hex(0xE8B47C);
const FLAME: Color = Color::rgb(3.0, 1.1, 0.2);
const FLAME_CORE: Color = Color::rgb(0.7, 1.6, 3.0);
const EXHAUST: Vec3 = vec3(0.22, 0.44, 2.15);
/// How long smoke and skid marks last.
const SMOKE_S: f64 = 0.8;
const MARK_S: f64 = 2.0;
const SPARKS: Burst = Burst {
    count: 18,
    life_s: 0.45,
    reach_m: DVec2::new(2.6, 1.6),
    radius_m: 0.07,
    color: FLAME,
    dust: false,
};
const THUMP: Burst = Burst {
    count: 12,
    life_s: 0.7,
    reach_m: DVec2::new(3.0, 0.7),
    radius_m: 0.8,
    color: DUST.with_alpha(0.45),
    dust: true,
};

/// The colour of a drift's sparks, once it has earned a boost.
pub(super) fn charge_color(car: &Car) -> Option<Color> {
    let color = if car.charge_s >= Car::CHARGE_S.1 { 0xFF8A2A } else { 0x4CD8FF };
    (car.charge_s >= Car::CHARGE_S.0).then_some(Color::hex(color))
}

pub(super) struct Wake {
    mark: Instance,
}

impl Wake {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let mut rubber = Material::unlit(Color::hex(0x17141C));
        rubber.alpha = AlphaMode::Blend;
        Self {
            mark: Instance::new(scene.add_mesh(Mesh::plane(Vec2::ONE)), scene.add_material(rubber)),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, now: &Snapshot) {
        let first = list.particles.len();
        now.wake.iter().for_each(|trace| self.draw_trace(list, trace));
        // A mirror looks straight into its own car's smoke, so only the players' views show any.
        let players = Layers((1 << now.race.players) - 1);
        list.particles[first..].iter_mut().for_each(|puff| puff.layers = players);
        now.race.cars.iter().for_each(|car| draw_fire(list, car, now.shown_s));
        for entry in now.race.journal.since(0) {
            let burst = if matches!(entry.what, Happening::Bumped { .. }) { SPARKS } else { THUMP };
            burst.draw(list, entry.at, now.shown_s - entry.time_s, entry.serial);
        }
    }

    fn draw_trace(&self, list: &mut DrawList, &Trace { car, travel, age_s, seed }: &Trace) {
        let (up, mut rng) = (car.rotation * Vec3::Y, Rng::with_seed(seed));
        let (along, age) = (travel.as_vec3(), age_s / SMOKE_S);
        for (hub, lift_m) in CHASSIS.hubs().into_iter().zip(car.lift_m).skip(2) {
            let tyre = car.point(hub.with_y(lift_m + 0.04));
            if !car.is_on_verge() {
                let opacity = 0.4 * car.slide.abs() * (1.0 - age_s / MARK_S).clamp(0.0, 1.0) as f32;
                let mut mark =
                    self.mark.at(tyre - travel / 2.0).tinted(Color::WHITE.with_alpha(opacity));
                mark.basis = Mat3::from_cols(up.cross(along).normalize_or_zero() * 0.32, up, along);
                list.instances.push(mark);
            }
            if age < 1.0 {
                // It is dragged along in the car's wake, and stays low, under the chase camera.
                let stray = DVec3::new(rng.f64() - 0.5, 0.5 + 0.5 * rng.f64(), rng.f64() - 0.5);
                let at = tyre
                    + DVec3::Y * 0.2
                    + stray * age
                    + travel * (rng.f64() + 8.0 * age * (1.0 - age / 2.0));
                let (color, age) = (if car.is_on_verge() { DUST } else { SMOKE }, age as f32);
                let opacity = 0.34 * (1.0 - age).powi(2) * (12.0 * age).min(1.0);
                list.particles.push(Particle::puff(at, 0.4 + 1.1 * age, color.with_alpha(opacity)));
            }
        }
    }
}

/// Flame from the exhausts in a boost, and sparks from the tyres in a drift that has earned one.
fn draw_fire(list: &mut DrawList, car: &Car, time_s: f64) {
    let (mut rng, back) = (Rng::with_seed((time_s * 40.0) as u64), car.rotation * Vec3::Z);
    for flip in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
        if car.boost_s > 0.0 {
            let length_m = (4.0 * car.boost_s).min(1.0) * (0.4 + 0.25 * rng.f32());
            for (color, radius_m, part) in [(FLAME, 0.2, 1.0), (FLAME_CORE, 0.11, 0.45)] {
                let at = car.point(EXHAUST * flip + Vec3::Z * length_m * part);
                list.particles
                    .push(Particle::spark(at, radius_m, color).stretched(back * length_m * part));
            }
        }
        for color in charge_color(car).into_iter().cycle().take(7) {
            let way = vec3(rng.f32() - 0.5, 0.6 * rng.f32(), 1.4 * rng.f32());
            let at = car.point(CHASSIS.hubs()[3].with_y(0.08) * flip + Vec3::Z * 0.3 + way);
            list.particles.push(
                Particle::spark(at, 0.035, color.scaled(4.0)).stretched(car.rotation * way * 0.15),
            );
        }
    }
}
