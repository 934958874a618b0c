//! Stops a boom from pumping in and out among pillars and doorways.
//!
//! Peak detection with hysteresis splits the boom's motion into strokes. A boom that has pulled in
//! twice in a short time is likely to do so again, so it stays in until the first of the two is long
//! past.

/// A stroke is at least this long, in metres.
const MIN_STROKE: f64 = 0.18;
/// The time from the end of one retraction until the boom may return from the next.
const INTERVAL_S: f64 = 2.6;
/// Each metre of a retraction renews this much of its interval. So a creep of a few millimetres
/// changes little, at any frame rate.
const RENEWED_S_PER_METRE: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PumpingGuard {
    is_inward: bool,
    /// The extension at the far end of the stroke so far, from 0 to 1.
    extreme: f64,
    /// How much of the interval is left, for the last retraction and for the one before.
    left_s: [f64; 2],
}

impl PumpingGuard {
    /// Steps with the `extension` of a boom of `length`. Returns how much longer it should stay in.
    pub(super) fn step(&mut self, extension: f64, length: f64, dt: f64) -> f64 {
        self.left_s = self.left_s.map(|left_s| (left_s - dt).max(0.0));
        let retracted = (self.extreme - extension) * length;
        let advanced = if self.is_inward { retracted } else { -retracted };
        if advanced > 0.0 {
            self.extreme = extension;
            if self.is_inward {
                self.left_s[0] = (self.left_s[0] + advanced * RENEWED_S_PER_METRE).min(INTERVAL_S);
            }
        } else if -advanced > MIN_STROKE {
            self.extreme = extension;
            self.is_inward = !self.is_inward;
            if self.is_inward {
                self.left_s = [INTERVAL_S, self.left_s[0]];
            }
        }
        self.left_s[1]
    }
}
