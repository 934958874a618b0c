//! Takes winit's events, on behalf of a loop that winit does not own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::error::OsError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window, WindowAttributes, WindowId};

use crate::input::Devices;

/// What the events have said about the window so far.
#[derive(Debug)]
pub(super) struct Status {
    /// The last size that was not zero.
    pub(super) size: UVec2,
    /// Minimised, or wholly covered.
    pub(super) hidden: bool,
    pub(super) close_requested: bool,
    /// The window or the display is gone, and nothing may be asked of it.
    pub(super) destroyed: bool,
}

impl Status {
    pub(super) fn new(size: UVec2) -> Self {
        Self { size, hidden: false, close_requested: false, destroyed: false }
    }

    /// Takes all the events that wait.
    pub(super) fn pump(&mut self, event_loop: &mut EventLoop<()>, devices: &mut Devices) {
        if self.destroyed {
            return;
        }
        let mut listener = Listener { status: self, devices };
        let pump = || event_loop.pump_app_events(Some(Duration::ZERO), &mut listener);
        // winit panics at an event that still waits for an X11 window that somebody has destroyed.
        // The run must end as on any close, with its files written.
        let status = catch_unwind(AssertUnwindSafe(pump));
        self.destroyed |= !matches!(status, Ok(PumpStatus::Continue));
    }
}

struct Listener<'a> {
    status: &'a mut Status,
    devices: &'a mut Devices,
}

impl ApplicationHandler for Listener<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.status.close_requested = true,
            WindowEvent::Destroyed => self.status.destroyed = true,
            WindowEvent::Occluded(hidden) => self.status.hidden = hidden,
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                self.status.size = UVec2::new(size.width, size.height);
            }
            _ => self.devices.window_event(&event, self.status.size.as_dvec2()),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.devices.device_event(&event);
    }
}

/// Opens a window, which winit allows only from inside its loop. `None` if the loop ended first.
pub(super) fn open_window(
    event_loop: &mut EventLoop<()>,
    attributes: WindowAttributes,
) -> Option<Result<Window, OsError>> {
    let mut opener = Opener { attributes, window: None };
    while opener.window.is_none() {
        if let PumpStatus::Exit(_) = event_loop.pump_app_events(Some(Duration::ZERO), &mut opener) {
            break;
        }
    }
    opener.window
}

struct Opener {
    attributes: WindowAttributes,
    window: Option<Result<Window, OsError>>,
}

impl ApplicationHandler for Opener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.window.get_or_insert_with(|| event_loop.create_window(self.attributes.clone()));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
