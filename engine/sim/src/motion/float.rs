//! A body that floats.

use glam::{DQuat, DVec3};
use sightline_camera::Pose;

use super::water::{GRAVITY, Surface, Water};

/// Fresh water, in kg/m³.
const DENSITY: f64 = 1000.0;
/// The hull is this many columns of water to a side.
const SIDE: usize = 3;
const COLUMNS: usize = SIDE * SIDE;
/// The share of its speed through the water that a hull at rest draught loses each second:
/// sideways, up and ahead.
const DRAG_PER_S: DVec3 = DVec3::new(2.5, 5.0, 0.6);

/// A box that floats. It faces −Z, and its origin and its weight are in the middle of its bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hull {
    /// Its beam, the height of its sides, and its length.
    pub size: DVec3,
    /// Its mass, with all that it carries.
    pub mass_kg: f64,
}

impl Hull {
    /// A hull of this size and mass.
    pub const fn new(size: DVec3, mass_kg: f64) -> Self {
        Self { size, mass_kg }
    }

    /// The foot of each column, in the hull's own axes.
    fn feet(&self) -> [DVec3; COLUMNS] {
        let across = |index: usize| (index as f64 + 0.5) / SIDE as f64 - 0.5;
        std::array::from_fn(|it| DVec3::new(across(it % SIDE), 0.0, across(it / SIDE)) * self.size)
    }

    fn inertia(&self) -> DVec3 {
        let squared = self.size * self.size;
        (squared.element_sum() - squared) * (self.mass_kg / 12.0)
    }
}

/// A hull's running state. The water moves it, and it does not move the water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Float {
    /// Where it is.
    pub pose: Pose,
    /// In metres a second.
    pub velocity: DVec3,
    /// In radians a second, about the world's axes.
    pub spin: DVec3,
}

impl Float {
    /// At rest at `pose`.
    pub fn new(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    /// Runs the tick that starts at `time_s`, asking the water once for all of the hull. Oars and
    /// sails add to [`velocity`](Self::velocity) and [`spin`](Self::spin) first.
    pub fn step(&mut self, hull: &Hull, water: &impl Water, time_s: f64, dt: f64) {
        let Pose { position, rotation } = self.pose;
        let arms = hull.feet().map(|foot| rotation * foot);
        let mut surfaces = arms.map(|arm| Surface::at(position + arm));
        water.sample(time_s, &mut surfaces);

        let (share_kg, area) =
            (hull.mass_kg / COLUMNS as f64, hull.size.x * hull.size.z / COLUMNS as f64);
        let (mut force, mut torque) = (DVec3::NEG_Y * (GRAVITY * hull.mass_kg), DVec3::ZERO);
        for (arm, surface) in arms.into_iter().zip(surfaces) {
            let draught_m = (surface.point.y - position.y - arm.y).clamp(0.0, hull.size.y);
            let displaced_kg = DENSITY * area * draught_m;
            let heave = surface.normal.zip(surface.speed).map(|(normal, speed)| normal * speed);
            let flow = surface.current.into_iter().chain(heave).sum::<DVec3>();
            let through = rotation.conjugate() * (self.velocity + self.spin.cross(arm) - flow);
            let drag = rotation * (through * DRAG_PER_S) * displaced_kg.min(share_kg);
            let push = DVec3::Y * (GRAVITY * displaced_kg) - drag;
            (force, torque) = (force + push, torque + arm.cross(push));
        }
        self.velocity += force * (dt / hull.mass_kg);
        self.spin += rotation * (rotation.conjugate() * torque / hull.inertia()) * dt;
        let turned = DQuat::from_scaled_axis(self.spin * dt) * rotation;
        self.pose = Pose::new(position + self.velocity * dt, turned.normalize());

        let beds = surfaces.iter().filter_map(|it| Some(it.point.y - it.depth_m?));
        if let Some(bed_y) = beds.reduce(f64::max).filter(|&bed_y| self.pose.position.y < bed_y) {
            (self.pose.position.y, self.velocity.y) = (bed_y, self.velocity.y.max(0.0));
        }
    }

    /// The instant `alpha` of the way to this from `before`.
    #[must_use]
    pub fn interpolated_from(&self, before: &Self, alpha: f64) -> Self {
        let position = before.pose.position.lerp(self.pose.position, alpha);
        let pose = Pose::new(position, before.pose.rotation.slerp(self.pose.rotation, alpha));
        Self { pose, velocity: before.velocity.lerp(self.velocity, alpha), spin: self.spin }
    }
}
