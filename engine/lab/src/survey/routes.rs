//! Plans routes that cross a set of cells, back and forth along one axis.
//!
//! This is boustrophedon (lawnmower) coverage on the navigation graph. The route follows a lane
//! along the axis for as long as cells ahead still need crossing, and bends around pillars and
//! along walls. Dijkstra's algorithm then finds the way to the nearest cell that is left. Those
//! connections are what go through doorways and around the ends of walls.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::ground::{CellId, Cells, DIRECTIONS, Ground, NodeId};

/// A lane ends after this many steps with no cell to cross.
const MAX_IDLE_STEPS: usize = 8;
/// A lane continues this far past its last cell, because the character turns early.
const OVERRUN_STEPS: usize = 1;
/// The costs of a step along an axis, of a diagonal one, and of ending beside a wall or a ledge.
const STRAIGHT_COST: u32 = 5;
const DIAGONAL_COST: u32 = 7;
const EDGE_COST: u32 = 8;
/// About 16 m. A cell that is further away starts a new route.
const MAX_CONNECTION_COST: u32 = 160;
const APPROACH_NODES: usize = 4;

/// The directions along the axis in which a cell has yet to be crossed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crossings {
    Either,
    Both,
    Only(usize),
}

/// A step of a route: its direction, and where it ends.
type Step = (usize, NodeId);

/// Routes that cross each of the `wanted` cells. `axis` is one of the first four directions.
pub(super) fn plan(
    ground: &Ground,
    cells: &Cells,
    axis: usize,
    wanted: &[(CellId, Crossings)],
) -> Vec<Vec<NodeId>> {
    let mut planner = Planner { ground, cells, axis, left: wanted.iter().copied().collect() };
    let mut routes = Vec::new();
    for (cell, _) in wanted {
        while planner.left.contains_key(cell) {
            routes.push(planner.route_from(cells.all[*cell].best_node));
        }
    }
    routes
}

/// A short route that ends at `goal`, and comes from the most open ground nearby.
pub(super) fn approach(ground: &Ground, goal: NodeId) -> Vec<NodeId> {
    let outward = |&node: &NodeId| {
        let neighbours = (0..DIRECTIONS.len()).filter_map(|to| ground.two_way_link(node, to));
        let most_open = neighbours.max_by_key(|next| ground.node(*next).clearance)?;
        (ground.node(most_open).clearance > ground.node(node).clearance).then_some(most_open)
    };
    let mut route: Vec<NodeId> =
        std::iter::successors(Some(goal), outward).take(APPROACH_NODES).collect();
    route.reverse();
    route
}

struct Planner<'a> {
    ground: &'a Ground,
    cells: &'a Cells,
    axis: usize,
    left: HashMap<CellId, Crossings>,
}

impl Planner<'_> {
    fn route_from(&mut self, start: NodeId) -> Vec<NodeId> {
        let mut route = vec![start];
        loop {
            let here = route[route.len() - 1];
            let directions = [self.axis, self.axis + 4].into_iter();
            let lanes = directions
                .filter(|direction| self.needs_crossing(here, *direction))
                .map(|direction| (direction, self.lane(here, direction)));
            if let Some((direction, lane)) = lanes.max_by_key(|(_, lane)| lane.len()) {
                self.cross(here, direction);
                for node in lane {
                    self.cross(node, direction);
                    route.push(node);
                }
                continue;
            }
            let Some(connection) = self.connection(here) else { return route };
            route.extend(connection);
        }
    }

    /// Whether passing through `node` in `direction` crosses a cell that is left. A node beside a
    /// wall does not count if its cell has a better one.
    fn needs_crossing(&self, node: NodeId, direction: usize) -> bool {
        let cell = self.cells.of_node(node);
        let is_wanted = match self.left.get(&cell) {
            None => false,
            Some(Crossings::Only(only)) => *only == direction,
            Some(Crossings::Either | Crossings::Both) => true,
        };
        is_wanted && (!self.is_at_edge(node) || self.is_at_edge(self.cells.all[cell].best_node))
    }

    fn cross(&mut self, node: NodeId, direction: usize) {
        if !self.needs_crossing(node, direction) {
            return;
        }
        let cell = self.cells.of_node(node);
        if self.left.remove(&cell) == Some(Crossings::Both) {
            self.left.insert(cell, Crossings::Only((direction + 4) % 8));
        }
    }

    fn is_at_edge(&self, node: NodeId) -> bool {
        self.ground.node(node).clearance == 0
    }

    /// The nodes after `start` in `direction`, up to the last cell that needs crossing.
    fn lane(&self, start: NodeId, direction: usize) -> Vec<NodeId> {
        let mut lane = Vec::new();
        let mut useful_steps = 0;
        let mut here = start;
        while lane.len() < useful_steps + MAX_IDLE_STEPS {
            let links = self.ground.node(here).links;
            let ahead = [0, 1, 7].into_iter().filter_map(|turn| links[(direction + turn) % 8]);
            let Some(next) = ahead.min_by_key(|node| self.is_at_edge(*node)) else { break };
            here = next;
            lane.push(here);
            if self.needs_crossing(here, direction) {
                useful_steps = lane.len();
            }
        }
        let overrun = lane[useful_steps..].iter().take(OVERRUN_STEPS);
        let overrun_steps = overrun.take_while(|node| !self.is_at_edge(**node)).count();
        lane.truncate(useful_steps + overrun_steps);
        lane
    }

    /// The nodes after `start` on the cheapest way to a cell that is left.
    fn connection(&self, start: NodeId) -> Option<Vec<NodeId>> {
        let mut came_from = HashMap::new();
        let mut open = BinaryHeap::from([Reverse((0, start, start))]);
        while let Some(Reverse((cost, node, previous))) = open.pop() {
            if came_from.contains_key(&node) {
                continue;
            }
            came_from.insert(node, previous);
            if self.needs_crossing(node, self.axis) || self.needs_crossing(node, self.axis + 4) {
                let back = std::iter::successors(Some(node), |node| Some(came_from[node]));
                let mut path: Vec<NodeId> = back.take_while(|node| *node != start).collect();
                path.reverse();
                return Some(path);
            }
            for step @ (_, next) in self.steps_from(node) {
                let cost = cost + self.cost_of(step);
                if cost <= MAX_CONNECTION_COST && !came_from.contains_key(&next) {
                    open.push(Reverse((cost, next, node)));
                }
            }
        }
        None
    }

    fn steps_from(&self, node: NodeId) -> impl Iterator<Item = Step> {
        let links = self.ground.node(node).links.into_iter().enumerate();
        links.filter_map(|(direction, link)| Some((direction, link?)))
    }

    fn cost_of(&self, (direction, end): Step) -> u32 {
        let length_cost = if direction % 2 == 0 { STRAIGHT_COST } else { DIAGONAL_COST };
        length_cost + if self.is_at_edge(end) { EDGE_COST } else { 0 }
    }
}
