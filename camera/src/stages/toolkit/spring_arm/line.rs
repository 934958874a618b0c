//! The shape of a boom, and the sphere casts that find how much of it fits.

use glam::{DVec3, FloatExt};

use crate::query::Hit;
use crate::stages::probe::Probe;

/// The most poles that the boom can pass through at once.
pub(super) const MAX_POLES: u32 = 2;
const POLE_TEST_QUERIES: u32 = 3;
/// The most casts that look for a shoulder offset that fits. Each takes up to a radius off it.
const SHOULDER_TRIES: u32 = 3;
/// The gap left beside a shoulder, so that a cast along the wall does not graze it.
const SHOULDER_GAP: f64 = 2e-5;
/// The shoulder starts to shrink this much before it must, as a fraction of that length of the axis.
const SHOULDER_KNEE: f64 = 0.3;
/// Two hits whose normals agree this well are on one plane.
const SAME_PLANE_COS: f64 = 0.99;
/// A surface whose normal is closer to vertical than this is a floor or a ceiling, and not a pole.
const POLE_MAX_UP_COS: f64 = 0.7;

/// Where a boom would be with no walls. The camera is at `pivot + axis + shoulder`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoomLine {
    /// The root, which must be in free space.
    pub pivot: DVec3,
    /// The part that a wall behind the camera shortens.
    pub axis: DVec3,
    /// The sideways part, which a wall beside the camera shortens.
    pub shoulder: DVec3,
    /// With less than this fraction of the axis out, the shoulder shrinks too, to keep the pivot on
    /// screen.
    pub full_shoulder_from: f64,
}

/// How much of each part of a boom is in use, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extension {
    pub(super) axis: f64,
    pub(super) shoulder: f64,
}

impl Extension {
    pub(super) const FULL: Self = Self { axis: 1.0, shoulder: 1.0 };
}

impl BoomLine {
    pub(super) fn camera(&self, extension: Extension) -> DVec3 {
        let full_from = self.full_shoulder_from.clamp(1e-9, 1.0);
        let room = extension.axis / full_from;
        // A soft knee, so that the camera does not swerve where the shoulder starts to shrink.
        let knee = SHOULDER_KNEE.min(1.0 / full_from - 1.0).max(1e-9);
        let on_screen = room.min(1.0) - (knee - (room - 1.0).abs()).max(0.0).powi(2) / (4.0 * knee);
        self.pivot + self.axis * extension.axis + self.shoulder * extension.shoulder.min(on_screen)
    }

    /// The axis's length, which is safe to divide by.
    pub(super) fn length(&self) -> f64 {
        self.axis.length().max(1e-9)
    }

    pub(super) fn has_shoulder(&self) -> bool {
        self.shoulder.length_squared() > 1e-12
    }

    /// The axis follows an arc, as an orbiting camera does, and so does not shorten on the way.
    pub(super) fn lerp(&self, to: &Self, fraction: f64) -> Self {
        if fraction > 1.0 - 1e-9 {
            return *to;
        }
        let direction = self.axis.lerp(to.axis, fraction).normalize_or_zero();
        Self {
            pivot: self.pivot.lerp(to.pivot, fraction),
            axis: direction * self.axis.length().lerp(to.axis.length(), fraction),
            shoulder: self.shoulder.lerp(to.shoulder, fraction),
            full_shoulder_from: to.full_shoulder_from,
        }
    }
}

/// Casts a probe along booms.
#[derive(Clone, Copy)]
pub struct BoomCaster<'a> {
    /// The camera's sphere.
    pub probe: Probe<'a>,
    /// An extra gap along the boom, in metres.
    pub margin: f64,
    /// Upright obstacles up to this width may pass between the camera and the pivot.
    pub pole_width: f64,
    /// The game's up vector.
    pub up: DVec3,
}

