//! Which machines come, and when.

use super::foe::Kind::{self, Drone, Juggernaut, Marksman, Trooper};

pub(crate) const WAVES: [&[Kind]; 5] = [
    &[Trooper, Trooper, Trooper, Trooper, Trooper, Trooper],
    &[Drone, Trooper, Drone, Trooper, Drone, Drone, Trooper, Drone, Trooper],
    &[Marksman, Trooper, Marksman, Trooper, Drone, Trooper, Marksman, Drone, Trooper, Drone],
    &[Drone, Drone, Trooper, Marksman, Trooper, Drone, Trooper, Drone, Marksman, Trooper, Drone],
    &[Juggernaut, Trooper, Drone, Marksman, Drone, Trooper, Drone, Trooper],
];
/// The pause before a wave, and the time from one machine to the next.
const LULL_S: f64 = 4.0;
const SPACING_S: f64 = 1.3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Waves {
    /// Which of [`WAVES`] this is, and when the one before it was beaten.
    pub(crate) index: usize,
    pub(crate) begun_at_s: f64,
    /// How many of its machines have come, and when the next may.
    pub(super) sent: usize,
    pub(super) next_at_s: f64,
}

impl Waves {
    /// How many machines are yet to come in a wave that has `copies` of each.
    pub(crate) fn waiting(&self, copies: usize) -> usize {
        WAVES[self.index].len() * copies - self.sent
    }

    /// The machine that is due, if one is.
    pub(super) fn send(&mut self, copies: usize, time_s: f64) -> Option<Kind> {
        if time_s < self.next_at_s || self.waiting(copies) == 0 {
            return None;
        }
        let wave = WAVES[self.index];
        (self.sent, self.next_at_s) = (self.sent + 1, time_s + SPACING_S);
        Some(wave[(self.sent - 1) % wave.len()])
    }

    /// Goes on to the next wave, and says whether there is one.
    pub(super) fn advance(&mut self, time_s: f64) -> bool {
        let index = self.index + 1;
        if index < WAVES.len() {
            *self = Self { index, begun_at_s: time_s, sent: 0, next_at_s: time_s + LULL_S };
        }
        index < WAVES.len()
    }
}
