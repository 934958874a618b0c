//! Divides the survey into passes, which are independent of each other and can run on any thread.
//!
//! The level is cut into square tiles. A pass crosses one tile along one axis. Its cost is bounded,
//! so the survey's time grows linearly with the area.

use std::collections::BTreeMap;

use glam::IVec2;

use super::ground::{CellId, Cells, DIRECTIONS, Ground, NodeId};
use super::routes::{self, Crossings};

const TILE_M: i32 = 24;
/// Near obstacles, tiles overlap by this much, so that a doorway on their border is run through.
const OVERLAP_M: i32 = 2;
/// A cell is near an obstacle within this many grid steps, which is 3 m.
const NEAR_STEPS: u8 = 6;
/// The top speed in the passes for missed cells, in m/s.
const CAREFUL_SPEED: f64 = 2.0;

pub(super) enum Pass {
    /// Crosses cells along `axis`, one of the first four [`DIRECTIONS`].
    Cross { axis: usize, cells: Vec<(CellId, Crossings)>, max_speed: f64 },
    /// Walks up to each cell and stops in it.
    Approach(Vec<CellId>),
}

impl Pass {
    pub(super) fn cell_count(&self) -> usize {
        match self {
            Self::Cross { cells, .. } => cells.len(),
            Self::Approach(cells) => cells.len(),
        }
    }

    pub(super) fn max_speed(&self) -> f64 {
        match self {
            Self::Cross { max_speed, .. } => *max_speed,
            Self::Approach(_) => CAREFUL_SPEED,
        }
    }

    pub(super) fn routes(&self, ground: &Ground, all_cells: &Cells) -> Vec<Vec<NodeId>> {
        match self {
            Self::Cross { axis, cells, .. } => routes::plan(ground, all_cells, *axis, cells),
            Self::Approach(cells) => {
                let goals = cells.iter().map(|cell| all_cells.all[*cell].best_node);
                goals.map(|goal| routes::approach(ground, goal)).collect()
            }
        }
    }
}

/// Open ground is crossed along X and along Z. Ground near an obstacle is crossed both ways along
/// each, and along both diagonals.
pub(super) fn main_passes(ground: &Ground, cells: &Cells) -> Vec<Pass> {
    let clearance = |cell: CellId| ground.node(cells.all[cell].best_node).clearance;
    // A thin strip along a wall is left for the careful pass. A narrow corridor is not.
    let is_fringe = |cell: CellId| {
        let mut neighbours = ground.node(cells.all[cell].best_node).links.into_iter().flatten();
        clearance(cell) == 0 && neighbours.any(|node| ground.node(node).clearance > 0)
    };
    let is_near = |cell: CellId| clearance(cell) <= NEAR_STEPS;
    let mut passes = Vec::new();
    for (axis, direction) in DIRECTIONS.into_iter().enumerate().take(4) {
        let is_diagonal = axis % 2 == 1;
        let is_wanted = |cell| !is_fringe(cell) && (is_near(cell) || !is_diagonal);
        let overlap = |cell| if is_near(cell) { direction * OVERLAP_M } else { IVec2::ZERO };
        let crossings = |cell| match is_near(cell) && !is_diagonal {
            true => (cell, Crossings::Both),
            false => (cell, Crossings::Either),
        };
        for tile in tiles(cells, is_wanted, overlap) {
            let cells = tile.into_iter().map(crossings).collect();
            passes.push(Pass::Cross { axis, cells, max_speed: f64::INFINITY });
        }
    }
    passes
}

/// A slow pass over the cells that the main passes missed.
pub(super) fn careful_passes(cells: &Cells, is_missed: impl Fn(CellId) -> bool) -> Vec<Pass> {
    let pass = |tile: Vec<CellId>| Pass::Cross {
        axis: 0,
        cells: tile.into_iter().map(|cell| (cell, Crossings::Either)).collect(),
        max_speed: CAREFUL_SPEED,
    };
    tiles(cells, is_missed, |_| IVec2::ZERO).into_iter().map(pass).collect()
}

/// The last resort, for corners that the character cut even at a walk.
pub(super) fn approach_passes(cells: &Cells, is_missed: impl Fn(CellId) -> bool) -> Vec<Pass> {
    tiles(cells, is_missed, |_| IVec2::ZERO).into_iter().map(Pass::Approach).collect()
}

/// The wanted cells of each tile, in rows, so that a pass starts in a corner. A cell also belongs
/// to the tiles that are within its `overlap`, in either direction.
fn tiles(
    cells: &Cells,
    is_wanted: impl Fn(CellId) -> bool,
    overlap: impl Fn(CellId) -> IVec2,
) -> Vec<Vec<CellId>> {
    let origin = cells.all.iter().map(|cell| cell.square).fold(IVec2::MAX, IVec2::min);
    let mut wanted: Vec<CellId> = (0..cells.all.len()).filter(|cell| is_wanted(*cell)).collect();
    wanted.sort_by_key(|cell| cells.all[*cell].square.to_array());
    let mut tiles: BTreeMap<[i32; 2], Vec<CellId>> = BTreeMap::new();
    for cell in wanted {
        let square = cells.all[cell].square - origin;
        for reached in [square, square + overlap(cell), square - overlap(cell)] {
            // This division rounds towards zero, so there is no tile before the first.
            let tile = tiles.entry((reached / TILE_M).to_array()).or_default();
            if tile.last() != Some(&cell) {
                tile.push(cell);
            }
        }
    }
    tiles.into_values().collect()
}
