//! The frame times of a run.

use crate::LabError;
use crate::scenario::{FRAME_RATES, in_range};

/// The rate of a sweep's reference run. Uneven frames are whole numbers of its frames, so that the
/// two can be compared with no interpolation.
pub(super) const REFERENCE_HZ: f64 = 240.0;

/// The lengths of a run's frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    /// When each frame of a cycle ends, in units of 1/`units_per_s` from the cycle's start.
    ends: Vec<f64>,
    units_per_s: f64,
}

impl Clock {
    /// Frames of one length. The rate may be from 0.1 to 10,000.
    pub fn steady(fps: f64) -> Result<Self, LabError> {
        in_range("fps", fps, FRAME_RATES).map_err(LabError::new)?;
        Ok(Self::fixed_rate(fps))
    }

    /// Random frames of 4 to 33 ms, with an occasional hitch of 0.1 s. The seed is fixed.
    pub fn uneven() -> Self {
        let mut random = fastrand::Rng::with_seed(240);
        let lengths =
            (0..997).map(|frame| if frame % 151 == 50 { 24.0 } else { random.u8(1..=8).into() });
        Self::cycling(lengths, REFERENCE_HZ)
    }

    pub(super) fn fixed_rate(fps: f64) -> Self {
        Self::cycling([1.0], fps)
    }

    /// Repeats these lengths. There must be at least one.
    pub(super) fn cycling(lengths: impl IntoIterator<Item = f64>, units_per_s: f64) -> Self {
        let ends = lengths.into_iter().scan(0.0, |end, length| {
            *end += length;
            Some(*end)
        });
        Self { ends: ends.collect(), units_per_s }
    }

    /// When a frame ends. It is computed from the frame number, so rounding does not accumulate.
    pub(super) fn end_of(&self, frame: u64) -> f64 {
        let Some(earlier) = frame.checked_sub(1) else { return 0.0 };
        let count = self.ends.len() as u64;
        let after = |cycles: u64| cycles as f64 * self.ends[self.ends.len() - 1];
        // Rounding must not carry a frame past the next cycle's first, which may have no length.
        let end = after(earlier / count) + self.ends[(earlier % count) as usize];
        end.min(after(earlier / count + 1)) / self.units_per_s
    }

    pub(super) fn mean_frame_s(&self) -> f64 {
        self.end_of(self.ends.len() as u64) / self.ends.len() as f64
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn time_never_runs_backwards_through_a_frame_of_no_length() {
        let clock = super::Clock::cycling([0.0, 0.033, 0.13], 1.0);
        assert!((0..10_000).map(|frame| clock.end_of(frame)).is_sorted());
    }
}
