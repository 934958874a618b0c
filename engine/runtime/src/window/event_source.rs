//! Opens the window, and gives its events to the engine's own loop.
//!
//! On Windows, a thread that handles a window's messages is held in a modal loop while the title bar
//! or a border is held. That would freeze the game, and a headset with it, so there the window has
//! a thread of its own. macOS allows windows only on the main thread.

use std::time::Duration;

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::error::OsError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window, WindowId};

use super::display::{self, DisplayError};

/// The size at which a window opens.
#[derive(Clone, Copy)]
pub(crate) struct WindowSize {
    pub(crate) size: UVec2,
    /// It is in logical pixels, which the desktop's scale factor enlarges.
    pub(crate) is_logical: bool,
}

/// A scaled window takes no more than this part of a screen's width or height.
const MAX_SCREEN_FRACTION: f64 = 0.9;

pub(super) enum Event {
    Window(WindowEvent),
    Device(DeviceEvent),
}

#[cfg(not(windows))]
pub(super) struct EventSource(EventLoop<()>);

#[cfg(not(windows))]
impl EventSource {
    pub(super) fn open(size: WindowSize) -> Result<(Self, Window), DisplayError> {
        open_window(size).map(|(event_loop, window)| (Self(event_loop), window))
    }

    /// Waits up to `timeout` for an event, and handles all that are pending. Returns false if the
    /// connection to the display is lost.
    pub(super) fn pump(&mut self, timeout: Duration, handle: impl FnMut(Event)) -> bool {
        // Nothing here asks the event loop to exit, so it does that only on a connection error.
        matches!(
            self.0.pump_app_events(Some(timeout), &mut Forwarder(handle)),
            PumpStatus::Continue
        )
    }
}

#[cfg(windows)]
pub(super) struct EventSource(std::sync::mpsc::Receiver<Event>);

#[cfg(windows)]
impl EventSource {
    pub(super) fn open(size: WindowSize) -> Result<(Self, Window), DisplayError> {
        let (send_window, window) = std::sync::mpsc::channel();
        let (send_event, events) = std::sync::mpsc::channel();
        // The thread ends with the process, which can open only one window.
        std::thread::spawn(move || match open_window(size) {
            Ok((mut event_loop, window)) => {
                send_window.send(Ok(window)).ok();
                let mut forwarder = Forwarder(|event| drop(send_event.send(event)));
                while let PumpStatus::Continue = event_loop.pump_app_events(None, &mut forwarder) {}
            }
            Err(error) => drop(send_window.send(Err(error))),
        });
        Ok((Self(events), window.recv().map_err(|_| DisplayError::closed())??))
    }

    /// Waits up to `timeout` for an event, and handles all that are pending. Returns false if the
    /// window's thread has ended.
    pub(super) fn pump(&mut self, timeout: Duration, handle: impl FnMut(Event)) -> bool {
        let first = self.0.recv_timeout(timeout);
        let is_connected = !matches!(first, Err(std::sync::mpsc::RecvTimeoutError::Disconnected));
        first.into_iter().chain(self.0.try_iter()).for_each(handle);
        is_connected
    }
}

struct Forwarder<F>(F);

impl<F: FnMut(Event)> ApplicationHandler for Forwarder<F> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.0(Event::Window(event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.0(Event::Device(event));
    }
}

/// Opens a hidden window, which winit allows only from inside its loop.
fn open_window(size: WindowSize) -> Result<(EventLoop<()>, Window), DisplayError> {
    let mut event_loop = display::connect()?;
    let mut opener = Opener { size, window: None };
    loop {
        let status = event_loop.pump_app_events(Some(Duration::ZERO), &mut opener);
        if let Some(window) = opener.window.take() {
            return Ok((event_loop, window.map_err(DisplayError::new)?));
        }
        if let PumpStatus::Exit(_) = status {
            return Err(DisplayError::closed());
        }
    }
}

struct Opener {
    size: WindowSize,
    window: Option<Result<Window, OsError>>,
}

impl Opener {
    fn inner_size(&self, event_loop: &ActiveEventLoop) -> Size {
        let WindowSize { size, is_logical } = self.size;
        if !is_logical {
            return PhysicalSize::new(size.x, size.y).into();
        }
        // Wayland has no primary screen.
        let screen =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let fitted = screen.map_or(1.0, |screen| {
            let pixels = UVec2::from(<(u32, u32)>::from(screen.size())).as_dvec2();
            let most = (MAX_SCREEN_FRACTION * pixels / size.as_dvec2()).min_element();
            (most.max(1.0) / screen.scale_factor()).min(1.0)
        });
        let size = size.as_dvec2() * fitted;
        LogicalSize::new(size.x, size.y).into()
    }
}

impl ApplicationHandler for Opener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(self.inner_size(event_loop));
        self.window.get_or_insert_with(|| event_loop.create_window(attributes.with_visible(false)));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
