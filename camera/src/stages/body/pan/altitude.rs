//! The height of a `pan` view: following the terrain, and staying clear of it.
//!
//! A spring follows the ground at the view's centre. Its goal is raised in advance for anything
//! that the camera would hit. If that is still too slow, the camera climbs at a limited speed, and
//! waits at the cliff until it is over the top.

use glam::DVec3;

use super::map_view::MapView;
use super::{Pan, ground};
use crate::lens::Lens;
use crate::math::{Damper, Response, bisect};
use crate::stages::probe::Probe;
use crate::stages::{Context, Shot};

/// The fastest that terrain raises or lowers the camera, in metres a second.
const MAX_CLIMB_SPEED: f64 = 80.0;
/// How far ahead the camera looks for obstacles, in seconds of panning.
const LOOK_AHEAD_S: f64 = 0.7;
/// A followed target is at most this far above or below the view's centre, in half screens.
const MAX_TARGET_HEIGHT: f64 = 0.5;
/// A smaller difference in height may be the rounding of a physics engine.
const HEIGHT_TOLERANCE: f64 = 0.1;
/// Bisection steps for how far the camera can move toward a cliff.
const BISECTION_STEPS: u32 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Altitude {
    /// The height of the view's centre.
    height: Damper<f64>,
    last_level: Option<f64>,
    last_eye: Option<DVec3>,
}

impl Altitude {
    pub(super) fn shift(&mut self, by: DVec3) {
        self.height.shift(by.y);
        self.last_level = self.last_level.map(|level| level + by.y);
        self.last_eye = self.last_eye.map(|eye| eye + by);
    }

    /// The height at which the view's centre should rest.
    pub(super) fn ground_level(
        &mut self,
        pan: &Pan,
        view: &MapView,
        lens: &Lens,
        goal: DVec3,
        followed: Option<DVec3>,
        cx: &Context<'_>,
    ) -> f64 {
        if !pan.follow_ground {
            return goal.y;
        }
        let mut level = ground::height(view, goal.y, cx);
        // A rim can only stop a descent. Otherwise two distant hills would raise the view.
        let last_level = self.last_level.unwrap_or(f64::INFINITY);
        if level < last_level - 1e-3 {
            level = level.max(ground::rim(view, view.pose(pan), lens, goal.y, cx).min(last_level));
        }
        if let Some(target) = followed {
            let reach = MAX_TARGET_HEIGHT * lens.half_height(view.distance());
            level = level.max(target.y - reach).min(target.y + reach);
        }
        *self.last_level.insert(level)
    }

    /// Steps toward `level`, or higher to clear an obstacle, and returns the height of the view's
    /// centre. Panning has `moved` the view in this step.
    pub(super) fn follow(
        &mut self,
        level: f64,
        pan: &Pan,
        view: &MapView,
        lens: &Lens,
        moved: DVec3,
        cx: &Context<'_>,
    ) -> f64 {
        let probe = probe(pan, lens, cx);
        let eye = MapView { center: view.center.with_y(level), ..*view }.pose(pan).position;
        let mut lift = ground::lift(eye, &probe);
        let velocity = moved.with_y(0.0) / cx.dt.max(1e-9);
        let ahead = (velocity * LOOK_AHEAD_S).clamp_length_max(view.distance());
        let from = eye + DVec3::Y * (lift + HEIGHT_TOLERANCE);
        if ahead.length() > HEIGHT_TOLERANCE
            && let Some(hit) = probe.sweep(from, from + ahead)
        {
            let over_obstacle = eye + ahead.normalize() * (hit.distance + probe.radius);
            lift = lift.max(ground::lift(over_obstacle, &probe));
        }

        let goal = level + lift;
        let mut height = self.height.follow(goal, Response::Spring.over(pan.ground_s), cx.dt);
        // With no terrain to follow, the height is the goal's own motion.
        if self.last_eye.is_some() && pan.follow_ground {
            let max_climb = MAX_CLIMB_SPEED * cx.dt;
            height = height.max(view.center.y - max_climb).min(view.center.y + max_climb);
            self.height.set_gap(height - goal);
        }
        height
    }

    /// The move that keeps the shot's camera clear of all geometry. It flags a cut if the terrain
    /// has risen into the camera faster than that can climb.
    pub(super) fn keep_clear(&mut self, pan: &Pan, shot: &mut Shot, cx: &Context<'_>) -> DVec3 {
        let probe = probe(pan, &shot.lens, cx);
        let wanted = shot.pose.position;
        let mut eye = wanted + DVec3::Y * ground::lift(wanted, &probe);
        if let Some(last_eye) = self.last_eye {
            let max_y = wanted.y.max(last_eye.y + MAX_CLIMB_SPEED * cx.dt);
            if eye.y > max_y + HEIGHT_TOLERANCE {
                let on_the_way = |part: f64| last_eye.lerp(wanted, part).with_y(max_y);
                let is_clear = |part| ground::lift(on_the_way(part), &probe) <= HEIGHT_TOLERANCE;
                if is_clear(0.0) {
                    eye = on_the_way(bisect(BISECTION_STEPS, is_clear));
                } else {
                    shot.cut = true;
                }
            }
        }
        self.height.set_gap(self.height.gap() + eye.y - wanted.y);
        self.last_eye = Some(eye);
        eye - wanted
    }
}

fn probe<'a>(pan: &Pan, lens: &Lens, cx: &Context<'a>) -> Probe<'a> {
    Probe::for_lens(cx.world(), lens, cx.aspect()).at_least(pan.clearance)
}
