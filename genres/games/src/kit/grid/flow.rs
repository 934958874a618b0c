//! The way to a goal from everywhere at once, so that a crowd costs no more than one walker.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2, Vec2};

use super::Grid;

/// How far each cell of a grid is from the nearest goal, on foot.
///
/// The distances come from the fast marching method. Unlike a search over eight neighbours it
/// favours no direction, so walkers cross open ground in straight lines.
#[derive(Clone, Debug)]
pub(crate) struct FlowField {
    /// In cells. Infinity where there is no way.
    distances: Vec<f32>,
    /// Distances as their bits, which sort as they do, each above its cell's index.
    front: BinaryHeap<Reverse<u64>>,
}

impl FlowField {
    /// A field that leads nowhere yet. Use it only with grids of this one's size.
    pub(crate) fn new(grid: &Grid) -> Self {
        let cells = grid.open.len();
        Self { distances: vec![f32::INFINITY; cells], front: BinaryHeap::with_capacity(cells) }
    }

    /// Works out the ways to the nearest of `goals`. One in a closed cell moves to an open one.
    pub(crate) fn lead_to(&mut self, grid: &Grid, goals: impl IntoIterator<Item = DVec2>) {
        self.distances.fill(f32::INFINITY);
        let goals = goals.into_iter().filter_map(|goal| grid.nearest_open(goal));
        for index in goals.filter_map(|goal| grid.index(grid.cell(goal))) {
            self.reach(index, 0.0);
        }
        while let Some(Reverse(entry)) = self.front.pop() {
            let (index, distance) = (entry as u32 as i32, f32::from_bits((entry >> 32) as u32));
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
                // A front that has passed two of a cell's neighbours crosses it at a slant.
                let lead = distance - beside;
                let slanted = (distance + beside + (2.0 - lead * lead).sqrt()) / 2.0;
                self.reach(
                    index,
                    if (0.0..1.0).contains(&lead) { slanted } else { distance + 1.0 },
                );
            }
        }
    }

    /// The unit direction to walk in. There is none in a goal's cell, or where there is no way.
    pub(crate) fn direction(&self, grid: &Grid, at: DVec2) -> Option<DVec2> {
        let cell = grid.cell(at);
        let here = self.at(grid, cell);
        let downhill = |axis: IVec2| {
            let (ahead, behind) = (self.at(grid, cell + axis), self.at(grid, cell - axis));
            // From a closed cell, any open neighbour is one step down.
            let lowest = ahead.min(behind);
            let fall = if lowest < here { (here - lowest).min(1.0) } else { 0.0 };
            if ahead <= behind { fall } else { -fall }
        };
        Some(Vec2::new(downhill(IVec2::X), downhill(IVec2::Y)).try_normalize()?.as_dvec2())
    }

    /// How far there is to walk, if there is a way.
    pub(crate) fn distance_m(&self, grid: &Grid, at: DVec2) -> Option<f64> {
        Some(f64::from(self.at(grid, grid.cell(at))) * grid.cell_m).filter(|far| far.is_finite())
    }

    fn at(&self, grid: &Grid, cell: IVec2) -> f32 {
        grid.index(cell).map_or(f32::INFINITY, |index| self.distances[index])
    }

    fn reach(&mut self, index: usize, distance: f32) {
        if distance < self.distances[index] {
            self.distances[index] = distance;
            self.front.push(Reverse(u64::from(distance.to_bits()) << 32 | index as u64));
        }
    }
}
