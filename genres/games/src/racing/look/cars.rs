//! The cars, with wheels that steer, roll and ride their springs, and a driver who works the wheel.

use glam::{Affine3A, Quat, Vec3, vec3};
use sightline_assets::models;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{DrawList, Layers, Scene};

use super::LIVERIES;
use crate::kit::model::{Model, Part, Showing};
use crate::racing::controls::Hands;
use crate::racing::rules::{CARS, CHASSIS, Car, Snapshot};
use crate::racing::vantage::Vantage;

/// The driver's neck and right shoulder, the hub of the steering wheel, and the right hand on its rim.
const NECK: Vec3 = vec3(0.0, 0.97, 0.45);
const SHOULDER: Vec3 = vec3(0.25, 0.86, 0.42);
const COLUMN: Vec3 = vec3(0.0, 0.9, -0.14);
const GRIP: Vec3 = vec3(0.15, 0.03, 0.02);
/// At speed the real wheels turn by two degrees, which nobody would see. These are drawn instead.
const LOCK_RAD: f32 = 0.3;
const OPPOSITE_LOCK_RAD: f32 = 0.6;

struct Roadster {
    body: Part,
    brake_lights: Part,
    wheel: Part,
    helmet: Part,
    steering_wheel: Part,
    arm: Part,
}

pub(super) struct Garage([Roadster; CARS]);

impl Garage {
    pub(super) fn new(scene: &mut Scene) -> Self {
        Self(LIVERIES.map(|(_, paint)| {
            let model = Model::carve(scene, models::ROADSTER, &[("paint", paint)]);
            let [body, brake_lights, wheel, helmet, steering_wheel, arm] =
                ["body", "brake_lights", "wheel", "helmet", "steering_wheel", "arm"]
                    .map(|it| model.part(it));
            Roadster { body, brake_lights, wheel, helmet, steering_wheel, arm }
        }))
    }

    pub(super) fn draw(&self, list: &mut DrawList, now: &Snapshot, hands: &[Hands]) {
        for (index, (roadster, car)) in self.0.iter().zip(&now.race.cars).enumerate() {
            // A view from the driver's seat is inside the helmet.
            let inside = hands.iter().enumerate().filter(|(_, hands)| {
                let is_seated =
                    matches!(hands.vantage(now), Vantage::Cockpit | Vantage::Simulation);
                hands.car == index && is_seated && !hands.looks_back
            });
            let seeing_helmet =
                inside.fold(Layers::ALL, |it, (player, _)| Layers(it.0 & Layers::except(player).0));
            let mut showing = Showing::at(car.position);
            showing.fade = hands.get(index).map(|_| avatar_fade(index));
            roadster.draw(list, &showing, car, seeing_helmet);
        }
    }
}

impl Roadster {
    fn draw(&self, list: &mut DrawList, showing: &Showing, car: &Car, seeing_helmet: Layers) {
        let root = Affine3A::from_quat(car.rotation);
        let placed = |turn: Quat, at: Vec3| root * Affine3A::from_rotation_translation(turn, at);
        self.body.draw(list, showing, root);
        let mut lit = *showing;
        lit.embers = if car.is_braking { 2.0 } else { 0.12 };
        self.brake_lights.draw(list, &lit, root);

        let steer_rad = car.steer * LOCK_RAD - car.slide * OPPOSITE_LOCK_RAD;
        let roll = Quat::from_rotation_x(-car.rolled_m / CHASSIS.wheel_radius_m);
        for (hub, lift_m) in CHASSIS.hubs().into_iter().zip(car.lift_m) {
            let steer = Quat::from_rotation_y(if hub.z < 0.0 { steer_rad } else { 0.0 });
            self.wheel.draw(list, showing, placed(steer * roll, hub + Vec3::Y * lift_m.min(0.2)));
        }

        let wheel = Quat::from_rotation_x(-0.25) * Quat::from_rotation_z(2.6 * steer_rad);
        self.steering_wheel.draw(list, showing, placed(wheel, COLUMN));
        for flip in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
            let (way, length_m) =
                (COLUMN + wheel * (GRIP * flip) - SHOULDER * flip).normalize_and_length();
            let arm = placed(Quat::from_rotation_arc(Vec3::Y, way), SHOULDER * flip);
            self.arm.draw(list, showing, arm * Affine3A::from_scale(vec3(1.0, length_m, 1.0)));
        }

        let (first, look) = (list.instances.len(), 0.35 * car.steer - 0.55 * car.slide);
        let head = Quat::from_rotation_y(look) * Quat::from_rotation_z(0.2 * car.steer);
        self.helmet.draw(list, showing, placed(head, NECK));
        list.instances[first..].iter_mut().for_each(|instance| instance.layers = seeing_helmet);
    }
}
