//! Reading files that people write, with errors that say where and how to mend them.

pub(crate) mod strict;

use std::fmt;

use serde::de::DeserializeOwned;
use strict::Strict;

/// A longer line is cut to this many characters about the fault, when it is quoted.
const QUOTED_CHARS: usize = 120;

/// A fault in a text file. It prints as the cause, then the line with a mark under the place.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct FileError {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// What is wrong, and where it can be told, how to mend it.
    pub message: String,
    quoted: String,
    mark: usize,
}

impl FileError {
    /// A fault `offset` bytes into `text`. Where `message` is serde's about an unknown field or
    /// variant, the nearest valid one is suggested.
    pub fn at(text: &str, offset: usize, message: impl fmt::Display) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rsplit('\n').next().unwrap_or_default();
        let column = start.chars().count();
        let skipped = column.saturating_sub(QUOTED_CHARS / 2);
        let line = start.chars().chain(after.chars().take_while(|c| !matches!(c, '\n' | '\r')));
        let printable = line.map(|c| if c.is_control() { ' ' } else { c });
        Self {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            message: with_suggestion(message.to_string()),
            quoted: printable.skip(skipped).take(QUOTED_CHARS).collect(),
            mark: column - skipped,
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, message, quoted, mark } = self;
        write!(f, "line {line}, column {column}: {message}\n    {quoted}\n    {:mark$}^", "")
    }
}

impl std::error::Error for FileError {}

/// Reads TOML into any serde type. A byte-order mark is passed over.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    let text = without_bom(text);
    T::deserialize(Strict(strict::parse(text)?)).map_err(|error| error.in_text(text))
}

/// The text after any byte-order mark.
pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The word among `valid` that is most like `word`, unless none is much like it.
pub fn nearest<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const ALIKE: f64 = 0.7;
    let word: String = word.to_lowercase().chars().take(QUOTED_CHARS).collect();
    (valid.into_iter().map(|candidate| (strsim::jaro_winkler(&word, candidate), candidate)))
        .filter(|(likeness, _)| *likeness >= ALIKE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Adds "did you mean" to a message of the form "unknown thing `a`, expected `b` or `c`".
fn with_suggestion(message: String) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let word = quoted.next().filter(|_| message.starts_with("unknown "));
    match (word.and_then(|word| nearest(word, quoted)), message.split_once(", expected")) {
        (Some(near), Some((what, valid))) => {
            format!("{what}: did you mean `{near}`? Expected{valid}")
        }
        _ => message,
    }
}
