//! Connects to the display server.

use winit::event_loop::EventLoop;

/// Why no window could be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DisplayError {
    /// There is no display server, or it refused the connection.
    #[error(
        "there is no display to open a window on ({0}); run this from a desktop, set DISPLAY or \
         WAYLAND_DISPLAY, or add --headless"
    )]
    Unavailable(String),
    /// A library that windows need is not installed.
    #[error(
        "a window needs {0}, which could not be loaded; install it (on Debian: apt install \
         libxkbcommon-x11-0), or add --headless"
    )]
    NoLibrary(&'static str),
}

impl DisplayError {
    pub(super) fn new(cause: impl ToString) -> Self {
        // winit's message starts with a source location, which is no help to a player.
        let cause = cause.to_string();
        let in_source = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        let cause = in_source.map_or(&*cause, |(_, cause)| cause);
        Self::Unavailable(cause.trim_end_matches('.').to_owned())
    }

    pub(super) fn closed() -> Self {
        Self::new("the display closed")
    }
}

/// Checks that a window could be opened, and reads the keyboard's layout. winit connects only once
/// in a process, so a process that calls this cannot open a window afterwards.
pub fn check_display() -> Result<(), DisplayError> {
    connect().map(drop)
}

pub(super) fn connect() -> Result<EventLoop<()>, DisplayError> {
    #[cfg(target_os = "linux")]
    check_keyboard_libraries()?;
    let builder = &mut EventLoop::builder();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
    // That menu's Cmd+Q would exit at once, with the run's files unfinished.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
    let event_loop = builder.build().map_err(DisplayError::new)?;
    #[cfg(target_os = "linux")]
    {
        super::xlib::survive_io_errors(&event_loop);
        super::xkb::read_layout(&event_loop);
    }
    #[cfg(windows)]
    crate::input::set_layout(super::win32::character_of);
    Ok(event_loop)
}

/// Whether the X server has gone away. winit does not report that.
pub(super) fn is_disconnected() -> bool {
    #[cfg(target_os = "linux")]
    return super::xlib::is_disconnected();
    #[cfg(not(target_os = "linux"))]
    false
}

/// winit loads these at run time, and panics if it cannot.
#[cfg(target_os = "linux")]
fn check_keyboard_libraries() -> Result<(), DisplayError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let x11 = !wayland && is_set("DISPLAY");
    if (wayland || x11) && xkbcommon_dl::xkbcommon_option().is_none() {
        Err(DisplayError::NoLibrary("libxkbcommon"))
    } else if x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err(DisplayError::NoLibrary("libxkbcommon-x11"))
    } else {
        Ok(())
    }
}
