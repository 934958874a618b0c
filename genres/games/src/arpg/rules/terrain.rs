//! Where there is room to walk, and the way round what is in between.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::arpg::dungeon::{Plan, REACH_M};
use crate::kit::grid::{FlowField, Grid};
use crate::kit::steering::Ground;

const CELL_M: f64 = 0.5;
/// Everyone's middle stays this far from a wall.
const CLEARANCE_M: f64 = 0.5;
/// A route is planned again when its goal has moved this far, but no more often than this.
const STALE: (f64, f64) = (1.5, 0.3);

pub(crate) fn survey(plan: &Plan) -> Grid {
    let cells = UVec2::splat((2.0 * REACH_M / CELL_M) as u32);
    Grid::new(DVec2::splat(-REACH_M), cells, CELL_M, |at| plan.has_room(at, CLEARANCE_M))
}

pub(super) fn slide(grid: &Grid, from: DVec3, to: DVec3) -> DVec3 {
    DVec3::from_flat(grid.slide(from.xz(), from.xz().move_towards(to.xz(), CELL_M)))
}

/// The way to a goal that may move. It plans only while that goal is out of sight.
pub(super) struct Route {
    field: FlowField,
    /// What the field leads to, and since when.
    planned: Option<(DVec2, f64)>,
}

impl Route {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { field: FlowField::new(grid), planned: None }
    }

    pub(super) fn forget(&mut self) {
        self.planned = None;
    }

    /// The unit direction in which to go on.
    pub(super) fn toward(&mut self, grid: &Grid, from: DVec2, goal: DVec2, time_s: f64) -> DVec2 {
        let straight = (goal - from).normalize_or_zero();
        if grid.is_clear(from, goal) {
            return straight;
        }
        let is_stale =
            |(old, at_s): (DVec2, f64)| old.distance(goal) > STALE.0 && time_s - at_s > STALE.1;
        if self.planned.is_none_or(is_stale) {
            self.field.lead_to(grid, [goal]);
            self.planned = Some((goal, time_s));
        }
        self.field.direction(grid, from).unwrap_or(straight)
    }
}
