//! Input that the lab cannot use.

use std::fmt::Display;
use std::path::Path;

/// A file or setting that cannot be used. The message says which, why, and how to mend it.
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
}

/// Says that `name` is not among `known`, and what was probably meant.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> String {
    let names: Vec<&str> = known.clone().take(20).collect();
    match sightline_camera::file::nearest(name, known) {
        Some(near) => format!("there is no {what} `{name}`: did you mean `{near}`?"),
        None if names.is_empty() => format!("there is no {what} `{name}`, nor any other; add it"),
        None => format!("there is no {what} `{name}`; use one of {}", names.join(", ")),
    }
}
