//! The camera as a moving sphere, for the moments when it cannot be on its boom.
//!
//! While a wall blocks the boom, the camera moves toward its place with collide-and-slide. Its offset
//! from the boom keeps its momentum, and springs back. Where that would take it behind an edge, it
//! goes down the last clear line to the pivot instead, which is the way that the pivot went. It then
//! heads for the room that is left on the boom.

use glam::DVec3;

use super::line::{BoomCaster, BoomHit, MAX_POLES};
use crate::math::{Damper, Response};
use crate::query::Layer;
use crate::stages::probe::Probe;

/// The camera closes on the pivot at up to this many metres a second. From 10, it reads as a lurch.
const CLOSING_SPEED: f64 = 9.7;
/// A long boom may close faster: by this many of its lengths a second, up to a limit. From 18 m/s, it
/// reads as a snap.
const CLOSING_LENGTHS_PER_S: f64 = 1.5;
const MAX_CLOSING_SPEED: f64 = 17.0;
/// The time in which the offset from the boom springs back.
const RETURN_S: f64 = 0.55;
/// An offset that is still growing loses its speed with this time constant, or it would bounce.
const OUTWARD_DRAG_S: f64 = 0.05;
/// Off the boom, the camera changes course with the first time constant, and arrives with the second.
const TURN_S: f64 = 0.03;
const ARRIVAL_S: f64 = 0.045;
/// It has arrived when it is no more than this much further from the pivot than the boom has room for.
const ARRIVED_DISTANCE: f64 = 0.36;
/// Past an edge, it aims this far ahead of itself.
const AIM_AHEAD: f64 = 1.0;
/// Sliding leaves a gap of less than this.
const SLIDE_GAP: f64 = 2e-3;
/// The camera is back on its boom within this distance, at less than this many metres a second.
const SETTLED_DISTANCE: f64 = 5e-4;
const SETTLED_SPEED: f64 = 0.02;
/// The camera gives up after its pivot has been hidden for this long, or it has been this many
/// radians round from its boom.
const MAX_LOST_S: f64 = 0.45;
const LOST_ANGLE: f64 = 1.3;
/// Sight is tested with this fraction of the probe, so that resting on a wall does not block it.
const SIGHT_RADIUS_FRACTION: f64 = 0.9;

/// The highest speed at which a camera on a boom of this length closes on its pivot.
pub(super) fn closing_speed(boom_length: f64) -> f64 {
    (CLOSING_LENGTHS_PER_S * boom_length).clamp(CLOSING_SPEED, MAX_CLOSING_SPEED)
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
}

impl BodyGoal {
    /// The goal for a camera that wants to be at `position`.
    pub(crate) fn cast(caster: &BoomCaster<'_>, pivot: DVec3, position: DVec3) -> Self {
        let boom_length = position.distance(pivot);
        let hit = caster.cast(pivot, position, boom_length, MAX_POLES);
        Self { pivot, position, hit, boom_length }
    }

    /// Whether a wall is in the way, by more than rounding.
    pub(super) fn is_blocked(&self) -> bool {
        let distance = self.position.distance(self.pivot);
        self.hit.wall.is_some_and(|wall| wall.distance < distance - 1e-4)
    }

    /// The nearest place to `position` on the boom that is in front of the wall.
    fn clear_position(&self) -> DVec3 {
        self.hit
            .wall
            .map_or(self.position, |wall| self.pivot.move_towards(self.position, wall.distance))
    }
}

/// A camera that moves continuously, and never through a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraBody {
    position: DVec3,
    velocity: DVec3,
    pivot: DVec3,
    /// `None` while it is on its boom.
    offset: Option<Offset>,
    route: Route,
    /// The pivot and the camera, when the probe could last pass between them.
    clear_line: [DVec3; 2],
    lost_s: f64,
}

/// How far the camera is from its place on the boom, as seen from the pivot. The two parts are
/// separate, so that a swing back to the boom does not change the distance.
#[derive(Clone, Copy, Debug, Default)]
struct Offset {
    /// The difference between the two unit vectors.
    direction: Damper<DVec3>,
    distance: Damper<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    /// It follows the boom, and slides along whatever is in the way.
    Boom,
    /// An edge hides the pivot. It is this far along the clear line.
    RoundEdge(f64),
    /// It can see the pivot again, but is not yet in front of the wall.
    PastEdge,
}

