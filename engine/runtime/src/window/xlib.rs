//! Keeps the process alive when the connection to the X server breaks.
//!
//! By default Xlib calls `exit` on an I/O error, which would leave a run's files unfinished. winit
//! has no setting for this, so both of Xlib's handlers are replaced here: the global one that reports
//! the error, and the display's own exit handler. Later Xlib calls then fail and return.

#![expect(unsafe_code, reason = "Xlib is a C API; this module is where it is called")]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use libloading::Library;
use winit::event_loop::EventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

type ErrorHandler = extern "C" fn(display: *mut c_void) -> c_int;
type ExitHandler = extern "C" fn(display: *mut c_void, user_data: *mut c_void);
type SetErrorHandler = unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>;
type SetExitHandler = unsafe extern "C" fn(*mut c_void, ExitHandler, *mut c_void);

/// winit opens one X connection in a process, and never closes it.
static IS_DISCONNECTED: AtomicBool = AtomicBool::new(false);

/// Whether an Xlib call has found the connection broken.
pub(super) fn is_disconnected() -> bool {
    IS_DISCONNECTED.load(Ordering::Relaxed)
}

/// Installs the handlers. It does nothing on Wayland, or with a libX11 older than 1.7, which has no
/// way to continue after an I/O error.
pub(super) fn survive_io_errors(event_loop: &EventLoop<()>) {
    let handle = event_loop.display_handle().map(|handle| handle.as_raw());
    let Ok(RawDisplayHandle::Xlib(handle)) = handle else { return };
    let Some(display) = handle.display else { return };
    // SAFETY: winit has already loaded this library and keeps it loaded, so no initialiser runs.
    let Ok(xlib) = (unsafe { Library::new("libX11.so.6") }) else { return };
    // SAFETY: the types match the declarations in Xlib.h, `display` is winit's open connection, and
    // the handlers are functions that make no Xlib call and cannot unwind.
    unsafe {
        if let Ok(set_exit_handler) = xlib.get::<SetExitHandler>(b"XSetIOErrorExitHandler\0")
            && let Ok(set_error_handler) = xlib.get::<SetErrorHandler>(b"XSetIOErrorHandler\0")
        {
            set_exit_handler(display.as_ptr(), note_disconnection, std::ptr::null_mut());
            set_error_handler(ignore_error);
        }
    }
}

extern "C" fn ignore_error(_display: *mut c_void) -> c_int {
    0
}

extern "C" fn note_disconnection(_display: *mut c_void, _user_data: *mut c_void) {
    IS_DISCONNECTED.store(true, Ordering::Relaxed);
}
