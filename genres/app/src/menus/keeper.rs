//! Stores what players change in a run, whether in a menu, with a key or in a headset.

use std::time::Duration;

use sightline_engine::frame::{HostContext, Preferences};

use crate::settings::Store;

/// A setting that is being stepped through is written once it has rested for this long.
const REST: Duration = Duration::from_millis(400);

pub(crate) struct Keeper<'a> {
    pub(crate) store: &'a mut Store,
    game: &'static str,
    last: Preferences,
    changed_at: Option<Duration>,
}

impl<'a> Keeper<'a> {
    /// `preferences` are those that the run starts with.
    pub(crate) fn new(store: &'a mut Store, game: &'static str, preferences: Preferences) -> Self {
        Self { store, game, last: preferences, changed_at: None }
    }

    /// Call it after anything that may have changed them.
    pub(crate) fn watch(&mut self, booth: &HostContext<'_>) {
        if *booth.preferences != self.last {
            self.store.settings.take_change(self.game, &self.last, booth.preferences);
            (self.last, self.changed_at) = (*booth.preferences, Some(booth.time.end));
        }
        if self.changed_at.take_if(|at| booth.time.end >= *at + REST).is_some() {
            self.store.save();
        }
    }
}

impl Drop for Keeper<'_> {
    fn drop(&mut self) {
        self.store.save();
    }
}
