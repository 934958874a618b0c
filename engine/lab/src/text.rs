//! Text files as people save them, in JSON or TOML.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use sightline_camera::file::{self, FileError};

use crate::LabError;

const MAX_BYTES: u64 = 256 << 20;

/// Reads UTF-8, or the UTF-16 that Windows tools write.
pub(crate) fn read(path: &Path) -> Result<String, LabError> {
    let fail = |cause: String| LabError::in_file(path, cause);
    let unreadable = |error| fail(format!("cannot be read: {error}; check the path"));
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(fail("is not a regular file; check the path".into()));
    }
    if metadata.len() > MAX_BYTES {
        return Err(fail(format!("is over the limit of {} MiB; split it", MAX_BYTES >> 20)));
    }
    decode(std::fs::read(path).map_err(unreadable)?).map_err(fail)
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let unit: fn([u8; 2]) -> u16 = match bytes.first_chunk() {
        Some([0xFF, 0xFE]) => u16::from_le_bytes,
        Some([0xFE, 0xFF]) => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = sound.split(|&byte| byte == b'\n').count();
                format!("line {line} is not UTF-8 text; save the file as UTF-8")
            });
        }
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16(&units).map_err(|_| "it is not sound UTF-16; save it as UTF-8".into())
}

/// Whether `text` is meant as JSON: TOML opens with neither a brace nor a `//` comment.
fn is_json(text: &str) -> bool {
    file::without_bom(text).trim_start().starts_with(['{', '/'])
}

/// Reads either format, whatever the file is called.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    let text = file::without_bom(text);
    if !is_json(text) {
        return file::from_toml(text);
    }
    serde_json::from_str(text).map_err(|error| {
        let before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let mut offset = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        // The parser has moved on by the time a name is found wrong, perhaps by many lines.
        if let Some(name) = message.strip_prefix("unknown ").and_then(|rest| rest.split('`').nth(1))
        {
            let read = &text[..text.ceil_char_boundary(offset + 1)];
            offset = read.rfind(&format!("\"{name}\"")).unwrap_or(offset);
        }
        let message = message
            .replace("recursion limit exceeded", "its nesting is over the limit of 128 levels");
        let is_comment = text.get(offset..).is_some_and(|rest| rest.starts_with('/'));
        FileError::at(
            text,
            offset,
            if is_comment { "JSON has no comments; use `description`, or TOML" } else { &message },
        )
    })
}

/// A path as it is written in a file, which may have come from Windows.
pub(crate) fn path(text: &str) -> PathBuf {
    text.replace('\\', "/").into()
}

/// Something found wrong after parsing, with the keys and names that lead to its place.
pub(crate) struct Fault {
    words: Vec<String>,
    message: String,
}

impl Fault {
    pub(crate) fn near<'a>(
        words: impl IntoIterator<Item = &'a str>,
        message: impl ToString,
    ) -> Self {
        Self { words: words.into_iter().map(String::from).collect(), message: message.to_string() }
    }

    /// Finds each word after the one before, and reports the line of the last.
    pub(crate) fn place(self, text: &str) -> FileError {
        let text = file::without_bom(text);
        let is_letter = |character: char| character.is_alphanumeric() || character == '_';
        let is_whole = |at: usize, word: &str| {
            let line = text[..at].rsplit('\n').next().unwrap_or_default();
            let is_comment = line.trim_start().starts_with('#');
            !is_comment
                && !line.ends_with(is_letter)
                && !text[at + word.len()..].starts_with(is_letter)
        };
        let offset = self.words.iter().fold(0, |from, word| {
            let mut places =
                text[from..].match_indices(word.as_str()).map(|(at, _)| from + at).take(10_000);
            places.find(|at| is_whole(*at, word)).unwrap_or(from)
        });
        FileError::at(text, offset, self.message)
    }
}
