//! `jump_cut`: a flagged cut joins two shots of one subject that are too alike.
//!
//! Method: the 30-degree rule of film editing. Across a cut, the camera must move around the
//! subject, or turn, by at least the limit, unless the subject's size on screen changes clearly.

use super::finding::{Episodes, Kind, Measurement};
use super::limits::Limits;
use super::window::Sample;

/// A subject that moves further across the cut is another subject, or has been teleported.
const SAME_SUBJECT_M: f64 = 0.5;
const MAX_SUBJECT_MPS: f64 = 15.0;
/// A shot this many times tighter or wider is a new shot, even from the same angle.
const NEW_SIZE: f64 = 1.4;
/// A cut that changes the angle and the size by less than these is invisible.
const INVISIBLE_DEG: f64 = 1.0;
const INVISIBLE_SIZE: f64 = 1.03;

pub(super) fn detect(last: &Sample, now: &Sample, limits: &Limits, episodes: &mut Episodes) {
    let Some((was, is)) = last.subject.zip(now.subject) else { return };
    if was.distance(is) > SAME_SUBJECT_M + MAX_SUBJECT_MPS * (now.t - last.t)
        || now.tracked
        || now.exempt.contains(Kind::JumpCut)
    {
        return;
    }
    let from = last.position - was;
    let to = now.position - is;
    let round_deg = from.angle_between(to).to_degrees();
    let value = round_deg.max(last.forward.angle_between(now.forward).to_degrees());
    let size = now.half_height_m(to.length()) / last.half_height_m(from.length());
    let size = size.max(size.recip());

    let is_invisible = value < INVISIBLE_DEG && size < INVISIBLE_SIZE;
    // The margin allows a cut of exactly the limit, despite rounding.
    if value < limits.jump_cut_deg - 0.01 && size < NEW_SIZE && !is_invisible {
        let measurement = Measurement { value, limit: limits.jump_cut_deg, unit: "deg" };
        episodes.record(Kind::JumpCut, now.t, now.t, measurement);
    }
}
