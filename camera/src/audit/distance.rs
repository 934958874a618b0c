//! `inside_subject` and `left_behind`: the camera stays too near to its subject, or too far.
//!
//! Method: a timer runs while the distance is under the limit. For the far side, distance that the
//! subject gains by its own motion is summed. The sum starts again when the camera backs away, the
//! player zooms or the shot changes, because the distance is then intended. The camera is left behind
//! if the sum passes the limit, and the subject has shrunk on screen; a zoom that keeps its size, as
//! a trackside camera's does, is no fault.

use super::episodes::{Episodes, Measurement, Timer};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::Sample;

/// A subject that appears this many times smaller has been left behind.
const SHRINK: f64 = 3.0;
/// A camera that has moved less than this in its shot may be fixed on purpose. Both limits are then
/// multiplied by [`FIXED_CAMERA_SCALE`].
const FOLLOWED_M: f64 = 2.0;
const FIXED_CAMERA_SCALE: f64 = 4.0;
/// A camera that moves away from its subject faster than this is pulling back.
const PULL_BACK_MPS: f64 = 0.5;
/// A lagging camera has this long to catch up.
const CATCH_UP_S: f64 = 1.0;

#[derive(Debug, Default)]
pub(super) struct DistanceDetector {
    inside: Timer,
    behind: Timer,
    /// The distance that the subject has gained.
    lost_m: f64,
    /// Half the height of the view at the subject, before it gained that distance.
    framed_m: f64,
    travelled_m: f64,
}

impl DistanceDetector {
    pub(super) fn detect(
        &mut self,
        last: &Sample,
        now: &Sample,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let Some(boom_m) = now.boom_m().filter(|_| now.ortho_height == 0.0 && !now.tracked) else {
            *self = Self::default();
            return;
        };

        let is_inside =
            boom_m < limits.inside_subject_m && !now.exempt.contains(Kind::InsideSubject);
        if let Some(since_t) = self.inside.update(now.t, is_inside, limits.inside_subject_s) {
            let limit = limits.inside_subject_s;
            let measurement =
                Measurement { channel: Channel::Boom, value: now.t - since_t, limit, unit: "s" };
            episodes.record(Kind::InsideSubject, since_t, now.t, measurement);
        }

        self.sum_lost_distance(last, now, boom_m);
        let scale = if self.travelled_m < FOLLOWED_M { FIXED_CAMERA_SCALE } else { 1.0 };
        let limit = limits.left_behind_m * scale;
        let is_behind =
            self.lost_m > limit && now.half_height_m(boom_m) > SHRINK * scale * self.framed_m;
        if let Some(since_t) = self.behind.update(now.t, is_behind, CATCH_UP_S) {
            let measurement =
                Measurement { channel: Channel::Boom, value: self.lost_m, limit, unit: "m" };
            episodes.record(Kind::LeftBehind, since_t, now.t, measurement);
        }
    }

    fn sum_lost_distance(&mut self, last: &Sample, now: &Sample, boom_m: f64) {
        let travel = now.position - last.position;
        self.travelled_m = if now.in_transition { 0.0 } else { self.travelled_m + travel.length() };
        let backed_m = now.subject.map_or(0.0, |subject| subject.distance(last.position));
        let is_intended = now.in_transition
            || now.is_moved_by_player()
            || now.exempt.contains(Kind::LeftBehind)
            || boom_m - backed_m > PULL_BACK_MPS * (now.t - last.t);
        let last_boom_m = last.boom_m().filter(|_| !is_intended && self.framed_m > 0.0);
        self.lost_m = last_boom_m.map_or(0.0, |was_m| (self.lost_m + boom_m - was_m).max(0.0));
        if self.lost_m == 0.0 {
            self.framed_m = now.half_height_m(boom_m);
        }
    }
}
