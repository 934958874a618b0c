//! Keeps a blend out of walls.
//!
//! When a blend starts, its path is sphere-cast against the world, and a [`BlendPath`] is chosen.
//! Both ends keep moving, so each frame's position is checked again and pushed out of any wall.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::brain::pipeline::{BlendHints, Winding, interpolate};
use crate::query::Layer;
use crate::rig::Path;
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::{FrameContext, Shot};

/// A curved path is sphere-cast as this many straight segments.
const CURVE_SEGMENTS: u32 = 12;
/// Two cameras share a boom if their pivots are within a metre, and their directions within 30°.
const SAME_PIVOT_DISTANCE: f64 = 1.0;
const SAME_DIRECTION_COS: f64 = 0.866;
/// The highest average speed along a detour, in metres a second.
const DETOUR_SPEED: f64 = 8.0;
/// The distances from the direct line at which detours are tried, and how many directions at each.
const DETOUR_DISTANCES: [f64; 7] = [0.5, 1.0, 2.0, 3.5, 6.0, 10.0, 18.0];
const DETOUR_DIRECTIONS: u32 = 8;
/// A detour's corners are rounded over this distance on each side.
const CORNER_ROUNDING: f64 = 0.6;
/// The extra clearance that a detour leaves for that rounding, where there is room.
const CORNER_CLEARANCE: f64 = 0.3;

/// How one blend deals with walls.
#[derive(Clone, Copy, Debug)]
pub(super) enum BlendPath {
    /// The blend's own path is clear.
    Direct,
    /// Both ends are on the player's boom, so a wall shortens the boom as it would for either camera.
    /// A cut between two such similar views would be a jump cut.
    OnBoom,
    /// It goes round a wall. Only one-shot mode does this.
    Detour(Detour),
    /// A wall is in the way, and there is no detour.
    Blocked,
}

/// The sphere that encloses a shot's near plane.
pub(super) fn probe_for<'a>(shot: &Shot, frame: &FrameContext<'a>) -> Probe<'a> {
    Probe::for_lens(frame.world, &shot.lens, frame.aspect)
}

impl BlendPath {
    /// `shares_control` says that both cameras use the same control rotation.
    pub(super) fn plan(
        from: &Shot,
        to: &Shot,
        hints: BlendHints,
        shares_control: bool,
        one_shot: bool,
        frame: &FrameContext<'_>,
    ) -> Self {
        let is_same_boom = |(a, b): (DVec3, DVec3)| {
            a.distance(b) < SAME_PIVOT_DISTANCE
                && from.pose.forward().dot(to.pose.forward()) > SAME_DIRECTION_COS
        };
        if shares_control && from.pivot.zip(to.pivot).is_some_and(is_same_boom) {
            return Self::OnBoom;
        }
        let probe = probe_for(from, frame).at_least(probe_for(to, frame).radius);
        let segments = if hints.path == Path::Straight { 1 } else { CURVE_SEGMENTS };
        let mut winding = Winding::default();
        let mut last = from.pose.position;
        let is_clear = (1..=segments).all(|segment| {
            let weight = f64::from(segment) / f64::from(segments);
            let next = interpolate(from, to, weight, hints, &mut winding, frame).pose.position;
            probe.sweep(std::mem::replace(&mut last, next), next).is_none()
        });
        if is_clear {
            Self::Direct
        } else if one_shot {
            Detour::find(from.pose.position, to.pose.position, [from.pivot, to.pivot], probe)
                .map_or(Self::Blocked, Self::Detour)
        } else {
            Self::Blocked
        }
    }

    /// The shortest time that a blend along this path may take.
    pub(super) fn min_seconds(&self, from: &Shot, to: &Shot) -> f64 {
        let Self::Detour(detour) = self else { return 0.0 };
        detour.length(from.pose.position, to.pose.position) / DETOUR_SPEED
    }

