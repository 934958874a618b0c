//! Takes winit's events, on behalf of a loop that winit does not own.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::error::OsError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window, WindowAttributes, WindowId};

use super::display::{self, DisplayError};
use crate::input::Devices;

/// A window that nothing draws in yet. Clones share it.
#[derive(Clone)]
pub(crate) struct BareWindow {
    pub(super) window: Arc<Window>,
    event_loop: Rc<RefCell<EventLoop<()>>>,
}

impl BareWindow {
    pub(crate) fn open(size: UVec2) -> Result<Self, DisplayError> {
        let mut event_loop = display::connect()?;
        let size = PhysicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes().with_inner_size(size).with_visible(false);
        let window = open_window(&mut event_loop, attributes);
        let window = window.ok_or_else(|| DisplayError::new("the display closed"))?;
        let window = Arc::new(window.map_err(DisplayError::new)?);
        Ok(Self { window, event_loop: Rc::new(RefCell::new(event_loop)) })
    }

    pub(crate) fn window(&self) -> &Window {
        &self.window
    }
}

/// What the events have said about the window so far.
pub(super) struct Status {
    /// The last size that was not zero.
    pub(super) size: UVec2,
    /// Minimised, or wholly covered.
    pub(super) hidden: bool,
    pub(super) close_requested: bool,
    /// The window or the display is gone, and nothing may be asked of it.
    pub(super) destroyed: bool,
    /// The pointer is hidden, and its place means nothing.
    pub(super) captured: bool,
    /// The same events, as egui wants them.
    pub(super) panels: egui_winit::State,
}

impl Status {
    pub(super) fn new(window: &Window) -> Self {
        let size = UVec2::from(<(u32, u32)>::from(window.inner_size())).max(UVec2::ONE);
        let (context, root) = (egui::Context::default(), egui::ViewportId::ROOT);
        let mut panels = egui_winit::State::new(context, root, window, None, None, None);
        panels.egui_input_mut().focused = window.has_focus();
        let (hidden, close_requested, destroyed, captured) = Default::default();
        Self { size, hidden, close_requested, destroyed, captured, panels }
    }

    /// Takes all the events that wait.
    pub(super) fn pump(&mut self, bare: &BareWindow, devices: &mut Devices) {
        if self.destroyed {
            return;
        }
        let mut listener = Listener { status: self, devices, window: &bare.window };
        let mut event_loop = bare.event_loop.borrow_mut();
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
    window: &'a Window,
}

impl ApplicationHandler for Listener<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        use WindowEvent::{CursorMoved, KeyboardInput, ModifiersChanged, MouseInput, MouseWheel};
        let is_for_panels = match event {
            CursorMoved { .. } | MouseInput { .. } | MouseWheel { .. } | KeyboardInput { .. } => {
                !self.status.captured
            }
            ModifiersChanged(_) | WindowEvent::Focused(_) | WindowEvent::CursorLeft { .. } => true,
            _ => false,
        };
        if is_for_panels && !self.status.destroyed {
            let _ = self.status.panels.on_window_event(self.window, &event);
        }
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
fn open_window(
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
