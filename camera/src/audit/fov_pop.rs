//! `fov_pop`: the lens jumps, and no cut is flagged.
//!
//! Method: [`Signal::step`] is applied to the field of view, and then to the orthographic height. A
//! jump is ignored if the player zoomed during it.

use glam::DVec3;

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::step::Signal;
use super::window::Cursor;

const FIELD_OF_VIEW: Signal =
    Signal { read: |sample| DVec3::X * sample.vfov_deg, edge_rate: 200.0 };
const ORTHO_HEIGHT: Signal =
    Signal { read: |sample| DVec3::X * sample.ortho_height, edge_rate: 50.0 };

/// Below this field of view, one degree is a larger share of the screen, so the limit shrinks.
const LONG_LENS_DEG: f64 = 45.0;

pub(super) fn detect(cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
    let (now, Some(last)) = (cursor.now(), cursor.at(-1)) else { return };
    let mut note = |frames, measurement| {
        if !cursor
            .any_of_last(frames, |sample| sample.zoomed || sample.exempt.contains(Kind::FovPop))
        {
            episodes.record(Kind::FovPop, now.t, now.t, measurement);
        }
    };

    let widest_deg = now.vfov_deg.max(last.vfov_deg);
    let limit = limits.fov_pop_deg * (widest_deg / LONG_LENS_DEG).clamp(0.1, 1.0);
    if let Some((step, frames)) = FIELD_OF_VIEW.step_at_any_rate(cursor, limit) {
        return note(
            frames,
            Measurement { channel: Channel::Lens, value: step.length(), limit, unit: "deg" },
        );
    }

    // During a blend to perspective, the orthographic height is only a small part of the view's
    // height.
    let percent_m = now.half_height_m(now.boom_m().unwrap_or(10.0)) / 50.0;
    let limit = limits.ortho_pop_percent;
    if now.ortho_height > 0.0
        && let Some((step, frames)) = ORTHO_HEIGHT.step_at_any_rate(cursor, limit * percent_m)
    {
        note(
            frames,
            Measurement {
                channel: Channel::Lens,
                value: step.length() / percent_m,
                limit,
                unit: "%",
            },
        );
    }
}
