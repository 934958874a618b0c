//! An arcade car: its state, its handling and its model.

mod command;
mod handling;
mod model;

use glam::{DVec3, FloatExt, Quat, Vec3};
use sightline_camera::Target;
use sightline_sim::physics::{Chassis, VehicleState};
use sightline_sim::tick::StateHash;

pub(crate) use command::Command;
pub(crate) use handling::{
    DriveContext, MAX_DRIFT_ACCEL, MIN_DRIFT_ACCEL, TOP_SPEED, max_cornering_accel,
};
pub(crate) use model::CarModel;

use super::ticks::Interpolate;

pub(crate) const CHASSIS: Chassis = Chassis::ROADSTER;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Car {
    pub(crate) position: DVec3,
    pub(crate) rotation: Quat,
    pub(crate) velocity: Vec3,
    /// Its track-space position, in a game that has a track. `along_m` is negative on the grid.
    pub(crate) along_m: f64,
    pub(crate) across_m: f64,
    /// Each wheel's suspension travel.
    pub(crate) lift_m: [f32; 4],
    /// The distance that the wheels have rolled.
    pub(crate) rolled_m: f32,
    pub(crate) is_grounded: bool,
    /// The steering, from −1 (right) to 1 (left).
    pub(crate) steer: f32,
    pub(crate) is_braking: bool,
    /// The drift's direction: 1 is left, −1 is right and 0 is no drift.
    pub(crate) drift: f32,
    /// `drift`, smoothed.
    pub(crate) slide: f32,
    /// How long this drift has been held.
    pub(crate) charge_s: f32,
    /// The boost time that remains.
    pub(crate) boost_s: f32,
    /// How many times the car has been reset on to the road.
    pub(crate) recoveries: u32,
}

impl Car {
    /// A drift must be held this long to give a boost.
    pub(crate) const MIN_CHARGE_S: f32 = 0.6;
    /// Holding it longer than this adds no more boost.
    pub(crate) const MAX_CHARGE_S: f32 = 1.8;

    pub(crate) fn target(&self) -> Target {
        let target = Target::at(self.position).rotated(self.rotation.as_dquat().normalize());
        target.moving(self.velocity.as_dvec3()).sized(1.4, 2.1).grounded(self.is_grounded)
    }

    pub(crate) fn forward_speed(&self) -> f32 {
        self.velocity.dot(self.rotation * Vec3::NEG_Z)
    }

    /// Takes its vehicle's state, after a physics step.
    pub(crate) fn read_back(&mut self, ride: &VehicleState) {
        self.position = ride.position;
        self.rotation = ride.rotation;
        self.velocity = ride.velocity;
        self.lift_m = ride.lift_m;
        self.is_grounded = ride.wheels_down >= 2;
    }

    /// Converts a point from the car's space to world space.
    pub(crate) fn point(&self, local: Vec3) -> DVec3 {
        self.position + (self.rotation * local).as_dvec3()
    }

    pub(crate) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.recoveries, self.is_grounded));
        hash.add_floats(self.position.extend(self.along_m).to_array());
        hash.add_floats(self.rotation.to_array());
        hash.add_floats(self.velocity.to_array());
        hash.add_floats([self.steer, self.drift, self.slide, self.charge_s, self.boost_s]);
    }
}

impl Interpolate for Car {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        if self.recoveries != before.recoveries {
            return;
        }
        let fraction = alpha as f32;
        self.position = before.position.lerp(self.position, alpha);
        self.rotation = before.rotation.lerp(self.rotation, fraction);
        self.velocity = before.velocity.lerp(self.velocity, fraction);
        self.lift_m =
            [0, 1, 2, 3].map(|wheel| before.lift_m[wheel].lerp(self.lift_m[wheel], fraction));
        self.rolled_m = before.rolled_m.lerp(self.rolled_m, fraction);
        self.steer = before.steer.lerp(self.steer, fraction);
        self.slide = before.slide.lerp(self.slide, fraction);
    }
}
