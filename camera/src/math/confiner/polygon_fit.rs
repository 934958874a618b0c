//! Finds the least move that puts a convex quadrilateral, such as the ground in view, inside a
//! polygon that may be concave.
//!
//! This is a search in configuration space. The moves that make the area cross one edge of the
//! outline form a hexagon (their Minkowski difference), so the least valid move ends on a side of
//! a hexagon, or where two sides cross. Few edges matter, so they are added lazily (constraint
//! generation): take the least move that avoids the hexagons so far, find the edge that it crosses
//! most deeply, add that edge's hexagon, and repeat. Each round is one pass over the outline.

use glam::DVec2;

use super::outline::Outline;
use super::region::{HalfPlane, Region, TOLERANCE};

/// The search gives up after this many rounds. A wall takes two or three, and a curve about ten.
const MAX_ROUNDS: usize = 24;
/// The most moves that are remembered between rounds.
const MAX_CANDIDATES: usize = 96;

/// An area and an outline. Moves are relative to where the area is.
pub(super) struct PolygonFit<'a> {
    outline: Outline<'a>,
    center: DVec2,
    /// The area's corners, sides and bounding rectangle, relative to its centre.
    corners: [DVec2; 4],
    sides: [HalfPlane; 4],
    half_size: DVec2,
}

/// The moves that make the area cross one edge.
#[derive(Clone, Copy)]
struct Obstacle([HalfPlane; 6]);

impl Obstacle {
    fn depth(&self, by: DVec2) -> f64 {
        self.0.iter().map(|side| side.depth(by)).fold(f64::INFINITY, f64::min)
    }

    fn blocks(&self, by: DVec2) -> bool {
        self.0.iter().all(|side| side.depth(by) > TOLERANCE)
    }

    fn touches(&self, by: DVec2) -> bool {
        self.0.iter().all(|side| side.depth(by) >= -TOLERANCE)
    }
}

impl<'a> PolygonFit<'a> {
    /// `corners` are relative to `center`, which is inside them.
    pub(super) fn new(outline: Outline<'a>, center: DVec2, corners: [DVec2; 4]) -> Self {
        let sides = [0, 1, 2, 3].map(|index| {
            let from = corners[index];
            let across = (corners[(index + 1) % 4] - from).perp().normalize_or(DVec2::X);
            let normal = if across.dot(from) < 0.0 { -across } else { across };
            HalfPlane { normal, offset: support(&corners, normal) }
        });
        let half_size = corners.iter().fold(DVec2::ZERO, |half, corner| half.max(corner.abs()));
        Self { outline, center, corners, sides, half_size }
    }

    /// Whether the area is inside the outline after a move.
    pub(super) fn fits(&self, by: DVec2) -> bool {
        self.deepest_edge(by).is_none() && self.outline.contains(self.center + by)
    }

    /// The moves after which the area covers the point that the move `by` takes its centre to.
    pub(super) fn covering(&self, by: DVec2) -> Region {
        Region(self.sides.map(|side| HalfPlane { normal: -side.normal, offset: side.depth(by) }))
    }

    /// The least move in `allowed` after which the area is inside the outline, if there is one.
    pub(super) fn least_move(&self, allowed: &Region) -> Option<DVec2> {
        let mut candidates = Candidates::default();
        let no_move = allowed.contains(DVec2::ZERO).then_some(DVec2::ZERO);
        for by in allowed.nearest_candidates(DVec2::ZERO).chain(no_move) {
            candidates.add(by);
        }
        let mut obstacles = [Obstacle([HalfPlane::EVERYWHERE; 6]); MAX_ROUNDS];
        let mut count = 0;
        for _ in 0..MAX_ROUNDS {
            let least = candidates.least()?;
            let Some(edge) = self.deepest_edge(least) else {
                if self.outline.contains(self.center + least) {
                    return Some(least);
                }
                candidates.remove(|by| by == least);
                continue;
            };
            let obstacle = self.obstacle(edge);
            candidates.remove(|by| obstacle.blocks(by));
            candidates.add_around(&obstacle, &obstacles[..count], allowed);
            obstacles[count] = obstacle;
            count += 1;
        }
        None
    }

