//! Two-way water: a shallow-water height field that moves hulls and is moved by them.
//!
//! `grid` has the water's equations, `floating` the loads on a hull, and `step` the order in which
//! the two sides exchange them.

mod floating;
mod grid;
mod settings;
mod step;

use std::f64::consts::FRAC_PI_2;
use std::mem::swap;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use sightline_camera::Pose;

use self::floating::Floating;
use self::grid::{Field, Grid};
pub use self::settings::{BasinError, BasinSettings};
use self::settings::{CELLS_PER_SIDE, MAX_SUBSTEPS, is_positive, require};
use self::step::{Scene, Solver};
use super::float::{DENSITY, Float, Hull};
use super::water::{Coupling, GRAVITY, Surface, Water};

/// A tick whose relative errors are larger than this is not committed.
const MAX_ERROR: f64 = 1e-9;

/// A bounded body of water, and the hulls that float in it.
///
/// As a [`Water`], it gives the surface at any instant of the last tick. [`Basin::floats_at`]
/// gives the hulls at the same instant. Hulls do not collide with each other.
#[derive(Clone, Debug)]
pub struct Basin {
    settings: BasinSettings,
    grid: Grid,
    hulls: Vec<Floating>,
    water: Field,
    /// The start and the end of the last tick.
    ends: [TickEnd; 2],
    solver: Solver,
}

/// What is drawn at one instant.
#[derive(Clone, Debug)]
struct TickEnd {
    time_s: f64,
    surface: Vec<f64>,
    floats: Vec<Float>,
}

/// How well a tick conserved what it should.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Balance {
    /// The change in the water's volume, relative to that volume.
    pub volume_error: f64,
    /// The sum of the impulses that the hulls and the water gave each other, relative to the
    /// impulse of the hulls' weight. It is the larger of the linear and the angular error, which
    /// is also divided by the distance from the basin's centre to a corner.
    pub impulse_error: f64,
    /// How many steps the tick was divided into.
    pub substeps: u32,
}

impl Basin {
    /// Still water with no hulls.
    pub fn new(settings: BasinSettings) -> Result<Self, BasinError> {
        let BasinSettings { center, cells, cell_m, depth_m, friction_per_s } = settings;
        if !cells.to_array().iter().all(|side| CELLS_PER_SIDE.contains(side)) {
            return Err(BasinError::Cells(cells));
        }
        require(center.is_finite(), "center")?;
        require(is_positive(cell_m), "cell_m")?;
        require(is_positive(depth_m), "depth_m")?;
        require(friction_per_s == 0.0 || is_positive(friction_per_s), "friction_per_s")?;
        let corner = center.xz() - cells.as_dvec2() * (cell_m / 2.0);
        let grid = Grid { corner, cells, cell_m, depth_m };
        let still = TickEnd { time_s: 0.0, surface: grid.zeros(), floats: Vec::new() };
        Ok(Self {
            settings,
            grid,
            hulls: Vec::new(),
            water: Field::still(&grid),
            ends: [still.clone(), still],
            solver: Solver::new(&grid),
        })
    }

    /// What it was made from.
    pub fn settings(&self) -> &BasinSettings {
        &self.settings
    }

    /// Adds a hull at rest at `pose`, without disturbing the surface, and returns its index.
    pub fn launch(&mut self, hull: Hull, pose: Pose) -> Result<usize, BasinError> {
        require(hull.size.to_array().into_iter().all(is_positive), "a hull's size")?;
        require(is_positive(hull.mass_kg), "a hull's mass")?;
        require(pose.position.is_finite() && pose.rotation.is_finite(), "a hull's pose")?;
        let (hull, float) = (Floating::new(hull, &self.grid), Float::new(pose));
        if !self.scene().holds(&hull, &float) {
            return Err(BasinError::HullOutside(self.hulls.len()));
        }
        let height_m = pose.position.y - self.settings.center.y;
        for column in hull.columns(&self.grid, pose) {
            let cells = column.stencils.cells;
            let displaced_m3 =
                hull.displaced_m3(&column, height_m, cells.gather(&self.ends[1].surface));
            cells.scatter(
                &mut self.water.level,
                (hull.rest_m3 - displaced_m3) / self.grid.cell_m2(),
            );
        }
        self.hulls.push(hull);
        self.ends.iter_mut().for_each(|end| end.floats.push(float));
        Ok(self.hulls.len() - 1)
    }

