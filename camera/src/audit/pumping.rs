//! `pumping`: the boom retracts and extends repeatedly.
//!
//! Method: peak detection with hysteresis splits the distance to the subject into strokes, and
//! three inward strokes within the time window are pumping. A damped camera also makes strokes when
//! its subject speeds up and slows down. So a stroke counts only if the subject's changes of speed
//! are too small to explain it. Nor does it count if the lens narrows with it, as when aiming.

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::{Cursor, Sample};

/// A change in the subject's speed may move a lagging camera by that change times this.
const MAX_LAG_S: f64 = 0.25;
/// On a long boom, a stroke must also be this share of the boom's length.
const MIN_STROKE_SHARE: f64 = 0.03;
const RETRACTIONS: usize = 3;
/// A retraction in which the field of view narrows by more than this is a move to an aiming view.
const AIMING_ZOOM_DEG: f64 = 3.0;

#[derive(Debug, Default)]
pub(super) struct PumpingDetector {
    stroke: Option<Stroke>,
    /// The end time and length of the latest retractions, oldest first.
    retractions: [Option<(f64, f64)>; RETRACTIONS],
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    inward: bool,
    from_m: f64,
    /// The extreme length so far, and when it was reached.
    to_m: f64,
    to_t: f64,
    /// The field of view at both ends.
    vfov_deg: [f64; 2],
    /// The subject's slowest and fastest speed during this stroke, and during the one before.
    speed_mps: [f64; 2],
    earlier_speed_mps: [f64; 2],
}

impl PumpingDetector {
    pub(super) fn detect(&mut self, cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
        let now = cursor.now();
        let speed =
            cursor.at(-cursor.slow_frame()).and_then(|earlier| subject_speed_mps(earlier, now));
        let is_intended = now.in_transition || now.boom_input || now.exempt.contains(Kind::Pumping);
        let Some((boom_m, speed_mps)) = now.boom_m().zip(speed).filter(|_| !is_intended) else {
            *self = Self::default();
            return;
        };

        let begin = |inward, from_m, from_deg, earlier_speed_mps| Stroke {
            inward,
            from_m,
            to_m: boom_m,
            to_t: now.t,
            vfov_deg: [from_deg, now.vfov_deg],
            speed_mps: [speed_mps; 2],
            earlier_speed_mps,
        };
        let stroke = self.stroke.get_or_insert(begin(false, boom_m, now.vfov_deg, [speed_mps; 2]));
        stroke.speed_mps = [stroke.speed_mps[0].min(speed_mps), stroke.speed_mps[1].max(speed_mps)];
        let limit = limits.pumping_m.max(MIN_STROKE_SHARE * boom_m);
        let returned_m = if stroke.inward { boom_m - stroke.to_m } else { stroke.to_m - boom_m };
        if returned_m < -1e-3 {
            stroke.to_m = boom_m;
            stroke.to_t = now.t;
            stroke.vfov_deg[1] = now.vfov_deg;
        }
        if returned_m <= limit {
            return;
        }

        let next = begin(!stroke.inward, stroke.to_m, stroke.vfov_deg[1], stroke.speed_mps);
        let ended = std::mem::replace(stroke, next);
        let is_aiming = ended.vfov_deg[0] - ended.vfov_deg[1] > AIMING_ZOOM_DEG;
        if ended.inward && !ended.is_lag() && !is_aiming {
            self.retractions.rotate_left(1);
            self.retractions[RETRACTIONS - 1] = Some((ended.to_t, ended.from_m - ended.to_m));
            if let Some((first_t, _)) = self.retractions[0]
                && ended.to_t - first_t <= limits.pumping_window_s
            {
                let lengths = self.retractions.iter().flatten().map(|(_, length_m)| *length_m);
                let measurement = Measurement {
                    channel: Channel::Boom,
                    value: lengths.fold(0.0, f64::max),
                    limit,
                    unit: "m",
                };
                episodes.record(Kind::Pumping, first_t, now.t, measurement);
            }
        }
    }
}

impl Stroke {
    fn is_lag(&self) -> bool {
        let slowest = self.speed_mps[0].min(self.earlier_speed_mps[0]);
        let fastest = self.speed_mps[1].max(self.earlier_speed_mps[1]);
        (self.from_m - self.to_m).abs() <= (fastest - slowest) * MAX_LAG_S
    }
}

/// How fast the subject moves away from the camera, plus how fast a group of subjects spreads.
fn subject_speed_mps(earlier: &Sample, now: &Sample) -> Option<f64> {
    let (was, is) = earlier.subject.zip(now.subject)?;
    let away_m = (is - was).dot((is - now.position).normalize_or_zero());
    Some((away_m + now.spread.length() - earlier.spread.length()) / (now.t - earlier.t))
}
