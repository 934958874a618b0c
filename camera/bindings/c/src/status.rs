//! Turns errors and panics into a status and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::strings::c_string;

/// The result of a call. After an error, `sightline_last_error` gives the details.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[repr(C)]
pub enum Status {
    /// It succeeded.
    Ok = 0,
    /// A pointer that is required is null.
    NullPointer = 1,
    /// A string is not UTF-8.
    BadUtf8 = 2,
    /// A number is NaN, infinite or out of range.
    BadValue = 3,
    /// A struct's `size` is not set, or the struct uses a field that this library does not have.
    BadSize = 4,
    /// The text of a rig or a clip has a mistake.
    BadText = 5,
    /// There is no camera, built-in rig or list item with this name or index.
    NotFound = 6,
    /// A file cannot be written.
    Io = 7,
    /// The object is in the call that ran this callback.
    Busy = 8,
    /// A bug in Sightline. Free the object, and make another.
    Panic = 9,
}

/// It is boxed so that a `Result` fits in registers.
#[derive(Debug)]
pub(crate) struct Error(Box<(Status, String)>);

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

impl Status {
    /// An error with this status.
    #[cold]
    pub(crate) fn because(self, message: impl Display) -> Error {
        Error(Box::new((self, message.to_string())))
    }
}

impl Error {
    /// Prefixes the message with the part of the input that holds the error.
    #[cold]
    pub(crate) fn within(self, place: impl Display) -> Self {
        let (status, message) = *self.0;
        status.because(format_args!("{place}: {message}"))
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> Status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Status::Ok,
        Ok(Err(error)) => remember(error),
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
            remember(Status::Panic.because(format_args!("Sightline panicked: {cause}")))
        }
    }
}

#[cold]
fn remember(error: Error) -> Status {
    let (status, message) = *error.0;
    // A thread that is exiting has nowhere to keep the message, and gets only the status.
    LAST_ERROR.try_with(|last| last.replace(c_string(&message))).ok();
    status
}

/// The message of this thread's last error, which is valid until its next one.
pub(crate) fn last_message() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The item of a list that the host asked for.
pub(crate) fn item<T>(list: &[T], index: u32) -> Result<&T> {
    list.get(index as usize).ok_or_else(|| {
        Status::NotFound.because(format!("`index` is {index}, and the count is {}", list.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let last = || LAST_ERROR.with_borrow(CString::clone);
        assert_eq!(guard(|| panic!("plain")), Status::Panic);
        assert_eq!(last(), c"Sightline panicked: plain");
        assert_eq!(guard(|| panic!("formatted {}", String::from("text"))), Status::Panic);
        assert_eq!(last(), c"Sightline panicked: formatted text");
    }
}
