//! One explicit step of the water and the hulls together.
//!
//! Forces are taken at the positions that the current velocities predict for the end of the step.
//! The new velocities then move both sides from where they started. While the fastest frequency
//! times the step is at most 1, this predictor-corrector can only lose energy, however light a
//! hull is. The loss falls mostly on ripples of a few cells.

use glam::{DVec3, Vec3Swizzles};

use super::floating::{Column, Floating};
use super::grid::{Field, Grid, Stencil};
use super::settings::BasinSettings;
use crate::motion::float::{DENSITY, DRAG_PER_S, Float};
use crate::motion::water::GRAVITY;

/// A linear impulse, and its angular impulse about the basin's centre.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Impulse {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Impulse {
    fn add(&mut self, arm: DVec3, impulse: DVec3) {
        self.linear += impulse;
        self.angular += arm.cross(impulse);
    }
}

/// The working copy that a tick changes. It is kept between ticks only to reuse its memory.
#[derive(Clone, Debug)]
pub(super) struct Solver {
    pub water: Field,
    pub floats: Vec<Float>,
    /// The free surface at the end of the step: the predicted level plus the hulls' pressure.
    pub head: Vec<f64>,
    /// Every hull's columns, in the order of the hulls.
    columns: Vec<Column>,
    /// The sum of the impulses on both sides, which should be zero.
    pub imbalance: Impulse,
}

/// What a step reads and does not change.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub settings: &'a BasinSettings,
    pub grid: &'a Grid,
    pub hulls: &'a [Floating],
}

impl Solver {
    pub(super) fn new(grid: &Grid) -> Self {
        Self {
            water: Field::still(grid),
            floats: Vec::new(),
            head: grid.zeros(),
            columns: Vec::new(),
            imbalance: Impulse::default(),
        }
    }

    pub(super) fn start_from(&mut self, water: &Field, floats: &[Float]) {
        self.water.copy_from(water);
        floats.clone_into(&mut self.floats);
        self.imbalance = Impulse::default();
    }

    /// The longest step that cannot gain energy, from bounds on the fastest oscillation and the
    /// fastest drag. Hulls that overlap stiffen the water under them, so their cover is measured.
    pub(super) fn longest_step_s(&mut self, Scene { grid, hulls, .. }: Scene) -> f64 {
        self.head.fill(0.0);
        let (mut cover, mut draught_m, mut mobility, mut hull_frequency_squared) =
            (0.0_f64, 0.0_f64, 0.0_f64, 0.0_f64);
        for (hull, float) in hulls.iter().zip(&self.floats) {
            for Column { stencils, .. } in hull.columns(grid, float.pose) {
                stencils.cells.scatter(&mut self.head, hull.column_m2 / grid.cell_m2());
                cover =
                    stencils.cells.nodes().iter().fold(cover, |it, &node| it.max(self.head[node]));
            }
            draught_m = draught_m.max(hull.rest_m3 / hull.column_m2);
            mobility = mobility.max(hull.mobility());
            hull_frequency_squared = hull_frequency_squared.max(hull.frequency_squared());
        }
        let layer_m = cover * draught_m;
        // The largest eigenvalue of the grid's Laplacian is 8 over a cell's area.
        let response = 8.0 / grid.cell_m2() * (grid.depth_m + layer_m * mobility);
        let frequency_squared = GRAVITY * response * (1.0 + cover) + hull_frequency_squared;
        let drag =
            DRAG_PER_S.max_element() * (mobility + layer_m * (response + 1.0 / grid.depth_m));
        // The positive root of frequency² × step² + drag × step / 2 = 1.
        4.0 / (drag + (drag * drag + 16.0 * frequency_squared).sqrt())
    }

    pub(super) fn step(&mut self, scene: Scene, dt: f64) {
        self.predict(scene, dt);
        self.sample(scene, dt);
        self.scatter_pressure(scene, dt);
        let kept = (-scene.settings.friction_per_s * dt).exp();
        scene.grid.accelerate(&mut self.water.flow, &self.head, kept, dt);
        self.exchange_reactions(scene, dt);
        self.correct(scene, dt);
    }

    /// Puts the columns and `head` where the current velocities would take them.
    fn predict(&mut self, scene: Scene, dt: f64) {
        self.columns.clear();
        for (hull, float) in scene.hulls.iter().zip(&mut self.floats) {
            stop_at_walls(scene, hull, float, dt);
            self.columns.extend(hull.columns(scene.grid, float.pose_after(dt)));
        }
        self.head.copy_from_slice(&self.water.level);
        transport(scene, (&mut self.columns, &self.floats), &self.water.flow, &mut self.head, dt);
    }

    /// Every column reads the same predicted water, before any has changed it.
    fn sample(&mut self, Scene { settings, hulls, .. }: Scene, dt: f64) {
        for ((hull, columns), float) in by_hull(hulls, &mut self.columns).zip(&self.floats) {
            let height_m = float.pose.position.y + float.velocity.y * dt - settings.center.y;
            for column in columns {
                column.force = hull.force((column, float), height_m, &self.water, &self.head, dt);
            }
        }
    }

