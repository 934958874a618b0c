//! A route as a smooth line, with the speed at which each part of it can be taken.
//!
//! Laplacian smoothing removes the grid's zigzag. Corners and nearby walls then limit the speed,
//! and a backward pass adds the braking before each.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::ground::probe::STEP_HEIGHT_M;
use super::ground::{Ground, NodeId};

const SMOOTHING_PASSES: usize = 4;
/// How far smoothing may move a point in the open, and one beside a wall or a ledge.
const OPEN_SLACK_M: f64 = 0.3;
const EDGE_SLACK_M: f64 = 0.08;
/// The top speed beside a wall or a ledge, in m/s.
const EDGE_SPEED: f64 = 3.0;
/// The slowest that a corner is taken, in m/s.
const CORNER_SPEED: f64 = 2.0;
/// The slowest that [`Path::slow_down`] goes, in m/s.
const MIN_SPEED: f64 = 0.7;
/// The acceleration that is planned for corners and for braking, in m/s².
const PLANNED_ACCELERATION: f64 = 14.0;

/// A place on a path is an index into its points, with a fraction.
pub(super) struct Path {
    points: Vec<DVec3>,
    speeds: Vec<f64>,
}

impl Path {
    /// `route` must not be empty.
    pub(super) fn new(ground: &Ground, route: &[NodeId], top_speed: f64) -> Self {
        let nodes: Vec<_> = route.iter().map(|id| ground.node(*id)).collect();
        let mut points: Vec<DVec3> = nodes.iter().map(|node| node.position).collect();
        for _ in 0..SMOOTHING_PASSES {
            let before = points.clone();
            for (around, index) in before.windows(3).zip(1..) {
                let node = nodes[index];
                let slack_m = if node.clearance == 0 { EDGE_SLACK_M } else { OPEN_SLACK_M };
                let smoothed = around[1].midpoint(around[0].midpoint(around[2]));
                let offset = (smoothed - node.position).with_y(0.0).clamp_length_max(slack_m);
                points[index] = node.position + offset;
            }
        }

        let speed_at = |index: usize| {
            let limit = if nodes[index].clearance == 0 { EDGE_SPEED } else { top_speed };
            corner_speed(&points, index).min(limit).min(top_speed)
        };
        let speeds = (0..points.len()).map(speed_at).collect();
        let mut path = Self { points, speeds };
        path.add_braking();
        path
    }

    /// The place of its last point.
    pub(super) fn end(&self) -> f64 {
        (self.points.len() - 1) as f64
    }

    pub(super) fn point(&self, place: f64) -> DVec3 {
        let (from, to, share) = self.segment(place);
        self.points[from].lerp(self.points[to], share)
    }

    /// The speed for a character who is heading for `place`, and so is still a little behind it.
    pub(super) fn speed(&self, place: f64) -> f64 {
        let at = |place| {
            let (from, to, share) = self.segment(place);
            self.speeds[from].lerp(self.speeds[to], share)
        };
        at(place).min(at(place - 1.0))
    }

    /// Whether `feet` is at the height of the path shortly before `place`, and not on another floor.
    pub(super) fn is_level_with(&self, place: f64, feet: DVec3) -> bool {
        const TOLERANCE_M: f64 = 0.7;
        let heights = self.points[self.around(place)].iter().map(|point| point.y);
        let lowest = heights.clone().fold(f64::INFINITY, f64::min);
        let highest = heights.fold(f64::NEG_INFINITY, f64::max);
        (lowest - TOLERANCE_M..=highest + TOLERANCE_M).contains(&feet.y)
    }

    /// Whether the path goes off a ledge shortly before `place`.
    pub(super) fn has_drop_before(&self, place: f64) -> bool {
        let mut steps = self.points[self.around(place)].windows(2);
        steps.any(|step| step[0].y - step[1].y > STEP_HEIGHT_M)
    }

    /// Halves the speed around `place`. Returns `false` if it is already as slow as it can be.
    pub(super) fn slow_down(&mut self, place: f64) -> bool {
        let around = self.around(place);
        let speeds = &mut self.speeds[around];
        let fastest = speeds.iter().copied().fold(0.0, f64::max);
        let limit = (fastest / 2.0).max(MIN_SPEED);
        speeds.iter_mut().for_each(|speed| *speed = speed.min(limit));
        self.add_braking();
        fastest > MIN_SPEED
    }

    fn around(&self, place: f64) -> std::ops::RangeInclusive<usize> {
        let (from, to, _) = self.segment(place);
        from.saturating_sub(3)..=to
    }

    fn segment(&self, place: f64) -> (usize, usize, f64) {
        let place = place.clamp(0.0, self.end());
        (place.floor() as usize, place.ceil() as usize, place.fract())
    }

    fn add_braking(&mut self) {
        for index in (1..self.points.len()).rev() {
            let length_m = self.points[index].xz().distance(self.points[index - 1].xz());
            let entry = (self.speeds[index].powi(2) + 2.0 * PLANNED_ACCELERATION * length_m).sqrt();
            self.speeds[index - 1] = self.speeds[index - 1].min(entry);
        }
    }
}

/// The speed at which the turn at a point takes [`PLANNED_ACCELERATION`].
fn corner_speed(points: &[DVec3], index: usize) -> f64 {
    let at = |index: usize| points[index.min(points.len() - 1)].xz();
    let before: DVec2 = at(index) - at(index.saturating_sub(2));
    let after: DVec2 = at(index + 2) - at(index);
    let turn = before.perp_dot(after).atan2(before.dot(after)).abs();
    let radius_m = before.length().midpoint(after.length()) / turn.max(1e-6);
    (PLANNED_ACCELERATION * radius_m).sqrt().max(CORNER_SPEED)
}
