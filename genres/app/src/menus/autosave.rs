//! Autosaves the settings that players change in a run, whether in a menu, by hotkey or in a
//! headset.

use std::time::Duration;

use sightline_engine::frame::{HostContext, Preferences};

use crate::settings::SettingsStore;

/// Debounces saving: a change is written once there has been no other for this long.
const SAVE_DELAY: Duration = Duration::from_millis(400);

pub(crate) struct Autosave<'a> {
    pub(crate) store: &'a mut SettingsStore,
    game: &'static str,
    last: Preferences,
    changed_at: Option<Duration>,
}

impl<'a> Autosave<'a> {
    /// `preferences` are those that the run starts with.
    pub(crate) fn new(
        store: &'a mut SettingsStore,
        game: &'static str,
        preferences: Preferences,
    ) -> Self {
        Self { store, game, last: preferences, changed_at: None }
    }

    /// Call this after anything that may have changed the preferences.
    pub(crate) fn update(&mut self, context: &HostContext<'_>) {
        if *context.preferences != self.last {
            self.store.settings.apply_preferences(self.game, &self.last, context.preferences);
            self.last = *context.preferences;
            self.changed_at = Some(context.time.end);
        }
        if self.changed_at.take_if(|at| context.time.end >= *at + SAVE_DELAY).is_some() {
            self.store.save();
        }
    }
}

impl Drop for Autosave<'_> {
    fn drop(&mut self) {
        self.store.save();
    }
}