    /// Adds the vertical loads to `head`. The level already holds each hull's weight at rest.
    fn scatter_pressure(&mut self, Scene { settings, grid, hulls }: Scene, dt: f64) {
        for (hull, columns) in by_hull(hulls, &mut self.columns) {
            for Column { stencils, force, .. } in columns {
                let extra_m3 = force.y / (DENSITY * GRAVITY) - hull.rest_m3;
                stencils.cells.scatter(&mut self.head, extra_m3 / grid.cell_m2());
                let (arm, part) = resultant(&stencils.cells, settings, settings.center.y);
                self.imbalance.add(arm, DVec3::NEG_Y * (force.y * part * dt));
            }
        }
    }

    /// Adds the force of the surface's slope, gives the water the opposite of the horizontal loads,
    /// and sums each hull's in the order of its columns.
    fn exchange_reactions(&mut self, Scene { settings, grid, hulls }: Scene, dt: f64) {
        let face_kg = DENSITY * grid.cell_m2() * grid.depth_m;
        for ((hull, columns), float) in by_hull(hulls, &mut self.columns).zip(&mut self.floats) {
            let position = float.pose.position + float.velocity * dt;
            let weight = DVec3::NEG_Y * (GRAVITY * hull.hull.mass_kg);
            let mut force = weight;
            let mut torque = DVec3::ZERO;
            for column in columns {
                let downhill =
                    column.stencils.slope(&self.head) * (-DENSITY * GRAVITY * hull.rest_m3);
                column.force += DVec3::new(downhill.x, 0.0, downhill.y);
                force += column.force;
                torque += column.arm.cross(column.force);
                let faces = column.stencils.faces.iter().zip(&mut self.water.flow);
                for ((face, flow), axis) in faces.zip([DVec3::X, DVec3::Z]) {
                    let impulse = -column.force.dot(axis) * dt;
                    face.scatter(flow, impulse / face_kg);
                    let (arm, part) = resultant(face, settings, position.y + column.arm.y);
                    self.imbalance.add(arm, axis * (impulse * part));
                }
            }
            let before = *float;
            float.accelerate(&hull.hull, force, torque, dt);
            let gained = (float.velocity - before.velocity) * hull.hull.mass_kg - weight * dt;
            self.imbalance.add(position - settings.center, gained);
            self.imbalance.angular +=
                float.angular_momentum(&hull.hull) - before.angular_momentum(&hull.hull);
        }
    }

    /// Moves both sides from where they started, at their new velocities.
    fn correct(&mut self, scene: Scene, dt: f64) {
        for (hull, float) in scene.hulls.iter().zip(&mut self.floats) {
            stop_at_walls(scene, hull, float, dt);
            float.pose = float.pose_after(dt);
        }
        let Field { level, flow } = &mut self.water;
        transport(scene, (&mut self.columns, &self.floats), flow, level, dt);
    }
}

/// Adds to `level` the volume that the flow and the hulls move in `dt`.
fn transport(
    Scene { grid, hulls, .. }: Scene,
    (columns, floats): (&mut [Column], &[Float]),
    flow: &[Vec<f64>; 2],
    level: &mut [f64],
    dt: f64,
) {
    grid.transport(flow, level, dt);
    for ((hull, columns), float) in by_hull(hulls, columns).zip(floats) {
        for column in columns {
            hull.displace(grid, (column, float), flow, level, dt);
        }
    }
}

fn by_hull<'a>(
    hulls: &'a [Floating],
    mut columns: &'a mut [Column],
) -> impl Iterator<Item = (&'a Floating, &'a mut [Column])> {
    hulls.iter().map_while(move |hull| Some((hull, columns.split_off_mut(..hull.column_count())?)))
}

/// Where a load scattered at `height_m` acts, from the basin's centre, and the part that arrives.
fn resultant(stencil: &Stencil, settings: &BasinSettings, height_m: f64) -> (DVec3, f64) {
    let (part, at) = stencil.resultant();
    (DVec3::new(at.x, height_m, at.y) - settings.center, part)
}

/// Removes the velocity that would take a hull through the bed or a wall in `dt`.
fn stop_at_walls(scene: Scene, hull: &Floating, float: &mut Float, dt: f64) {
    let reach = scene.reach_m(hull);
    let offset = float.pose.position - scene.settings.center;
    let lowest = DVec3::new(-reach.x, -scene.grid.depth_m, -reach.z);
    let slowest = ((lowest - offset) / dt).min(DVec3::ZERO);
    let fastest = ((reach - offset) / dt).max(DVec3::ZERO);
    float.velocity = float.velocity.max(slowest).min(fastest);
}

impl Scene<'_> {
    /// How far a hull's origin may be from the centre. Its columns stay a cell from the walls, so
    /// that all of their load falls on faces that can move.
    fn reach_m(&self, hull: &Floating) -> DVec3 {
        let reach = self.grid.size_m() / 2.0 - self.grid.cell_m - hull.radius_m();
        DVec3::new(reach.x, f64::INFINITY, reach.y)
    }

    pub(super) fn holds(&self, hull: &Floating, float: &Float) -> bool {
        const ROUNDING_M: f64 = 1e-6;
        let offset = (float.pose.position - self.settings.center).xz();
        offset.abs().cmple(self.reach_m(hull).xz() + ROUNDING_M).all()
    }
}
