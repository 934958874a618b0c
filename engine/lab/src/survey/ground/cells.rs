//! The reachable ground in cells of 1 m, which coverage and trouble are counted in.

use std::collections::HashMap;

use glam::{DVec3, IVec2, Vec3Swizzles};

use super::{Ground, NODE_AREA_M2, NodeId};

/// Points of one square metre are on the same floor if their heights are this close.
const SAME_FLOOR_M: f64 = 1.0;

/// An index into [`Cells::all`].
pub(in crate::survey) type CellId = usize;

/// The reachable part of one square metre of one floor.
pub(in crate::survey) struct Cell {
    /// The x and z of its lowest corner.
    pub(in crate::survey) square: IVec2,
    pub(in crate::survey) floor_y: f64,
    pub(in crate::survey) area_m2: f64,
    /// The node in it that is furthest from walls and ledges.
    pub(in crate::survey) best_node: NodeId,
}

#[derive(Default)]
pub(in crate::survey) struct Cells {
    pub(in crate::survey) all: Vec<Cell>,
    of_node: Vec<CellId>,
    squares: HashMap<IVec2, Vec<CellId>>,
}

impl Cells {
    pub(in crate::survey) fn new(ground: &Ground) -> Self {
        let mut cells = Self::default();
        for (node, node_id) in ground.nodes.iter().zip(0..) {
            let id = cells.at(node.position).unwrap_or_else(|| cells.add(node.position, node_id));
            let cell = &mut cells.all[id];
            cell.area_m2 += NODE_AREA_M2;
            if node.clearance > ground.node(cell.best_node).clearance {
                cell.best_node = node_id;
            }
            cells.of_node.push(id);
        }
        cells
    }

    /// The cell that a character with its feet here is in.
    pub(in crate::survey) fn at(&self, feet: DVec3) -> Option<CellId> {
        let gap_m = |id: &CellId| (self.all[*id].floor_y - feet.y).abs();
        let floors = self.squares.get(&feet.xz().floor().as_ivec2())?.iter().copied();
        floors.filter(|id| gap_m(id) <= SAME_FLOOR_M).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
    }

    pub(in crate::survey) fn of_node(&self, node: NodeId) -> CellId {
        self.of_node[node as usize]
    }

    fn add(&mut self, position: DVec3, best_node: NodeId) -> CellId {
        let id = self.all.len();
        let square = position.xz().floor().as_ivec2();
        self.squares.entry(square).or_default().push(id);
        self.all.push(Cell { square, floor_y: position.y, area_m2: 0.0, best_node });
        id
    }
}
