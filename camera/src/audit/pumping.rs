//! `pumping`: the boom goes in and out, again and again.
//!
//! The distance to the subject is cut into strokes. A camera that lags also makes strokes when its
//! subject speeds up and slows down, so a stroke counts only if the subject's own changes of pace
//! are too small to have caused it.

use super::finding::{Episodes, Excess, Kind};
use super::limits::Limits;
use super::shot::{Moment, Sample};

/// A change in the subject's pace may move a lagging camera by that change times this.
const LONGEST_LAG_S: f64 = 0.25;
/// On a long boom, a stroke must also be this share of its length to be noticed.
const NOTICED_SHARE: f64 = 0.03;
const RETRACTIONS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Pumping {
    stroke: Option<Stroke>,
    /// When the latest retractions ended, oldest first, with the length of each.
    retractions: [Option<(f64, f64)>; RETRACTIONS],
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    inward: bool,
    from_m: f64,
    /// The furthest that it has gone, and when.
    to_m: f64,
    to_t: f64,
    /// The subject's slowest and fastest pace during this stroke, and during the one before.
    pace_mps: [f64; 2],
    earlier_pace_mps: [f64; 2],
}

impl Pumping {
    pub(super) fn judge(&mut self, moment: Moment<'_>, limits: &Limits, episodes: &mut Episodes) {
        let now = moment.now();
        let pace =
            moment.at(-moment.slow_frame()).and_then(|earlier| subject_pace_mps(earlier, now));
        let is_meant = now.in_transition || now.boom_input || now.exempt.contains(Kind::Pumping);
        let Some((boom_m, pace_mps)) = now.boom_m().zip(pace).filter(|_| !is_meant) else {
            return *self = Self::default();
        };

        let begin = |inward, from_m, earlier_pace_mps| Stroke {
            inward,
            from_m,
            to_m: boom_m,
            to_t: now.t,
            pace_mps: [pace_mps; 2],
            earlier_pace_mps,
        };
        let stroke = self.stroke.get_or_insert(begin(false, boom_m, [pace_mps; 2]));
        stroke.pace_mps = [stroke.pace_mps[0].min(pace_mps), stroke.pace_mps[1].max(pace_mps)];
        let limit = limits.pumping_m.max(NOTICED_SHARE * boom_m);
        let returned_m = if stroke.inward { boom_m - stroke.to_m } else { stroke.to_m - boom_m };
        if returned_m < -1e-3 {
            (stroke.to_m, stroke.to_t) = (boom_m, now.t);
        }
        if returned_m <= limit {
            return;
        }

        let ended = std::mem::replace(stroke, begin(!stroke.inward, stroke.to_m, stroke.pace_mps));
        if ended.inward && !ended.is_lag() {
            self.retractions.rotate_left(1);
            self.retractions[RETRACTIONS - 1] = Some((ended.to_t, ended.from_m - ended.to_m));
            if let Some((first_t, _)) = self.retractions[0]
                && ended.to_t - first_t <= limits.pumping_window_s
            {
                let lengths = self.retractions.iter().flatten().map(|(_, length_m)| *length_m);
                let excess = Excess { value: lengths.fold(0.0, f64::max), limit, unit: "m" };
                episodes.note(Kind::Pumping, first_t, now.t, excess);
            }
        }
    }
}

impl Stroke {
    fn is_lag(&self) -> bool {
        let slowest = self.pace_mps[0].min(self.earlier_pace_mps[0]);
        let fastest = self.pace_mps[1].max(self.earlier_pace_mps[1]);
        (self.from_m - self.to_m).abs() <= (fastest - slowest) * LONGEST_LAG_S
    }
}

/// How fast the subject is leaving the camera, plus how fast a group of them is spreading.
fn subject_pace_mps(earlier: &Sample, now: &Sample) -> Option<f64> {
    let (was, is) = earlier.subject.zip(now.subject)?;
    let away_m = (is - was).dot((is - now.position).normalize_or_zero());
    Some((away_m + now.spread_m - earlier.spread_m) / (now.t - earlier.t))
}
