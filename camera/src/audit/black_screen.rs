//! `black_screen`: the screen stays black.
//!
//! Method: a timer runs while `fade` hides the image. No other check runs then, so a view that is
//! black from its first line to its last is reported even if that is shorter than the limit.

use super::episodes::{Episodes, Measurement, Timer};
use super::kind::{Channel, Kind, KindSet};
use super::limits::Limits;
use crate::trace::TraceLine;

/// Nothing can be made out through a fade this dark.
const BLACK_FADE: f64 = 0.95;
/// A glimpse of the image that is shorter than this does not end a black screen.
const GLIMPSE_S: f64 = 0.1;

#[derive(Debug, Default)]
pub(super) struct BlackScreenDetector {
    timer: Timer,
    last_black_t: Option<f64>,
    /// The times of the first line and the latest.
    span: Option<[f64; 2]>,
    was_ever_fine: bool,
}

impl BlackScreenDetector {
    pub(super) fn detect(
        &mut self,
        line: &TraceLine,
        exempt: KindSet,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let is_black = line.fade >= BLACK_FADE && !exempt.contains(Kind::BlackScreen);
        self.was_ever_fine |= !is_black;
        self.span.get_or_insert([line.t; 2])[1] = line.t;
        self.last_black_t = if is_black { Some(line.t) } else { self.last_black_t };
        let goes_on = self.last_black_t.is_some_and(|black_t| line.t - black_t < GLIMPSE_S);
        let since_t = self.timer.update(line.t, goes_on, limits.black_screen_s);
        if let Some(since_t) = since_t.filter(|_| is_black) {
            record(since_t, line.t, limits.black_screen_s, episodes);
        }
    }

    /// The view was not on screen for a while.
    pub(super) fn interrupt(&mut self) {
        self.timer = Timer::default();
    }

    pub(super) fn finish(&self, episodes: &mut Episodes) {
        if let Some([first_t, last_t]) = self.span.filter(|_| !self.was_ever_fine) {
            record(first_t, last_t, 0.0, episodes);
        }
    }
}

fn record(t: f64, end_t: f64, limit: f64, episodes: &mut Episodes) {
    let measurement = Measurement { channel: Channel::Fade, value: end_t - t, limit, unit: "s" };
    episodes.record(Kind::BlackScreen, t, end_t, measurement);
}
