//! `long_way_round`: the view turns by over half a circle, where the other way was shorter.
//!
//! Method: changes of heading are summed from when the view starts to turn until it stops or turns
//! back. A turn does not count if the player steered it, if it is a full circle, if it is slow, as an
//! orbit round a statue is, or if the subjects turned that way too, as a car in a hairpin does.
//!
//! Without `look` or without a subject, the trace may not show who made a turn. It then counts only
//! if it looks like an angle that wrapped: one quick, smooth sweep of nearly a full circle.

use glam::DVec3;

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::{LookInput, Sample, turn_deg};

/// The view is at rest below this rate.
const MIN_TURN_DEG_PER_S: f64 = 20.0;
/// A full circle's slow ends go unmeasured, so it may fall short by this much for each second.
const FULL_CIRCLE_SHORTFALL_DEG_PER_S: f64 = 2.0;
/// The least turn that looks like a wrapped angle, and its longest time as a share of the limit.
const WRAP_DEG: f64 = 300.0;
const WRAP_TIME_SHARE: f64 = 0.5;
/// A turn whose rate falls by this factor, and then rises by it, is not one smooth sweep.
const UNEVEN_RATE_RATIO: f64 = 1.1;
/// A slower subject has no direction of travel.
const MIN_SUBJECT_MPS: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct LongWayDetector {
    turn: Option<Turn>,
    /// The subject's last direction of travel.
    course: Option<DVec3>,
}

/// A turn in progress. Its angles are positive to the left.
#[derive(Debug, Default)]
struct Turn {
    t: f64,
    end_t: f64,
    view_deg: f64,
    /// How far the first subject's direction of travel has turned.
    course_deg: f64,
    /// How far the line from the first subject to the last has turned.
    pair_deg: f64,
    is_excused: bool,
    /// The trace shows that the camera itself began the turn.
    is_automatic: bool,
    /// The fastest rate so far, and the slowest since then.
    peak_rate: f64,
    trough_rate: f64,
    is_uneven: bool,
}

impl Turn {
    fn add_rate(&mut self, rate: f64) {
        self.is_uneven |= rate.min(self.peak_rate) > UNEVEN_RATE_RATIO * self.trough_rate;
        self.trough_rate = if rate >= self.peak_rate { rate } else { self.trough_rate.min(rate) };
        self.peak_rate = self.peak_rate.max(rate);
    }
}

impl LongWayDetector {
    pub(super) fn detect(
        &mut self,
        last: &Sample,
        now: &Sample,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let dt = now.t - last.t;
        let course_deg = self.follow_course(last, now);
        let change_deg = now.heading_change_deg(last).unwrap_or(0.0);
        let is_turning = change_deg.abs() > MIN_TURN_DEG_PER_S * dt;
        let turns_back = self.turn.as_ref().is_some_and(|turn| turn.view_deg * change_deg < 0.0);
        // A lock that moves on to another enemy begins a new turn.
        let has_let_go = last.spread != DVec3::ZERO && now.spread == DVec3::ZERO;
        if !is_turning || turns_back || has_let_go {
            self.end_turn(limits, episodes);
        }
        if !is_turning {
            return;
        }

        let turn = self.turn.get_or_insert_with(|| {
            // With no subject, the camera may be fixed to something that spins. With no `look`, the
            // player may be turning it. Only a blend rules both out.
            let is_automatic = now.subject.is_some() && now.look_input != LookInput::Unknown;
            Turn { t: last.t, is_automatic: is_automatic || now.in_transition, ..Turn::default() }
        });
        turn.end_t = now.t;
        turn.add_rate(change_deg.abs() / dt);
        turn.view_deg += change_deg;
        turn.course_deg += course_deg;
        turn.pair_deg += turn_deg(last.spread, now.spread, now.up_or_default()).unwrap_or(0.0);
        turn.is_excused |= now.has_turn_input()
            || now.tracked
            || now.is_moved_by_player()
            || now.exempt.contains(Kind::LongWayRound);
    }

    /// Judges the turn in progress, which has ended.
    pub(super) fn end_turn(&mut self, limits: &Limits, episodes: &mut Episodes) {
        let Some(turn) = self.turn.take().filter(|turn| !turn.is_excused) else { return };
        let value = turn.view_deg.abs();
        let side = turn.view_deg.signum();
        let followed_deg = (turn.course_deg * side).max(turn.pair_deg * side).max(0.0);
        let own_deg = value - followed_deg;
        let seconds = turn.end_t - turn.t;
        let looks_wrapped =
            own_deg > WRAP_DEG && seconds <= WRAP_TIME_SHARE * limits.long_way_s && !turn.is_uneven;
        if own_deg > limits.long_way_deg
            && value < 360.0 - FULL_CIRCLE_SHORTFALL_DEG_PER_S * seconds
            && seconds <= limits.long_way_s
            && (turn.is_automatic || looks_wrapped)
        {
            let limit = limits.long_way_deg;
            let measurement = Measurement { channel: Channel::Aim, value, limit, unit: "deg" };
            episodes.record(Kind::LongWayRound, turn.t, turn.end_t, measurement);
        }
    }

    /// How far the subject's direction of travel turned in this frame.
    fn follow_course(&mut self, last: &Sample, now: &Sample) -> f64 {
        let travel = now.subject.zip(last.subject).map(|(is, was)| is - was);
        let Some(travel) = travel.filter(|it| it.length() > MIN_SUBJECT_MPS * (now.t - last.t))
        else {
            return 0.0;
        };
        let course = self.course.replace(travel);
        course.and_then(|course| turn_deg(course, travel, now.up_or_default())).unwrap_or(0.0)
    }
}
