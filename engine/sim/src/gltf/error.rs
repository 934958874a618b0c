//! Import errors, and notes on what a successful import ignored.

use std::collections::BTreeSet;
use std::path::Path;

/// A glTF file that cannot be used. The message names the file, the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct GltfError {
    file: String,
    cause: String,
}

impl GltfError {
    pub(super) fn new(path: Option<&Path>, cause: String) -> Self {
        Self { file: path.map_or("glTF".into(), |path| path.display().to_string()), cause }
    }
}

/// The error is only the cause. [`GltfError`] adds the file's name at the top level.
pub(super) type Result<T> = std::result::Result<T, String>;

macro_rules! refuse {
    ($($cause:tt)*) => { return Err(format!($($cause)*)) };
}
pub(super) use refuse;

/// Returns `items[index]`, or an out-of-range error that calls the item a `what`.
pub(super) fn get_checked<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| {
        format!(
            "{what} index {index} is out of range (the file has {}); export it again",
            items.len()
        )
    })
}

/// Prefixes an error with the object that caused it, such as "mesh 3".
pub(super) fn error_context(what: &str, index: usize) -> impl Fn(String) -> String {
    move |cause| format!("{what} {index}: {cause}")
}

pub(super) fn check_limit(count: u64, limit: u64, what: &str) -> Result<()> {
    if count > limit {
        refuse!("{count} {what} are over the limit of {limit}; simplify the level or split it");
    }
    Ok(())
}

/// Messages for the file's author, sorted and without duplicates.
#[derive(Default)]
pub(super) struct Notes(BTreeSet<String>);

impl Notes {
    pub(super) fn add(&mut self, note: impl Into<String>) {
        self.0.insert(note.into());
    }

    pub(super) fn into_list(self) -> Vec<String> {
        self.0.into_iter().collect()
    }
}
