//! Checks the timestamps of one view.
//!
//! Every motion detector divides by the time between lines, so a wrong clock gives wrong results.
//! Three mistakes are recognised from the steps of `t`:
//!
//! - **Rounding.** All steps are multiples of a coarse tick, and keep changing by one tick, as
//!   60 Hz does on a 10 ms clock: 20, 10, 20, 20, 10. An exact 50 Hz clock has equal steps.
//! - **Frame lengths in place of times.** `t` never advances.
//! - **The wrong unit.** Nearly every step is a second or more.
//!
//! A `dt` that agrees with the steps confirms a clock that would otherwise look wrong.

use crate::trace::TraceLine;

/// The ticks of coarse clocks, coarsest first. 1/64 s is the default timer of Windows.
const COARSE_TICKS_S: [f64; 5] = [1.0, 0.1, 1.0 / 64.0, 0.01, 0.005];
/// Times this close are equal. It allows for six decimal places, and for Unix time in an `f64`.
const TOLERANCE_S: f64 = 1e-5;
/// Rounding is assumed after this many one-tick changes, if they are 1 in 50 steps or more.
const MIN_TICK_CHANGES: u64 = 3;
const MAX_STEPS_PER_TICK_CHANGE: u64 = 50;

/// What is known about one view's clock so far.
#[derive(Debug, Default)]
pub(super) struct ClockCheck {
    steps: u64,
    last_step_s: Option<f64>,
    grids: [Grid; COARSE_TICKS_S.len()],
    /// Steps in which `t` did not advance.
    zero_steps: u64,
    /// Steps of a second or more, and their sum.
    long_steps: u64,
    long_total_s: f64,
    /// Steps that the line's `dt` does not confirm, because it is absent or different.
    unconfirmed_steps: u64,
}

/// The evidence that a clock is rounded to one of [`COARSE_TICKS_S`].
#[derive(Clone, Copy, Debug, Default)]
struct Grid {
    has_step_off_grid: bool,
    /// How often a step was one tick longer or shorter than the step before.
    tick_changes: u64,
    is_detected: bool,
}

impl ClockCheck {
    /// Takes the time from the view's previous line to `line`.
    pub(super) fn add(&mut self, step_s: f64, line: &TraceLine) {
        self.steps += 1;
        self.zero_steps += u64::from(step_s == 0.0);
        self.unconfirmed_steps += u64::from((line.dt - step_s).abs() > TOLERANCE_S);
        if step_s >= 1.0 - TOLERANCE_S {
            self.long_steps += 1;
            self.long_total_s += step_s;
        }
        let change_s = self.last_step_s.replace(step_s).map_or(0.0, |last_s| step_s - last_s);
        for (grid, tick_s) in self.grids.iter_mut().zip(COARSE_TICKS_S) {
            if grid.has_step_off_grid {
                continue;
            }
            grid.has_step_off_grid =
                (step_s - (step_s / tick_s).round() * tick_s).abs() > TOLERANCE_S;
            grid.tick_changes += u64::from((change_s.abs() - tick_s).abs() < 2.0 * TOLERANCE_S);
            grid.is_detected |= grid.tick_changes >= MIN_TICK_CHANGES
                && grid.tick_changes * MAX_STEPS_PER_TICK_CHANGE >= self.steps;
        }
    }

    /// The tick that `t` is rounded to, if it is too coarse to measure one frame's motion.
    pub(super) fn coarse_tick_s(&self) -> Option<f64> {
        let mut grids = self.grids.iter().zip(COARSE_TICKS_S);
        let (_, tick_s) = grids.find(|(grid, _)| grid.is_detected && !grid.has_step_off_grid)?;
        (self.unconfirmed_steps > 0).then_some(tick_s)
    }

    /// Why the clock is suspect, if it is.
    pub(super) fn warning(&self) -> Option<String> {
        if let Some(step_s) = self.long_step_s() {
            return Some(format!(
                "`t` advances by about {step_s:.1} a line, which is read as seconds; if it counts \
                 frames or milliseconds, write it in seconds"
            ));
        }
        let tick_ms = self.coarse_tick_s()? * 1e3;
        Some(format!(
            "the clock is too coarse: `t` is rounded to {tick_ms} ms, so jitter is not checked and \
             small pops are missed; write `t` to at least four decimal places, from a precise timer"
        ))
    }

    /// The mean step, if nine in ten steps are a second or more.
    fn long_step_s(&self) -> Option<f64> {
        (self.steps >= 2 && 10 * self.long_steps >= 9 * self.steps)
            .then(|| self.long_total_s / self.long_steps as f64)
    }

    /// Refuses a whole file whose `t` cannot be a time in seconds.
    #[cfg(feature = "json")]
    pub(super) fn check(&self) -> Result<(), String> {
        /// A millisecond clock gives steps this long up to 400 frames a second.
        const MIN_MILLISECOND_STEP: f64 = 2.5;
        /// The lab's slowest frame rate. No `dt` can confirm a longer step.
        const MAX_CONFIRMED_STEP_S: f64 = 10.0 + TOLERANCE_S;
        /// Fewer steps than this are too little evidence.
        const MIN_STEPS: u64 = 8;

        // A first frame of no length makes a delta time advance once.
        let never_advances = (self.steps >= 2 && self.zero_steps == self.steps)
            || (self.steps >= MIN_STEPS && self.zero_steps + 1 == self.steps);
        if never_advances {
            return Err("time never advances: `t` must be the time since the start, in seconds, \
                        not the length of the frame (a delta time)"
                .into());
        }
        let Some(step_s) = self.long_step_s().filter(|_| self.steps >= MIN_STEPS) else {
            return Ok(());
        };
        let is_confirmed = self.unconfirmed_steps == 0 && step_s <= MAX_CONFIRMED_STEP_S;
        if step_s < MIN_MILLISECOND_STEP || is_confirmed {
            return Ok(());
        }
        let (unit, divisor) =
            if step_s < 1000.0 { ("milliseconds", "1,000") } else { ("microseconds", "1,000,000") };
        Err(format!(
            "`t` advances by about {step_s:.1} a line, so it seems to be in {unit}; it must be in \
             seconds: divide it by {divisor}"
        ))
    }
}
