//! `jump_cut`: a flagged cut joins two shots of one subject that are too alike.
//!
//! Method: the 30-degree rule of film editing. Across a cut, the camera must move around the
//! subject, or turn, by at least the limit, unless the subject's size on screen changes clearly.

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::Sample;

/// A shot this many times tighter or wider is a new shot, even from the same angle.
const NEW_SIZE: f64 = 1.4;
/// A cut that changes the angle and the size by less than these is invisible, through a 60° lens.
const INVISIBLE_DEG: f64 = 1.0;
const INVISIBLE_SIZE: f64 = 1.03;

pub(super) fn detect(last: &Sample, now: &Sample, limits: &Limits, episodes: &mut Episodes) {
    let Some((was, is)) = last.subject.zip(now.subject) else { return };
    if !now.has_subject_of(last) || now.tracked || now.exempt.contains(Kind::JumpCut) {
        return;
    }
    let from = last.position - was;
    let to = now.position - is;
    let round_deg = from.angle_between(to).to_degrees();
    let value = round_deg.max(last.forward.angle_between(now.forward).to_degrees());
    let size = now.half_height_m(to.length()) / last.half_height_m(from.length());
    let size = size.max(size.recip());

    let is_invisible = value < INVISIBLE_DEG * now.lens_scale() && size < INVISIBLE_SIZE;
    // The margin allows a cut of exactly the limit, despite rounding.
    if value < limits.jump_cut_deg - 0.01 && size < NEW_SIZE && !is_invisible {
        let measurement = Measurement {
            channel: Channel::Selection,
            value,
            limit: limits.jump_cut_deg,
            unit: "deg",
        };
        episodes.record(Kind::JumpCut, now.t, now.t, measurement);
    }
}

/// Whether a cut leaves the image as it was, as one that only drops motion blur does.
pub(super) fn is_invisible(last: &Sample, now: &Sample) -> bool {
    let offset = |sample: &Sample| sample.position - sample.subject.unwrap_or_default();
    let parallax = offset(now).distance(offset(last)) / now.depth_m();
    let turn = last.rotation.angle_between(now.rotation);
    let size = now.px_per_m() / last.px_per_m();
    parallax.max(turn).to_degrees() < INVISIBLE_DEG * now.lens_scale()
        && size.max(size.recip()) < INVISIBLE_SIZE
}
