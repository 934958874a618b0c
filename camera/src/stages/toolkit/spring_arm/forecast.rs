//! Prediction: how much of the boom will fit at a few times in the next 0.4 s.
//!
//! The pivot's velocity and the boom's rate of turn are measured from their own motion, so a wrong
//! published velocity does no harm. The boom is extrapolated, and cast there.
//!
//! The times are fixed points on the clock, and not fixed times from now. So a wall's time counts
//! down evenly from one forecast to the next, and while the motion is steady, a cast is not repeated.

use glam::{DQuat, DVec3};

use super::length::Room;
use super::line::{BoomCaster, BoomLine, Extension};
use super::{ArmSettings, STEP_S};

/// How many times the boom is cast for, and how many steps apart they are.
pub(super) const HORIZONS: usize = 4;
const HORIZON_STEPS: u32 = 6;
/// The steps between forecasts.
const FORECAST_STEPS: u32 = 2;
/// A cast stands until the boom that is expected for its time has moved this far.
const RECAST_DISTANCE: f64 = 0.08;
/// The nearest of those times is more than this far ahead.
const NEAREST_S: f64 = 0.06;
/// The pivot's path is tested this far ahead.
const PATH_S: f64 = 0.5;
/// It is expected to stop this far short of a wall, so that a cast from there does not start in contact.
const PATH_GAP: f64 = 0.15;
/// Among many poles, the far horizons are dropped once a forecast has cost this many queries.
const QUERY_BUDGET: u32 = 14;
/// The pivot's acceleration is expected to last this long: along the ground, and in a fall.
const ACCELERATION_S: f64 = 0.07;
const FALL_S: f64 = 0.28;
/// A greater acceleration, in metres a second squared, is a sudden start or stop, which is over.
const MAX_ACCELERATION: f64 = 30.0;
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// The boom at the start of the last forecast, and the time since.
    start: BoomLine,
    pub(super) age_s: f64,
    /// The pivot's measured velocity then.
    last_velocity: DVec3,
    /// A point on the wall that was ahead of the pivot then, and its normal.
    wall_ahead: Option<(DVec3, DVec3)>,
    /// The steps so far, modulo [`HORIZON_STEPS`].
    phase: u32,
    /// Nearest first.
    casts: [Cast; HORIZONS],
    /// How much of the shoulder fitted at the last two horizons to be dropped.
    passed_shoulders: [f64; 2],
}

/// How much of the boom fits at one horizon.
#[derive(Clone, Copy, Debug)]
struct Cast {
    /// The pivot and the camera that were cast between, if any were.
    ends: Option<[DVec3; 2]>,
    fits: Extension,
}

impl Cast {
    const NONE: Self = Self { ends: None, fits: Extension::FULL };
}

/// The expected motion of a boom.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct BoomMotion {
    velocity: DVec3,
    /// How far the pivot can go that way.
    reach: f64,
    /// In radians a second.
    yaw_rate: f64,
    pitch_rate: f64,
}

impl Forecast {
    /// A forecast for a boom at rest, of which `fits` fits.
    pub(super) fn new(line: BoomLine, fits: Extension) -> Self {
        Self {
            start: line,
            age_s: 0.0,
            last_velocity: DVec3::ZERO,
            wall_ahead: None,
            phase: 0,
            passed_shoulders: [1.0; 2],
            casts: [Cast { ends: None, fits: Extension { axis: 1.0, ..fits } }; HORIZONS],
        }
    }

    /// The room at each horizon, for one `part` of the boom.
    pub(super) fn rooms(&self, part: impl Fn(Extension) -> f64) -> [Room; HORIZONS] {
        std::array::from_fn(|horizon| Room {
            in_s: self.ahead_s(horizon) - self.age_s,
            fraction: part(self.casts[horizon].fits),
        })
    }

    /// How much of the shoulder was forecast to fit at about the present time.
    pub(super) fn passed_shoulder(&self) -> f64 {
        self.passed_shoulders[0].min(self.passed_shoulders[1])
    }

    /// The time from the start of the last forecast to a horizon.
    fn ahead_s(&self, horizon: usize) -> f64 {
        let start_phase = self.phase - self.phase % FORECAST_STEPS;
        NEAREST_S + f64::from((horizon as u32 + 1) * HORIZON_STEPS - start_phase) * STEP_S
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.start.pivot += by;
        self.wall_ahead = self.wall_ahead.map(|(point, normal)| (point + by, normal));
        for ends in self.casts.iter_mut().filter_map(|cast| cast.ends.as_mut()) {
            *ends = ends.map(|end| end + by);
        }
    }

