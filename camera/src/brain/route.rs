//! Finding a way round a wall, for a blend that may not cut.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::stages::probe::Probe;

/// How far to each side to look for a way, and in how many directions.
const DETOURS: [f64; 7] = [0.5, 1.0, 2.0, 3.5, 6.0, 10.0, 18.0];
const DIRECTIONS: u32 = 8;
/// Corners are rounded over this distance each side, and given room for it where there is any.
const ROUNDING: f64 = 0.6;
const ROOM_TO_ROUND: f64 = 0.3;

/// Two corners between a blend's ends. They may be the same point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route([DVec3; 2]);

impl Route {
    /// The shortest of a family of detours: out to one side, over, under, or by the `pivots`, which
    /// is how the subject itself got through the door.
    pub(super) fn find(
        from: DVec3,
        to: DVec3,
        pivots: [Option<DVec3>; 2],
        probe: Probe<'_>,
    ) -> Option<Self> {
        let (side, up) = (to - from).try_normalize()?.any_orthonormal_pair();
        let level = (to - from).cross(DVec3::Y).try_normalize();
        let (side, up) = level.map_or((side, up), |side| (side, side.cross(to - from).normalize()));
        let wall = probe.reach(from, to).midpoint(probe.reach(to, from));
        let detours = DETOURS.into_iter().flat_map(|distance| {
            (0..DIRECTIONS).flat_map(move |step| {
                let (sin, cos) = (TAU * f64::from(step) / f64::from(DIRECTIONS)).sin_cos();
                let out = (side * cos + up * sin) * distance;
                [[wall + out; 2], [from + out, to + out]]
            })
        });
        let [near, far] = pivots;
        let by_pivots = [near.zip(far), near.zip(near), far.zip(far)].into_iter().flatten();
        let routes = detours.chain(by_pivots.map(<[_; 2]>::from)).map(Self);

        [probe.at_least(probe.radius + ROOM_TO_ROUND), probe].into_iter().find_map(|probe| {
            let clear =
                |route: &Self| route.legs(from, to).all(|(a, b)| probe.sweep(a, b).is_none());
            let length = |route: &Self| route.length(from, to);
            routes.clone().filter(clear).min_by(|a, b| length(a).total_cmp(&length(b)))
        })
    }

    /// The point `part` of the way along.
    pub(super) fn at(&self, from: DVec3, to: DVec3, part: f64) -> DVec3 {
        const TAPS: i32 = 8;
        let length = self.length(from, to);
        let distance = part.clamp(0.0, 1.0) * length;
        // The mean of a short stretch rounds the corners. It narrows to nothing at the ends.
        let reach = ROUNDING.min(distance).min(length - distance);
        let tap =
            |tap| self.along(from, to, distance + reach * f64::from(tap) / f64::from(TAPS)) - from;
        from + (-TAPS..=TAPS).map(tap).sum::<DVec3>() / f64::from(2 * TAPS + 1)
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.0 = self.0.map(|corner| corner + by);
    }

    pub(super) fn length(&self, from: DVec3, to: DVec3) -> f64 {
        self.legs(from, to).map(|(a, b)| a.distance(b)).sum()
    }

    fn legs(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = (DVec3, DVec3)> {
        let [first, second] = self.0;
        [(from, first), (first, second), (second, to)].into_iter()
    }

    fn along(&self, from: DVec3, to: DVec3, mut distance: f64) -> DVec3 {
        for (a, b) in self.legs(from, to) {
            if distance < a.distance(b) {
                return a.move_towards(b, distance);
            }
            distance -= a.distance(b);
        }
        to
    }
}
