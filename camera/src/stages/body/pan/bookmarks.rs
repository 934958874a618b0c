//! Camera bookmarks: views that the player saves and recalls by number.

use glam::DVec3;

use super::map_view::MapView;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bookmarks {
    views: [Option<MapView>; 9],
    /// The last values of the save and recall signals.
    signals: [f64; 2],
}

impl Bookmarks {
    /// Saves `here` if the save signal has just changed to a bookmark's number. Returns the
    /// bookmark that the recall signal has just changed to, if any.
    pub(super) fn step(&mut self, signals: [f64; 2], here: MapView) -> Option<MapView> {
        let last = std::mem::replace(&mut self.signals, signals);
        let [save, recall] = [0, 1].map(|which| {
            (signals[which] as usize).checked_sub(1).filter(|_| signals[which] != last[which])
        });
        if let Some(view) = save.and_then(|index| self.views.get_mut(index)) {
            *view = Some(here);
        }
        *self.views.get(recall?)?
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        for view in self.views.iter_mut().flatten() {
            view.center += by;
        }
    }
}
