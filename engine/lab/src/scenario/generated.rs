//! Scenarios that are made in memory, and share one loaded level.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use sightline_camera::Rig;

use super::file::File;
use super::validate::Validated;
use super::{Event, Key, Scenario, Track, opening_event};
use crate::{LabError, LabLevel};

impl Scenario {
    /// A scenario whose only target is `player`, and which ends at the last of its `keys`. It plays
    /// exactly as a file with these keys and events would. `events` must be in order.
    pub(crate) fn of_player(
        rig: Rig,
        level: Arc<LabLevel>,
        keys: Vec<Key>,
        events: Vec<Event>,
    ) -> Result<Self, LabError> {
        let seconds = keys.last().map_or(0.0, |key| key.t);
        // The rig is already loaded, so the file's `rig` is never read.
        let mut file: File =
            serde_json::from_value(serde_json::json!({"rig": "", "seconds": seconds}))
                .map_err(LabError::new)?;
        let opening = opening_event(&mut file, level.geometry());
        file.events = std::iter::once(opening).chain(events).map(Validated).collect();
        let keys: Vec<Validated<Key>> = keys.into_iter().map(Validated).collect();
        let track = Track::of_target(&keys, 1).map_err(LabError::new)?;
        Ok(Self {
            file,
            rig,
            targets: vec![("player".into(), track)],
            signals: Vec::new(),
            shared_view: None,
            target_indices: HashMap::from([("player".into(), 0)]),
            helper_targets: HashSet::new(),
            level,
            files: Vec::new(),
        })
    }
}
