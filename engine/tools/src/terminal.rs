//! Everything that a command prints goes through this module.
//!
//! Messages quote file names and text from users' files. Such text could hold escape sequences, or a
//! line break followed by a false `ok:`, so every function here escapes what it prints.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use sightline_sim::text::escape;

static IS_STDOUT_RESERVED: AtomicBool = AtomicBool::new(false);
static IS_STDOUT_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints one line of a command's results on standard output.
pub fn print(line: impl Display) -> Result<()> {
    let line = escape(&line.to_string()) + "\n";
    if IS_STDOUT_RESERVED.load(Ordering::Relaxed) {
        io::stderr().write_all(line.as_bytes()).ok();
        return Ok(());
    }
    Stdout.write_all(line.as_bytes()).context("cannot write to standard output")
}

/// Prints a message on standard error. Unlike `eprintln!`, it does not panic on a closed pipe.
pub fn message(text: impl Display) {
    let text = escape_message(&text.to_string()) + "\n";
    io::stderr().write_all(text.as_bytes()).ok();
}

/// Prints a note on standard error.
pub fn note(text: impl Display) {
    message(format_args!("note: {text}"));
}

/// Prints a warning on standard error.
pub fn warning(text: impl Display) {
    message(format_args!("warning: {text}"));
}

/// Prints an error, with its causes, on standard error.
pub fn error(text: impl Display) {
    message(format_args!("error: {text:#}"));
}

/// Escapes a message, but keeps the line breaks of a source snippet. Each line of a snippet starts
/// with a gutter, so none can be mistaken for a result or for another message.
fn escape_message(text: &str) -> String {
    let mut escaped = String::new();
    for (index, line) in text.trim_end_matches('\n').split('\n').enumerate() {
        if index > 0 {
            escaped += if has_gutter(line) { "\n" } else { "\\n" };
        }
        escaped += &escape(line);
    }
    escaped
}

fn has_gutter(line: &str) -> bool {
    let rest = line.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit());
    ["|", "-->", "..."].iter().any(|gutter| rest.starts_with(gutter))
}

/// Gives standard output to an output file, as in `--trace -`. From now on, [`print()`] uses
/// standard error.
pub(crate) fn reserve_stdout() {
    IS_STDOUT_RESERVED.store(true, Ordering::Relaxed);
}

/// Whether the reader of standard output, such as `head`, has exited.
pub(crate) fn is_stdout_closed() -> bool {
    IS_STDOUT_CLOSED.load(Ordering::Relaxed)
}

/// Standard output. Once its pipe is closed it discards data, so that the command can still finish
/// its files.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(Write::flush)
    }
}

fn unless_closed(write: impl FnOnce(&mut io::Stdout) -> io::Result<()>) -> io::Result<()> {
    if is_stdout_closed() {
        return Ok(());
    }
    match write(&mut io::stdout()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_STDOUT_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result,
    }
}
