//! The library.

use std::ffi::c_char;

use crate::status;

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn sightline_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The message of the last call that failed on this thread, or "". It is valid until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_last_error() -> *const c_char {
    status::last_message()
}
