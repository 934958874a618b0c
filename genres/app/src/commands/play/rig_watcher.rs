//! Hot reloading of the file that `--rig` names.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use sightline_camera::Rig;
use sightline_camera::rig::Registry;
use sightline_lab::{LabError, read_rig};

/// Polling works with every editor and file system. Change notifications do not.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct RigWatcher {
    path: PathBuf,
    /// The file's modification time and length when it was last read.
    stamp: Option<(SystemTime, u64)>,
    next_poll: Instant,
}

impl RigWatcher {
    pub(super) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), stamp: stamp(path), next_poll: Instant::now() }
    }

    /// Reads the rig again, if the file has changed.
    pub(super) fn poll(&mut self) -> Option<Result<Rig, LabError>> {
        let now = Instant::now();
        if now < self.next_poll {
            return None;
        }
        self.next_poll = now + POLL_INTERVAL;
        let stamp = stamp(&self.path);
        (std::mem::replace(&mut self.stamp, stamp) != stamp)
            .then(|| read_rig(&self.path, &Registry::default()))
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}
