//! The ground that a character can reach, as a navigation graph.
//!
//! A breadth-first flood fill spreads from the spawns over a grid of 0.5 m squares. A square has a
//! node for each floor above it. The node is at the square's centre, or as near to that as the
//! character's capsule can get. Each wave of the fill is probed in parallel and merged in order, so
//! the graph does not depend on the number of threads.

mod cells;
pub(super) mod probe;
mod size_limit;

use std::collections::HashMap;
use std::ops::ControlFlow;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use sightline_sim::physics::Physics;

use super::parallel;
use crate::LabError;
pub(super) use cells::{CellId, Cells};

pub(super) const SPACING_M: f64 = 0.5;
pub(super) const NODE_AREA_M2: f64 = SPACING_M * SPACING_M;
/// Steps on the grid, in x and z. Each is 45° from the last, and the even ones are along an axis.
pub(super) const DIRECTIONS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];
const AXIS_DIRECTIONS: [usize; 4] = [0, 2, 4, 6];
/// A thread is worth starting for this many nodes of a wave.
const NODES_PER_THREAD: usize = 32;

/// An index into [`Ground::nodes`].
pub(super) type NodeId = u32;

/// A place to stand.
pub(super) struct Node {
    pub(super) position: DVec3,
    /// Where a step in each of the [`DIRECTIONS`] leads. A drop has no link back.
    pub(super) links: [Option<NodeId>; 8],
    /// The number of steps to the nearest wall or ledge, which is 0 beside one.
    pub(super) clearance: u8,
}

#[derive(Default)]
pub(super) struct Ground {
    pub(super) nodes: Vec<Node>,
    squares: HashMap<IVec2, Vec<NodeId>>,
}

impl Ground {
    /// Finds all the ground that can be reached from `starts` without going below `kill_plane_y`.
    /// `progress` gets the area so far, and can stop the search.
    pub(super) fn find(
        physics: &Physics,
        starts: &[DVec3],
        kill_plane_y: f64,
        threads: usize,
        progress: impl Fn(f64) -> ControlFlow<()>,
    ) -> Result<Option<Self>, LabError> {
        if let Some(&first) = starts.first() {
            size_limit::check(physics, first)?;
        }
        let mut ground = Self::default();
        for &start in starts {
            let center = center_of(square_of(start));
            ground.node_at(probe::step(physics, start, center).unwrap_or(start));
        }

        let mut wave_start = 0;
        while wave_start < ground.nodes.len() {
            let wave = &ground.nodes[wave_start..];
            let wave_threads = threads.min(wave.len() / NODES_PER_THREAD);
            let exits = parallel::map(wave, wave_threads, |node| exits(physics, node.position));
            for (index, exits) in exits.iter().enumerate() {
                for &(direction, end) in exits.iter().filter(|(_, end)| end.y > kill_plane_y) {
                    let link = ground.node_at(end);
                    ground.nodes[wave_start + index].links[direction] = Some(link);
                }
            }
            wave_start += exits.len();
            if ground.area_m2() > size_limit::MAX_AREA_M2 {
                return Err(size_limit::too_large());
            }
            if progress(ground.area_m2()).is_break() {
                return Ok(None);
            }
        }
        ground.link_diagonals();
        ground.measure_clearance();
        Ok(Some(ground))
    }

    pub(super) fn area_m2(&self) -> f64 {
        self.nodes.len() as f64 * NODE_AREA_M2
    }

    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// The node for this square and floor, which is added if it is new.
    fn node_at(&mut self, position: DVec3) -> NodeId {
        let floors = self.squares.entry(square_of(position)).or_default();
        let is_same_floor = |id: &NodeId| {
            (self.nodes[*id as usize].position.y - position.y).abs() <= probe::STEP_HEIGHT_M
        };
        if let Some(id) = floors.iter().copied().find(is_same_floor) {
            return id;
        }
        let id = self.nodes.len() as NodeId;
        floors.push(id);
        self.nodes.push(Node { position, links: [None; 8], clearance: u8::MAX });
        id
    }

    /// A diagonal step needs no probe if both ways around it lead to the same node.
    fn link_diagonals(&mut self) {
        for id in 0..self.nodes.len() as NodeId {
            for first in AXIS_DIRECTIONS {
                let second = (first + 2) % 8;
                let around = |a, b| self.two_way_link(self.two_way_link(id, a)?, b);
                if let Some(corner) = around(first, second)
                    && around(second, first) == Some(corner)
                {
                    self.nodes[id as usize].links[first + 1] = Some(corner);
                }
            }
        }
    }

    /// The node in `direction`, if the opposite step leads back.
    pub(super) fn two_way_link(&self, from: NodeId, direction: usize) -> Option<NodeId> {
        let to = self.node(from).links[direction]?;
        (self.node(to).links[(direction + 4) % 8] == Some(from)).then_some(to)
    }

    /// A distance transform: a breadth-first search inward from every node at an edge.
    fn measure_clearance(&mut self) {
        let is_at_edge = |id: &NodeId| (0..8).any(|to| self.two_way_link(*id, to).is_none());
        let mut wave: Vec<NodeId> = (0..self.nodes.len() as NodeId).filter(is_at_edge).collect();
        for clearance in 0..u8::MAX {
            let mut next_wave = Vec::new();
            for id in wave {
                let node = &mut self.nodes[id as usize];
                if node.clearance == u8::MAX {
                    node.clearance = clearance;
                    next_wave.extend(node.links.iter().flatten());
                }
            }
            wave = next_wave;
        }
    }
}

/// Where the character can go from `feet` in one step or drop, with the direction of each.
fn exits(physics: &Physics, feet: DVec3) -> Vec<(usize, DVec3)> {
    let square = square_of(feet);
    let exit = |direction: usize| {
        let offset = DIRECTIONS[direction];
        let walked = probe::step(physics, feet, center_of(square + offset)).and_then(|end| {
            // A wall may have deflected the step into another of the neighbouring squares.
            let moved = square_of(end) - square;
            Some((DIRECTIONS.iter().position(|offset| *offset == moved)?, end))
        });
        walked.or_else(|| Some((direction, probe::drop_off(physics, feet, offset.as_dvec2())?)))
    };
    AXIS_DIRECTIONS.into_iter().filter_map(exit).collect()
}

fn square_of(point: DVec3) -> IVec2 {
    (point.xz() / SPACING_M).floor().as_ivec2()
}

fn center_of(square: IVec2) -> DVec2 {
    (square.as_dvec2() + 0.5) * SPACING_M
}
