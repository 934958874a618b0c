//! Notices when the files that a run reads are saved.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use sightline_camera::Rig;
use sightline_camera::rig::Registry;
use sightline_lab::{LabError, read_rig};

/// Polling works with every editor and file system. Change notifications do not.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// A file's modification time and length.
type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Watcher {
    /// Each file, with its stamp at the last poll.
    files: Vec<(PathBuf, Stamp)>,
    /// A change has been seen, and not yet reported.
    is_changed: bool,
    next_poll: Instant,
}

impl Watcher {
    pub(super) fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let files = paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect();
        Self { files, is_changed: false, next_poll: Instant::now() }
    }

    pub(super) fn of_file(path: &Path) -> Self {
        Self::new([path.to_owned()])
    }

    /// Whether any file has changed since the last poll. `None` if it is too soon to look.
    fn poll(&mut self) -> Option<bool> {
        let now = Instant::now();
        if now < self.next_poll {
            return None;
        }
        self.next_poll = now + POLL_INTERVAL;
        let mut has_changed = false;
        for (path, last) in &mut self.files {
            let current = stamp(path);
            has_changed |= std::mem::replace(last, current) != current;
        }
        Some(has_changed)
    }

    /// Whether the files have changed and then stayed the same for one poll. An exporter takes a while to
    /// write a large level.
    pub(super) fn has_settled(&mut self) -> bool {
        self.poll().is_some_and(|is_changing| {
            std::mem::replace(&mut self.is_changed, is_changing) && !is_changing
        })
    }

    /// Reads the first file as a rig, if it has changed.
    pub(super) fn changed_rig(&mut self) -> Option<Result<Rig, LabError>> {
        self.poll()?.then(|| read_rig(&self.files[0].0, &Registry::default()))
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}
