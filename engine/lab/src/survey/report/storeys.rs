//! Divides the ground into storeys, so that no cell on a map hides another.
//!
//! Cells are taken from the lowest up. When one lies over a cell of the current storey, a new storey
//! starts a little below it. So hills and terraces share a map, and a floor over a room does not.

use std::collections::HashMap;

use glam::IVec2;

use crate::survey::ground::{CellId, Cells};

/// A storey starts this far below the cell that needs it, to take in the rest of an uneven floor.
const MARGIN_M: f64 = 0.9;
/// The top and the foot of a cliff can share a square. Two cells overlap only if their areas add up
/// to more than this.
const OVERLAP_M2: f64 = 1.3;

/// The cells of each storey. Both the storeys and their cells are in order of height.
pub(super) fn split(cells: &Cells) -> Vec<Vec<CellId>> {
    let height = |id: CellId| cells.all[id].floor_y;
    let mut by_height: Vec<CellId> = (0..cells.all.len()).collect();
    by_height.sort_by(|a, b| height(*a).total_cmp(&height(*b)));

    let mut storeys = Vec::new();
    let mut current: Vec<CellId> = Vec::new();
    let mut highest_in_square: HashMap<IVec2, CellId> = HashMap::new();
    for id in by_height {
        let cell = &cells.all[id];
        if let Some(below) = highest_in_square.insert(cell.square, id)
            && current.first().is_some_and(|lowest| height(below) >= height(*lowest))
            && cells.all[below].area_m2 + cell.area_m2 > OVERLAP_M2
        {
            let lower = current.partition_point(|it| height(*it) < cell.floor_y - MARGIN_M);
            let upper = current.split_off(lower);
            storeys.push(std::mem::replace(&mut current, upper));
        }
        current.push(id);
    }
    storeys.push(current);
    storeys.retain(|storey| !storey.is_empty());
    storeys
}