impl Offset {
    /// Springs back for `dt`. Returns where that puts the camera.
    fn step(&mut self, goal: &BodyGoal, dt: f64) -> DVec3 {
        let velocity = self.direction.velocity();
        if velocity.dot(self.direction.gap()) > 0.0 {
            self.direction.add_velocity(velocity * (-dt / OUTWARD_DRAG_S).exp_m1());
        }
        let spring = Response::Spring.over(RETURN_S);
        let (direction, distance) = (goal.position - goal.pivot).normalize_and_length();
        let turned = direction + self.direction.trail(DVec3::ZERO, spring, dt);
        let distance = distance + self.distance.trail(0.0, spring, dt);
        goal.pivot + turned.normalize_or(direction) * distance
    }

    /// Follows a camera that has come to `position` in `dt`, and not to the `expected` one.
    fn correct(&mut self, goal: &BodyGoal, expected: DVec3, position: DVec3, dt: f64) {
        let [boom, expected, actual] =
            [goal.position, expected, position].map(|it| (it - goal.pivot).normalize_and_length());
        self.direction.set_gap(actual.0 - boom.0);
        self.distance.set_gap(actual.1 - boom.1);
        if dt > 0.0 {
            self.direction.add_velocity((actual.0 - expected.0) / dt);
            self.direction
                .add_velocity(-self.direction.velocity().project_onto_normalized(actual.0));
            self.distance.add_velocity((actual.1 - expected.1) / dt);
        }
    }
}

impl CameraBody {
    pub(crate) fn new(pivot: DVec3, position: DVec3) -> Self {
        Self {
            position,
            velocity: DVec3::ZERO,
            pivot,
            offset: None,
            route: Route::Boom,
            clear_line: [pivot, position],
            lost_s: 0.0,
        }
    }

    pub(crate) fn position(&self) -> DVec3 {
        self.position
    }

    pub(crate) fn is_on_boom(&self) -> bool {
        self.offset.is_none()
    }

    /// Hands over how much further from the pivot it is than its place on the boom, for a caller that
    /// will move that place.
    pub(super) fn take_distance_offset(&mut self) -> Option<Damper<f64>> {
        self.offset.as_mut().map(|offset| std::mem::take(&mut offset.distance))
    }

    pub(crate) fn shift(&mut self, by: DVec3) {
        self.position += by;
        self.pivot += by;
        self.clear_line = self.clear_line.map(|point| point + by);
    }

    /// Moves toward `goal`. Returns `None` if there is no way there, so that the camera must jump.
    pub(crate) fn step(&mut self, probe: Probe<'_>, goal: &BodyGoal, dt: f64) -> Option<DVec3> {
        if self.is_on_boom() && !goal.is_blocked() {
            if !goal.hit.passed_pole {
                self.clear_line = [goal.pivot, goal.position];
            }
            self.route = Route::Boom;
            self.lost_s = 0.0;
            return Some(self.arrive(goal, goal.position, dt));
        }
        let [line_start, line_end] = self.clear_line;
        if self.is_on_boom() && probe.world.ray(line_start, line_end, Layer::Solid).is_some() {
            // A wall has moved across the line that was clear, as when a door shuts.
            return None;
        }

        let from = probe.depenetrate(self.position)?;
        let has_direct_way =
            !goal.is_blocked() && probe.sweep_touching(from, goal.position).is_none();
        if has_direct_way {
            self.route = Route::Boom;
        }
        let mut offset = self.offset.unwrap_or_default();
        let near_boom = offset.step(goal, dt);
        let steer =
            |velocity: DVec3| from + velocity.lerp(self.velocity, (-dt / TURN_S).exp()) * dt;
        let wanted = match self.route {
            Route::Boom => near_boom,
            Route::RoundEdge(edge) => steer(self.velocity_to_edge(from, edge, goal, dt)),
            Route::PastEdge => steer(self.velocity_to_boom(probe, from, goal, dt)),
        };
        let position = self.slide(probe, from, wanted, goal, dt);

        let is_hidden = self.update_route(probe, position, goal, has_direct_way);
        let angle = (position - goal.pivot).angle_between(goal.position - goal.pivot);
        // A camera with a direct way back to its boom will be there sooner than a cut could help.
        let is_lost = is_hidden || (angle > LOST_ANGLE && !has_direct_way);
        self.lost_s = if is_lost { self.lost_s + dt } else { 0.0 };

        offset.correct(goal, near_boom, position, dt);
        let is_settled = position.distance(goal.position) < SETTLED_DISTANCE
            && offset.direction.velocity().length() * position.distance(goal.pivot) < SETTLED_SPEED;
        self.offset = (!is_settled || goal.is_blocked()).then_some(offset);
        (self.lost_s < MAX_LOST_S).then(|| self.arrive(goal, position, dt))
    }

