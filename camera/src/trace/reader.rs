//! Reads a trace a line at a time, so that its length costs no memory.

use std::io::{BufRead, Read};

use super::fields::Fields;
use super::{Space, TraceLine};

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_NESTING: usize = 64;

/// A trace that cannot be read, or cannot be true.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct TraceError {
    /// The line of the file, from 1.
    pub line: u64,
    /// What is wrong, and how to mend it.
    pub message: String,
}

/// Reads JSON Lines into [`TraceLine`]s in glTF's space.
///
/// It passes over a byte-order mark, blank lines and unknown fields, and takes `NaN` and
/// `Infinity` however a language prints them. A line may be 1 MiB long and nest 64 deep.
#[derive(Debug)]
pub struct TraceReader<R> {
    input: R,
    space: Space,
    bytes: Vec<u8>,
    line: TraceLine,
    line_number: u64,
    lines_read: u64,
    cut_off_at: Option<u64>,
}

impl<R: BufRead> TraceReader<R> {
    /// A reader of a trace that was written in `space`.
    pub fn new(input: R, space: Space) -> Self {
        let line = TraceLine::default();
        Self {
            input,
            space,
            bytes: Vec::new(),
            line,
            line_number: 0,
            lines_read: 0,
            cut_off_at: None,
        }
    }

    /// The next line, or `None` at the end. A last line that was cut off is not an error: see
    /// [`cut_off_at`](Self::cut_off_at).
    pub fn read(&mut self) -> Result<Option<&TraceLine>, TraceError> {
        if !self.next_text()? {
            return Ok(None);
        }
        let is_unfinished = !self.bytes.ends_with(b"\n");
        let failure = match self.parse() {
            Ok(filled) => {
                filled.map_err(|message| self.error(message))?;
                self.lines_read += 1;
                return Ok(Some(&self.line));
            }
            Err(failure) => failure,
        };
        let error = self.error(describe(&failure));
        let looks_cut = failure.is_eof()
            || (failure.is_syntax()
                && is_unfinished
                && !self.bytes.trim_ascii_end().ends_with(b"}"));
        if looks_cut && self.lines_read > 0 && !self.next_text()? {
            self.cut_off_at = Some(error.line);
            return Ok(None);
        }
        Err(error)
    }

    /// The number of the last line, if the trace turned out to stop in the middle of it.
    pub fn cut_off_at(&self) -> Option<u64> {
        self.cut_off_at
    }

    /// An error about the line that was read last.
    pub fn error(&self, message: impl ToString) -> TraceError {
        TraceError { line: self.line_number.max(1), message: message.to_string() }
    }

    /// Reads up to the next line that is not blank, and says whether there was one.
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
            if self.bytes.starts_with(b"\xFF\xFE") || self.bytes.starts_with(b"\xFE\xFF") {
                return Err(self.error("the trace is UTF-16; save it as UTF-8"));
            }
            if self.bytes.len() > MAX_LINE_BYTES {
                return Err(
                    self.error("it is over the limit of 1 MiB; write one JSON object to a line")
                );
            }
            if is_too_deep(&self.bytes) {
                return Err(
                    self.error(format!("its nesting is over the limit of {MAX_NESTING} levels"))
                );
            }
            // On any line, since traces get joined end to end.
            if self.bytes.starts_with(b"\xEF\xBB\xBF") {
                self.bytes.drain(..3);
            }
            if !self.bytes.iter().all(|byte| byte.is_ascii_whitespace() || *byte == 0) {
                return Ok(true);
            }
        }
    }

    fn parse(&mut self) -> serde_json::Result<Result<(), String>> {
        let text = String::from_utf8_lossy(self.bytes.trim_ascii_end());
        let mut fill = |text: &str| {
            serde_json::from_str::<Fields<'_>>(text)
                .map(|fields| fields.fill(self.space, &mut self.line))
        };
        if text.trim_start().starts_with('[') {
            return Ok(Err(
                "it is a list; a trace is one JSON object to a line, with no brackets round them"
                    .into(),
            ));
        }
        fill(&text).or_else(|error| {
            if error.is_syntax() { fill(&as_strict_json(&text)) } else { Err(error) }
        })
    }
}

/// serde_json counts lines within the one that it was given, so only its column is of use.
fn describe(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    let remedy = "each line is one JSON object with `t`, `position`, `rotation` and `vfov_deg` or `ortho_height`";
    format!("{cause} at column {}; {remedy}", error.column())
}

/// Each byte, with whether it lies outside all strings.
fn outside_strings(bytes: &[u8]) -> impl Iterator<Item = (u8, bool)> + '_ {
    let (mut quoted, mut escaped) = (false, false);
    bytes.iter().map(move |&byte| {
        quoted ^= byte == b'"' && !escaped;
        escaped = quoted && byte == b'\\' && !escaped;
        (byte, !quoted && byte != b'"')
    })
}

fn is_too_deep(bytes: &[u8]) -> bool {
    // Counting is far quicker than following strings, and nearly always settles it.
    if bytes.iter().filter(|byte| matches!(byte, b'[' | b'{')).count() <= MAX_NESTING {
        return false;
    }
    let mut depth = 0_usize;
    outside_strings(bytes).any(|(byte, is_outside)| {
        match byte {
            b'[' | b'{' if is_outside => depth += 1,
            b']' | b'}' if is_outside => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_NESTING
    })
}

/// Respells the words that languages print and JSON lacks: `NaN`, `-inf`, `-nan(ind)`, `True`.
fn as_strict_json(text: &str) -> String {
    let mut strict = String::with_capacity(text.len());
    let (mut copied, mut word_start) = (0, None);
    for (at, (byte, is_outside)) in outside_strings(text.as_bytes()).enumerate() {
        if is_outside && !b"[]{},: \t".contains(&byte) {
            word_start.get_or_insert(at);
        } else if let Some(start) = word_start.take() {
            let word = text[start..at].to_lowercase();
            let is_odd = ["nan", "inf", "#ind", "∞"].iter().any(|sign| word.contains(sign))
                || word.parse().is_ok_and(f64::is_infinite);
            strict.push_str(&text[copied..start]);
            strict.push_str(if is_odd { "\"NaN\"" } else { &word });
            copied = at;
        }
    }
    strict + &text[copied..]
}
