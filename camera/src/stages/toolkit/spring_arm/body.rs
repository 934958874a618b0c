//! The camera as a moving sphere, for the moments when it cannot be on its boom.
//!
//! While a wall blocks the boom, the camera moves toward its place with collide-and-slide. Where
//! that would take it behind an edge, it goes down the last clear line to the pivot instead, until
//! it is past the edge. That is the way that the pivot went. Its offset from the boom then decays.

use glam::DVec3;

use super::line::{BoomCaster, BoomHit, MAX_POLES};
use crate::query::Layer;
use crate::stages::probe::Probe;

/// The camera closes on the pivot at up to this many metres a second. From 10, it reads as a lurch.
const CLOSING_SPEED: f64 = 9.7;
/// A long boom may close faster: by this many of its lengths a second.
const CLOSING_LENGTHS_PER_S: f64 = 1.5;
/// The offset from the boom decays at this rate, and by this many metres a second more, to end.
const OFFSET_DECAY_RATE: f64 = 12.0;
const OFFSET_END_SPEED: f64 = 0.5;
/// The time constant with which the camera changes course for an edge.
const EDGE_TURN_S: f64 = 0.025;
/// After an edge, that lag fades out over this time.
const EDGE_MEMORY_S: f64 = 0.2;
/// The clear line leads nowhere within this distance of its start.
const LINE_END: f64 = 0.5;
/// An offset shorter than this is the gap that sliding leaves.
const OFFSET_EPSILON: f64 = 2e-3;
/// The camera gives up after its pivot has been hidden, or off screen, for this long.
const MAX_LOST_S: f64 = 0.45;
/// Sight is tested with this fraction of the probe, so that resting on a wall does not block it.
const SIGHT_RADIUS_FRACTION: f64 = 0.9;

/// The highest speed at which a camera on a boom of this length closes on its pivot.
pub(super) fn closing_speed(boom_length: f64) -> f64 {
    CLOSING_SPEED.max(CLOSING_LENGTHS_PER_S * boom_length)
}

/// Where a [`CameraBody`] should be after a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyGoal {
    pub(super) pivot: DVec3,
    /// The camera's place on its boom, which may be in or behind a wall.
    pub(super) position: DVec3,
    /// The cast from the one toward the other.
    pub(super) hit: BoomHit,
    /// The length of the whole boom.
    pub(super) boom_length: f64,
    /// The tangent of half the horizontal field of view.
    pub(super) half_width: f64,
}

impl BodyGoal {
    /// The goal for a camera that wants to be at `position`.
    pub(crate) fn cast(
        caster: &BoomCaster<'_>,
        pivot: DVec3,
        position: DVec3,
        half_width: f64,
    ) -> Self {
        let boom_length = position.distance(pivot);
        let hit = caster.cast(pivot, position, boom_length, MAX_POLES);
        Self { pivot, position, hit, boom_length, half_width }
    }

    /// Whether a wall is in the way, by more than rounding.
    pub(super) fn is_blocked(&self) -> bool {
        let distance = self.position.distance(self.pivot);
        self.hit.wall.is_some_and(|wall| wall.distance < distance - 1e-4)
    }
}

/// A camera that moves continuously, and never through a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraBody {
    position: DVec3,
    velocity: DVec3,
    pivot: DVec3,
    /// From its place on the boom to its position.
    offset: DVec3,
    /// The pivot and the camera, when the probe could last pass between them.
    clear_line: [DVec3; 2],
    /// While it goes round an edge: how far that edge is along the clear line.
    edge: Option<f64>,
    /// The time since it last went round an edge.
    since_edge_s: f64,
    lost_s: f64,
}

impl CameraBody {
    pub(crate) fn new(pivot: DVec3, position: DVec3) -> Self {
        let clear_line = [pivot, position];
        Self {
            position,
            velocity: DVec3::ZERO,
            pivot,
            offset: DVec3::ZERO,
            clear_line,
            edge: None,
            since_edge_s: f64::INFINITY,
            lost_s: 0.0,
        }
    }

    pub(crate) fn position(&self) -> DVec3 {
        self.position
    }

    pub(crate) fn is_on_boom(&self) -> bool {
        self.offset == DVec3::ZERO
    }

    pub(crate) fn shift(&mut self, by: DVec3) {
        self.position += by;
        self.pivot += by;
        self.clear_line = self.clear_line.map(|point| point + by);
    }

