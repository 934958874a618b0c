//! One output that is a regular file: its lock, its draft, and the rename that commits it.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::terminal;

/// Linux's limit on a chain of symbolic links.
const MAX_LINKS: usize = 40;
/// The longest file name on the common file systems.
const MAX_NAME_BYTES: usize = 255;

/// Every file that is written and not yet committed, for [`report_unfinished`].
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says where the data is, when the process is about to exit without running destructors.
pub(crate) fn report_unfinished() {
    for path in unfinished().iter() {
        terminal::note(format_args!("unfinished data is in {}", path.display()));
    }
}

/// Removes the files of a run that has not begun, when the process is about to exit without
/// running destructors. They are all new files or drafts.
pub(crate) fn remove_unfinished() {
    for path in unfinished().iter() {
        fs::remove_file(path).ok();
    }
}

/// Dropping it removes whatever was written, unless that was committed or kept.
pub(super) struct RegularFile {
    /// The final path, with links resolved.
    target: PathBuf,
    /// The file that was there when it was claimed.
    old: Option<Stamp>,
    /// An open handle that holds the lock on `target`.
    lock: Option<File>,
    data: Data,
    /// A hard link to the old file, for rolling a commit back.
    backup: Option<PathBuf>,
}

/// Where the new data is.
enum Data {
    None,
    /// In a new file at the final path.
    InPlace,
    Draft(PathBuf),
    /// At the final path. It was renamed from this draft, if there was one.
    Committed(Option<PathBuf>),
}

/// A file's length and modification time, to detect a change by another program.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self { bytes: metadata.len(), modified: metadata.modified().ok() })
    }
}

impl RegularFile {
    /// Checks that `target` can be written, and locks it if it exists.
    pub(super) fn claim(target: PathBuf) -> io::Result<Self> {
        // A rename would replace even a read-only file, so the file is opened for writing.
        let lock = match open_locked(&target, OpenOptions::new().append(true)) {
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let (probe, _) = create_draft(&target)?;
        fs::remove_file(probe)?;
        let old = lock.as_ref().and_then(|_| Stamp::of(&target));
        Ok(Self { target, old, lock, data: Data::None, backup: None })
    }

    pub(super) fn target(&self) -> &Path {
        &self.target
    }

    pub(super) fn folder(&self) -> &Path {
        self.target.parent().unwrap_or(&self.target)
    }

    pub(super) fn has_old_data(&self) -> bool {
        self.old.is_some_and(|old| old.bytes > 0)
    }

    pub(super) fn unlock(&mut self) {
        self.lock = None;
    }

    /// Creates the file to write to. Fails if another run has created `target` since the claim.
    pub(super) fn create(&mut self) -> io::Result<File> {
        if self.old.is_some() {
            return self.start_draft();
        }
        let file = open_locked(&self.target, OpenOptions::new().write(true).create_new(true))?;
        self.data = Data::InPlace;
        unfinished().insert(self.target.clone());
        self.lock.insert(file).try_clone()
    }

    /// Like [`create`](Self::create), for work that is already done. If another run has taken the
    /// path, the data goes to a draft, and the commit fails. So both runs' data survives.
    pub(super) fn create_or_draft(&mut self) -> io::Result<File> {
        match self.create() {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => self.start_draft(),
            result => result,
        }
    }

    fn start_draft(&mut self) -> io::Result<File> {
        let (draft, file) = create_draft(&self.target)?;
        unfinished().insert(draft.clone());
        self.data = Data::Draft(draft);
        Ok(file)
    }

    /// Does all that may fail before any old file is replaced.
    pub(super) fn prepare_commit(&mut self) -> io::Result<()> {
        let Data::Draft(draft) = &self.data else { return Ok(()) };
        let current = Stamp::of(&self.target);
        if current.is_some() && current != self.old {
            return Err(busy("another program wrote it during this run"));
        }
        OpenOptions::new().append(true).open(draft)?.sync_all()?;
        // A file system with no hard links, such as FAT, gets no backup.
        let link = |path: &Path| fs::hard_link(&self.target, path);
        let backup = create_numbered(|number| sibling(&self.target, "previous", number), link);
        self.backup = backup.ok().map(|(path, ())| path);
        Ok(())
    }

    pub(super) fn commit(&mut self) -> io::Result<()> {
        let draft = match &self.data {
            Data::None | Data::Committed(_) => return Ok(()),
            Data::InPlace => None,
            Data::Draft(draft) => {
                fs::rename(draft, &self.target)?;
                Some(draft.clone())
            }
        };
        self.data = Data::Committed(draft);
        Ok(())
    }

    /// Undoes [`commit`](Self::commit), after another file's has failed.
    pub(super) fn roll_back(&mut self) -> io::Result<()> {
        if let Data::Committed(Some(draft)) = &self.data
            && let Some(backup) = self.backup.take()
        {
            fs::rename(&self.target, draft)?;
            self.data = Data::Draft(draft.clone());
            fs::rename(backup, &self.target)?;
        }
        Ok(())
    }

    /// Keeps the new data where it is, if there is any, and returns its path.
    pub(super) fn keep_data(&mut self) -> Option<PathBuf> {
        let path = match &self.data {
            Data::None => return None,
            Data::InPlace | Data::Committed(_) => self.target.clone(),
            Data::Draft(draft) => draft.clone(),
        };
        Stamp::of(&path).filter(|stamp| stamp.bytes > 0)?;
        unfinished().remove(&path);
        self.data = Data::None;
        Some(path)
    }
}

impl Drop for RegularFile {
    fn drop(&mut self) {
        // Errors are ignored here: the error that led to this clean-up is the one to report.
        if let Some(backup) = &self.backup {
            fs::remove_file(backup).ok();
        }
        let written = match &self.data {
            Data::None => return,
            Data::InPlace | Data::Committed(None) => &self.target,
            Data::Draft(draft) | Data::Committed(Some(draft)) => draft,
        };
        if !matches!(self.data, Data::Committed(_)) {
            fs::remove_file(written).ok();
        }
        unfinished().remove(written);
    }
}

/// Creates `TARGET.partial-N`, with the permissions of `target` if that exists.
pub(super) fn create_draft(target: &Path) -> io::Result<(PathBuf, File)> {
    let (draft, file) = create_numbered(
        |number| sibling(target, "partial", number),
        |path| File::create_new(path),
    )?;
    if let Ok(old) = fs::metadata(target) {
        // Some file systems have no permissions.
        file.set_permissions(old.permissions()).ok();
    }
    Ok((draft, file))
}

/// `TARGET.SUFFIX-N`. The target's name is shortened if the whole would be too long.
fn sibling(target: &Path, suffix: &str, number: u32) -> PathBuf {
    let ending = format!(".{suffix}-{number}");
    let room = MAX_NAME_BYTES - ending.len();
    let mut name = target.file_name().unwrap_or_default().to_owned();
    if name.len() > room {
        let text = name.to_string_lossy().into_owned();
        name = text[..text.floor_char_boundary(room)].into();
    }
    name.push(ending);
    target.with_file_name(name)
}

fn busy(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, cause)
}

