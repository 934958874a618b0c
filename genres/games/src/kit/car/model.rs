//! Draws a car, with steering, rolling wheels, suspension travel and an animated driver.

use glam::{Affine3A, Quat, Vec3, vec3};
use sightline_assets::models;
use sightline_sim::scene::{DrawList, Layers, Scene};

use super::{CHASSIS, Car};
use crate::kit::model::{DrawParams, Model, Part};

/// Points in the car's space. The shoulder is the right one, and `GRIP`, the right hand, is
/// relative to the steering wheel.
const NECK: Vec3 = vec3(0.0, 0.97, 0.45);
const SHOULDER: Vec3 = vec3(0.25, 0.86, 0.42);
const STEERING_HUB: Vec3 = vec3(0.0, 0.9, -0.14);
const GRIP: Vec3 = vec3(0.15, 0.03, 0.02);
/// Exaggerated steering angles for drawing. At speed the real wheels turn by only two degrees.
const LOCK_RAD: f32 = 0.3;
const OPPOSITE_LOCK_RAD: f32 = 0.6;

pub(crate) struct CarModel {
    body: Part,
    brake_lights: Part,
    wheel: Part,
    helmet: Part,
    steering_wheel: Part,
    arm: Part,
}

impl CarModel {
    /// `paint` is `0xRRGGBB`.
    pub(crate) fn new(scene: &mut Scene, paint: u32) -> Self {
        let model = Model::load(scene, models::ROADSTER, &[("paint", paint)]);
        let [body, brake_lights, wheel, helmet, steering_wheel, arm] =
            ["body", "brake_lights", "wheel", "helmet", "steering_wheel", "arm"]
                .map(|it| model.part(it));
        Self { body, brake_lights, wheel, helmet, steering_wheel, arm }
    }

    /// The driver's helmet and arms are drawn only on `driver_layers`, since they would block the view
    /// from the seat.
    pub(crate) fn draw(
        &self,
        list: &mut DrawList,
        showing: &DrawParams,
        car: &Car,
        driver_layers: Layers,
    ) {
        let root = Affine3A::from_quat(car.rotation);
        let placed = |rotation: Quat, position: Vec3| {
            root * Affine3A::from_rotation_translation(rotation, position)
        };
        self.body.draw(list, showing, root);
        let mut lit = *showing;
        lit.emissive = if car.is_braking { 2.0 } else { 0.12 };
        self.brake_lights.draw(list, &lit, root);

        let steer_rad = car.steer * LOCK_RAD - car.slide * OPPOSITE_LOCK_RAD;
        let roll = Quat::from_rotation_x(-car.rolled_m / CHASSIS.wheel_radius_m);
        for (hub, lift_m) in CHASSIS.hubs().into_iter().zip(car.lift_m) {
            let steer = Quat::from_rotation_y(if hub.z < 0.0 { steer_rad } else { 0.0 });
            self.wheel.draw(list, showing, placed(steer * roll, hub + Vec3::Y * lift_m.min(0.2)));
        }

        let wheel = Quat::from_rotation_x(-0.25) * Quat::from_rotation_z(2.6 * steer_rad);
        self.steering_wheel.draw(list, showing, placed(wheel, STEERING_HUB));
        let first = list.instances.len();
        for flip in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
            let (direction, length_m) =
                (STEERING_HUB + wheel * (GRIP * flip) - SHOULDER * flip).normalize_and_length();
            let arm = placed(Quat::from_rotation_arc(Vec3::Y, direction), SHOULDER * flip);
            self.arm.draw(list, showing, arm * Affine3A::from_scale(vec3(1.0, length_m, 1.0)));
        }

        let head_yaw = 0.35 * car.steer - 0.55 * car.slide;
        let head = Quat::from_rotation_y(head_yaw) * Quat::from_rotation_z(0.2 * car.steer);
        self.helmet.draw(list, showing, placed(head, NECK));
        for instance in &mut list.instances[first..] {
            instance.layers = driver_layers;
        }
    }
}
