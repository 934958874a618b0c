//! `fov_pop`: the lens steps with no cut flagged.

use glam::DVec3;

use super::finding::{Episodes, Excess, Kind};
use super::limits::Limits;
use super::shot::Moment;
use super::step::Signal;

const FIELD_OF_VIEW: Signal =
    Signal { read: |sample| DVec3::X * sample.vfov_deg, brisk_rate: 200.0 };
const ORTHO_HEIGHT: Signal =
    Signal { read: |sample| DVec3::X * sample.ortho_height, brisk_rate: 50.0 };

/// Below this field of view, a degree is a growing share of the picture, so the limit shrinks.
const LONG_LENS_DEG: f64 = 45.0;

pub(super) fn judge(moment: Moment<'_>, limits: &Limits, episodes: &mut Episodes) {
    let (now, Some(last)) = (moment.now(), moment.at(-1)) else { return };
    let mut note = |frames, excess| {
        if !moment
            .any_of_last(frames, |sample| sample.zoomed || sample.exempt.contains(Kind::FovPop))
        {
            episodes.note(Kind::FovPop, now.t, now.t, excess);
        }
    };

    let widest_deg = now.vfov_deg.max(last.vfov_deg);
    let limit = limits.fov_pop_deg * (widest_deg / LONG_LENS_DEG).clamp(0.1, 1.0);
    if let Some((step, frames)) = FIELD_OF_VIEW.step_at_any_rate(moment, limit) {
        return note(frames, Excess { value: step.length(), limit, unit: "deg" });
    }

    // Part-way through a blend to perspective the orthographic height is only a sliver of the view.
    let percent_m = now.half_height_m(now.boom_m().unwrap_or(10.0)) / 50.0;
    let limit = limits.ortho_pop_percent;
    if now.ortho_height > 0.0
        && let Some((step, frames)) = ORTHO_HEIGHT.step_at_any_rate(moment, limit * percent_m)
    {
        note(frames, Excess { value: step.length() / percent_m, limit, unit: "%" });
    }
}
