//! Navigation: the walkable grid, and flow-field path finding on it.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::arpg::dungeon::{HALF_EXTENT_M, Layout};
use crate::kit::grid::{FlowField, Grid};
use crate::kit::steering::Ground;

const CELL_M: f64 = 0.5;
/// A character's centre stays this far from walls.
const CLEARANCE_M: f64 = 0.5;
/// The flow field is rebuilt when its goal has moved this far.
const REPLAN_DISTANCE_M: f64 = 1.5;
/// The minimum time between rebuilds.
const REPLAN_INTERVAL_S: f64 = 0.3;

pub(crate) fn build_grid(layout: &Layout) -> Grid {
    let cells = UVec2::splat((2.0 * HALF_EXTENT_M / CELL_M) as u32);
    Grid::new(DVec2::splat(-HALF_EXTENT_M), cells, CELL_M, |position| {
        layout.is_walkable(position, CLEARANCE_M)
    })
}

pub(super) fn slide(grid: &Grid, from: DVec3, to: DVec3) -> DVec3 {
    DVec3::from_flat(grid.slide(from.xz(), from.xz().move_towards(to.xz(), CELL_M)))
}

/// Finds a path to a goal that may move. It builds a flow field only when the straight line is
/// blocked.
pub(super) struct PathFinder {
    field: FlowField,
    /// The goal of the current field, and when it was built.
    planned: Option<(DVec2, f64)>,
}

impl PathFinder {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { field: FlowField::new(grid), planned: None }
    }

    pub(super) fn invalidate(&mut self) {
        self.planned = None;
    }

    /// The unit direction to move in.
    pub(super) fn toward(&mut self, grid: &Grid, from: DVec2, goal: DVec2, time_s: f64) -> DVec2 {
        let straight = (goal - from).normalize_or_zero();
        if grid.is_clear(from, goal) {
            return straight;
        }
        let is_stale = |(old, at_s): (DVec2, f64)| {
            old.distance(goal) > REPLAN_DISTANCE_M && time_s - at_s > REPLAN_INTERVAL_S
        };
        if self.planned.is_none_or(is_stale) {
            self.field.compute(grid, [goal]);
            self.planned = Some((goal, time_s));
        }
        self.field.direction(grid, from).unwrap_or(straight)
    }
}
