//! `jump_cut`: a flagged cut joins two shots of one subject that are too alike.

use super::finding::{Episodes, Excess, Kind};
use super::limits::Limits;
use super::shot::Sample;

/// A subject that moves further across the cut is another subject, or has been teleported.
const SAME_SUBJECT_M: f64 = 0.5;
const FASTEST_SUBJECT_MPS: f64 = 15.0;
/// A shot this many times tighter or wider is a new shot, even from the same angle.
const NEW_SIZE: f64 = 1.4;
/// A cut that changes less than this in angle and in size is not seen at all.
const UNSEEN_DEG: f64 = 1.0;
const UNSEEN_SIZE: f64 = 1.03;

pub(super) fn judge(last: &Sample, now: &Sample, limits: &Limits, episodes: &mut Episodes) {
    let Some((was, is)) = last.subject.zip(now.subject) else { return };
    if was.distance(is) > SAME_SUBJECT_M + FASTEST_SUBJECT_MPS * (now.t - last.t)
        || now.tracked
        || now.exempt.contains(Kind::JumpCut)
    {
        return;
    }
    let (from, to) = (last.position - was, now.position - is);
    let round_deg = from.angle_between(to).to_degrees();
    let value = round_deg.max(last.forward.angle_between(now.forward).to_degrees());
    let size = now.half_height_m(to.length()) / last.half_height_m(from.length());
    let size = size.max(size.recip());

    let unseen = value < UNSEEN_DEG && size < UNSEEN_SIZE;
    // The margin lets a cut of exactly the limit through, whatever its rounding.
    if value < limits.jump_cut_deg - 0.01 && size < NEW_SIZE && !unseen {
        let excess = Excess { value, limit: limits.jump_cut_deg, unit: "deg" };
        episodes.note(Kind::JumpCut, now.t, now.t, excess);
    }
}
