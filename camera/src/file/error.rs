//! An error at a known place in a text file.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many characters of a long line are quoted on each side of the error. A whole file may be
/// on one line.
const CONTEXT_CHARS: usize = 60;

/// An error in a text file. It prints as the cause, then the line with a mark under the place.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct FileError {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// What is wrong and, where that is known, how to fix it.
    pub message: String,
    pub(super) offset: usize,
    /// The part of the line around the error, and the bytes of it to underline.
    excerpt: String,
    underline: Range<usize>,
}

impl FileError {
    /// An error `offset` bytes into `text`.
    pub fn at(text: &str, offset: usize, message: impl fmt::Display) -> Self {
        let offset = text.floor_char_boundary(offset);
        let (before, after) = text.split_at(offset);
        let line_start = before.rsplit('\n').next().unwrap_or_default();
        let column = line_start.chars().count();
        let mut excerpt: String =
            line_start.chars().skip(column.saturating_sub(CONTEXT_CHARS)).collect();
        let start = excerpt.len();
        excerpt.extend(after.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(CONTEXT_CHARS));
        let end = excerpt.ceil_char_boundary(start + 1);
        Self {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            message: message.to_string(),
            offset,
            excerpt,
            underline: start..end,
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let snippet = Snippet::source(&self.excerpt)
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(self.underline.clone()));
        let quoted = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        write!(f, "line {}, column {}: {}\n{quoted}", self.line, self.column, self.message)
    }
}

impl std::error::Error for FileError {}
