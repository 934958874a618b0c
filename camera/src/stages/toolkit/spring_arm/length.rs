//! How much of one part of a boom is out: its axis, or its shoulder offset.
//!
//! The length has a speed, and walls act on it as forces, so it neither starts nor stops dead. Each
//! wall that is forecast pulls it in like a critically damped spring, which stiffens as the wall's
//! time comes nearer. The strongest pull wins. With none, the boom holds, and then eases out.

use glam::FloatExt;

use super::STEP_S;
use super::hold::{Hold, Release};
use crate::math::{Damper, Response, smoothstep};

/// A wall's spring settles in this many times the time until it arrives.
const SETTLING_SCALE: f64 = 2.77;
/// The boom aims to be this much early.
const LEAD_S: f64 = 0.015;
/// A wall counts as at least this far off in time, which limits its spring's stiffness.
const MIN_TIME_S: f64 = 0.11;
/// Each metre a second that the boom is already shortening at counts this much toward
/// [`LengthSettings::start_speeds`]. So a retraction that has begun is finished.
const COMMITMENT: f64 = 1.4;
/// The time constant that smooths the acceleration from one forecast to the next.
const LAG_S: f64 = 0.045;
/// `ease_s` is at least this many times that lag, so that a quick return stays quick.
const EASE_PER_LAG: f64 = 12.0;
/// With no pull, the boom coasts to a stop with this time constant.
const COAST_S: f64 = 0.032;
/// Only a wall makes it shorter than this many metres, since coasting would take the camera into the
/// character. It slows to that limit with this time constant.
const NEAREST_LENGTH: f64 = 0.5;
const FLOOR_S: f64 = 0.06;
/// A boom that is extending faster than this, in lengths a second, is on its way back out.
const RETURNING_RATE: f64 = 0.02;

