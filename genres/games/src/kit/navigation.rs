//! Finding a way on foot, through waypoints that link themselves by feeling the level.

use glam::{DVec3, Vec3Swizzles};
use sightline_sim::physics::Physics;

/// The ground is felt at this spacing.
const PACE_M: f64 = 0.5;
/// A way is clear if nothing is in it at this height, which is above any step.
const KNEE_M: f64 = 0.55;
/// The way must be clear this far to either side.
const ELBOW_M: f64 = 0.45;
/// Ground with a normal that points up less than this is too steep.
const LEAST_UP: f32 = 0.7;
/// No straight way is tried over a longer distance.
const LONGEST_M: f64 = 22.0;
/// The greatest rise and length of a jump, and the greatest fall and length of a drop.
const LEAP_M: (f64, f64) = (1.1, 4.4);
const DROP_M: (f64, f64) = (2.6, 7.0);

/// How to get somewhere in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub(crate) to: DVec3,
    /// Whether it takes a jump.
    pub(crate) leap: bool,
}

impl Leg {
    /// The straight way from `from` to `to`, both on the ground, if there is one.
    pub(crate) fn find(physics: &Physics, from: DVec3, to: DVec3) -> Option<Self> {
        let (length_m, rise_m) = (from.xz().distance(to.xz()), to.y - from.y);
        if length_m > LONGEST_M {
            return None;
        }
        if walk(physics, from, to).is_some_and(|end| (end.y - to.y).abs() < KNEE_M) {
            return Some(Self { to, leap: false });
        }
        let leap = (KNEE_M..LEAP_M.0).contains(&rise_m) && length_m < LEAP_M.1;
        let drop = (KNEE_M..DROP_M.0).contains(&-rise_m) && length_m < DROP_M.1;
        let top = from.y.max(to.y);
        ((leap || drop) && is_clear(physics, from.with_y(top), to.with_y(top)))
            .then_some(Self { to, leap })
    }
}

/// Where a walk from `from` towards `to` ends, over or under `to`, unless something stops it.
pub(crate) fn walk(physics: &Physics, from: DVec3, to: DVec3) -> Option<DVec3> {
    let paces = (from.xz().distance(to.xz()) / PACE_M).ceil();
    (1..=paces as u32).try_fold(from, |last, pace| {
        let next = from.lerp(to, f64::from(pace) / paces).with_y(last.y);
        let ground = physics.cast_ray(next + DVec3::Y * KNEE_M, next - DVec3::Y * KNEE_M)?;
        (ground.normal.y > LEAST_UP && is_clear(physics, last, ground.point))
            .then_some(ground.point)
    })
}

fn is_clear(physics: &Physics, from: DVec3, to: DVec3) -> bool {
    let aside = (to - from).cross(DVec3::Y).normalize_or_zero() * ELBOW_M;
    [DVec3::Y * 2.0 * KNEE_M, DVec3::ZERO, aside, -aside].into_iter().all(|offset| {
        let offset = offset + DVec3::Y * KNEE_M;
        physics.cast_ray(from + offset, to + offset).is_none()
    })
}

/// Points on the ground, and the length of the shortest way between every two of them.
pub(crate) struct Waypoints {
    points: Vec<DVec3>,
    /// Indexed by start, then by end. Infinity where there is no way.
    lengths_m: Vec<Vec<f64>>,
    /// The same, for straight ways only.
    links_m: Vec<Vec<f64>>,
}

impl Waypoints {
    /// Linking takes time as the cube of their number, so there should be no more than this.
    pub(crate) const MOST: usize = 256;

    pub(crate) fn link(physics: &Physics, points: Vec<DVec3>) -> Self {
        let direct = |from: DVec3, to| {
            Leg::find(physics, from, to).map_or(f64::INFINITY, |_| from.distance(to))
        };
        let row = |&from: &DVec3| points.iter().map(|&to| direct(from, to)).collect();
        let mut lengths_m: Vec<Vec<f64>> = points.iter().map(row).collect();
        let links_m = lengths_m.clone();
        // Floyd and Warshall's closure.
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

    /// The waypoint after `from` on the shortest way to `goal`, if there is one. It casts no rays.
    pub(crate) fn hop(&self, from: usize, goal: usize) -> Option<usize> {
        let total_m = |via: &usize| self.links_m[from][*via] + self.lengths_m[*via][goal];
        let onward = (0..self.points.len()).filter(|via| *via != from && total_m(via).is_finite());
        onward.min_by(|a, b| total_m(a).total_cmp(&total_m(b))).filter(|_| from != goal)
    }

    /// The first leg of the shortest way from `from` to `goal`.
    pub(crate) fn next_leg(&self, physics: &Physics, from: DVec3, goal: DVec3) -> Option<Leg> {
        /// A waypoint this near has been reached, so the way goes on to the next.
        const REACHED_M: f64 = 0.7;
        Leg::find(physics, from, goal).or_else(|| {
            let last = self
                .best(|_, point| point.distance(goal), |point| Leg::find(physics, point, goal))?
                .0;
            let total_m = |index: usize, point: DVec3| match from.distance(point) {
                ..REACHED_M => f64::INFINITY,
                length_m => length_m + self.lengths_m[index][last],
            };
            Some(self.best(total_m, |point| Leg::find(physics, from, point))?.1)
        })
    }

    /// The cheapest waypoint that has a leg. Legs are dear to find, so few are looked for.
    fn best(
        &self,
        cost: impl Fn(usize, DVec3) -> f64,
        leg: impl Fn(DVec3) -> Option<Leg>,
    ) -> Option<(usize, Leg)> {
        let (mut least, mut best) = (f64::INFINITY, None);
        for (index, &point) in self.points.iter().enumerate() {
            if cost(index, point) < least
                && let Some(leg) = leg(point)
            {
                (least, best) = (cost(index, point), Some((index, leg)));
            }
        }
        best
    }
}
