//! A hull in a basin: its columns, and the loads between them and the water.
//!
//! A hull is divided into vertical columns no wider than a cell. The volume that it displaces at
//! rest is part of the water's level, and moves with the hull, which makes the wake. Only buoyancy
//! beyond that presses on the surface. So a hull at rest leaves the surface flat, and floats at the
//! draught that Archimedes' principle gives, on any grid.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Pose;

use super::grid::{Field, Grid, Stencils};
use crate::motion::float::{DENSITY, DRAG_PER_S, Float, Hull};
use crate::motion::water::GRAVITY;

/// The fewest and the most columns along a side of a hull.
const COLUMNS_PER_SIDE: (f64, f64) = (3.0, 64.0);

/// A hull, and what follows from its size and the grid's.
#[derive(Clone, Debug)]
pub(super) struct Floating {
    pub hull: Hull,
    /// The middle of each column, in the hull's local space. It is above the centre of mass, so a
    /// capsized hull rights itself.
    middles: Vec<DVec3>,
    /// One column's cross-section.
    pub column_m2: f64,
    /// What one column displaces at rest.
    pub rest_m3: f64,
}

/// One column at one pose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    /// From the hull's centre of mass, in world space.
    pub arm: DVec3,
    pub stencils: Stencils,
    /// The water's force on it.
    pub force: DVec3,
}

impl Column {
    fn velocity(&self, float: &Float) -> DVec3 {
        float.velocity + float.spin.cross(self.arm)
    }
}

impl Floating {
    pub(super) fn new(hull: Hull, grid: &Grid) -> Self {
        let (fewest, most) = COLUMNS_PER_SIDE;
        let counts = (hull.size.xz() / grid.cell_m).ceil().map(|count| count.clamp(fewest, most));
        let middle = |index: u32| {
            let column = DVec2::new(f64::from(index) % counts.x, f64::from(index) / counts.x);
            let across = (column.floor() + 0.5) / counts - 0.5;
            DVec3::new(across.x, 0.5, across.y) * hull.size
        };
        let count = counts.element_product();
        Self {
            hull,
            middles: (0..count as u32).map(middle).collect(),
            column_m2: hull.size.x * hull.size.z / count,
            rest_m3: (hull.mass_kg / DENSITY).min(hull.size.element_product()) / count,
        }
    }

    pub(super) fn column_count(&self) -> usize {
        self.middles.len()
    }

    pub(super) fn columns(&self, grid: &Grid, pose: Pose) -> impl Iterator<Item = Column> {
        self.middles.iter().map(move |&middle| {
            let arm = pose.rotation * middle;
            Column { arm, stencils: grid.stencils((pose.position + arm).xz()), force: DVec3::ZERO }
        })
    }

    /// No column is further than this from the centre of mass.
    pub(super) fn radius_m(&self) -> f64 {
        self.hull.size.length() / 2.0
    }

    /// How far a column's bottom is under `level`. `height_m` is that of the centre of mass, and
    /// both are measured from the rest level.
    fn immersion_m(&self, column: &Column, height_m: f64, level: f64) -> f64 {
        level - (height_m + column.arm.y - self.hull.size.y / 2.0)
    }

    pub(super) fn displaced_m3(&self, column: &Column, height_m: f64, level: f64) -> f64 {
        self.column_m2 * self.immersion_m(column, height_m, level).clamp(0.0, self.hull.size.y)
    }

    /// Moves the volume that a column displaces at rest, by its motion through the water in `dt`.
    pub(super) fn displace(
        &self,
        grid: &Grid,
        (column, float): (&Column, &Float),
        flow: &[Vec<f64>; 2],
        level: &mut [f64],
        dt: f64,
    ) {
        let through_water = column.velocity(float).xz() - column.stencils.flow(flow);
        column.stencils.displace(level, through_water * (self.rest_m3 * dt / grid.cell_m2()));
    }

    /// Buoyancy and drag on a column, against the water `dt` from now, whose level is `predicted`.
    pub(super) fn force(
        &self,
        (column, float): (&Column, &Float),
        height_m: f64,
        water: &Field,
        predicted: &[f64],
        dt: f64,
    ) -> DVec3 {
        let level = column.stencils.cells.gather(predicted);
        let rise = (level - column.stencils.cells.gather(&water.level)) / dt;
        let flow = column.stencils.flow(&water.flow);
        let through_water = column.velocity(float) - DVec3::new(flow.x, rise, flow.y);
        let displaced_m3 = self.displaced_m3(column, height_m, level);
        let rotation = float.pose.rotation;
        let drag = rotation * (rotation.conjugate() * through_water * DRAG_PER_S);
        DENSITY * (DVec3::Y * (GRAVITY * displaced_m3) - drag * displaced_m3.min(self.rest_m3))
    }

    /// The hull's kinetic and potential energy, with that of its buoyancy.
    pub(super) fn energy_j(&self, grid: &Grid, float: &Float, height_m: f64, level: &[f64]) -> f64 {
        let buoyancy = self.columns(grid, float.pose).map(|column| {
            let level = column.stencils.cells.gather(level);
            let displaced_m3 = self.displaced_m3(&column, height_m, level);
            let mean_depth_m =
                self.immersion_m(&column, height_m, level) - displaced_m3 / self.column_m2 / 2.0;
            displaced_m3 * mean_depth_m - self.rest_m3 * level
        });
        let translation = self.hull.mass_kg * float.velocity.length_squared();
        let rotation = float.spin.dot(float.angular_momentum(&self.hull));
        let potential = self.hull.mass_kg * height_m + DENSITY * buoyancy.sum::<f64>();
        (translation + rotation) / 2.0 + GRAVITY * potential
    }

    /// A bound on how much more easily the columns move than the hull's whole mass does, since a
    /// force on one also turns the hull.
    pub(super) fn mobility(&self) -> f64 {
        let lever_m = self.hull.size.y / 2.0;
        let inertia = self.hull.inertia();
        1.0 + 2.0 * self.hull.mass_kg * lever_m * lever_m / inertia.x.min(inertia.z)
    }

    /// A bound on the square of the angular frequency at which the hull bobs and rolls.
    pub(super) fn frequency_squared(&self) -> f64 {
        let size = self.hull.size;
        let heave = DENSITY * GRAVITY * size.x * size.z / self.hull.mass_kg;
        (heave + 2.0 * GRAVITY / size.y) * self.mobility()
    }
}
