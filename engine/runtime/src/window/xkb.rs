//! Reads the keyboard's layout on X11 and Wayland. winit tells what a key types only once it has been
//! pressed, which is too late for a prompt.

#![expect(unsafe_code, reason = "xkbcommon is a C API; this module is where it is called")]

use std::ffi::{CString, c_void};
use std::fs::File;
use std::os::unix::fs::FileExt;

use libloading::Library;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum};
use winit::event_loop::EventLoop;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use xkbcommon_dl::xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;
use xkbcommon_dl::{
    XkbCommon, keysyms, xkb_context, xkb_context_flags, xkb_keymap_format, xkb_state,
};

use crate::input::set_layout;

/// XKB's key codes are Linux's plus this.
const KEYCODE_OFFSET: u32 = 8;

/// A dead key types nothing by itself, but has its accent printed on it.
const DEAD_KEYS: [(u32, char); 5] = [
    (keysyms::dead_acute, '´'),
    (keysyms::dead_circumflex, '^'),
    (keysyms::dead_diaeresis, '¨'),
    (keysyms::dead_grave, '`'),
    (keysyms::dead_tilde, '~'),
];

/// On any failure, prompts keep the US layout until each key is pressed.
pub(super) fn read_layout(event_loop: &EventLoop<()>) {
    let Some(xkb) = xkbcommon_dl::xkbcommon_option() else { return };
    // SAFETY: each object is checked before it is used and released once, and the display is winit's
    // open connection.
    unsafe {
        let context = (xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES);
        if context.is_null() {
            return;
        }
        let state = match event_loop.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Xlib(handle)) => {
                handle.display.and_then(|display| x11_state(xkb, context, display.as_ptr()))
            }
            _ => wayland_state(xkb, context),
        };
        if let Some(state) = state.filter(|state| !state.is_null()) {
            set_layout(|key| {
                let code = key.to_scancode()? + KEYCODE_OFFSET;
                let symbol = (xkb.xkb_state_key_get_one_sym)(state, code);
                let accent = DEAD_KEYS.iter().find(|(dead, _)| *dead == symbol);
                accent.map(|it| it.1).or(char::from_u32((xkb.xkb_keysym_to_utf32)(symbol)))
            });
            (xkb.xkb_state_unref)(state);
        }
        (xkb.xkb_context_unref)(context);
    }
}

/// The core keyboard in its active layout, with no modifier.
///
/// # Safety
/// `context` is live, and `display` is an Xlib connection on which winit has set up XKB.
unsafe fn x11_state(
    xkb: &XkbCommon,
    context: *mut xkb_context,
    display: *mut c_void,
) -> Option<*mut xkb_state> {
    type GetXcbConnection = unsafe extern "C" fn(*mut c_void) -> *mut c_void;
    let x11 = xkbcommon_dl::x11::xkbcommon_x11_option()?;
    // SAFETY: winit has already loaded this library, the type matches Xlib-xcb.h, and each object
    // is checked before it is used. A state keeps its keymap alive.
    unsafe {
        let bridge = Library::new("libX11-xcb.so.1").ok()?;
        let connection = bridge.get::<GetXcbConnection>(b"XGetXCBConnection\0").ok()?(display);
        let device = (x11.xkb_x11_get_core_keyboard_device_id)(connection);
        let flags = XKB_KEYMAP_COMPILE_NO_FLAGS;
        let keymap = (x11.xkb_x11_keymap_new_from_device)(context, connection, device, flags);
        if keymap.is_null() {
            return None;
        }
        let state = (x11.xkb_x11_state_new_from_device)(keymap, connection, device);
        (xkb.xkb_keymap_unref)(keymap);
        if !state.is_null() {
            let effective = xkbcommon_dl::xkb_state_component::XKB_STATE_LAYOUT_EFFECTIVE;
            let layout = (xkb.xkb_state_serialize_layout)(state, effective);
            (xkb.xkb_state_update_mask)(state, 0, 0, 0, 0, 0, layout);
        }
        Some(state)
    }
}

/// The first seat's keyboard in its first layout. Only a focused window is told which is active.
///
/// # Safety
/// `context` is live.
unsafe fn wayland_state(xkb: &XkbCommon, context: *mut xkb_context) -> Option<*mut xkb_state> {
    let connection = Connection::connect_to_env().ok()?;
    let (globals, mut queue) = registry_queue_init::<Keymap>(&connection).ok()?;
    let _seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    let mut received = Keymap(None);
    // The first brings the seat's capabilities, and the second its keymap.
    for _ in 0..2 {
        queue.roundtrip(&mut received).ok()?;
    }
    let text = received.0?;
    let format = xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1;
    // SAFETY: the text ends with a null, and the keymap is checked. A state keeps it alive.
    unsafe {
        let keymap = (xkb.xkb_keymap_new_from_string)(
            context,
            text.as_ptr(),
            format,
            XKB_KEYMAP_COMPILE_NO_FLAGS,
        );
        let state = (!keymap.is_null()).then(|| (xkb.xkb_state_new)(keymap));
        (xkb.xkb_keymap_unref)(keymap);
        state
    }
}

/// The text of the keymap, once the compositor has sent it.
struct Keymap(Option<CString>);

impl Dispatch<WlRegistry, GlobalListContents> for Keymap {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for Keymap {
    fn event(
        _: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        (): &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event
            && has.contains(Capability::Keyboard)
        {
            seat.get_keyboard(queue, ());
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Keymap {
    fn event(
        keymap: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_keyboard::Event::Keymap { fd, size, .. } = event {
            // Other clients share the file's position, so it must not move.
            let mut bytes = vec![0; size as usize];
            let read = File::from(fd).read_exact_at(&mut bytes, 0);
            keymap.0 = read.ok().and(CString::from_vec_with_nul(bytes).ok());
        }
    }
}
