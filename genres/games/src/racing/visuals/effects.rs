//! Effects from the cars: smoke, dust, skid marks, sparks and exhaust flames.

use fastrand::Rng;
use glam::{DVec2, DVec3, Mat3, Vec2, Vec3, vec3};
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Instance, Layers, Material, Mesh, Particle, Scene,
};

use crate::kit::effects::Burst;
use crate::racing::rules::{CHASSIS, Car, GameEvent, SkidSample, Snapshot};

const SMOKE: Color = Color::hex(0xF6E6E0);
const DUST: Color = Color::hex(0xE8B47C);
const FLAME: Color = Color::rgb(3.0, 1.1, 0.2);
const FLAME_CORE: Color = Color::rgb(0.7, 1.6, 3.0);
const EXHAUST: Vec3 = vec3(0.22, 0.44, 2.15);
/// How long smoke and skid marks last.
const SMOKE_S: f64 = 0.8;
const SKID_MARK_S: f64 = 2.0;
const SPARKS: Burst = Burst {
    count: 18,
    life_s: 0.45,
    reach_m: DVec2::new(2.6, 1.6),
    radius_m: 0.07,
    color: FLAME,
    dust: false,
};
const LANDING_DUST: Burst = Burst {
    count: 12,
    life_s: 0.7,
    reach_m: DVec2::new(3.0, 0.7),
    radius_m: 0.8,
    color: DUST.with_alpha(0.45),
    dust: true,
};

/// The colour of a drift's sparks, once it has charged a boost.
pub(super) fn charge_color(car: &Car) -> Option<Color> {
    let color = if car.charge_s >= Car::MAX_CHARGE_S { 0xFF8A2A } else { 0x4CD8FF };
    (car.charge_s >= Car::MIN_CHARGE_S).then_some(Color::hex(color))
}

pub(super) struct Effects {
    skid_mark: Instance,
}

impl Effects {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let mut rubber = Material::unlit(Color::hex(0x17141C));
        rubber.alpha = AlphaMode::Blend;
        Self {
            skid_mark: Instance::new(
                scene.add_mesh(Mesh::plane(Vec2::ONE)),
                scene.add_material(rubber),
            ),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, now: &Snapshot) {
        let first = list.particles.len();
        for skid in &now.skids {
            self.draw_skid(list, skid);
        }
        // A mirror looks straight into its own car's smoke, so show smoke only in the main views.
        let players = Layers((1 << now.race.players) - 1);
        for puff in &mut list.particles[first..] {
            puff.layers = players;
        }
        for car in &now.race.cars {
            draw_fire(list, car, now.shown_s);
        }
        for event in now.race.journal.iter() {
            let burst = if matches!(event.kind, GameEvent::Collided { .. }) {
                SPARKS
            } else {
                LANDING_DUST
            };
            burst.draw(list, event.position, now.shown_s - event.time_s, event.serial);
        }
    }

    fn draw_skid(
        &self,
        list: &mut DrawList,
        &SkidSample { car, travel, age_s, seed }: &SkidSample,
    ) {
        let up = car.rotation * Vec3::Y;
        let mut rng = Rng::with_seed(seed);
        let along = travel.as_vec3();
        let age = age_s / SMOKE_S;
        for (hub, lift_m) in CHASSIS.hubs().into_iter().zip(car.lift_m).skip(2) {
            let tyre = car.point(hub.with_y(lift_m + 0.04));
            if !car.is_off_road() {
                let opacity =
                    0.4 * car.slide.abs() * (1.0 - age_s / SKID_MARK_S).clamp(0.0, 1.0) as f32;
                let mut skid_mark =
                    self.skid_mark.at(tyre - travel / 2.0).tinted(Color::WHITE.with_alpha(opacity));
                skid_mark.basis =
                    Mat3::from_cols(up.cross(along).normalize_or_zero() * 0.32, up, along);
                list.instances.push(skid_mark);
            }
            if age < 1.0 {
                // The smoke is dragged along behind the car, and stays below the chase camera.
                let scatter = DVec3::new(rng.f64() - 0.5, 0.5 + 0.5 * rng.f64(), rng.f64() - 0.5);
                let position = tyre
                    + DVec3::Y * 0.2
                    + scatter * age
                    + travel * (rng.f64() + 8.0 * age * (1.0 - age / 2.0));
                let color = if car.is_off_road() { DUST } else { SMOKE };
                let age = age as f32;
                let opacity = 0.34 * (1.0 - age).powi(2) * (12.0 * age).min(1.0);
                list.particles.push(Particle::puff(
                    position,
                    0.4 + 1.1 * age,
                    color.with_alpha(opacity),
                ));
            }
        }
    }
}

/// Draws exhaust flames during a boost, and tyre sparks during a drift that has charged one.
fn draw_fire(list: &mut DrawList, car: &Car, time_s: f64) {
    let mut rng = Rng::with_seed((time_s * 40.0) as u64);
    let back = car.rotation * Vec3::Z;
    for flip in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
        if car.boost_s > 0.0 {
            let length_m = (4.0 * car.boost_s).min(1.0) * (0.4 + 0.25 * rng.f32());
            for (color, radius_m, fraction) in [(FLAME, 0.2, 1.0), (FLAME_CORE, 0.11, 0.45)] {
                let position = car.point(EXHAUST * flip + Vec3::Z * length_m * fraction);
                list.particles.push(
                    Particle::spark(position, radius_m, color)
                        .stretched(back * length_m * fraction),
                );
            }
        }
        for color in charge_color(car).into_iter().cycle().take(7) {
            let direction = vec3(rng.f32() - 0.5, 0.6 * rng.f32(), 1.4 * rng.f32());
            let position =
                car.point(CHASSIS.hubs()[3].with_y(0.08) * flip + Vec3::Z * 0.3 + direction);
            list.particles.push(
                Particle::spark(position, 0.035, color.scaled(4.0))
                    .stretched(car.rotation * direction * 0.15),
            );
        }
    }
}