    /// The waypoint on the shortest path with one bend between two valid moves. It is `from` if the
    /// straight path is clear, or if one bend is not enough.
    pub(super) fn corner_waypoint(&self, from: DVec2, to: DVec2) -> DVec2 {
        const SAMPLES: u32 = 8;
        let crossed_edges = |a: DVec2, b: DVec2| {
            let samples = (1..SAMPLES).map(move |n| a.lerp(b, f64::from(n) / f64::from(SAMPLES)));
            samples.filter_map(|by| self.deepest_edge(by))
        };
        let is_clear = |a, b| crossed_edges(a, b).next().is_none();
        // If the area has grown since it was at `from`, it is only being pushed away from an edge.
        if !self.fits(from) {
            return from;
        }
        let Some(edge) = crossed_edges(from, to).next() else { return from };
        let length = |turn: &DVec2| from.distance(*turn) + turn.distance(to);
        edge.into_iter()
            .flat_map(|end| self.corners.map(|corner| end - corner))
            .filter(|turn| self.fits(*turn) && is_clear(from, *turn) && is_clear(*turn, to))
            .min_by(|a, b| length(a).total_cmp(&length(b)))
            .unwrap_or(from)
    }

    /// The edge that the area crosses most deeply after a move, relative to the area's centre.
    fn deepest_edge(&self, by: DVec2) -> Option<[DVec2; 2]> {
        let low = self.center + by - self.half_size;
        let high = self.center + by + self.half_size;
        let mut deepest = None;
        let mut greatest_depth = TOLERANCE;
        for [a, b] in self.outline.edges() {
            let is_beside = (a.x < low.x && b.x < low.x) || (a.x > high.x && b.x > high.x);
            if is_beside || (a.y < low.y && b.y < low.y) || (a.y > high.y && b.y > high.y) {
                continue;
            }
            let edge = [a - self.center, b - self.center];
            let depth = self.obstacle(edge).depth(by);
            if depth > greatest_depth {
                greatest_depth = depth;
                deepest = Some(edge);
            }
        }
        deepest
    }

    /// Each half-plane is one axis of the separating axis test: the area's four, and the edge's two.
    fn obstacle(&self, [a, b]: [DVec2; 2]) -> Obstacle {
        let [first, second, third, fourth] = self.sides.map(|side| HalfPlane {
            normal: -side.normal,
            offset: side.depth(a).max(side.depth(b)),
        });
        let across = (b - a).perp().normalize_or(DVec2::X);
        let [front, back] = [across, -across].map(|normal| HalfPlane {
            normal,
            offset: normal.dot(a) + support(&self.corners, -normal),
        });
        Obstacle([first, second, third, fourth, front, back])
    }
}

/// How far the corners reach along a direction.
fn support(corners: &[DVec2; 4], direction: DVec2) -> f64 {
    corners.iter().map(|corner| corner.dot(direction)).fold(f64::MIN, f64::max)
}

/// The moves that no obstacle so far has ruled out. They are on the stack, so nothing is allocated.
struct Candidates {
    moves: [DVec2; MAX_CANDIDATES],
    count: usize,
}

impl Default for Candidates {
    fn default() -> Self {
        Self { moves: [DVec2::ZERO; MAX_CANDIDATES], count: 0 }
    }
}

impl Candidates {
    fn add(&mut self, by: DVec2) {
        let is_new = self.moves[..self.count].iter().all(|other| !other.abs_diff_eq(by, 1e-12));
        if is_new && self.count < MAX_CANDIDATES {
            self.moves[self.count] = by;
            self.count += 1;
        }
    }

    /// Adds the free points of a new obstacle's boundary at which the least move could end.
    fn add_around(&mut self, new: &Obstacle, earlier: &[Obstacle], allowed: &Region) {
        let is_free = |by: &DVec2| {
            allowed.contains(*by)
                && new.touches(*by)
                && !earlier.iter().any(|obstacle| obstacle.blocks(*by))
        };
        for (index, side) in new.0.iter().enumerate() {
            let own_sides = new.0[..index].iter().chain(&allowed.0);
            let corners = own_sides.filter_map(|other| side.intersection(other));
            let crossings = earlier.iter().flat_map(|obstacle| {
                let on_lines = obstacle.0.iter().filter_map(|other| side.intersection(other));
                on_lines.filter(|by| obstacle.touches(*by))
            });
            for by in corners.chain(crossings).chain([side.project(DVec2::ZERO)]).filter(is_free) {
                self.add(by);
            }
        }
    }

    fn remove(&mut self, is_ruled_out: impl Fn(DVec2) -> bool) {
        for index in (0..self.count).rev() {
            if is_ruled_out(self.moves[index]) {
                self.count -= 1;
                self.moves[index] = self.moves[self.count];
            }
        }
    }

    fn least(&self) -> Option<DVec2> {
        let moves = self.moves[..self.count].iter().copied();
        moves.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