/// How much of a part of the boom will fit, and how soon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub(super) in_s: f64,
    pub(super) fraction: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LengthSettings {
    /// The part's full length.
    pub(super) length: f64,
    /// The fastest that it shortens, in metres a second.
    pub(super) max_speed: f64,
    /// A wall starts to pull when the speed needed to clear it is within this range. Starting sooner
    /// would shorten the boom for walls that the player then avoids.
    pub(super) start_speeds: [f64; 2],
    pub(super) hold_s: f64,
    pub(super) ease_s: f64,
    /// Whether it stops on a wall's distance, and does not coast past it.
    pub(super) stops_exactly: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BoomLength {
    motion: Motion,
    /// The smoothed acceleration from walls and from braking.
    acceleration: f64,
    pub(super) hold: Hold,
}

/// A fraction of the full length, and its change a second.
#[derive(Clone, Copy, Debug)]
struct Motion {
    fraction: f64,
    rate: f64,
}

impl Motion {
    fn spring(self, goal: f64, settling_s: f64, dt: f64) -> Self {
        let mut damper = Damper::at(self.fraction);
        damper.add_velocity(self.rate);
        let fraction = damper.approach(goal, Response::Spring.over(settling_s), dt);
        Self { fraction, rate: damper.velocity() }
    }

    fn coast(self, dt: f64) -> Self {
        let rate = self.rate * (-dt / COAST_S).exp();
        Self { fraction: self.fraction + (self.rate - rate) * COAST_S, rate }
    }

    fn lerp(self, to: Self, weight: f64) -> Self {
        let fraction = self.fraction.lerp(to.fraction, weight);
        Self { fraction, rate: self.rate.lerp(to.rate, weight) }
    }

    fn accelerated(self, acceleration: f64, dt: f64) -> Self {
        let fraction = self.fraction + acceleration * dt * dt / 2.0;
        Self { fraction, rate: self.rate + acceleration * dt }
    }
}

impl Default for BoomLength {
    fn default() -> Self {
        let motion = Motion { fraction: 1.0, rate: 0.0 };
        Self { motion, acceleration: 0.0, hold: Hold::default() }
    }
}

impl BoomLength {
    /// How much is out, from 0 to 1.
    pub(super) fn fraction(&self) -> f64 {
        self.motion.fraction
    }

    /// How fast that is changing.
    pub(super) fn rate(&self) -> f64 {
        self.motion.rate
    }

    /// Brings it to rest, with at most `fraction` out.
    pub(super) fn stop_within(&mut self, fraction: f64, hold_s: f64) {
        if fraction < self.fraction() {
            self.touch(hold_s);
        }
        self.hold.forget_strokes();
        self.stop_at(fraction.min(self.fraction()));
    }

    /// Starts the hold, for a wall that has reached the camera.
    fn touch(&mut self, hold_s: f64) {
        self.hold.touch(hold_s, self.rate() > RETURNING_RATE);
    }

    fn stop_at(&mut self, fraction: f64) {
        self.motion = Motion { fraction: fraction.clamp(0.0, 1.0), rate: 0.0 };
        self.acceleration = 0.0;
    }

    /// Puts it against a wall at `fraction`, in a step of `dt` that began with `before` out.
    pub(super) fn rest_on(&mut self, fraction: f64, before: f64, hold_s: f64, dt: f64) {
        self.touch(hold_s);
        self.motion = Motion { fraction, rate: self.rate().min((fraction - before) / dt) };
    }

    /// Adds the motion that a wall has forced on the camera in this step.
    pub(super) fn push(&mut self, by: f64, rate: f64, settings: &LengthSettings) {
        self.motion.fraction = (self.fraction() + by).clamp(0.0, 1.0);
        self.motion.rate = (self.rate() + rate).max(-settings.max_speed / settings.length);
    }

    pub(super) fn step(&mut self, rooms: &[Room], settings: &LengthSettings, dt: f64) {
        let LengthSettings { length, hold_s, ease_s, .. } = *settings;
        let start = self.motion;
        let least = least_room(rooms);
        let Release { held_s, up_to } = self.hold.step(start.fraction, length, hold_s, dt);
        if dt == 0.0 || (start.fraction == 1.0 && least == 1.0 && start.rate == 0.0) {
            return;
        }
        let held_s = if least < start.fraction { dt } else { held_s };
        let lag_s = LAG_S.min(ease_s / EASE_PER_LAG);
        let free = self.free_motion(least.min(up_to), held_s, lag_s, ease_s, dt);
        let walls = rooms.iter().filter(|room| room.fraction < 1.0);
        let pulls = walls.map(|room| self.pulled(*room, free, settings, dt));
        let wanted = pulls.fold(free, |a, b| if b.rate < a.rate { b } else { a });

        // A frame that ends between steps is smoothed by as much as the whole step will be.
        let acceleration = (wanted.rate - start.rate) / dt;
        self.acceleration = acceleration.lerp(self.acceleration, (-dt.max(STEP_S) / lag_s).exp());
        let Motion { fraction, rate } = wanted.accelerated(self.acceleration - acceleration, dt);

        let spare = (start.fraction - least.min(NEAREST_LENGTH / length)).max(0.0);
        let min_rate = -(settings.max_speed / length).min(spare / FLOOR_S.max(dt));
        let fraction = fraction.max(start.fraction + min_rate * dt).min(1.0);
        self.motion = Motion { fraction, rate: rate.max(min_rate) };
        if settings.stops_exactly && rate < 0.0 && (fraction..=start.fraction).contains(&least) {
            self.stop_at(least);
        } else if fraction < 0.0 || (fraction > 1.0 - 1e-9 && rate >= 0.0) {
            self.stop_at(fraction.round());
        }
    }

    /// The motion after `dt` with no pull: it brakes for `held_s`, and then eases out to `goal`. Both
    /// act on the motion as it will be after the lag, or they would overshoot.
    fn free_motion(&self, goal: f64, held_s: f64, lag_s: f64, ease_s: f64, dt: f64) -> Motion {
        let Motion { fraction, rate } = self.motion;
        let ahead =
            Motion { fraction: fraction + rate * lag_s, rate: rate + self.acceleration * lag_s };
        let mut ahead = ahead.coast(held_s);
        if held_s < dt {
            ahead = ahead.spring(goal, ease_s, dt - held_s);
        }
        Motion {
            fraction: ahead.fraction - (rate + self.acceleration * dt) * lag_s,
            rate: ahead.rate - self.acceleration * lag_s,
        }
    }

    /// The motion after `dt`, with the pull of the wall that leaves `room`. Without it, that is `free`.
    fn pulled(&self, room: Room, free: Motion, settings: &LengthSettings, dt: f64) -> Motion {
        let Motion { fraction, rate } = self.motion;
        let time_s = (room.in_s - LEAD_S).max(MIN_TIME_S);
        let pulled = self.motion.spring(room.fraction, SETTLING_SCALE * time_s, dt);
        let weight = if room.fraction >= fraction {
            // A wall behind the camera only brakes a return.
            f64::from(rate > 0.0 && pulled.rate < rate)
        } else if room.in_s <= 0.0 {
            1.0
        } else {
            let needed = (fraction - room.fraction) / time_s - COMMITMENT * rate.min(0.0);
            let [slow, fast] = settings.start_speeds;
            smoothstep(slow, fast, needed * settings.length)
        };
        free.lerp(pulled, weight)
    }
}

pub(super) fn least_room(rooms: &[Room]) -> f64 {
    rooms.iter().map(|room| room.fraction).fold(1.0, f64::min)
}
