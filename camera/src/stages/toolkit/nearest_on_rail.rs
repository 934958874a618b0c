//! Follows the point of a rail that is nearest to a target, without jumps.
//!
//! The nearest point jumps when the target crosses the middle of a bend, or passes between two legs
//! of the rail. So the followed point has a speed limit, and when it cannot keep up it does one of
//! three things:
//!
//! 1. It stays on its own leg until the other is clearly nearer (hysteresis).
//! 2. It slides there, if the way along the rail is short.
//! 3. Otherwise it cuts there, once that would make a good cut.

use glam::DVec3;

use crate::math::Spline;

/// The followed point moves at most this many times as fast as the target.
const MAX_SPEED_RATIO: f64 = 5.0;
/// It may always move at this many metres a second.
const MIN_SPEED: f64 = 1.0;
/// Above this many metres a second, it moves at most this many times as fast as the target.
const FAST_SPEED: f64 = 15.0;
const MAX_FAST_RATIO: f64 = 1.5;
/// A slide that would take longer than this is a cut instead.
const MAX_SLIDE_S: f64 = 1.5;
/// The shortest time between two cuts.
const MIN_HOLD_S: f64 = 1.5;
/// The target must pass the midpoint between two legs by this fraction of the gap between them.
const MARGIN: f64 = 0.05;

/// The distance along a rail of the point that is nearest to a target.
#[derive(Clone, Copy, Debug, Default)]
pub struct NearestOnRail {
    last: Option<Followed>,
    /// The speed of a slide in progress, or 0.
    slide_speed: f64,
    hold_left_s: f64,
    /// Whether the target has been teleported since the last step.
    has_warped: bool,
}

#[derive(Clone, Copy, Debug)]
struct Followed {
    target: DVec3,
    /// The result of [`Spline::nearest`]. That search is slow only for a target at the exact centre
    /// of a circular rail, where every point ties. A target that stands there reuses the result.
    nearest: f64,
    along: f64,
}

impl NearestOnRail {
    /// Returns the distance along `rail`, and whether it has cut there. On a loop the distance does
    /// not wrap. `makes_a_cut` says whether a cut to some distance would look deliberate. `origin` is
    /// where the rail's own origin lies in the world.
    pub fn step(
        &mut self,
        rail: &Spline,
        origin: DVec3,
        target: DVec3,
        dt: f64,
        makes_a_cut: impl FnOnce(f64) -> bool,
    ) -> (f64, bool) {
        self.hold_left_s -= dt;
        let has_warped = std::mem::take(&mut self.has_warped);
        let local = target - origin;
        let same_place = self.last.filter(|last| last.target == target && !has_warped);
        let nearest = same_place.map_or_else(|| rail.nearest(local), |last| last.nearest);
        let last = self.last.unwrap_or(Followed { target, nearest, along: nearest });
        let nearest = rail.unwrapped(nearest, last.along);
        let moved = target.distance(last.target);
        let fastest = (FAST_SPEED * dt).max(MAX_FAST_RATIO * moved);
        let reach =
            (MAX_SPEED_RATIO * moved).min(fastest).max(self.slide_speed.max(MIN_SPEED) * dt);
        let gap = nearest - last.along;

        let mut is_cut = false;
        let along = if gap.abs() <= reach {
            self.slide_speed = 0.0;
            nearest
        } else if dt == 0.0 {
            last.along
        } else {
            let own_leg = rail.nearest_between(last.along - reach, last.along + reach, local);
            let is_sliding = self.slide_speed > 0.0;
            let is_near = gap.abs() * dt <= reach * MAX_SLIDE_S;
            if !is_sliding && !is_clearly_nearer(rail.at(nearest), rail.at(own_leg), local) {
                own_leg
            } else if has_warped && !is_sliding {
                is_cut = true;
                nearest
            } else if is_near {
                self.slide_speed = reach / dt;
                last.along + reach.copysign(gap)
            } else {
                self.slide_speed = 0.0;
                is_cut = self.hold_left_s <= 0.0 && makes_a_cut(nearest);
                if is_cut { nearest } else { own_leg }
            }
        };
        if is_cut {
            self.hold_left_s = MIN_HOLD_S;
        }
        self.last = Some(Followed { target, nearest, along });
        (along, is_cut)
    }

    /// Follows a warp or an origin shift. Call it from [`Stage::shift`](crate::stages::Stage::shift).
    pub fn shift(&mut self, by: DVec3) {
        if let Some(last) = &mut self.last {
            last.target += by;
            self.has_warped = true;
        }
    }

    /// Call it when a rail in world space changes. It returns how far the followed point has moved along
    /// the new rail. If the rail has `jumped`, that point starts again from the nearest one.
    pub fn change_rail(&mut self, rail: &Spline, jumped: bool) -> f64 {
        let Some(last) = &mut self.last else { return 0.0 };
        last.nearest = rail.nearest(last.target);
        if !jumped {
            return 0.0;
        }
        self.slide_speed = 0.0;
        last.nearest - std::mem::replace(&mut last.along, last.nearest)
    }
}

/// Whether `target` is past the plane halfway from `current` to `other`, by the margin.
fn is_clearly_nearer(other: DVec3, current: DVec3, target: DVec3) -> bool {
    let across = other - current;
    (target - current).dot(across) > (0.5 + MARGIN) * across.length_squared()
}
