//! A car as it is shown, and as the replay keeps it.

use glam::{DVec3, FloatExt, Quat, Vec3};
use sightline_camera::Target;
use sightline_sim::physics::Chassis;
use sightline_sim::tick::StateHash;

use crate::kit::ticks::Interpolate;
use crate::racing::circuit::EDGE_M;

pub(crate) const CHASSIS: Chassis = Chassis::ROADSTER;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Car {
    pub(crate) position: DVec3,
    pub(crate) rotation: Quat,
    pub(crate) velocity: Vec3,
    /// Where it is on the circuit. The grid is at a negative distance.
    pub(crate) along_m: f64,
    pub(crate) across_m: f64,
    /// How far each wheel has risen on its spring, and how far they have all rolled.
    pub(crate) lift_m: [f32; 4],
    pub(crate) rolled_m: f32,
    pub(crate) is_grounded: bool,
    /// The steering wheel, from −1, right, to 1, left.
    pub(crate) steer: f32,
    pub(crate) is_braking: bool,
    /// The way that it is drifting: 1 is left, −1 is right and 0 is not.
    pub(crate) drift: f32,
    /// The same, eased in and out.
    pub(crate) slide: f32,
    /// How long this drift has been held, and what is left of a boost.
    pub(crate) charge_s: f32,
    pub(crate) boost_s: f32,
    /// How many times it has been put back on the road.
    pub(crate) recoveries: u32,
}

impl Car {
    /// A drift that is let go after this long gives a boost, and a longer one up to the second.
    pub(crate) const CHARGE_S: (f32, f32) = (0.6, 1.8);

    pub(crate) fn target(&self) -> Target {
        let target = Target::at(self.position).rotated(self.rotation.as_dquat().normalize());
        target.moving(self.velocity.as_dvec3()).sized(1.4, 2.1).grounded(self.is_grounded)
    }

    /// Its speed the way that it points.
    pub(crate) fn headway(&self) -> f32 {
        self.velocity.dot(self.rotation * Vec3::NEG_Z)
    }

    pub(crate) fn is_on_verge(&self) -> bool {
        self.is_grounded && self.across_m.abs() > EDGE_M + 0.2
    }

    /// A point of the car, in the world.
    pub(crate) fn point(&self, local: Vec3) -> DVec3 {
        self.position + (self.rotation * local).as_dvec3()
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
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
        let part = alpha as f32;
        self.position = before.position.lerp(self.position, alpha);
        self.rotation = before.rotation.lerp(self.rotation, part);
        self.velocity = before.velocity.lerp(self.velocity, part);
        self.lift_m = [0, 1, 2, 3].map(|wheel| before.lift_m[wheel].lerp(self.lift_m[wheel], part));
        self.rolled_m = before.rolled_m.lerp(self.rolled_m, part);
        self.steer = before.steer.lerp(self.steer, part);
        self.slide = before.slide.lerp(self.slide, part);
    }
}
