//! The user's own rig, read again whenever it is saved.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use sightline_camera::Rig;
use sightline_lab::{LabError, read_rig};

/// Looking a few times a second works with every editor and file system, as watching does not.
const LOOK_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct RigFile {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
    next_look: Instant,
}

impl RigFile {
    pub(super) fn open(path: &Path) -> Result<(Self, Rig)> {
        // Stamped before it is read, so that a save in between is not missed.
        let file = Self { path: path.to_owned(), stamp: stamp(path), next_look: Instant::now() };
        Ok((file, read_rig(path)?))
    }

    /// The rig, or what is wrong with it, if the file has changed.
    pub(super) fn changed(&mut self) -> Option<Result<Rig, LabError>> {
        let now = Instant::now();
        if now < self.next_look {
            return None;
        }
        self.next_look = now + LOOK_INTERVAL;
        let stamp = stamp(&self.path);
        (std::mem::replace(&mut self.stamp, stamp) != stamp).then(|| read_rig(&self.path))
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}
