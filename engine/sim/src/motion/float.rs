//! Buoyancy for a box-shaped hull.
//!
//! The hull is divided into a grid of vertical columns. Each column gets buoyancy from the water
//! that it displaces, and linear drag. The summed force and torque are integrated with
//! semi-implicit Euler.

use glam::{DQuat, DVec3};
use sightline_camera::Pose;

use super::water::{GRAVITY, Surface, Water};

/// Fresh water, in kg/m³.
pub(super) const DENSITY: f64 = 1000.0;
/// The number of columns along each side of the hull.
const SIDE: usize = 3;
const COLUMNS: usize = SIDE * SIDE;
/// The fraction of its speed through the water that a hull at its resting draught loses each
/// second: sideways, vertically and forwards.
pub(super) const DRAG_PER_S: DVec3 = DVec3::new(2.5, 5.0, 0.6);

/// A box that floats. It faces −Z. Its origin and centre of mass are in the middle of its bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hull {
    /// Its width, height and length.
    pub size: DVec3,
    /// Its mass, with all that it carries.
    pub mass_kg: f64,
}

impl Hull {
    /// A hull of this size and mass.
    pub const fn new(size: DVec3, mass_kg: f64) -> Self {
        Self { size, mass_kg }
    }

    /// A bound on the height of the waves that this hull would make in calm, open water at
    /// `speed`: its draught, plus the stagnation head v²/2g. [One-way](super::Coupling::OneWay)
    /// water omits them.
    pub fn wake_bound_m(&self, speed: f64) -> f64 {
        let draught_m = self.mass_kg / (DENSITY * self.size.x * self.size.z);
        draught_m.min(self.size.y) + speed * speed / (2.0 * GRAVITY)
    }

    /// The bottom of each column, in the hull's local space.
    fn column_bases(&self) -> [DVec3; COLUMNS] {
        let across = |index: usize| (index as f64 + 0.5) / SIDE as f64 - 0.5;
        std::array::from_fn(|it| DVec3::new(across(it % SIDE), 0.0, across(it / SIDE)) * self.size)
    }

    pub(super) fn inertia(&self) -> DVec3 {
        let squared = self.size * self.size;
        (squared.element_sum() - squared) * (self.mass_kg / 12.0)
    }
}

/// A floating hull's state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Float {
    /// Its world pose.
    pub pose: Pose,
    /// In metres a second.
    pub velocity: DVec3,
    /// Angular velocity in radians per second, in world space.
    pub spin: DVec3,
}

impl Float {
    /// At rest at `pose`.
    pub fn new(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    /// Runs the tick that starts at `time_s`, with one batched query of the water, which does not
    /// feel the hull. To row or sail, add to [`velocity`](Self::velocity) and [`spin`](Self::spin)
    /// first.
    pub fn step(&mut self, hull: &Hull, water: &impl Water, time_s: f64, dt: f64) {
        let Pose { position, rotation } = self.pose;
        let arms = hull.column_bases().map(|base| rotation * base);
        let mut surfaces = arms.map(|arm| Surface::at(position + arm));
        water.sample(time_s, &mut surfaces);

        let share_kg = hull.mass_kg / COLUMNS as f64;
        let area = hull.size.x * hull.size.z / COLUMNS as f64;
        let mut force = DVec3::NEG_Y * (GRAVITY * hull.mass_kg);
        let mut torque = DVec3::ZERO;
        for (arm, surface) in arms.into_iter().zip(surfaces) {
            let draught_m = (surface.point.y - position.y - arm.y).clamp(0.0, hull.size.y);
            let displaced_kg = DENSITY * area * draught_m;
            let heave = surface.normal.zip(surface.speed).map(|(normal, speed)| normal * speed);
            let flow = surface.current.into_iter().chain(heave).sum::<DVec3>();
            let relative_velocity =
                rotation.conjugate() * (self.velocity + self.spin.cross(arm) - flow);
            let drag = rotation * (relative_velocity * DRAG_PER_S) * displaced_kg.min(share_kg);
            let push = DVec3::Y * (GRAVITY * displaced_kg) - drag;
            force += push;
            torque += arm.cross(push);
        }
        self.accelerate(hull, force, torque, dt);
        self.pose = self.pose_after(dt);

        let beds = surfaces.iter().filter_map(|it| Some(it.point.y - it.depth_m?));
        if let Some(bed_y) = beds.reduce(f64::max).filter(|&bed_y| self.pose.position.y < bed_y) {
            self.pose.position.y = bed_y;
            self.velocity.y = self.velocity.y.max(0.0);
        }
    }

    pub(super) fn accelerate(&mut self, hull: &Hull, force: DVec3, torque: DVec3, dt: f64) {
        let rotation = self.pose.rotation;
        self.velocity += force * (dt / hull.mass_kg);
        self.spin += rotation * (rotation.conjugate() * torque / hull.inertia()) * dt;
    }

    /// Where its velocity and spin would take it in `dt`.
    pub(super) fn pose_after(&self, dt: f64) -> Pose {
        let turned = DQuat::from_scaled_axis(self.spin * dt) * self.pose.rotation;
        Pose::new(self.pose.position + self.velocity * dt, turned.normalize())
    }

    /// About its centre of mass, in world space.
    pub(super) fn angular_momentum(&self, hull: &Hull) -> DVec3 {
        self.pose.rotation * (self.pose.rotation.conjugate() * self.spin * hull.inertia())
    }

    pub(super) fn is_finite(&self) -> bool {
        let vectors = [self.pose.position, self.velocity, self.spin];
        vectors.iter().all(|vector| vector.is_finite()) && self.pose.rotation.is_finite()
    }

    /// Interpolates from `before` to this state by `alpha`.
    #[must_use]
    pub fn interpolated_from(&self, before: &Self, alpha: f64) -> Self {
        let position = before.pose.position.lerp(self.pose.position, alpha);
        let pose = Pose::new(position, before.pose.rotation.slerp(self.pose.rotation, alpha));
        Self { pose, velocity: before.velocity.lerp(self.velocity, alpha), spin: self.spin }
    }
}
