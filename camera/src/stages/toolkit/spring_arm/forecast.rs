//! Prediction: how fast the boom must shorten now, to be clear of the walls that it will meet.
//!
//! The pivot's velocity and the boom's rate of turn are measured from their own motion, so a wrong
//! published velocity does no harm. The boom is extrapolated to a few times ahead, and cast there.
//! Each hit gives a length to lose and a time to lose it in; the highest such speed wins.

use glam::{DQuat, DVec3};

use super::line::{BoomCaster, BoomLine, Extension, SAME_PLANE_COS};
use crate::math::smoothstep;

/// How far ahead the boom is cast.
const HORIZONS_S: [f64; 5] = [0.1, 0.2, 0.3, 0.4, 0.5];
const LAST_HORIZON_S: f64 = HORIZONS_S[HORIZONS_S.len() - 1];
/// Among many poles, the far horizons are dropped once a forecast has cost this many queries.
const QUERY_BUDGET: u32 = 14;
/// A wall arrives some time between two horizons, so the boom aims to be this much early.
const LEAD_S: f64 = 0.05;
/// The pivot is extrapolated by at most this many boom lengths, since a fast vehicle will have turned.
const MAX_TRAVEL: f64 = 2.0;
/// Beyond this many metres, which is a sprint, the limit is one boom length.
const SPRINT_TRAVEL: f64 = 5.0;
/// A turn is extrapolated for only this long, since the player may stop it at any time.
const TURN_HORIZON_S: f64 = 0.18;
/// Faster turns, in radians a second, are extrapolated at this rate.
const MAX_TURN_RATE: f64 = 4.0;
/// A turn that is faster than this is a mouse flick, which is already over.
const FLICK_RATE: f64 = 12.0;
/// The boom waits until the speed that it needs, in metres a second, is within this range. Starting
/// sooner would shorten it for walls that the player then avoids.
const START_SPEEDS: [f64; 2] = [2.0, 5.0];
/// The same, for a wall that the camera already rests on. It follows that one exactly, by contact.
const START_SPEEDS_IN_CONTACT: [f64; 2] = [5.0, 8.0];

/// What the boom should do until the next forecast.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The least that fits at any horizon.
    pub(super) fits: Extension,
    /// How fast to shorten toward that, in metres a second.
    pub(super) speed: f64,
}

impl Plan {
    pub(super) const CLEAR: Self = Self { fits: Extension::FULL, speed: 0.0 };
}

/// The boom's present state, as a forecast needs it.
pub(super) struct Present {
    pub(super) line: BoomLine,
    /// How much of the axis is out.
    pub(super) extension: f64,
    /// The normal of the wall that the camera rests on, or zero.
    pub(super) contact: DVec3,
    pub(super) passes_poles: bool,
    pub(super) predicts_yaw: bool,
    /// See [`ArmSettings::min_predicted_length`](super::ArmSettings::min_predicted_length).
    pub(super) min_length: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// The boom at the last forecast, and the time since.
    last: BoomLine,
    pub(super) age_s: f64,
    /// A point on the wall that was ahead of the pivot then, and its normal.
    wall_ahead: Option<(DVec3, DVec3)>,
}

impl Forecast {
    pub(super) fn new(line: BoomLine) -> Self {
        Self { last: line, age_s: 0.0, wall_ahead: None }
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.last.pivot += by;
        self.wall_ahead = self.wall_ahead.map(|(point, normal)| (point + by, normal));
    }