    fn arrive(&mut self, goal: &BodyGoal, position: DVec3, dt: f64) -> DVec3 {
        if dt > 0.0 {
            self.velocity = (position - self.position) / dt;
        }
        self.pivot = goal.pivot;
        self.position = position;
        position
    }

    /// Chooses the route on from `position`. Returns whether the pivot is hidden from there.
    fn update_route(
        &mut self,
        probe: Probe<'_>,
        position: DVec3,
        goal: &BodyGoal,
        has_direct_way: bool,
    ) -> bool {
        let sight = Probe { radius: probe.radius * SIGHT_RADIUS_FRACTION, ..probe };
        let Some(obstacle) = sight.sweep(goal.pivot, position) else {
            self.clear_line = [goal.pivot, position];
            // A curved wall is one edge after another. To turn back to the boom after each would zigzag.
            let room = goal.clear_position().distance(goal.pivot) + ARRIVED_DISTANCE;
            let has_arrived = self.route == Route::Boom || position.distance(goal.pivot) < room;
            self.route = if has_arrived { Route::Boom } else { Route::PastEdge };
            return false;
        };
        if !has_direct_way && !matches!(self.route, Route::RoundEdge(_)) {
            let [start, end] = self.clear_line;
            let edge = goal.pivot.move_towards(position, obstacle.distance);
            self.route = Route::RoundEdge((edge - start).dot((end - start).normalize_or_zero()));
        }
        probe.world.ray(goal.pivot, position, Layer::Solid).is_some()
    }

    /// Down the clear line, toward the edge and then on toward where the pivot was.
    fn velocity_to_edge(&self, from: DVec3, edge: f64, goal: &BodyGoal, dt: f64) -> DVec3 {
        let [start, end] = self.clear_line;
        let (direction, length) = (end - start).normalize_and_length();
        let aim = edge.min((from - start).dot(direction) - AIM_AHEAD).clamp(0.0, length);
        let pivot_retreat = (from.distance(goal.pivot) - from.distance(self.pivot)).max(0.0);
        let speed = closing_speed(goal.boom_length) + pivot_retreat / dt.max(1e-9);
        ((start + direction * aim - from) / ARRIVAL_S).clamp_length_max(speed)
    }

    /// To the room on the boom if there is a way, or else toward the pivot until it is as near.
    fn velocity_to_boom(&self, probe: Probe<'_>, from: DVec3, goal: &BodyGoal, dt: f64) -> DVec3 {
        let mut aim = goal.clear_position();
        if probe.sweep_touching(from, aim).is_some() {
            aim = goal.pivot.move_towards(from, aim.distance(goal.pivot));
        }
        (goal.pivot - self.pivot) / dt.max(1e-9)
            + ((aim - from) / ARRIVAL_S).clamp_length_max(closing_speed(goal.boom_length))
    }

    /// Slides toward `wanted`, and closes on the pivot no faster than it may.
    fn slide(
        &self,
        probe: Probe<'_>,
        from: DVec3,
        wanted: DVec3,
        goal: &BodyGoal,
        dt: f64,
    ) -> DVec3 {
        let start_distance = from.distance(goal.pivot);
        let max_closing = closing_speed(goal.boom_length) * dt;
        let nearest = (from.distance(self.pivot) - max_closing).min(start_distance);
        let (direction, distance) = (wanted - goal.pivot).normalize_and_length();
        let position = probe.slide(from, goal.pivot + direction * distance.max(nearest));
        // A slanted wall turns sideways motion into closing.
        let distance = position.distance(goal.pivot);
        if distance < nearest - SLIDE_GAP {
            let allowed = (start_distance - nearest) / (start_distance - distance);
            return probe.move_toward(from, from.lerp(position, allowed));
        }
        position
    }
}
