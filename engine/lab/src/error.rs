//! Errors in the lab's input.

use std::fmt::Display;
use std::io;
use std::path::Path;

use sightline_camera::file::{describe_lookalike, nearest};

/// A message lists no more valid names than this.
const MAX_LISTED_NAMES: usize = 20;

/// A file or setting that cannot be used. The message says which, why, and how to fix it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LabError(String);

impl LabError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::in_file(path, format!("cannot be read: {error}; check the path"))
    }
}

/// An error that is found after parsing. Its path gives the line, through `FileError::at_path`.
pub(crate) struct ValueError {
    /// The keys and list indices that lead to the value.
    pub(crate) path: Vec<String>,
    pub(crate) message: String,
}

impl ValueError {
    pub(crate) fn at(path: &[&dyn Display], message: impl Display) -> Self {
        Self { path: path.iter().map(ToString::to_string).collect(), message: message.to_string() }
    }

    /// The same error, seen from further out: `parents` lead to where its path starts.
    pub(crate) fn within(mut self, parents: &[&dyn Display]) -> Self {
        self.path.splice(..0, parents.iter().map(ToString::to_string));
        self
    }
}

/// Says that `name` is not among `known`, and what was probably meant.
pub(crate) fn unknown_name<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> String {
    let is_unused = |character: &char| !known.clone().any(|known| known.contains(*character));
    let lookalike = name.chars().find_map(|it| describe_lookalike(it).filter(|_| is_unused(&it)));
    if let Some(lookalike) = lookalike {
        return format!("there is no {what} `{name}`: it contains {lookalike}");
    }
    let names: Vec<&str> = known.clone().take(MAX_LISTED_NAMES).collect();
    match nearest(name, known) {
        Some(near) => format!("there is no {what} `{name}`: did you mean `{near}`?"),
        None if names.is_empty() => format!("there is no {what} `{name}`, nor any other; add it"),
        None => format!("there is no {what} `{name}`; use one of {}", names.join(", ")),
    }
}