    pub(super) fn plan(&mut self, caster: &BoomCaster<'_>, present: &Present) -> Plan {
        let Present { line, extension, .. } = *present;
        let (velocity, reach) = self.pivot_motion(caster, &line);
        let (yaw_rate, pitch_rate) = self.turn_rates(&line, caster.up);
        let yaw_rate = if present.predicts_yaw { yaw_rate } else { 0.0 };
        self.last = line;
        self.age_s = 0.0;

        let is_still = velocity == DVec3::ZERO && yaw_rate == 0.0 && pitch_rate == 0.0;
        let horizons = if is_still { &HORIZONS_S[..1] } else { &HORIZONS_S };
        let camera_distance = if present.passes_poles { extension * line.length() } else { 0.0 };
        let pitch_axis = line.axis.cross(caster.up).normalize_or_zero();
        // A character stops at the wall ahead, but a vehicle turns well before it, as in a loop.
        let is_vehicle = velocity.length() * LAST_HORIZON_S > SPRINT_TRAVEL + 1e-6;
        let will_have_turned = |ahead_s: f64| {
            is_vehicle && self.wall_ahead.is_some() && velocity.length() * ahead_s > reach / 2.0
        };
        let mut plan = Plan::CLEAR;
        let mut queries = 0;
        for &ahead_s in horizons {
            if queries >= QUERY_BUDGET || will_have_turned(ahead_s) {
                break;
            }
            let turn_s = ahead_s.min(TURN_HORIZON_S);
            let turn = DQuat::from_axis_angle(caster.up, yaw_rate * turn_s)
                * DQuat::from_scaled_axis(pitch_axis * pitch_rate * turn_s);
            let future = BoomLine {
                pivot: line.pivot + (velocity * ahead_s).clamp_length_max(reach),
                axis: turn * line.axis,
                shoulder: turn * line.shoulder,
                ..line
            };
            let (mut fits, normal) = caster.fit(&future, camera_distance, &mut queries);
            fits.axis = fits.axis.max(present.min_length / line.length()).min(1.0);
            plan.fits.axis = plan.fits.axis.min(fits.axis);
            plan.fits.shoulder = plan.fits.shoulder.min(fits.shoulder);

            let speed = (extension - fits.axis) * line.length() / (ahead_s - LEAD_S);
            let is_resting = normal.dot(present.contact) > SAME_PLANE_COS;
            let [slow, fast] = if is_resting { START_SPEEDS_IN_CONTACT } else { START_SPEEDS };
            plan.speed = plan.speed.max(speed * smoothstep(slow, fast, speed));
        }
        plan
    }

    /// The pivot's velocity relative to the wall ahead of it, and how far it can go that way.
    ///
    /// In a lift or a train, that wall moves along with the pivot and never comes closer.
    fn pivot_motion(&mut self, caster: &BoomCaster<'_>, line: &BoomLine) -> (DVec3, f64) {
        let (direction, moved) = (line.pivot - self.last.pivot).normalize_and_length();
        let last_wall = self.wall_ahead.take();
        // A pivot that has moved by a whole boom has been teleported.
        if moved < 1e-6 || moved > line.length() {
            return (DVec3::ZERO, 0.0);
        }
        let max_travel = SPRINT_TRAVEL.max(line.length()).min(MAX_TRAVEL * line.length());
        let travel = (moved / self.age_s * LAST_HORIZON_S).min(max_travel);
        let mut velocity = direction * (travel / LAST_HORIZON_S);
        let end = line.pivot + direction * (travel + line.length());
        let Some(hit) = caster.probe.sweep_touching(line.pivot, end) else {
            return (velocity, travel);
        };
        let point = line.pivot + direction * hit.distance;
        self.wall_ahead = Some((point, hit.normal));
        if let Some((last_point, normal)) = last_wall
            && normal.dot(hit.normal) > 1.0 - 1e-6
        {
            let carried = (point - last_point).dot(normal) / (direction.dot(normal) * moved);
            // Anything much more is a different wall, further on.
            if (0.0..1.5).contains(&carried) {
                velocity -= normal * (velocity.dot(normal) * carried.min(1.0));
            }
        }
        (velocity, hit.distance)
    }

    /// How fast the boom is turning about `up`, and rising, in radians a second.
    fn turn_rates(&self, line: &BoomLine, up: DVec3) -> (f64, f64) {
        let level = |axis: DVec3| axis.reject_from_normalized(up);
        let elevation = |axis: DVec3| axis.dot(up).atan2(level(axis).length());
        let rate = |angle: f64| match angle / self.age_s {
            rate if (1e-6..FLICK_RATE).contains(&rate.abs()) => {
                rate.clamp(-MAX_TURN_RATE, MAX_TURN_RATE)
            }
            _ => 0.0,
        };
        let (before, now) = (level(self.last.axis), level(line.axis));
        let yaw = before.cross(now).dot(up).atan2(before.dot(now));
        (rate(yaw), rate(elevation(line.axis) - elevation(self.last.axis)))
    }
}
