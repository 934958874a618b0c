//! Files that are saved from inside a game: photos, clips, rigs and settings.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::{create_draft, create_numbered, resolve};

/// Saves a photo or a clip as `GAME-KIND-N.EXTENSION` in the current folder, and returns a notice
/// for the player. A failure is only a notice, because it must not end the game.
pub fn save_capture(game: &str, kind: &str, extension: &str, bytes: &[u8]) -> String {
    match save_numbered(|number| format!("{game}-{kind}-{number}.{extension}").into(), bytes) {
        Ok(path) => format!("Saved {}", path.display()),
        Err(error) => format!("Cannot save a {kind} in the current folder: {error}"),
    }
}

/// Saves `bytes` as the first of `name(1)`, `name(2)` and so on that does not exist yet.
pub fn save_numbered(name: impl Fn(u32) -> PathBuf, bytes: &[u8]) -> io::Result<PathBuf> {
    let (path, mut file) = create_numbered(name, |path| File::create_new(path))?;
    remove_on_error(&path, file.write_all(bytes))?;
    Ok(path)
}

/// Creates or replaces a file atomically: after a crash, it is either the old file or the new one.
/// A symbolic link stays a link, permissions are kept, and a read-only file is refused.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = resolve(path)?;
    if target.exists() {
        OpenOptions::new().append(true).open(&target)?;
    }
    let (draft, mut file) = create_draft(&target)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    remove_on_error(&draft, written.and_then(|()| fs::rename(&draft, &target)))
}

fn remove_on_error(path: &Path, result: io::Result<()>) -> io::Result<()> {
    if result.is_err() {
        fs::remove_file(path).ok();
    }
    result
}
