//! Turns real time into ticks, in integers, so that no rounding depends on the frame rate.

use std::time::Duration;

/// A frame that took longer than this many ticks drops the rest of its time, so that a slow frame
/// cannot make the next one slower still.
pub(crate) const MAX_TICKS_PER_FRAME: u32 = 8;

/// When frame number `frame` ends at a steady `fps`, counted from the end of frame 0.
///
/// It is computed afresh for each frame, so rounding to nanoseconds never adds up.
pub fn frame_end(frame: u64, fps: f64) -> Duration {
    Duration::from_nanos((frame as f64 * 1e9 / fps).ceil() as u64)
}

/// What one tick costs at full speed, in the clock's unit of nanoseconds times the tick rate.
const TICK_COST: u64 = 1_000_000_000;
/// The slowest and the fastest that rules can ask to run.
const TIME_SCALE_LIMITS: (f64, f64) = (1.0 / 64.0, 8.0);

/// Real time is paid in, and ticks are bought with it.
#[derive(Debug)]
pub(super) struct Clock {
    tick_hz: u64,
    balance: u64,
    next_cost: u64,
    ticks: u64,
    dropped: Duration,
}

impl Clock {
    pub(super) fn new(tick_hz: u32) -> Self {
        let dropped = Duration::ZERO;
        Self { tick_hz: tick_hz.into(), balance: 0, next_cost: TICK_COST, ticks: 0, dropped }
    }

    pub(super) fn pay_in(&mut self, elapsed: Duration) {
        let amount = u64::try_from(elapsed.as_nanos()).unwrap_or(u64::MAX);
        self.balance = self.balance.saturating_add(amount.saturating_mul(self.tick_hz));
    }

    /// Sets the price of the next tick.
    pub(super) fn set_time_scale(&mut self, scale: f64) {
        let (slowest, fastest) = TIME_SCALE_LIMITS;
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(slowest, fastest) };
        self.next_cost = (TICK_COST as f64 / scale).round() as u64;
    }

    pub(super) fn tick_is_due(&self) -> bool {
        self.balance >= self.next_cost
    }

    pub(super) fn buy_tick(&mut self) {
        self.balance -= self.next_cost;
        self.ticks += 1;
    }

    /// Gives up the ticks that are still due, and keeps the part of one.
    pub(super) fn drop_backlog(&mut self) {
        let kept = self.balance % self.next_cost;
        self.dropped += Duration::from_nanos((self.balance - kept) / self.tick_hz);
        self.balance = kept;
    }

    /// How much of the next tick has been paid for, from 0 to 1.
    pub(super) fn alpha(&self) -> f64 {
        (self.balance as f64 / self.next_cost as f64).min(1.0)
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