    /// The hulls after the last tick, in the order of their launch.
    pub fn floats(&self) -> &[Float] {
        &self.ends[1].floats
    }

    /// To row, sail or collide, add to a hull's velocity and spin before the tick.
    pub fn floats_mut(&mut self) -> &mut [Float] {
        &mut self.ends[1].floats
    }

    /// The hulls at an instant of the last tick.
    pub fn floats_at(&self, time_s: f64) -> impl Iterator<Item = Float> {
        let (alpha, [start, end]) = (self.alpha(time_s), &self.ends);
        end.floats
            .iter()
            .zip(&start.floats)
            .map(move |(end, start)| end.interpolated_from(start, alpha))
    }

    /// Adds a smooth mound of water round the world x and z of `at`, for a splash or a wave maker.
    /// A negative height makes a hollow.
    pub fn raise(&mut self, at: DVec2, radius_m: f64, height_m: f64) -> Result<(), BasinError> {
        require(at.is_finite() && height_m.is_finite() && is_positive(radius_m), "a mound")?;
        let Grid { corner, cells, cell_m, .. } = self.grid;
        let cell = |point: DVec2| ((point - corner) / cell_m).as_uvec2().min(cells - 1);
        let (first, last) = (cell(at - radius_m), cell(at + radius_m));
        for cell in
            (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| UVec2::new(x, z)))
        {
            let away = (corner + (cell.as_dvec2() + 0.5) * cell_m).distance(at) / radius_m;
            if away < 1.0 {
                self.water.level[self.grid.index(cell)] +=
                    height_m * (away * FRAC_PI_2).cos().powi(2);
            }
        }
        Ok(())
    }

    /// Runs the tick that starts at `time_s`. After an error, the water and the hulls are both as
    /// they were.
    pub fn tick(&mut self, time_s: f64, dt: f64) -> Result<Balance, BasinError> {
        require(time_s.is_finite() && is_positive(dt), "the tick's time")?;
        let scene = Scene { settings: &self.settings, grid: &self.grid, hulls: &self.hulls };
        let [start, end] = &mut self.ends;
        for (index, (hull, float)) in self.hulls.iter().zip(&end.floats).enumerate() {
            require(float.is_finite(), "a hull's pose or velocity")?;
            if !scene.holds(hull, float) {
                return Err(BasinError::HullOutside(index));
            }
        }

        self.solver.start_from(&self.water, &end.floats);
        let substeps = (dt / self.solver.longest_step_s(scene)).ceil().max(1.0) as u32;
        if substeps > MAX_SUBSTEPS {
            return Err(BasinError::Substeps(substeps));
        }
        for _ in 0..substeps {
            self.solver.step(scene, dt / f64::from(substeps));
        }

        let balance = balance(scene, &self.water, &self.solver, dt, substeps);
        let is_balanced = balance.volume_error <= MAX_ERROR && balance.impulse_error <= MAX_ERROR;
        if !is_balanced || !self.solver.floats.iter().all(Float::is_finite) {
            return Err(BasinError::Unbalanced);
        }
        swap(start, end);
        swap(&mut self.water, &mut self.solver.water);
        swap(&mut end.surface, &mut self.solver.head);
        swap(&mut end.floats, &mut self.solver.floats);
        start.time_s = time_s;
        end.time_s = time_s + dt;
        Ok(balance)
    }

    /// The volume of the water alone.
    pub fn volume_m3(&self) -> f64 {
        let displaced = self.hulls.iter().map(|hull| hull.rest_m3 * hull.column_count() as f64);
        let at_rest_m3 = self.grid.size_m().element_product() * self.grid.depth_m;
        at_rest_m3 + sum(&self.water.level) * self.grid.cell_m2() - displaced.sum::<f64>()
    }

    /// The kinetic and potential energy of the water and the hulls. Still water alone has none.
    pub fn energy_j(&self) -> f64 {
        let squares = |values: &Vec<f64>| values.iter().map(|value| value * value).sum::<f64>();
        let potential = GRAVITY * squares(&self.water.level);
        let kinetic = self.grid.depth_m * self.water.flow.iter().map(squares).sum::<f64>();
        let hulls = self.hulls.iter().zip(self.floats()).map(|(hull, float)| {
            let height_m = float.pose.position.y - self.settings.center.y;
            hull.energy_j(&self.grid, float, height_m, &self.water.level)
        });
        DENSITY * self.grid.cell_m2() * (potential + kinetic) / 2.0 + hulls.sum::<f64>()
    }

    /// Every number that affects later ticks, for a state hash.
    pub fn state(&self) -> impl Iterator<Item = f64> {
        let floats = self.floats().iter().flat_map(|float| {
            let vectors = [float.pose.position, float.velocity, float.spin];
            vectors.into_iter().flat_map(|it| it.to_array()).chain(float.pose.rotation.to_array())
        });
        self.water.level.iter().chain(self.water.flow.iter().flatten()).copied().chain(floats)
    }

    fn scene(&self) -> Scene<'_> {
        Scene { settings: &self.settings, grid: &self.grid, hulls: &self.hulls }
    }

    /// How far through the last tick `time_s` is, from 0 to 1.
    fn alpha(&self, time_s: f64) -> f64 {
        let [start, end] = &self.ends;
        if time_s < end.time_s { ((time_s - start.time_s) / self.tick_s()).max(0.0) } else { 1.0 }
    }

    /// The length of the last tick. It is never zero, even before the first.
    fn tick_s(&self) -> f64 {
        (self.ends[1].time_s - self.ends[0].time_s).max(f64::EPSILON)
    }
}

