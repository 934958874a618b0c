//! Turns the bytes of a user's file into text. Every reader gets its text from here.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Wraps `source` so that it gives UTF-8: a byte order mark is removed, and UTF-16 is converted.
/// Other bytes pass through unchanged, so invalid UTF-8 is still an error for the caller.
pub fn decode(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Reads a whole text file through [`decode`].
///
/// # Errors
///
/// If the file cannot be read, or is neither UTF-8 nor UTF-16.
pub fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(decode(File::open(path)?))
}
