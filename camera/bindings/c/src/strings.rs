//! The strings that are returned to C.

use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::fmt::{Display, Write};

/// A C string cannot hold a NUL, so each becomes U+FFFD.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Interned strings. Equal ones share a pointer, which is valid until this is dropped, so a host may
/// cache its own strings by address. Asking for a known one allocates nothing.
#[derive(Default)]
pub(crate) struct Strings {
    known: HashMap<String, CString>,
    buffer: String,
}

impl Strings {
    pub(crate) fn intern(&mut self, text: impl Display) -> *const c_char {
        self.buffer.clear();
        write!(self.buffer, "{text}").ok();
        match self.known.get(&self.buffer) {
            Some(known) => known.as_ptr(),
            None => {
                self.known.entry(self.buffer.clone()).or_insert(c_string(&self.buffer)).as_ptr()
            }
        }
    }
}
