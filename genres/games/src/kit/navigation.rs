//! Waypoint-graph pathfinding. The links between waypoints are found by casting rays in the level.

use glam::{DVec3, Vec3Swizzles};
use sightline_sim::physics::Physics;
pub(crate) use sightline_sim::physics::walking::walk;
use sightline_sim::physics::walking::{KNEE_HEIGHT_M, is_clear};

/// The longest straight segment that is tested.
const MAX_SEGMENT_M: f64 = 22.0;
/// The limits of a jump up, and of a drop down.
const MAX_JUMP_HEIGHT_M: f64 = 1.1;
const MAX_JUMP_LENGTH_M: f64 = 4.4;
const MAX_DROP_HEIGHT_M: f64 = 2.6;
const MAX_DROP_LENGTH_M: f64 = 7.0;

/// One straight segment of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PathSegment {
    pub(crate) to: DVec3,
    /// Whether it needs a jump.
    pub(crate) needs_jump: bool,
}

impl PathSegment {
    /// The straight segment from `from` to `to`, both on the ground, if a character can traverse
    /// it.
    pub(crate) fn find(physics: &Physics, from: DVec3, to: DVec3) -> Option<Self> {
        let length_m = from.xz().distance(to.xz());
        let rise_m = to.y - from.y;
        if length_m > MAX_SEGMENT_M {
            return None;
        }
        if walk(physics, from, to).is_some_and(|end| (end.y - to.y).abs() < KNEE_HEIGHT_M) {
            return Some(Self { to, needs_jump: false });
        }
        let leap =
            (KNEE_HEIGHT_M..MAX_JUMP_HEIGHT_M).contains(&rise_m) && length_m < MAX_JUMP_LENGTH_M;
        let drop =
            (KNEE_HEIGHT_M..MAX_DROP_HEIGHT_M).contains(&-rise_m) && length_m < MAX_DROP_LENGTH_M;
        let top = from.y.max(to.y);
        ((leap || drop) && is_clear(physics, from.with_y(top), to.with_y(top)))
            .then_some(Self { to, needs_jump: leap })
    }
}

/// A waypoint graph, with the shortest path length between every pair of points.
pub(crate) struct Waypoints {
    points: Vec<DVec3>,
    /// Indexed by start, then by end. Infinity where there is no path.
    lengths_m: Vec<Vec<f64>>,
    /// The same, for direct links only.
    links_m: Vec<Vec<f64>>,
}

impl Waypoints {
    /// The limit on the number of waypoints. Linking them takes cubic time.
    pub(crate) const MAX_POINTS: usize = 256;

    pub(crate) fn link(physics: &Physics, points: Vec<DVec3>) -> Self {
        let direct = |from: DVec3, to| {
            PathSegment::find(physics, from, to).map_or(f64::INFINITY, |_| from.distance(to))
        };
        let row = |&from: &DVec3| points.iter().map(|&to| direct(from, to)).collect();
        let mut lengths_m: Vec<Vec<f64>> = points.iter().map(row).collect();
        let links_m = lengths_m.clone();
        // All-pairs shortest paths (Floyd–Warshall).
        for via in 0..points.len() {
            let onward = lengths_m[via].clone();
            for row in &mut lengths_m {
                let to_via = row[via];
                for (length, rest) in row.iter_mut().zip(&onward) {
                    *length = length.min(to_via + rest);
                }
            }
        }
        Self { points, lengths_m, links_m }
    }

    pub(crate) fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// The waypoint after `from` on the shortest path to `goal`, if there is one. It casts no rays.
    pub(crate) fn next_waypoint(&self, from: usize, goal: usize) -> Option<usize> {
        let total_m = |via: &usize| self.links_m[from][*via] + self.lengths_m[*via][goal];
        let onward = (0..self.points.len()).filter(|via| *via != from && total_m(via).is_finite());
        onward.min_by(|a, b| total_m(a).total_cmp(&total_m(b))).filter(|_| from != goal)
    }

    /// The first segment of the shortest path from `from` to `goal`.
    pub(crate) fn next_segment(
        &self,
        physics: &Physics,
        from: DVec3,
        goal: DVec3,
    ) -> Option<PathSegment> {
        /// A waypoint within this distance counts as reached, and is skipped.
        const REACHED_M: f64 = 0.7;
        PathSegment::find(physics, from, goal).or_else(|| {
            let last = self
                .best(
                    |_, point| point.distance(goal),
                    |point| PathSegment::find(physics, point, goal),
                )?
                .0;
            let total_m = |index: usize, point: DVec3| match from.distance(point) {
                ..REACHED_M => f64::INFINITY,
                length_m => length_m + self.lengths_m[index][last],
            };
            Some(self.best(total_m, |point| PathSegment::find(physics, from, point))?.1)
        })
    }

    /// The lowest-cost waypoint that has a segment. Finding a segment casts many rays, so it is
    /// tried only for a waypoint that would beat the best so far.
    fn best(
        &self,
        cost: impl Fn(usize, DVec3) -> f64,
        segment: impl Fn(DVec3) -> Option<PathSegment>,
    ) -> Option<(usize, PathSegment)> {
        let mut best_cost = f64::INFINITY;
        let mut best = None;
        for (index, &point) in self.points.iter().enumerate() {
            if cost(index, point) < best_cost
                && let Some(segment) = segment(point)
            {
                best_cost = cost(index, point);
                best = Some((index, segment));
            }
        }
        best
    }
}
