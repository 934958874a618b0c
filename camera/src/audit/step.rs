//! Tells a step in a signal from fast but continuous motion.
//!
//! Speed says nothing: a flick is fast and honest. Nor does acceleration: a target that stops dead
//! has an unbounded one. What marks a step is that the velocity during one frame lies outside
//! everything between the velocities just before and just after it, and that the motion on either
//! side is not itself changing quickly enough to account for that. None of this depends on the
//! frame's length.

use glam::DVec3;

use super::shot::{Moment, Sample};

/// A frame's velocity may stand out by this many times the change from frame to frame beside it.
/// Five lets through the onset of 0.1 s damping at 30 Hz, whose second step is a fifth of its first.
const ONSET_RATIO: f64 = 5.0;

/// A signal of a sample, and the pace that it may pick up from rest without that being a step.
pub(super) struct Signal {
    pub(super) read: fn(&Sample) -> DVec3,
    /// Per second. Needed only at a shot's first and last frames, which have one neighbour.
    pub(super) brisk_rate: f64,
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
    pub(super) fn step(&self, moment: Moment<'_>, frames: isize, limit: f64) -> Option<DVec3> {
        let slope = |offset: isize| {
            let (from, to) = (moment.at((offset - 1) * frames)?, moment.at(offset * frames)?);
            let span_s = to.t - from.t;
            let velocity = ((self.read)(to) - (self.read)(from)) / span_s;
            Some(Slope { velocity, mid_t: from.t + span_s / 2.0, span_s })
        };
        let this = slope(0)?;
        let (before, after, limit) = match (slope(-1), slope(1)) {
            (Some(before), Some(after)) => (before.velocity, after.velocity, limit),
            (Some(only), None) | (None, Some(only)) => {
                (only.velocity, only.velocity, limit + self.brisk_rate * this.span_s)
            }
            (None, None) => (DVec3::ZERO, DVec3::ZERO, limit + self.brisk_rate * this.span_s),
        };
        let surplus = this.velocity - nearest_between(before, after, this.velocity);
        if surplus.length() * this.span_s <= limit {
            return None;
        }

        // A freeze (hit-stop, a pause) jumps nowhere. Over several frames it shows as a slowing.
        let pace = before.length().max(after.length());
        let frozen_below = if frames == 1 { 0.02 * pace } else { pace };
        if this.velocity.length() <= frozen_below {
            return None;
        }

        // Nor does the lull between two jumps, which goes on at the pace from before the first.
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
            // A change the other way is the way back from a spike, not the tail of a surge.
            let opposed = change.dot(surplus) < -0.5 * change.length() * surplus.length();
            let spacing = ((this.mid_t - near.mid_t) / (near.mid_t - far.mid_t)).max(1.0);
            !opposed && ONSET_RATIO * change.length() * spacing >= surplus.length()
        };
        (!continues(-1) && !continues(1)).then_some(surplus * this.span_s)
    }

    /// A step within the last frame or else the last slow frame, with the frames that it took.
    pub(super) fn step_at_any_rate(
        &self,
        moment: Moment<'_>,
        limit: f64,
    ) -> Option<(DVec3, isize)> {
        let over = |frames| self.step(moment, frames, limit).map(|step| (step, frames));
        over(1).or_else(|| Some(moment.slow_frame()).filter(|&frames| frames > 1).and_then(over))
    }
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
fn nearest_between(a: DVec3, b: DVec3, point: DVec3) -> DVec3 {
    let along = b - a;
    let share = (point - a).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    a + along * share.clamp(0.0, 1.0)
}
