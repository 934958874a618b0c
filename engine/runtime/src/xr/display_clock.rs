//! Game time, the refresh period and missed frames, from the times that the runtime predicts.
//!
//! Runtimes have been seen to predict negative or absurd times and periods, for one frame or for the
//! rest of a session. Such a time is replaced by the last good one plus the wall time since.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// No display has a period outside this.
const PERIODS_NS: RangeInclusive<i64> = 1_000_000..=500_000_000;
/// A time that is further than this from the expected one is absurd.
const ABSURD_NS: u64 = 86_400_000_000_000;
/// A smaller jump is the runtime's clock being set. It is followed, but takes no game time.
const JUMP_NS: u64 = 1_000_000_000;
/// A period within this fraction of a refresh of a whole number of refreshes counts as that number.
const PERIOD_TOLERANCE: f64 = 0.05;

#[derive(Default)]
pub(super) struct DisplayClock {
    /// This frame's display time, counting only the time for which the game has run.
    pub(super) time: Duration,
    /// Zero until it is known.
    pub(super) refresh: Duration,
    /// The last frame's display time, and when that frame began.
    last: Option<(i64, Instant)>,
    is_paused: bool,
}

impl DisplayClock {
    /// Leaves the time until the next frame out of the clock, and out of the missed frames.
    pub(super) fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Begins a frame. Returns the display time to use for it, and the refreshes missed before it.
    pub(super) fn advance(
        &mut self,
        predicted_ns: i64,
        period_ns: i64,
        now: Instant,
    ) -> (i64, u64) {
        self.update_refresh(period_ns);
        let Some((last_ns, then)) = self.last else {
            self.last = (predicted_ns > 0).then_some((predicted_ns, now));
            self.is_paused = false;
            return (predicted_ns, 0);
        };
        let expected_ns = last_ns.saturating_add((now - then).as_nanos() as i64);
        let error_ns = predicted_ns.abs_diff(expected_ns);
        let shown_ns =
            if predicted_ns > 0 && error_ns < ABSURD_NS { predicted_ns } else { expected_ns };
        self.last = Some((shown_ns, now));
        if std::mem::take(&mut self.is_paused) {
            return (shown_ns, 0);
        }
        let step_ns = if error_ns < JUMP_NS { shown_ns - last_ns } else { expected_ns - last_ns };
        let step = Duration::from_nanos(step_ns.max(0) as u64);
        self.time += step;
        let refreshes =
            if self.refresh.is_zero() { 1.0 } else { step.div_duration_f64(self.refresh) };
        (shown_ns, (refreshes.round() as u64).saturating_sub(1))
    }

    /// A runtime gives a slow application a whole multiple of the refresh period. Any other period
    /// is a new refresh rate.
    fn update_refresh(&mut self, period_ns: i64) {
        if PERIODS_NS.contains(&period_ns) {
            let period = Duration::from_nanos(period_ns as u64);
            let multiple = period.div_duration_f64(self.refresh);
            let is_throttled =
                multiple > 1.5 && (multiple - multiple.round()).abs() < PERIOD_TOLERANCE;
            if !is_throttled {
                self.refresh = period;
            }
        }
    }
}

/// Unit tests, because no runtime available to the tests changes its refresh rate.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_refresh_rate_is_followed_and_a_throttled_one_counts_as_missed_frames() {
        let mut clock = DisplayClock::default();
        let start = Instant::now();
        let mut shown_ns = 0;
        for (hz, refresh_hz, missed) in [(120, 120, 0), (72, 72, 0), (36, 72, 100), (90, 90, 0)] {
            let period_ns = 1_000_000_000 / hz;
            let frames = (0..100).map(|_| {
                shown_ns += period_ns;
                clock.advance(shown_ns, period_ns, start + Duration::from_nanos(shown_ns as u64)).1
            });
            assert_eq!(frames.sum::<u64>(), missed, "{hz} Hz");
            assert_eq!(clock.refresh, Duration::from_secs(1) / refresh_hz);
        }
    }

    #[test]
    fn bad_times_cost_no_game_time_and_no_frames_however_long_they_last() {
        const PERIOD_NS: i64 = 10_000_000;
        for bad in [-17_855_724_683_963_200, 0, 59_652_319_710_029_072, i64::MIN, i64::MAX] {
            let mut clock = DisplayClock::default();
            let start = Instant::now();
            for frame in 1..=1000 {
                let true_ns = frame * PERIOD_NS;
                let now = start + Duration::from_nanos(true_ns as u64);
                let is_bad = (10..900).contains(&frame);
                let (time_ns, period_ns) = if is_bad { (bad, bad) } else { (true_ns, PERIOD_NS) };
                assert_eq!(clock.advance(time_ns, period_ns, now), (true_ns, 0));
            }
            assert_eq!(clock.time, Duration::from_millis(9990));
        }
    }
}