    /// Moves toward `goal`. Returns `None` if there is no way there, so that the camera must jump.
    pub(crate) fn step(&mut self, probe: Probe<'_>, goal: &BodyGoal, dt: f64) -> Option<DVec3> {
        if self.is_on_boom() && !goal.is_blocked() {
            let clear_line = self.clear_line;
            let velocity = self.velocity_to(goal.position, dt);
            *self = Self { velocity, ..Self::new(goal.pivot, goal.position) };
            if goal.hit.passed_pole {
                self.clear_line = clear_line;
            }
            return Some(self.position);
        }
        let [line_start, line_end] = self.clear_line;
        if self.is_on_boom() && probe.world.ray(line_start, line_end, Layer::Solid).is_some() {
            // A wall has moved across the line that was clear, as when a door shuts.
            return None;
        }

        let from = probe.depenetrate(self.position)?;
        let speed = closing_speed(goal.boom_length);
        let sight = Probe { radius: probe.radius * SIGHT_RADIUS_FRACTION, ..probe };
        let has_direct_way =
            !goal.is_blocked() && probe.sweep_touching(from, goal.position).is_none();
        if has_direct_way {
            self.edge = None;
        }
        let position = match self.edge {
            Some(edge) => self.toward_edge(probe, from, edge, goal.pivot, speed * dt, dt),
            None => self.toward_boom(probe, from, goal, speed * dt, dt),
        };
        self.since_edge_s = if self.edge.is_some() { 0.0 } else { self.since_edge_s + dt };
        let obstacle = sight.sweep(goal.pivot, position);
        let along_line =
            |point: DVec3| (point - line_start).dot((line_end - line_start).normalize_or_zero());
        // A curved wall is one edge after another. To turn back to a blocked boom after each would zigzag.
        let is_past = |edge: f64| {
            along_line(position) <= if goal.is_blocked() { edge.min(LINE_END) } else { edge }
        };
        match (obstacle, self.edge) {
            (None, None) => self.clear_line = [goal.pivot, position],
            (None, Some(edge)) if is_past(edge) => self.edge = None,
            (Some(hit), None) if !has_direct_way => {
                self.edge = Some(along_line(goal.pivot.move_towards(position, hit.distance)));
            }
            _ => {}
        }

        let is_hidden =
            obstacle.is_some() && probe.world.ray(goal.pivot, position, Layer::Solid).is_some();
        let angle = (position - goal.pivot).angle_between(goal.position - goal.pivot);
        // A camera with a direct way back to its boom will be there sooner than a cut could help.
        let is_lost = is_hidden || (angle > goal.half_width.atan() && !has_direct_way);
        self.lost_s = if is_lost { self.lost_s + dt } else { 0.0 };
        self.velocity = self.velocity_to(position, dt);
        self.pivot = goal.pivot;
        self.position = position;
        self.offset = position - goal.position;
        if self.offset.length() < OFFSET_EPSILON && !goal.is_blocked() {
            self.offset = DVec3::ZERO;
        }
        (self.lost_s < MAX_LOST_S).then_some(position)
    }

    fn velocity_to(&self, position: DVec3, dt: f64) -> DVec3 {
        if dt > 0.0 { (position - self.position) / dt } else { self.velocity }
    }

    /// Slides toward the goal, closing on the pivot by no more than `max_closing`.
    fn toward_boom(
        &self,
        probe: Probe<'_>,
        from: DVec3,
        goal: &BodyGoal,
        max_closing: f64,
        dt: f64,
    ) -> DVec3 {
        let decayed = self.offset * (-OFFSET_DECAY_RATE * dt).exp();
        let wanted = goal.position + decayed.move_towards(DVec3::ZERO, OFFSET_END_SPEED * dt);
        let start_distance = from.distance(goal.pivot);
        let nearest = (from.distance(self.pivot) - max_closing)
            .max(goal.position.distance(goal.pivot))
            .min(start_distance);
        let direction = (wanted - goal.pivot).normalize_or_zero();
        let wanted = goal.pivot + direction * wanted.distance(goal.pivot).max(nearest);
        // After an edge, it keeps some of its course.
        let turn_s = EDGE_TURN_S * (1.0 - self.since_edge_s / EDGE_MEMORY_S);
        let inertia = if turn_s > 0.0 { (-dt / turn_s).exp() } else { 0.0 };
        let position = probe.slide(from, wanted.lerp(from + self.velocity * dt, inertia));
        // A slanted wall turns sideways motion into closing.
        let distance = position.distance(goal.pivot);
        let nearest = (from.distance(self.pivot) - max_closing).min(start_distance);
        if distance < nearest - OFFSET_EPSILON {
            let allowed = (start_distance - nearest) / (start_distance - distance);
            return probe.move_toward(from, from.lerp(position, allowed));
        }
        position
    }

    /// Slides down the clear line, toward the edge and then on toward where the pivot was.
    fn toward_edge(
        &self,
        probe: Probe<'_>,
        from: DVec3,
        edge: f64,
        pivot: DVec3,
        max_closing: f64,
        dt: f64,
    ) -> DVec3 {
        /// Past the edge, it aims this far ahead of itself.
        const AIM_AHEAD: f64 = 1.0;
        let [start, end] = self.clear_line;
        let (direction, length) = (end - start).normalize_and_length();
        let aim = edge.min((from - start).dot(direction) - AIM_AHEAD).clamp(0.0, length);
        let pivot_retreat = (from.distance(pivot) - from.distance(self.pivot)).max(0.0);
        let wanted = (start + direction * aim - from).clamp_length_max(max_closing + pivot_retreat);
        probe.slide(from, from + wanted.lerp(self.velocity * dt, (-dt / EDGE_TURN_S).exp()))
    }
}