/// Opens a file so that no other run can write it until the handle closes. Readers are not blocked.
fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    const IN_USE: &str = "another run is writing it";
    const WINDOWS_SHARING_VIOLATION: i32 = 32;

    // A Windows file lock would block readers too, so a share mode is used there.
    #[cfg(windows)]
    {
        const SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
        std::os::windows::fs::OpenOptionsExt::share_mode(options, SHARE_READ_AND_DELETE);
    }
    let file = options.open(path).map_err(|error| {
        let is_in_use = error.kind() == io::ErrorKind::AlreadyExists
            || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION));
        if is_in_use { busy(IN_USE) } else { error }
    })?;
    // Any other error means that the file system has no locks. The check at commit still applies.
    if cfg!(unix) && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(busy(IN_USE));
    }
    Ok(file)
}

/// The canonical path of a file that may not exist yet. Its folder must exist.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_folder)
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => {
                return path.canonicalize().or_else(|_| Ok(folder.canonicalize()?.join(name)));
            }
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether `path` leads to the resolved path `target`, by any spelling, symbolic link or hard link.
pub(super) fn is_same_file(path: &Path, target: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(a), Ok(b)) = (fs::metadata(path), fs::metadata(target)) {
        use std::os::unix::fs::MetadataExt;
        return a.dev() == b.dev() && a.ino() == b.ino();
    }
    resolve(path).is_ok_and(|path| path == target)
}

/// Calls `create` on `name(1)`, `name(2)` and so on, until it finds a path that does not exist.
pub(super) fn create_numbered<T>(
    name: impl Fn(u32) -> PathBuf,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    let mut number = 1;
    loop {
        let path = name(number);
        match create(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|created| (path, created)),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_commit_that_is_rolled_back_restores_the_old_file_and_keeps_the_new_data() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();

        let mut file = RegularFile::claim(path.clone()).unwrap();
        file.create().unwrap().write_all(b"new").unwrap();
        file.prepare_commit().unwrap();
        file.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        file.roll_back().unwrap();
        let kept = file.keep_data().unwrap();
        drop(file);

        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_to_string(kept).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
