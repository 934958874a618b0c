//! A frame clock that steps by the display's cadence (delta time smoothing).
//!
//! Under vsync the display shows frames at exact intervals, but the game wakes a little early or
//! late for each. Stepping by wall time would put that noise into every motion, as judder. So while
//! wall times fit the refresh period, each step is a whole number of refreshes. The remainder is
//! carried, and paid back a little on each frame, as in a phase-locked loop, so the clock never
//! drifts from wall time. When they do not fit, as with variable refresh, steps are wall time.

use std::time::Duration;

/// The part of the carried time that is paid back in each frame.
const CORRECTION: f64 = 1.0 / 16.0;
/// A frame must be this late, in refreshes, to count as having missed one. The queued frame hides
/// any less.
const MISSED: f64 = 0.75;
/// The weight of each frame in the averages of [`Fit`].
const AVERAGING: f64 = 1.0 / 32.0;
/// The clock locks within the first fit, and unlocks outside the second. The gap is hysteresis.
const LOCK: Fit = Fit { bias: 0.01, spread: 0.16 };
const UNLOCK: Fit = Fit { bias: 0.03, spread: 0.22 };

/// Times must fit for this many frames in a row, since a changing load fits briefly as it passes a
/// whole number of refreshes.
const FRAMES_TO_LOCK: u32 = 16;
/// One frame adds at most this to the bias, so that a hitch does not unlock the clock.
const MAX_ERROR: f64 = 0.25;

/// How far wall times are from whole numbers of refreshes, in refreshes.
struct Fit {
    /// The signed mean. Jitter cancels out of it, and a wrong period does not.
    bias: f64,
    /// The mean size. It is 0.25 for times that have nothing to do with the period.
    spread: f64,
}

pub(super) struct FrameClock {
    time: Duration,
    /// Wall time minus this clock's.
    carried_s: f64,
    fit: Fit,
    /// How many frames in a row have fitted.
    fitted: u32,
}

impl FrameClock {
    pub(super) fn new() -> Self {
        let fit = Fit { bias: 0.0, spread: UNLOCK.spread };
        Self { time: Duration::ZERO, carried_s: 0.0, fit, fitted: 0 }
    }

    pub(super) fn time(&self) -> Duration {
        self.time
    }

    /// Begins a frame, `wall` after the last one began. `refresh` is the display's nominal period,
    /// if it is known and frames wait for it.
    pub(super) fn advance(&mut self, wall: Duration, refresh: Option<Duration>) {
        let wall_s = wall.as_secs_f64();
        let refresh_s = refresh.map(|refresh| refresh.as_secs_f64());
        self.carried_s += wall_s;
        let whole_s = match refresh_s.filter(|refresh_s| self.update_lock(wall_s / refresh_s)) {
            Some(refresh_s) => {
                refresh_s * (self.carried_s / refresh_s + 1.0 - MISSED).floor().max(1.0)
            }
            None => wall_s,
        };
        let step_s = (whole_s + CORRECTION * (self.carried_s - whole_s)).max(0.0);
        self.carried_s -= step_s;
        self.time += Duration::from_secs_f64(step_s);
    }

    /// Takes one frame's length in refreshes, and returns whether frames follow the display.
    fn update_lock(&mut self, refreshes: f64) -> bool {
        let Fit { bias, spread } = &mut self.fit;
        *bias += AVERAGING * ((refreshes - refreshes.round()).clamp(-MAX_ERROR, MAX_ERROR) - *bias);
        // No frame takes 0 refreshes, so a driver that ignores vsync never locks.
        *spread += AVERAGING * ((refreshes - refreshes.round().max(1.0)).abs().min(0.5) - *spread);
        let limit = if self.fitted == FRAMES_TO_LOCK { UNLOCK } else { LOCK };
        let fits = bias.abs() < limit.bias && *spread < limit.spread;
        self.fitted = if fits { (self.fitted + 1).min(FRAMES_TO_LOCK) } else { 0 };
        self.fitted == FRAMES_TO_LOCK
    }
}

#[cfg(test)]
mod tests;
