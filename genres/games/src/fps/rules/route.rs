//! Waypoint following for enemies and bots. It needs very few ray casts.

use fastrand::Rng;
use glam::DVec3;

use super::layout::Layout;
use crate::kit::walker::Walker;

/// A waypoint counts as reached within this distance.
const REACHED_M: f64 = 0.6;
/// After this long with no progress toward a waypoint, the character jumps.
const JUMP_AFTER_STUCK_S: f64 = 0.6;
/// After this long with no progress, the route restarts from the nearest waypoint.
const REPLAN_AFTER_STUCK_S: f64 = 1.6;
/// The number of random waypoints that are scored when choosing a goal.
const CHOICES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    next: usize,
    goal: usize,
    /// The smallest distance so far to the next waypoint, and the time since it last decreased.
    nearest_m: f64,
    stuck_s: f64,
}

impl Route {
    /// A route to the waypoint nearest to `feet`.
    pub(crate) fn from(layout: &Layout, feet: DVec3) -> Self {
        let next = layout.waypoint_near(feet);
        Self { next, goal: next, nearest_m: f64::INFINITY, stuck_s: 0.0 }
    }

    /// Sets the goal to the lowest-cost of a few random waypoints.
    pub(crate) fn choose(&mut self, layout: &Layout, rng: &mut Rng, cost: impl Fn(DVec3) -> f64) {
        let points = layout.waypoints.points();
        let choices = (0..CHOICES).map(|_| rng.usize(..points.len()));
        let costs =
            choices.filter(|&index| index != self.goal).map(|index| (cost(points[index]), index));
        self.goal = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.goal, |best| best.1);
    }

    /// The horizontal direction to move in on this tick, or `None` at the goal.
    pub(crate) fn follow(&mut self, layout: &Layout, walker: &Walker, dt: f64) -> Option<DVec3> {
        let gap = (layout.waypoints.points()[self.next] - walker.feet()).with_y(0.0);
        if gap.length() < REACHED_M {
            self.nearest_m = f64::INFINITY;
            self.stuck_s = 0.0;
            self.next = layout.waypoints.next_waypoint(self.next, self.goal)?;
            return self.follow(layout, walker, dt);
        }
        self.stuck_s = if gap.length() < self.nearest_m { 0.0 } else { self.stuck_s + dt };
        self.nearest_m = self.nearest_m.min(gap.length() - 0.1 * dt);
        if self.stuck_s > REPLAN_AFTER_STUCK_S {
            *self = Self { goal: self.goal, ..Self::from(layout, walker.feet()) };
        }
        Some(gap.normalize())
    }

    /// Whether the character is stuck on something that a jump may clear.
    pub(crate) fn is_blocked(&self) -> bool {
        self.stuck_s > JUMP_AFTER_STUCK_S
    }

    /// Call this when standing still on purpose, so that it does not count as being stuck.
    pub(crate) fn reset_stuck_timer(&mut self) {
        self.stuck_s = 0.0;
    }
}
