//! Users' text on its way in and out: every reader decodes bytes here, and every command escapes
//! text here before it reaches a terminal.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Wraps `source` so that it gives UTF-8: a byte order mark is removed, and UTF-16 is converted.
/// Other bytes pass through unchanged, so invalid UTF-8 is still an error for the caller.
pub fn decode(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// As [`decode`], but invalid UTF-8 becomes U+FFFD. Use it for logs that other programs write,
/// where one name in a legacy encoding must not stop the reading.
pub fn decode_lossy(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(source)
}

/// Reads a whole text file through [`decode`].
///
/// # Errors
///
/// If the file cannot be read, or is neither UTF-8 nor UTF-16.
pub fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(decode(File::open(path)?))
}

/// Escapes the characters that a terminal would act on: control characters, line breaks included,
/// and bidirectional overrides. The notation is JSON's (`\n`, `\u001b`), so a line of JSON stays
/// valid.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let is_layout = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character {
            '\n' => escaped.push_str("\\n"),
            '\r' => escaped.push_str("\\r"),
            '\t' => escaped.push_str("\\t"),
            _ if is_layout || character.is_control() => {
                escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Prints a note about a user's file on standard error, escaped. A closed pipe is ignored.
pub fn print_note(note: &str) {
    writeln!(io::stderr(), "note: {}", escape(note)).ok();
}
