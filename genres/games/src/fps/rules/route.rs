//! Going from waypoint to waypoint. Machines and bots both fight this way, so they cast few rays.

use fastrand::Rng;
use glam::DVec3;

use super::site::Site;
use crate::kit::walker::Walker;

/// A waypoint this near has been reached.
const REACHED_M: f64 = 0.6;
/// Whoever comes no nearer to a waypoint for this long jumps; and after the second time, starts afresh.
const STUCK_S: (f64, f64) = (0.6, 1.6);
/// How many waypoints are weighed when choosing where to go.
const CHOICES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    next: usize,
    goal: usize,
    /// The nearest that it has come to the next waypoint, and how long ago that was.
    nearest_m: f64,
    stuck_s: f64,
}

impl Route {
    /// To the waypoint that is nearest to `feet`.
    pub(crate) fn from(site: &Site, feet: DVec3) -> Self {
        let next = site.waypoint_near(feet);
        Self { next, goal: next, nearest_m: f64::INFINITY, stuck_s: 0.0 }
    }

    /// Sets out for the cheapest of a few waypoints, picked at random.
    pub(crate) fn choose(&mut self, site: &Site, rng: &mut Rng, cost: impl Fn(DVec3) -> f64) {
        let points = site.waypoints.points();
        let choices = (0..CHOICES).map(|_| rng.usize(..points.len()));
        let costs =
            choices.filter(|&index| index != self.goal).map(|index| (cost(points[index]), index));
        self.goal = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.goal, |best| best.1);
    }

    /// The level direction to go in for one tick, or none at the goal.
    pub(crate) fn follow(&mut self, site: &Site, walker: &Walker, dt: f64) -> Option<DVec3> {
        let gap = (site.waypoints.points()[self.next] - walker.feet()).with_y(0.0);
        if gap.length() < REACHED_M {
            (self.nearest_m, self.stuck_s) = (f64::INFINITY, 0.0);
            self.next = site.waypoints.hop(self.next, self.goal)?;
            return self.follow(site, walker, dt);
        }
        self.stuck_s = if gap.length() < self.nearest_m { 0.0 } else { self.stuck_s + dt };
        self.nearest_m = self.nearest_m.min(gap.length() - 0.1 * dt);
        if self.stuck_s > STUCK_S.1 {
            *self = Self { goal: self.goal, ..Self::from(site, walker.feet()) };
        }
        Some(gap.normalize())
    }

    /// Whether something is in the way, which a jump may clear.
    pub(crate) fn is_blocked(&self) -> bool {
        self.stuck_s > STUCK_S.0
    }

    /// Says that it stood still on purpose.
    pub(crate) fn rest(&mut self) {
        self.stuck_s = 0.0;
    }
}
