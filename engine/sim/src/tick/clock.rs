//! The fixed-timestep accumulator. It uses integers, so no rounding depends on the frame rate.

use std::time::Duration;

/// A frame that took longer than this many ticks drops the rest of its time, so that a slow frame
/// cannot make the next one slower still (the "spiral of death").
pub(crate) const MAX_TICKS_PER_FRAME: u32 = 8;

/// When frame number `frame` ends at a steady `fps`, counted from the end of frame 0.
///
/// It is computed from the frame number, so rounding to nanoseconds does not accumulate.
pub fn frame_end(frame: u64, fps: f64) -> Duration {
    Duration::from_nanos((frame as f64 * 1e9 / fps).ceil() as u64)
}

/// The length of a tick at normal speed. The clock counts in nanoseconds times the tick rate, which
/// makes this a whole number at any rate.
const TICK_LENGTH: u64 = 1_000_000_000;
/// The range of `Rules::time_scale`.
const MIN_TIME_SCALE: f64 = 1.0 / 64.0;
const MAX_TIME_SCALE: f64 = 8.0;

#[derive(Debug)]
pub(super) struct Clock {
    tick_hz: u64,
    /// Elapsed time that has not been simulated yet.
    accumulator: u64,
    next_tick_length: u64,
    ticks: u64,
    dropped: Duration,
}

impl Clock {
    pub(super) fn new(tick_hz: u32) -> Self {
        Self {
            tick_hz: tick_hz.into(),
            accumulator: 0,
            next_tick_length: TICK_LENGTH,
            ticks: 0,
            dropped: Duration::ZERO,
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        let nanos = u64::try_from(elapsed.as_nanos()).unwrap_or(u64::MAX);
        self.accumulator = self.accumulator.saturating_add(nanos.saturating_mul(self.tick_hz));
    }

    /// Stretches or shortens the real time that the next tick takes.
    pub(super) fn set_time_scale(&mut self, scale: f64) {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(MIN_TIME_SCALE, MAX_TIME_SCALE) };
        self.next_tick_length = (TICK_LENGTH as f64 / scale).round() as u64;
    }

    pub(super) fn tick_is_due(&self) -> bool {
        self.accumulator >= self.next_tick_length
    }

    pub(super) fn consume_tick(&mut self) {
        self.accumulator -= self.next_tick_length;
        self.ticks += 1;
    }

    /// Drops the whole ticks that are still due, and keeps the remaining fraction.
    pub(super) fn drop_backlog(&mut self) {
        let kept = self.accumulator % self.next_tick_length;
        self.dropped += Duration::from_nanos((self.accumulator - kept) / self.tick_hz);
        self.accumulator = kept;
    }

    /// The interpolation factor: the fraction of the next tick that has elapsed.
    pub(super) fn alpha(&self) -> f64 {
        (self.accumulator as f64 / self.next_tick_length as f64).min(1.0)
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks
    }

    pub(super) fn game_s(&self) -> f64 {
        (self.ticks as f64 + self.alpha()) / self.tick_hz as f64
    }

    pub(super) fn dropped(&self) -> Duration {
        self.dropped
    }
}
