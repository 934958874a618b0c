//! How long a boom stays in, so that it does not pump in and out among pillars and doorways.
//!
//! It stays in for a set time after it last saw a wall. Peak detection with hysteresis also splits
//! its motion into strokes. A boom that has pulled in twice in a short time is likely to do so again,
//! so it stays in until the first of the two is long past.

/// A wall that is this fraction of the boom behind the camera still counts as touching it.
const ROUGHNESS: f64 = 0.01;
/// A contact that interrupts a return suggests clutter, so the boom holds this many times as long.
const CLUTTER_SCALE: f64 = 3.0;
/// A stroke is at least this long, in metres.
const MIN_STROKE: f64 = 0.18;
/// The time from the end of one retraction until the boom may return from the next.
const INTERVAL_S: f64 = 2.6;
/// Each metre of a retraction renews this much of its interval. So a creep of a few millimetres
/// changes little, at any frame rate.
const RENEWED_S_PER_METRE: f64 = 4.0;
/// While it waits for the interval, a shorter boom still returns to this many metres.
const CRAMPED_LENGTH: f64 = 1.2;

/// What a boom may do in one step: it stays in for `held_s`, and then eases out `up_to` a fraction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Release {
    pub(super) held_s: f64,
    pub(super) up_to: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hold {
    left_s: f64,
    /// How far inside the camera the last forecast put a wall, as a fraction of the boom.
    last_overlap: f64,
    is_inward: bool,
    /// The extension at the far end of the stroke so far, from 0 to 1.
    extreme: f64,
    /// How much of the interval is left, for the last retraction and for the one before.
    intervals_left_s: [f64; 2],
}

impl Hold {
    /// Starts the hold again, for a wall that touches the camera.
    pub(super) fn touch(&mut self, hold_s: f64, was_returning: bool) {
        let is_clutter = was_returning && self.left_s == 0.0;
        self.left_s = self.left_s.max(hold_s * if is_clutter { CLUTTER_SCALE } else { 1.0 });
    }

    /// Starts the hold again if only `room` of the boom will fit, and `extension` of it is out.
    /// `since_s` is the time since the last call.
    pub(super) fn watch(&mut self, extension: f64, room: f64, hold_s: f64, since_s: f64) {
        let tolerance = if self.left_s > 0.0 && room < 1.0 { ROUGHNESS } else { 0.0 };
        let overlap = extension + tolerance - room;
        let last = std::mem::replace(&mut self.last_overlap, overlap);
        if overlap > 1e-6 {
            self.left_s = self.left_s.max(hold_s);
        } else if last > 1e-6 {
            // Interpolating the moment at which the wall left keeps frame rates in agreement.
            self.left_s = self.left_s.max(hold_s - since_s * overlap / (overlap - last));
        }
    }

    /// Forgets the retractions so far, after a cut.
    pub(super) fn forget_strokes(&mut self) {
        *self = Self { left_s: self.left_s, ..Self::default() };
    }

    /// Steps with the `extension` of a boom of `length`.
    pub(super) fn step(&mut self, extension: f64, length: f64, hold_s: f64, dt: f64) -> Release {
        self.count_strokes(extension, length);
        // `hold_s` may have been lowered since the hold began.
        let left_s = self.left_s.min(hold_s * CLUTTER_SCALE);
        let interval_s = if hold_s > 0.0 { self.intervals_left_s[1] } else { 0.0 };
        self.left_s = (left_s - dt).max(0.0);
        self.intervals_left_s = self.intervals_left_s.map(|left_s| (left_s - dt).max(0.0));
        let cramped = CRAMPED_LENGTH / length;
        if interval_s > left_s && extension < cramped {
            Release { held_s: left_s.min(dt), up_to: cramped }
        } else {
            Release { held_s: left_s.max(interval_s).min(dt), up_to: 1.0 }
        }
    }

    fn count_strokes(&mut self, extension: f64, length: f64) {
        let [last_s, _] = &mut self.intervals_left_s;
        let retracted = (self.extreme - extension) * length;
        let advanced = if self.is_inward { retracted } else { -retracted };
        if advanced > 0.0 {
            self.extreme = extension;
            if self.is_inward {
                *last_s = (*last_s + advanced * RENEWED_S_PER_METRE).min(INTERVAL_S);
            }
        } else if -advanced > MIN_STROKE {
            self.extreme = extension;
            self.is_inward = !self.is_inward;
            if self.is_inward {
                self.intervals_left_s = [INTERVAL_S, *last_s];
            }
        }
    }
}
