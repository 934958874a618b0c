//! Discontinuity detection: tells a jump in a signal from fast but continuous motion.
//!
//! A limit on speed would report every mouse flick, and a limit on acceleration every sudden stop.
//! So the test is for an outlier in the finite differences. A frame is a jump if its velocity lies
//! outside the range between the velocities just before and just after it, and the motion on either
//! side is not changing fast enough to explain that. The result does not depend on the frame rate.

use glam::DVec3;

use super::window::{Cursor, Sample};

/// A frame's velocity may differ from its neighbours' by this many times their own change from
/// frame to frame. Five allows the start of 0.1 s damping at 30 Hz, whose second step is a fifth of
/// its first.
const ONSET_RATIO: f64 = 5.0;

/// A value that is read from each sample and checked for jumps.
pub(super) struct Signal {
    pub(super) read: fn(&Sample) -> DVec3,
    /// The rate, per second, that is allowed on a shot's first and last frames. They have only one
    /// neighbour to compare with.
    pub(super) edge_rate: f64,
}

/// Mean velocity between two samples.
#[derive(Clone, Copy)]
struct Slope {
    velocity: DVec3,
    mid_t: f64,
    span_s: f64,
}

impl Signal {
    /// The unexplained part of the change over the last `frames` frames, if it is over `limit`.
    pub(super) fn step(&self, cursor: Cursor<'_>, frames: isize, limit: f64) -> Option<DVec3> {
        let slope = |offset: isize| {
            let from = cursor.at((offset - 1) * frames)?;
            let to = cursor.at(offset * frames)?;
            let span_s = to.t - from.t;
            let velocity = ((self.read)(to) - (self.read)(from)) / span_s;
            Some(Slope { velocity, mid_t: from.t + span_s / 2.0, span_s })
        };
        let this = slope(0)?;
        let (before, after, limit) = match (slope(-1), slope(1)) {
            (Some(before), Some(after)) => (before.velocity, after.velocity, limit),
            (Some(only), None) | (None, Some(only)) => {
                // The motion may start from rest, or end at rest.
                (DVec3::ZERO, only.velocity, limit + self.edge_rate * this.span_s)
            }
            (None, None) => (DVec3::ZERO, DVec3::ZERO, limit + self.edge_rate * this.span_s),
        };
        let surplus = this.velocity - nearest_between(before, after, this.velocity);
        let speed = before.length().max(after.length());
        // On a rounded clock, each end of the frame may be up to a tick away from its true time.
        let clock_error = 2.0 * cursor.clock_tick_s * speed;
        if surplus.length() * this.span_s <= limit + clock_error {
            return None;
        }

        // A freeze (hit-stop, a pause) is not a jump. Over several frames it looks like slowing
        // down.
        let frozen_below = if frames == 1 { 0.02 * speed } else { speed };
        if this.velocity.length() <= frozen_below {
            return None;
        }

        // The frame between two jumps is not a jump either: it has the speed from before the first.
        let as_before = |far: Slope| this.velocity.distance(far.velocity) * this.span_s <= limit;
        if frames == 1
            && ONSET_RATIO * this.velocity.length() < before.length().min(after.length())
            && slope(-2).is_some_and(as_before)
        {
            return None;
        }

        let continues = |side: isize| {
            let Some((near, far)) = slope(side).zip(slope(2 * side)) else { return false };
            let change = near.velocity - far.velocity;
            // A change in the opposite direction is the return from a spike, not continued motion.
            let opposed = change.dot(surplus) < -0.5 * change.length() * surplus.length();
            let spacing = ((this.mid_t - near.mid_t) / (near.mid_t - far.mid_t)).max(1.0);
            !opposed && ONSET_RATIO * change.length() * spacing >= surplus.length()
        };
        (!continues(-1) && !continues(1)).then_some(surplus * this.span_s)
    }

    /// A jump within the last frame, or else within the last slow frame, with its length in frames.
    pub(super) fn step_at_any_rate(
        &self,
        cursor: Cursor<'_>,
        limit: f64,
    ) -> Option<(DVec3, isize)> {
        let over = |frames| self.step(cursor, frames, limit).map(|step| (step, frames));
        over(1).or_else(|| Some(cursor.slow_frame()).filter(|&frames| frames > 1).and_then(over))
    }
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
fn nearest_between(a: DVec3, b: DVec3, point: DVec3) -> DVec3 {
    let along = b - a;
    let share = (point - a).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    a + along * share.clamp(0.0, 1.0)
}
