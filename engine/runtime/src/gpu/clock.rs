//! Places the GPU's timestamps on the CPU's clock.
//!
//! A frame cannot start before it is submitted, nor end after its fence is seen. The offset between
//! the two clocks is kept from frame to frame, and moved only as far as those bounds demand. The
//! first bound is tight when the GPU is idle, and the second when the CPU waits for it, so the
//! offset follows drift and resets of the GPU's counter with no extension and no stall.

use std::ops::Range;
use std::time::{Duration, Instant};

/// One moment on both clocks, once a frame has been placed.
#[derive(Default)]
pub(crate) struct GpuClock(Option<(Instant, u64)>);

impl GpuClock {
    /// When a frame began. It ran for `gpu_ns` on the GPU's clock, and within `bounds`.
    pub(crate) fn place(&mut self, gpu_ns: Range<u64>, bounds: Range<Instant>) -> Instant {
        let expected = self.0.and_then(|(then, then_ns)| {
            then.checked_add(Duration::from_nanos(gpu_ns.start.checked_sub(then_ns)?))
        });
        let length = Duration::from_nanos(gpu_ns.end.saturating_sub(gpu_ns.start));
        let latest = bounds.end.checked_sub(length).unwrap_or(bounds.start);
        let start = expected.unwrap_or(bounds.start).min(latest).max(bounds.start);
        self.0 = Some((start, gpu_ns.start));
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_that_drifts_or_resets_is_followed_to_a_fraction_of_a_frame() {
        let epoch = Instant::now();
        let at = |us: u64| epoch + Duration::from_micros(us);
        for ns_per_us in [999, 1000, 1001] {
            let mut clock = GpuClock::default();
            for frame in 1..5000 {
                // Frames of 4 ms. In turns, the GPU is idle at the submit, or the CPU waits for it.
                let start_us = frame * 16_000;
                let (queued_us, unseen_us) = [(100, 28_000), (9000, 100)][frame as usize / 20 % 2];
                let start_ns = (start_us % 32_000_000 + 7) * ns_per_us;
                let bounds = at(start_us - queued_us)..at(start_us + 4000 + unseen_us);
                let placed = clock.place(start_ns..start_ns + 4_000_000, bounds);
                let error_us = (placed - epoch).as_micros().abs_diff(start_us.into());
                assert!(error_us < 500, "{error_us} µs out in frame {frame}");
            }
        }
    }
}
