//! A way round a wall, for a one-shot blend.
//!
//! A fixed set of candidates is sphere-cast, shortest first. Most lie on rings round the direct line,
//! with one corner beside the wall or two beside the ends. The rest go through the cameras' pivots,
//! which finds the door that the subject used. The casts are spread over time, and the blend waits.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::query::WorldQuery;
use crate::stages::probe::Probe;

/// The distances from the direct line at which detours are tried, and how many directions at each.
const DISTANCES: [f64; 7] = [0.5, 1.0, 2.0, 3.5, 6.0, 10.0, 18.0];
const DIRECTIONS: usize = 8;
const RING_CANDIDATES: usize = 2 * DISTANCES.len() * DIRECTIONS;
const CANDIDATES: usize = RING_CANDIDATES + 3;
/// The search's budget: eight casts in 1/60 s.
const CASTS_PER_S: f64 = 480.0;
/// A candidate has up to this many segments to cast.
const SEGMENTS: f64 = 3.0;
/// A detour's corners are rounded over this distance on each side.
const CORNER_ROUNDING: f64 = 0.6;
/// The extra clearance that a detour leaves for that rounding, where there is room.
const CORNER_CLEARANCE: f64 = 0.3;
/// After a detour without that clearance is found, this many more are tried for one with it.
const CLEARANCE_TRIES: usize = 32;

/// A search in progress.
#[derive(Clone, Copy, Debug)]
pub(in crate::brain::blending) struct DetourSearch {
    pub(in crate::brain::blending) ends: [DVec3; 2],
    pivots: [DVec3; 2],
    /// The middle of the wall that blocks the direct line.
    wall: DVec3,
    radius: f64,
    /// The candidates' indices, shortest first, and how many have been tried.
    order: [u8; CANDIDATES],
    tried: usize,
    /// The place in `order` of the first clear candidate.
    first_clear: Option<usize>,
    /// The casts that it may still make.
    budget: f64,
}

/// The end of a search.
pub(in crate::brain::blending) struct SearchResult {
    pub(in crate::brain::blending) detour: Option<Detour>,
    /// The part of the last frame that the search did not need.
    pub(in crate::brain::blending) spare_s: f64,
}

impl DetourSearch {
    pub(in crate::brain::blending) fn new(
        ends: [DVec3; 2],
        pivots: [Option<DVec3>; 2],
        probe: Probe<'_>,
    ) -> Self {
        let [from, to] = ends;
        let mut search = Self {
            ends,
            pivots: [pivots[0].unwrap_or(from), pivots[1].unwrap_or(to)],
            wall: probe.move_toward(from, to).midpoint(probe.move_toward(to, from)),
            radius: probe.radius,
            order: std::array::from_fn(|index| index as u8),
            tried: 0,
            first_clear: None,
            budget: 0.0,
        };
        let lengths = search.order.map(|index| search.candidate(index).length(from, to));
        // Mirror-image candidates tie. Rounding to millimetres keeps noise from choosing the side.
        search.order.sort_unstable_by_key(|index| {
            ((lengths[usize::from(*index)] * 1e3).round() as u64, *index)
        });
        search
    }

    /// Searches for `dt` more. Returns `None` until the search ends.
    pub(in crate::brain::blending) fn advance(
        &mut self,
        world: &dyn WorldQuery,
        dt: f64,
    ) -> Option<SearchResult> {
        self.budget += dt * CASTS_PER_S;
        let [from, to] = self.ends;
        while self.budget >= SEGMENTS {
            let spare_s = (self.budget - SEGMENTS) / CASTS_PER_S;
            let end = self.first_clear.map_or(CANDIDATES, |first| first + CLEARANCE_TRIES);
            if self.tried >= end.min(CANDIDATES) {
                let detour = self.first_clear.map(|first| self.candidate(self.order[first]));
                return Some(SearchResult { detour, spare_s });
            }
            let clearance = if self.first_clear.is_some() { CORNER_CLEARANCE } else { 0.0 };
            let probe = Probe { world, radius: self.radius + clearance };
            let detour = self.candidate(self.order[self.tried]);
            let is_clear = detour.segments(from, to).filter(|(a, b)| a != b).all(|(a, b)| {
                self.budget -= 1.0;
                probe.sweep(a, b).is_none()
            });
            match (is_clear, self.first_clear) {
                (true, Some(_)) => return Some(SearchResult { detour: Some(detour), spare_s }),
                (true, None) => self.first_clear = Some(self.tried),
                (false, _) => self.tried += 1,
            }
        }
        None
    }

    pub(in crate::brain::blending) fn shift(&mut self, by: DVec3) {
        self.ends = self.ends.map(|end| end + by);
        self.pivots = self.pivots.map(|pivot| pivot + by);
        self.wall += by;
    }

    fn candidate(&self, index: u8) -> Detour {
        let index = usize::from(index);
        let [from, to] = self.ends;
        let [near, far] = self.pivots;
        if let Some(through_pivots) = index.checked_sub(RING_CANDIDATES) {
            return Detour([[near, far], [near, near], [far, far]][through_pivots]);
        }
        let direction = (to - from).normalize_or(DVec3::X);
        let side = direction.cross(DVec3::Y).normalize_or(direction.any_orthonormal_vector());
        let ring_point = index / 2;
        let (sin, cos) = (TAU * (ring_point % DIRECTIONS) as f64 / DIRECTIONS as f64).sin_cos();
        let offset =
            (side * cos + side.cross(direction) * sin) * DISTANCES[ring_point / DIRECTIONS];
        let has_one_corner = index.is_multiple_of(2);
        Detour(if has_one_corner { [self.wall + offset; 2] } else { [from + offset, to + offset] })
    }
}

/// Two corners between the ends of a blend. They may be the same point.
#[derive(Clone, Copy, Debug)]
pub(in crate::brain::blending) struct Detour([DVec3; 2]);

impl Detour {
    pub(in crate::brain::blending) fn shift(&mut self, by: DVec3) {
        self.0 = self.0.map(|corner| corner + by);
    }

    /// The point at `fraction` of the length. A box filter along the path rounds the corners; its
    /// width goes to zero at the ends, so that they are met exactly.
    pub(in crate::brain::blending) fn at(&self, from: DVec3, to: DVec3, fraction: f64) -> DVec3 {
        const TAPS: i32 = 8;
        let length = self.length(from, to);
        let distance = fraction.clamp(0.0, 1.0) * length;
        let half_width = CORNER_ROUNDING.min(distance).min(length - distance);
        let sample = |tap| {
            self.point_at(from, to, distance + half_width * f64::from(tap) / f64::from(TAPS)) - from
        };
        from + (-TAPS..=TAPS).map(sample).sum::<DVec3>() / f64::from(2 * TAPS + 1)
    }

    pub(in crate::brain::blending) fn length(&self, from: DVec3, to: DVec3) -> f64 {
        self.segments(from, to).map(|(a, b)| a.distance(b)).sum()
    }

    fn segments(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = (DVec3, DVec3)> {
        let [first, second] = self.0;
        [(from, first), (first, second), (second, to)].into_iter()
    }

    fn point_at(&self, from: DVec3, to: DVec3, mut distance: f64) -> DVec3 {
        for (a, b) in self.segments(from, to) {
            if distance < a.distance(b) {
                return a.move_towards(b, distance);
            }
            distance -= a.distance(b);
        }
        to
    }
}
