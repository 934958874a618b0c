//! Reads a trace a line at a time, in constant memory.

use std::io::{BufRead, Read};

use super::consistency::ConsistencyCheck;
use super::explain::{explain, not_an_object};
use super::fields::Fields;
use super::{Space, TraceLine};
use crate::file::syntax::{is_nested_over, outside_strings};
use crate::file::without_bom;

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_NESTING: usize = 64;

/// A trace that cannot be read, or that holds impossible values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct TraceError {
    /// The line of the file, from 1.
    pub line: u64,
    /// What is wrong, and how to fix it.
    pub message: String,
}

/// Reads JSON Lines into [`TraceLine`]s in glTF's space.
///
/// The input must be UTF-8. A byte order mark, blank lines and unknown fields are ignored, and
/// `NaN` and `Infinity` are accepted in any language's spelling. A line may be 1 MiB long and
/// nested 64 deep.
#[derive(Debug)]
pub struct TraceReader<R> {
    input: R,
    space: Space,
    bytes: Vec<u8>,
    line: TraceLine,
    line_number: u64,
    consistency: ConsistencyCheck,
    cut_off_at: Option<u64>,
}

impl<R: BufRead> TraceReader<R> {
    /// A reader of a trace that was written in `space`.
    pub fn new(input: R, space: Space) -> Self {
        Self {
            input,
            space,
            bytes: Vec::new(),
            line: TraceLine::default(),
            line_number: 0,
            consistency: ConsistencyCheck::default(),
            cut_off_at: None,
        }
    }

    /// The next line, or `None` at the end. A last line that was cut off is not an error: see
    /// [`cut_off_at`](Self::cut_off_at).
    pub fn read(&mut self) -> Result<Option<&TraceLine>, TraceError> {
        if !self.next_text()? {
            return self.end();
        }
        let Err(failure) = self.parse() else { return Ok(Some(&self.line)) };
        let error = self.error(failure.message);
        if failure.may_be_cut_off && !self.consistency.is_empty() && !self.next_text()? {
            self.cut_off_at = Some(error.line);
            return self.end();
        }
        Err(error)
    }

    /// What looks like a mistake in the lines read so far, but did not stop the reading.
    pub fn warnings(&self) -> Vec<String> {
        let cut_off = self
            .cut_off_at
            .map(|line| format!("line {line} is cut off; the trace was audited up to there"));
        cut_off.into_iter().chain(self.consistency.warnings().map(String::from)).collect()
    }

    /// The number of the last line, if the trace stops in the middle of it.
    pub fn cut_off_at(&self) -> Option<u64> {
        self.cut_off_at
    }

    /// An error about the line that was read last.
    pub fn error(&self, message: impl ToString) -> TraceError {
        TraceError { line: self.line_number.max(1), message: message.to_string() }
    }

    fn end(&self) -> Result<Option<&TraceLine>, TraceError> {
        self.consistency.check().map(|()| None).map_err(|message| self.error(message))
    }

    /// Reads the next line that is not blank into `bytes`. Returns false at the end of the input.
    fn next_text(&mut self) -> Result<bool, TraceError> {
        loop {
            self.bytes.clear();
            let read = (&mut self.input)
                .take(MAX_LINE_BYTES as u64 + 1)
                .read_until(b'\n', &mut self.bytes);
            if read.map_err(|error| self.error(format!("cannot be read: {error}")))? == 0 {
                return Ok(false);
            }
            self.line_number += 1;
            if self.bytes.len() > MAX_LINE_BYTES {
                return Err(
                    self.error("it is over the limit of 1 MiB; write one JSON object to a line")
                );
            }
            if is_nested_over(&self.bytes, MAX_NESTING) {
                return Err(
                    self.error(format!("its nesting is over the limit of {MAX_NESTING} levels"))
                );
            }
            // A crash can leave a file that ends in zero bytes.
            let is_blank = |text: &str| {
                without_bom(text).bytes().all(|byte| byte.is_ascii_whitespace() || byte == 0)
            };
            if !str::from_utf8(&self.bytes).is_ok_and(is_blank) {
                return Ok(true);
            }
        }
    }

    /// Parses `bytes` into `line`.
    fn parse(&mut self) -> Result<(), LineError> {
        let is_unfinished =
            !self.bytes.ends_with(b"\n") && !self.bytes.trim_ascii_end().ends_with(b"}");
        let Ok(text) = str::from_utf8(&self.bytes) else {
            let message = "it is not UTF-8 text; save the trace as UTF-8".into();
            return Err(LineError { message, may_be_cut_off: is_unfinished });
        };
        // Any line may start with a byte order mark, because traces get concatenated.
        let text = without_bom(text).trim_ascii();
        // serde would read a list as the fields in their order.
        if !text.starts_with('{') {
            let message = not_an_object(text).unwrap_or_default();
            return Err(LineError { message, may_be_cut_off: is_unfinished });
        }

        let strict_text;
        let mut parsed = serde_json::from_str::<Fields<'_>>(text);
        if parsed.as_ref().is_err_and(serde_json::Error::is_syntax) {
            strict_text = as_strict_json(text);
            parsed = serde_json::from_str(&strict_text);
        }
        let fields = parsed.map_err(|error| LineError {
            message: explain(text, &error),
            may_be_cut_off: error.is_eof() || (error.is_syntax() && is_unfinished),
        })?;
        let details = fields.details();
        fields
            .fill(self.space, &mut self.line)
            .map_err(|message| LineError { message, may_be_cut_off: false })?;
        self.consistency.add(&self.line, details);
        Ok(())
    }
}

/// A line that is not a trace line.
struct LineError {
    message: String,
    /// The line looks incomplete, which is not an error if it is the last.
    may_be_cut_off: bool,
}

/// Rewrites the literals that languages print but JSON lacks: `NaN`, `-inf`, `-nan(ind)`, `True`.
fn as_strict_json(text: &str) -> String {
    let mut strict = String::with_capacity(text.len());
    let mut copied = 0;
    let mut word_start = None;
    for (at, (byte, is_outside)) in outside_strings(text.as_bytes()).enumerate() {
        if is_outside && !b"[]{},: \t".contains(&byte) {
            word_start.get_or_insert(at);
        } else if let Some(start) = word_start.take() {
            let word = text[start..at].to_lowercase();
            let is_non_finite = ["nan", "inf", "#ind", "∞"].iter().any(|sign| word.contains(sign))
                || word.parse().is_ok_and(f64::is_infinite);
            strict.push_str(&text[copied..start]);
            strict.push_str(if is_non_finite { "\"NaN\"" } else { &word });
            copied = at;
        }
    }
    strict + &text[copied..]
}
