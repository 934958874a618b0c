//! `precision_loss`: far from the origin, the position moves in steps of a 32-bit float.
//!
//! Method: each coordinate is checked once the spacing of floats there (one ULP) is visible on
//! screen, and only if it could have been a 32-bit float. Rounding makes a frame's travel differ from
//! the last frame's by about one spacing, first one way and then the other. Real acceleration keeps
//! its sign. So a run of such reversals is the fault.

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::{Cursor, Sample};

/// The units that an engine may keep its floats in: metres, or Unreal's centimetres.
const UNITS_PER_M: [f64; 2] = [1.0, 100.0];
/// A change of travel within this range of spacings is put down to rounding. Printing a float with
/// seven digits makes its steps up to 13 times coarser.
const ROUNDING_SPACINGS: std::ops::Range<f64> = 0.4..16.0;
const MIN_REVERSALS: u32 = 6;
/// A run ends after this long with no reversal.
const MAX_GAP_S: f64 = 1.0;

#[derive(Debug, Default)]
pub(super) struct PrecisionDetector {
    runs: [Option<Run>; 3],
}

#[derive(Clone, Copy, Debug)]
struct Run {
    t: f64,
    last_t: f64,
    is_positive: bool,
    reversals: u32,
}

impl PrecisionDetector {
    pub(super) fn detect(&mut self, cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
        let (now, Some(last), Some(earlier)) = (cursor.now(), cursor.at(-1), cursor.at(-2)) else {
            return;
        };
        let px_per_m = now.px_per_m();
        for (axis, run) in self.runs.iter_mut().enumerate() {
            let spacing_m = spacing(now.position[axis]);
            let value = spacing_m * px_per_m;
            if value <= limits.precision_px
                || !could_be_f32(now.position[axis])
                || now.exempt.contains(Kind::PrecisionLoss)
            {
                *run = None;
                continue;
            }
            let speed = |from: &Sample, to: &Sample| {
                (to.position[axis] - from.position[axis]) / (to.t - from.t)
            };
            let shorter_s = (now.t - last.t).min(last.t - earlier.t);
            let change_m = (speed(last, now) - speed(earlier, last)) * shorter_s;
            if !ROUNDING_SPACINGS.contains(&(change_m.abs() / spacing_m)) {
                continue;
            }

            let is_positive = change_m > 0.0;
            run.take_if(|run| now.t - run.last_t > MAX_GAP_S);
            let run = run.get_or_insert(Run { t: now.t, last_t: now.t, is_positive, reversals: 0 });
            if run.is_positive != is_positive {
                run.is_positive = is_positive;
                run.last_t = now.t;
                run.reversals += 1;
            }
            if run.reversals >= MIN_REVERSALS {
                let limit = limits.precision_px;
                let measurement =
                    Measurement { channel: Channel::Position, value, limit, unit: "px" };
                episodes.record(Kind::PrecisionLoss, run.t, now.t, measurement);
            }
        }
    }
}

/// The distance between neighbouring 32-bit floats at `value`.
fn spacing(value: f64) -> f64 {
    let rounded = value.abs() as f32;
    f64::from(rounded.next_up() - rounded)
}

/// Whether a coordinate is a 32-bit float, or has as few digits as a printed one.
fn could_be_f32(metres: f64) -> bool {
    let is_float = |value: f64| (value - f64::from(value as f32)).abs() < 0.02 * spacing(value);
    let thousandths = metres * 1e3;
    UNITS_PER_M.iter().any(|units| is_float(metres * units))
        || (thousandths - thousandths.round()).abs() < 1e-4
}
