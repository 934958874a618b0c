//! Reads a rig file, and notices when it is saved.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use godot::classes::{FileAccess, ProjectSettings};
use godot::prelude::*;
use sightline_camera::Rig;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Reads through Godot's file system, which also sees into an exported game's pack.
pub(crate) fn read(path: &GString) -> Result<Rig, String> {
    if !FileAccess::file_exists(path) {
        return Err(format!("{path}: there is no such rig file"));
    }
    let bytes = FileAccess::get_file_as_bytes(path);
    let (text, ..) = encoding_rs::UTF_8.decode(bytes.as_slice());
    Rig::from_toml(&text).map_err(|error| format!("{path}: {error}"))
}

/// The operating system's path for one of Godot's, such as `res://camera.toml`.
pub(crate) fn native_path(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

/// Polls a file's time of modification. Godot's own is in whole seconds, and would miss a quick
/// second save.
pub(crate) struct Watcher {
    path: PathBuf,
    modified: Option<SystemTime>,
    polled: Instant,
}

impl Watcher {
    pub(crate) fn new(path: &GString) -> Self {
        let mut watcher = Self { path: native_path(path), modified: None, polled: Instant::now() };
        watcher.modified = watcher.read_modified();
        watcher
    }

    /// Whether the file was saved since this last returned true.
    pub(crate) fn poll(&mut self) -> bool {
        if self.polled.elapsed() < POLL_INTERVAL {
            return false;
        }
        self.polled = Instant::now();
        // Many editors save by replacing the file, so a missing file is not a change.
        self.read_modified()
            .is_some_and(|modified| self.modified.replace(modified) != Some(modified))
    }

    fn read_modified(&self) -> Option<SystemTime> {
        fs::metadata(&self.path).and_then(|file| file.modified()).ok()
    }
}
