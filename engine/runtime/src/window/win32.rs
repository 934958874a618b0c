//! What winit does not offer on Windows.

#![expect(unsafe_code, reason = "Win32 is a C API; this module is where it is called")]

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};
use windows_sys::Win32::UI::WindowsAndMessaging::ClipCursor;
use winit::platform::scancode::PhysicalKeyExtScancode;

use crate::input::Key;

/// What `key` types in the current layout.
pub(super) fn character_of(key: Key) -> Option<char> {
    let scancode = key.to_scancode()?;
    // SAFETY: both calls take and return only integers.
    let code =
        unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
    // The top bit marks a dead key.
    char::from_u32(code & 0xFFFF)
}

/// Frees the pointer. winit does that only while the window has the focus.
pub(super) fn release_pointer() {
    // SAFETY: a null rectangle is the documented way to remove the limit.
    unsafe { ClipCursor(std::ptr::null()) };
}
