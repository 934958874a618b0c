//! Flow-field pathfinding: one search gives every cell its direction, so the cost does not depend
//! on the number of units.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2, Vec2};

use super::Grid;

/// The walking distance from each cell of a grid to the nearest goal.
///
/// The distances come from the fast marching method: Dijkstra's algorithm, with an update that
/// solves the eikonal equation from two neighbours. Unlike a search over eight neighbours it has no
/// preferred direction, so units cross open ground in straight lines.
#[derive(Clone, Debug)]
pub(crate) struct FlowField {
    /// In cells. Infinity where there is no path.
    distances: Vec<f32>,
    /// The priority queue. An entry has a distance's bits above its cell's index; non-negative
    /// floats sort in the same order as their bits.
    queue: BinaryHeap<Reverse<u64>>,
}

impl FlowField {
    /// A field with no goal. Use it only with grids of the same size as `grid`.
    pub(crate) fn new(grid: &Grid) -> Self {
        let cells = grid.open.len();
        Self { distances: vec![f32::INFINITY; cells], queue: BinaryHeap::with_capacity(cells) }
    }

    /// Computes the distances to the nearest of `goals`. A goal in a blocked cell moves to an open
    /// one.
    pub(crate) fn compute(&mut self, grid: &Grid, goals: impl IntoIterator<Item = DVec2>) {
        self.distances.fill(f32::INFINITY);
        let goals = goals.into_iter().filter_map(|goal| grid.nearest_open(goal));
        for index in goals.filter_map(|goal| grid.index(grid.cell(goal))) {
            self.relax(index, 0.0);
        }
        while let Some(Reverse(entry)) = self.queue.pop() {
            let index = entry as u32 as i32;
            let distance = f32::from_bits((entry >> 32) as u32);
            if distance > self.distances[index as usize] {
                continue;
            }
            let cell = IVec2::new(index % grid.cells.x, index / grid.cells.x);
            for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                let next = cell + step;
                let Some(index) = grid.open_index(next).filter(|at| self.distances[*at] > distance)
                else {
                    continue;
                };
                let beside =
                    self.at(grid, next + step.perp()).min(self.at(grid, next - step.perp()));
                // If two perpendicular neighbours have distances, the wavefront crosses the cell
                // diagonally.
                let lead = distance - beside;
                let diagonal = (distance + beside + (2.0 - lead * lead).sqrt()) / 2.0;
                self.relax(
                    index,
                    if (0.0..1.0).contains(&lead) { diagonal } else { distance + 1.0 },
                );
            }
        }
    }

    /// The unit direction to walk in. `None` in a goal's cell, or where there is no path.
    pub(crate) fn direction(&self, grid: &Grid, at: DVec2) -> Option<DVec2> {
        let cell = grid.cell(at);
        let here = self.at(grid, cell);
        let downhill = |axis: IVec2| {
            let ahead = self.at(grid, cell + axis);
            let behind = self.at(grid, cell - axis);
            // From a blocked cell, the gradient towards any open neighbour is 1.
            let lowest = ahead.min(behind);
            let fall = if lowest < here { (here - lowest).min(1.0) } else { 0.0 };
            if ahead <= behind { fall } else { -fall }
        };
        Some(Vec2::new(downhill(IVec2::X), downhill(IVec2::Y)).try_normalize()?.as_dvec2())
    }

    /// The walking distance to the nearest goal, if there is a path.
    pub(crate) fn distance_m(&self, grid: &Grid, at: DVec2) -> Option<f64> {
        Some(f64::from(self.at(grid, grid.cell(at))) * grid.cell_m).filter(|far| far.is_finite())
    }

    fn at(&self, grid: &Grid, cell: IVec2) -> f32 {
        grid.index(cell).map_or(f32::INFINITY, |index| self.distances[index])
    }

    fn relax(&mut self, index: usize, distance: f32) {
        if distance < self.distances[index] {
            self.distances[index] = distance;
            self.queue.push(Reverse(u64::from(distance.to_bits()) << 32 | index as u64));
        }
    }
}
