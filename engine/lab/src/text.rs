//! Reads the text of users' files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sightline_sim::text;

use crate::LabError;

const MAX_TOML_BYTES: u64 = 256 << 20;
/// A recorded scenario is JSON, and takes up to 600 MB for an hour.
const MAX_JSON_BYTES: u64 = 2 << 30;
/// Enough for the longest line of a trace.
const START_BYTES: u64 = (1 << 20) + 1;

/// Reads a whole JSON or TOML file.
pub(crate) fn read(path: &Path) -> Result<String, LabError> {
    let size = regular_file_size(path)?;
    if size > MAX_TOML_BYTES {
        let is_json = read_start(path)?.trim_start().starts_with('{');
        let limit = if is_json { MAX_JSON_BYTES } else { MAX_TOML_BYTES };
        if size > limit {
            let message = format!("is over the limit of {} MiB; split it", limit >> 20);
            return Err(LabError::in_file(path, message));
        }
    }
    match text::read(path) {
        Ok(text) if text.contains('\0') => Err(LabError::in_file(
            path,
            "it is binary data, or UTF-16 with no byte order mark; save the file as UTF-8",
        )),
        Ok(text) => Ok(text),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            let start = read_start(path)?;
            let line = start.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            let place = line.map_or("it".into(), |index| format!("line {}", index + 1));
            Err(LabError::in_file(
                path,
                format!("{place} is not UTF-8 text; save the file as UTF-8"),
            ))
        }
        Err(error) => Err(LabError::unreadable(path, &error)),
    }
}

/// Reads about the first MiB of a file, which need not be text.
pub(crate) fn read_start(path: &Path) -> Result<String, LabError> {
    regular_file_size(path)?;
    File::open(path)
        .and_then(|file| io::read_to_string(text::decode_lossy(file.take(START_BYTES))))
        .map_err(|error| LabError::unreadable(path, &error))
}

/// Refuses a folder, and a pipe or device, which could block or never end.
fn regular_file_size(path: &Path) -> Result<u64, LabError> {
    let metadata = std::fs::metadata(path).map_err(|error| LabError::unreadable(path, &error))?;
    if !metadata.is_file() {
        return Err(LabError::in_file(path, "is not a regular file; check the path"));
    }
    Ok(metadata.len())
}

/// A path as it is written in a file, which may use Windows' separators.
pub(crate) fn path(text: &str) -> PathBuf {
    text.replace('\\', "/").into()
}

/// Whether the file's name ends in one of `extensions`, in any case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
