//! Eases the jumps of a confined view: at a concave corner, into a passage, or to new bounds.
//!
//! The view follows continuous motion of its target place exactly. After a jump, the distance that
//! remains is damped by a spring, along a path that goes round the corner if there is one.

use glam::DVec2;

use super::outline::Outline;
use super::placement::ViewArea;
use super::polygon_fit::PolygonFit;
use super::region::Region;
use crate::math::{Damper, Damping};

/// Continuous motion may be this many times as fast as it was in the last two steps.
const MAX_SPEED_RATIO: f64 = 2.0;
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
    jumps: ConfinerJumpDetector,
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
            let before = last.unconfined;
            let unconfined = area.center.distance(before.center) + area.size.distance(before.size);
            let target_moved = last.target.distance(area.center + target);
            let is_jump = self.jumps.is_jump(target_moved, unconfined, dt);
            let free_travel = if is_jump { unconfined } else { unconfined.max(target_moved) };

            let from = last.position - area.center;
            if from.distance(target) > free_travel + ARRIVED {
                let fit =
                    outline.map(|outline| PolygonFit::new(outline, area.center, area.corners));
                let waypoint = fit.map_or(from, |fit| fit.corner_waypoint(from, target));
                let last_leg = waypoint.distance(target);
                self.remaining.set_gap(from.distance(waypoint) + last_leg - free_travel);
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

    /// Moves the stored positions with the origin.
    pub fn shift(&mut self, by: DVec2) {
        if let Some(last) = &mut self.last {
            last.unconfined.center += by;
            last.target += by;
            last.position += by;
        }
    }
}

/// glam's `move_towards` snaps over the last 0.1 mm, which would undo any shorter step.
fn toward(from: DVec2, to: DVec2, distance: f64) -> DVec2 {
    from + (to - from).clamp_length_max(distance)
}