impl Water for Basin {
    /// A time outside the last tick gives its nearer end, and a point outside the basin gives the
    /// nearest water. The current is that of the tick's end.
    fn sample(&self, time_s: f64, surfaces: &mut [Surface]) {
        let (alpha, [start, end]) = (self.alpha(time_s), &self.ends);
        for surface in surfaces {
            let stencils = self.grid.stencils(surface.point.xz());
            let [before, after] = [start, end].map(|end| stencils.cells.gather(&end.surface));
            let level = before + (after - before) * alpha;
            let slope = stencils.slope(&start.surface).lerp(stencils.slope(&end.surface), alpha);
            let normal = DVec3::new(-slope.x, 1.0, -slope.y).normalize();
            let flow = stencils.flow(&self.water.flow);
            *surface = Surface {
                point: surface.point.with_y(self.settings.center.y + level),
                normal: Some(normal),
                speed: Some((after - before) / self.tick_s() * normal.y),
                current: Some(DVec3::new(flow.x, 0.0, flow.y)),
                depth_m: Some((self.grid.depth_m + level).max(0.0)),
            };
        }
    }

    fn coupling(&self) -> Coupling {
        Coupling::TwoWayExplicit
    }
}

fn balance(scene: Scene, before: &Field, after: &Solver, dt: f64, substeps: u32) -> Balance {
    let cell_count = scene.grid.cells.as_dvec2().element_product();
    let mean_rise_m = (sum(&after.water.level) - sum(&before.level)) / cell_count;
    let weight = GRAVITY * scene.hulls.iter().map(|it| it.hull.mass_kg).sum::<f64>();
    let lever_m = scene.grid.size_m().length() / 2.0;
    let impulse = after.imbalance.linear.length().max(after.imbalance.angular.length() / lever_m);
    Balance {
        volume_error: mean_rise_m.abs() / scene.grid.depth_m,
        impulse_error: if scene.hulls.is_empty() { 0.0 } else { impulse / (weight * dt) },
        substeps,
    }
}

/// Sums in eight lanes, which the compiler can vectorise; one running total would not be.
fn sum(values: &[f64]) -> f64 {
    let (chunks, rest) = values.as_chunks::<8>();
    let add = |lanes: [f64; 8], chunk: &[f64; 8]| std::array::from_fn(|at| lanes[at] + chunk[at]);
    chunks.iter().fold([0.0; 8], add).iter().chain(rest).sum()
}
