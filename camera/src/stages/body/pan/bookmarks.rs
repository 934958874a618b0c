//! Places that the player has saved.

use glam::DVec3;

use super::spot::Spot;

#[derive(Clone, Debug, Default)]
pub(super) struct Bookmarks {
    spots: [Option<Spot>; 9],
    /// The last values of the signals that save and recall.
    signals: [f64; 2],
}

impl Bookmarks {
    /// Saves `here` if the first signal has just named a bookmark, and gives the one that the
    /// second has just named.
    pub(super) fn step(&mut self, signals: [f64; 2], here: Spot) -> Option<Spot> {
        let last = std::mem::replace(&mut self.signals, signals);
        let [save, recall] = [0, 1].map(|which| {
            (signals[which] as usize).checked_sub(1).filter(|_| signals[which] != last[which])
        });
        if let Some(spot) = save.and_then(|index| self.spots.get_mut(index)) {
            *spot = Some(here);
        }
        *self.spots.get(recall?)?
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.spots.iter_mut().flatten().for_each(|spot| spot.center += by);
    }
}