/// The result of a cast along a boom.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoomHit {
    pub(super) wall: Option<Hit>,
    /// Whether it passed through a pole first.
    pub(super) passed_pole: bool,
    /// The most world queries that it can have made.
    queries: u32,
}

impl BoomCaster<'_> {
    /// The first wall from `from` to `to`. It passes up to `max_poles` poles, but only those that a
    /// camera at `camera_distance` is clear of, so that the camera never flies through one.
    pub(super) fn cast(
        &self,
        from: DVec3,
        to: DVec3,
        camera_distance: f64,
        max_poles: u32,
    ) -> BoomHit {
        let (direction, length) = (to - from).normalize_and_length();
        let end = from + direction * (length + self.margin);
        let pole_depth = 2.0 * self.probe.radius + self.pole_width + self.margin;
        let mut start = 0.0;
        let mut poles = 0;
        let mut queries = 0;
        let wall = loop {
            queries += 1;
            let Some(mut hit) = self.probe.sweep(from + direction * start, end) else { break None };
            hit.distance += start;
            let may_pass = poles < max_poles
                && hit.distance + pole_depth <= camera_distance
                && hit.normal.dot(self.up).abs() < POLE_MAX_UP_COS;
            queries += if may_pass { POLE_TEST_QUERIES } else { 0 };
            let past_pole =
                || self.probe.distance_past_pole(from, direction, hit, self.pole_width, self.up);
            let Some(past) = may_pass.then(past_pole).flatten() else {
                break Some(Hit { distance: (hit.distance - self.margin).max(0.0), ..hit });
            };
            start = past;
            poles += 1;
        };
        BoomHit { wall, passed_pole: poles > 0, queries }
    }

    /// How much of `line` fits. Its cost is added to `queries`.
    ///
    /// A wall that blocks the boom even without its shoulder shortens the axis. Any other reduces
    /// the shoulder, until the camera passes a radius from the point of contact.
    pub(super) fn fit(
        &self,
        line: &BoomLine,
        camera_distance: f64,
        queries: &mut u32,
    ) -> Extension {
        let mut wall_to = |extension| {
            let hit = self.cast(line.pivot, line.camera(extension), camera_distance, 1);
            *queries += hit.queries;
            hit.wall
        };
        let Some(first) = wall_to(Extension::FULL) else { return Extension::FULL };
        let fraction = |hit: Hit| (hit.distance / line.length()).min(1.0);
        if !line.has_shoulder() {
            return Extension { axis: fraction(first), shoulder: 1.0 };
        }

        let behind = wall_to(Extension { axis: 1.0, shoulder: 0.0 });
        let mut fitted = Extension { axis: behind.map_or(1.0, fraction), shoulder: 1.0 };
        let back = line.axis / line.length();
        let (across, width) = line.shoulder.reject_from_normalized(back).normalize_and_length();
        for _ in 0..SHOULDER_TRIES {
            let hit = if fitted == Extension::FULL { Some(first) } else { wall_to(fitted) };
            let Some(hit) = hit else { return fitted };
            let camera = line.camera(fitted);
            let center = line.pivot.move_towards(camera, hit.distance);
            if behind.is_some_and(|behind| behind.normal.dot(hit.normal) > SAME_PLANE_COS) {
                // One wall is both behind and beside the camera. Push straight out of it.
                let push = hit.normal * (center - camera).dot(hit.normal);
                fitted.axis = (fitted.axis + push.dot(back).min(0.0) / line.length()).max(0.0);
                fitted.shoulder = (fitted.shoulder + push.dot(across).min(0.0) / width).max(0.0);
                return fitted;
            }
            let contact = center - hit.normal * self.probe.radius;
            let room = (contact - line.pivot).dot(across) - self.probe.radius - SHOULDER_GAP;
            if room <= 0.0 {
                break;
            }
            fitted.shoulder = fitted.shoulder.min(room / width);
        }
        Extension { shoulder: 0.0, ..fitted }
    }
}
