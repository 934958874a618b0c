//! Eases the jumps of a confined view: at a concave corner, into a passage, or to new bounds.
//!
//! The target place's motion is split in two. The view follows the continuous part: exactly, if the
//! camera's own motion explains it, and otherwise at a limited acceleration. The distance that
//! remains is damped by a spring, along a path that goes round the corner if there is one.

use glam::DVec2;

use super::outline::Outline;
use super::placement::ViewArea;
use super::polygon_fit::PolygonFit;
use super::region::Region;
use crate::math::{Damper, Damping};

/// Continuous motion may be this many times as fast as it was in the last two steps.
const MAX_SPEED_RATIO: f64 = 2.0;
/// The view picks up a motion that the camera does not explain at this many of its own diagonals a
/// second, each second.
const MAX_ACCELERATION: f64 = 3.5;
/// A target that moves further than this from where it was expected has jumped.
const MIN_JUMP: f64 = 1.0;
/// A view that is further than this from its target changes its velocity only gradually.
const MIN_EASED: f64 = 0.05;
/// A view that is this near to its target has arrived.
const ARRIVED: f64 = 1e-9;

/// Tells a jump of a confined position from continuous motion, such as that of moving bounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConfinerJumpDetector {
    /// Its speeds in the last two steps.
    speeds: [f64; 2],
}

impl ConfinerJumpDetector {
    /// Whether a move by `distance` is a jump. The unconfined camera moved by `unconfined`.
    pub fn is_jump(&mut self, distance: f64, unconfined: f64, dt: f64) -> bool {
        let [older, last] = self.speeds;
        if dt > 0.0 {
            self.speeds = [last, distance / dt];
        }
        distance > unconfined + MAX_SPEED_RATIO * older.min(last) * dt + 1e-6
    }
}

/// A confined view's progress toward its target place.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewTransition {
    last: Option<LastStep>,
    /// The target's velocity in the last step, and the continuous part of it.
    target_velocity: DVec2,
    followed_velocity: DVec2,
    remaining: Damper<f64>,
}

#[derive(Clone, Copy, Debug)]
struct LastStep {
    unconfined: ViewArea,
    /// Where the area's centre was going, and where it was.
    target: DVec2,
    position: DVec2,
}

impl ViewTransition {
    /// Steps toward the move `target` of `area`, and returns the move to make now. While it is on
    /// its way, the result stays in `allowed`.
    pub fn step(
        &mut self,
        outline: Option<Outline<'_>>,
        area: &ViewArea,
        target: DVec2,
        allowed: &Region,
        damping: Damping,
        dt: f64,
    ) -> DVec2 {
        let mut by = target;
        if let Some(last) = self.last {
            let carried = self.continuous_motion(&last, area, target, dt);
            let is_continuous = (last.target + carried).distance(area.center + target) < MIN_JUMP;
            let carried = last.position + carried - area.center;
            if carried.distance(target) > ARRIVED {
                let fit =
                    outline.map(|outline| PolygonFit::new(outline, area.center, area.corners));
                let from = outline.map_or(carried, |outline| {
                    slide(outline, area, last.position - area.center, carried)
                });
                // The travel that a wall has stopped goes along the path instead.
                let free_travel = from.distance(carried);
                let waypoint = fit.map_or(from, |fit| fit.corner_waypoint(from, target));
                let last_leg = waypoint.distance(target);
                self.remaining.set_gap(from.distance(waypoint) + last_leg - free_travel);
                // After a jump, keep only the part of the speed that still leads to the target.
                let direction = |to: DVec2| (to - last.position).normalize_or_zero();
                let kept = direction(last.target).dot(direction(area.center + target)).max(0.0);
                if !is_continuous {
                    self.remaining.add_velocity(self.remaining.velocity() * (kept - 1.0));
                }
                let remaining = self.remaining.trail(0.0, damping, dt).max(0.0);
                let on_last_leg = toward(target, waypoint, remaining);
                by = allowed.clamp(toward(on_last_leg, from, (remaining - last_leg).max(0.0)));
            } else {
                self.remaining = Damper::default();
            }
        }
        let [target, position] = [target, by].map(|by| area.center + by);
        self.last = Some(LastStep { unconfined: *area, target, position });
        by
    }

    /// The continuous part of the target's motion in this step.
    fn continuous_motion(
        &mut self,
        last: &LastStep,
        area: &ViewArea,
        target: DVec2,
        dt: f64,
    ) -> DVec2 {
        // A point that is held in a convex region moves within the circle whose diameter is its
        // unconfined move. A zoom makes that circle larger.
        let half_move = (area.center - last.unconfined.center) / 2.0;
        let radius = half_move.length() + area.size.distance(last.unconfined.size) + 1e-6;
        let moved = area.center + target - last.target;
        let is_easing = last.position.distance(last.target) > MIN_EASED;
        let mut continuous = moved;
        if is_easing || moved.distance(half_move) > radius {
            // A jump lasts for one step, so it is ignored if the step before it was calmer.
            let predicted = self.followed_velocity * dt;
            let earlier = self.target_velocity * dt;
            let is_calmer = earlier.distance(predicted) < moved.distance(predicted);
            let max_change = MAX_ACCELERATION * area.size.length() * dt * dt;
            continuous = toward(predicted, if is_calmer { earlier } else { moved }, max_change);
        }
        if dt > 0.0 {
            self.target_velocity = moved / dt;
            self.followed_velocity = continuous / dt;
        }
        continuous
    }

    /// Moves the stored positions with the origin.
    pub fn shift(&mut self, by: DVec2) {
        if let Some(last) = &mut self.last {
            last.unconfined.center += by;
            last.target += by;
            last.position += by;
        }
    }
}

/// Where a view that goes between two moves ends, if it slides along the outline.
fn slide(outline: Outline<'_>, area: &ViewArea, from: DVec2, to: DVec2) -> DVec2 {
    let fit = PolygonFit::new(outline, area.center + to, area.corners);
    if fit.fits(DVec2::ZERO) || !fit.fits(from - to) {
        return to;
    }
    let back = fit.least_move(&fit.covering(from - to));
    back.filter(|back| back.length() <= from.distance(to)).map_or(from, |back| to + back)
}

/// glam's `move_towards` snaps over the last 0.1 mm, which would undo any shorter step.
fn toward(from: DVec2, to: DVec2, distance: f64) -> DVec2 {
    from + (to - from).clamp_length_max(distance)
}