    /// Counts one step, and makes a new forecast if one is due. Then it returns the time since the
    /// last. Poles pass within `pole_range` of the pivot.
    pub(super) fn update(
        &mut self,
        line: &BoomLine,
        pole_range: f64,
        settings: &ArmSettings<'_>,
    ) -> Option<f64> {
        self.phase = (self.phase + 1) % HORIZON_STEPS;
        if !self.phase.is_multiple_of(FORECAST_STEPS) {
            return None;
        }
        if self.phase == 0 {
            self.passed_shoulders = [self.casts[0].fits.shoulder, self.passed_shoulders[0]];
            self.casts.rotate_left(1);
            self.casts[HORIZONS - 1] = Cast::NONE;
        }
        let since_s = self.age_s;
        let motion = self.measure(line, settings);

        let mut queries = 0;
        for horizon in 0..HORIZONS {
            let future = self.extrapolate(motion, horizon, settings.caster.up);
            let cast = &mut self.casts[horizon];
            let Some(future) = future.filter(|_| queries < QUERY_BUDGET) else {
                *cast = Cast::NONE;
                continue;
            };
            let ends = [future.pivot, future.camera(Extension::FULL)];
            let is_near =
                |[a, b]: [DVec3; 2]| a.distance(ends[0]).max(b.distance(ends[1])) < RECAST_DISTANCE;
            if !cast.ends.is_some_and(is_near) {
                let mut fits = settings.caster.fit(&future, pole_range, &mut queries);
                fits.axis = fits.axis.max(settings.min_predicted_length / line.length()).min(1.0);
                *cast = Cast { ends: Some(ends), fits };
            }
        }
        Some(since_s)
    }

    /// The motion since the last forecast. The next is measured from `line`.
    fn measure(&mut self, line: &BoomLine, settings: &ArmSettings<'_>) -> BoomMotion {
        let (velocity, reach) = self.pivot_motion(&settings.caster, line);
        let (yaw_rate, pitch_rate) = self.turn_rates(line, settings.caster.up);
        let yaw_rate = if settings.predicts_yaw { yaw_rate } else { 0.0 };
        self.start = *line;
        self.age_s = 0.0;
        BoomMotion { velocity, reach, yaw_rate, pitch_rate }
    }

    /// The boom at a `horizon`, if that is worth a cast.
    fn extrapolate(&self, motion: BoomMotion, horizon: usize, up: DVec3) -> Option<BoomLine> {
        let BoomMotion { velocity, reach, yaw_rate, pitch_rate } = motion;
        let line = self.start;
        let ahead_s = self.ahead_s(horizon);
        if motion == BoomMotion::default() {
            // The cast along the present boom finds the room for the axis, but not for a shoulder.
            return (horizon == 0 && line.has_shoulder()).then_some(line);
        }
        // A character stops at the wall ahead, but a vehicle turns well before it, as in a loop.
        let is_vehicle = velocity.length() * PATH_S > SPRINT_TRAVEL + 1e-6;
        if is_vehicle && self.wall_ahead.is_some() && velocity.length() * ahead_s > reach / 2.0 {
            return None;
        }
        let turn_s = ahead_s.min(TURN_HORIZON_S);
        let pitch_axis = line.axis.cross(up).normalize_or_zero();
        let turn = DQuat::from_axis_angle(up, yaw_rate * turn_s)
            * DQuat::from_scaled_axis(pitch_axis * pitch_rate * turn_s);
        Some(BoomLine {
            pivot: line.pivot + (velocity * ahead_s).clamp_length_max(reach),
            axis: turn * line.axis,
            shoulder: turn * line.shoulder,
            ..line
        })
    }

    /// The pivot's mean velocity over the time ahead, if it goes on speeding up, turning or falling
    /// for a moment. It has just `moved` this far.
    fn expected_velocity(&mut self, moved: DVec3, up: DVec3) -> DVec3 {
        let velocity = moved / self.age_s;
        let change = velocity - std::mem::replace(&mut self.last_velocity, velocity);
        let acceleration = (change / self.age_s).clamp_length_max(MAX_ACCELERATION);
        let fall = if velocity.dot(up) < 0.0 { acceleration.dot(up).min(0.0) } else { 0.0 };
        velocity + acceleration.reject_from_normalized(up) * ACCELERATION_S + up * fall * FALL_S
    }

    /// The pivot's expected velocity relative to the wall ahead of it, and how far it can go that way.
    ///
    /// In a lift or a train, that wall moves along with the pivot and never comes closer.
    fn pivot_motion(&mut self, caster: &BoomCaster<'_>, line: &BoomLine) -> (DVec3, f64) {
        let moved = line.pivot - self.start.pivot;
        let last_wall = self.wall_ahead.take();
        // A pivot that has moved by a whole boom has been teleported.
        if !(1e-6..=line.length()).contains(&moved.length()) {
            self.last_velocity = DVec3::ZERO;
            return (DVec3::ZERO, 0.0);
        }
        let (direction, speed) = self.expected_velocity(moved, caster.up).normalize_and_length();
        let max_travel = SPRINT_TRAVEL.max(line.length()).min(MAX_TRAVEL * line.length());
        let travel = (speed * PATH_S).min(max_travel);
        let mut velocity = direction * (travel / PATH_S);
        let end = line.pivot + direction * (travel + line.length());
        let Some(hit) = caster.probe.sweep_touching(line.pivot, end) else {
            return (velocity, travel);
        };
        let point = line.pivot + direction * hit.distance;
        self.wall_ahead = Some((point, hit.normal));
        if let Some((last_point, normal)) = last_wall
            && normal.dot(hit.normal) > 1.0 - 1e-6
        {
            let carried = (point - last_point).dot(normal) / moved.dot(normal);
            // Anything much more is a different wall, further on.
            if (0.0..1.5).contains(&carried) {
                velocity -= normal * (velocity.dot(normal) * carried.min(1.0));
            }
        }
        (velocity, (hit.distance - PATH_GAP).max(0.0))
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
        let (before, now) = (level(self.start.axis), level(line.axis));
        let yaw = before.cross(now).dot(up).atan2(before.dot(now));
        (rate(yaw), rate(elevation(line.axis) - elevation(self.start.axis)))
    }
}