    /// Moves an interpolated shot on to this path, and out of any wall that it grazes. `ends` are the
    /// current positions of the blend's two shots. Returns false if it is stopped by a wall.
    pub(super) fn constrain(
        &self,
        shot: &mut Shot,
        ends: [DVec3; 2],
        weight: f64,
        frame: &FrameContext<'_>,
    ) -> bool {
        let probe = probe_for(shot, frame);
        let position = &mut shot.pose.position;
        match (self, shot.pivot) {
            (Self::Detour(detour), _) => *position = detour.at(ends[0], ends[1], weight),
            (Self::OnBoom, Some(pivot)) => {
                *position = shorten_boom(probe, pivot, *position, frame.cues.up());
                return probe.fits(*position);
            }
            _ => {}
        }
        if !probe.fits(*position) {
            match probe
                .depenetrate(*position)
                .filter(|freed| freed.distance(*position) < probe.radius)
            {
                Some(freed) => *position = freed,
                None => return false,
            }
        }
        // A position that neither end nor the last frame can see has tunnelled through a wall.
        let last = frame.previous.map(|pose| pose.position);
        last.into_iter()
            .chain(ends)
            .any(|from| frame.world.ray(from, *position, Layer::Solid).is_none())
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        if let Self::Detour(Detour(corners)) = self {
            *corners = corners.map(|corner| corner + by);
        }
    }
}

/// Sphere-casts from `pivot` to `position`, and stops at the first wall. Thin poles are ignored.
fn shorten_boom(probe: Probe<'_>, pivot: DVec3, position: DVec3, up: DVec3) -> DVec3 {
    let pivot = probe.depenetrate(pivot).unwrap_or(pivot);
    let direction = (position - pivot).normalize_or_zero();
    let is_pole = |hit| probe.distance_past_pole(pivot, direction, hit, POLE_WIDTH, up).is_some();
    let wall = probe.sweep(pivot, position).filter(|hit| !is_pole(*hit) || !probe.fits(position));
    wall.map_or(position, |hit| pivot + direction * hit.distance)
}

/// Two corners between the ends of a blend. They may be the same point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detour([DVec3; 2]);

impl Detour {
    /// Tries a fixed set of candidates, and returns the shortest that is clear.
    ///
    /// Candidates lie on rings round the direct line, with one corner beside the wall or two beside
    /// the ends. Others go through the cameras' `pivots`, which finds the door that the subject used.
    fn find(from: DVec3, to: DVec3, pivots: [Option<DVec3>; 2], probe: Probe<'_>) -> Option<Self> {
        let (side, up) = (to - from).try_normalize()?.any_orthonormal_pair();
        let horizontal = (to - from).cross(DVec3::Y).try_normalize();
        let (side, up) =
            horizontal.map_or((side, up), |side| (side, side.cross(to - from).normalize()));
        let wall = probe.move_toward(from, to).midpoint(probe.move_toward(to, from));
        let on_rings = DETOUR_DISTANCES.into_iter().flat_map(|distance| {
            (0..DETOUR_DIRECTIONS).flat_map(move |step| {
                let (sin, cos) = (TAU * f64::from(step) / f64::from(DETOUR_DIRECTIONS)).sin_cos();
                let offset = (side * cos + up * sin) * distance;
                [[wall + offset; 2], [from + offset, to + offset]]
            })
        });
        let [near, far] = pivots;
        let through_pivots = [near.zip(far), near.zip(near), far.zip(far)].into_iter().flatten();
        let candidates = on_rings.chain(through_pivots.map(<[_; 2]>::from)).map(Self);

        [probe.at_least(probe.radius + CORNER_CLEARANCE), probe].into_iter().find_map(|probe| {
            let is_clear =
                |detour: &Self| detour.segments(from, to).all(|(a, b)| probe.sweep(a, b).is_none());
            let length = |detour: &Self| detour.length(from, to);
            candidates.clone().filter(is_clear).min_by(|a, b| length(a).total_cmp(&length(b)))
        })
    }

    /// The point at `fraction` of the length. A box filter along the path rounds the corners; its
    /// width goes to zero at the ends, so that they are met exactly.
    fn at(&self, from: DVec3, to: DVec3, fraction: f64) -> DVec3 {
        const TAPS: i32 = 8;
        let length = self.length(from, to);
        let distance = fraction.clamp(0.0, 1.0) * length;
        let half_width = CORNER_ROUNDING.min(distance).min(length - distance);
        let sample = |tap| {
            self.point_at(from, to, distance + half_width * f64::from(tap) / f64::from(TAPS)) - from
        };
        from + (-TAPS..=TAPS).map(sample).sum::<DVec3>() / f64::from(2 * TAPS + 1)
    }

    fn length(&self, from: DVec3, to: DVec3) -> f64 {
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
