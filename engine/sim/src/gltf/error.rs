//! Why a file was refused, and what was passed over in one that was not.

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

/// A value, or the cause of a refusal, to which the file's name is added once.
pub(super) type Result<T> = std::result::Result<T, String>;

macro_rules! refuse {
    ($($cause:tt)*) => { return Err(format!($($cause)*)) };
}
pub(super) use refuse;

/// The `index`th of the file's `items`, each of which is a `what`.
pub(super) fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| {
        format!(
            "{what} index {index} is out of range (the file has {}); export it again",
            items.len()
        )
    })
}

/// Prefixes a cause with the part of the file that it was met in.
pub(super) fn within(what: &str, index: usize) -> impl Fn(String) -> String {
    move |cause| format!("{what} {index}: {cause}")
}

pub(super) fn at_most(count: u64, limit: u64, what: &str) -> Result<()> {
    if count > limit {
        refuse!("{count} {what} are over the limit of {limit}; simplify the level or split it");
    }
    Ok(())
}

/// Remarks for the file's author, each made once.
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
