//! Opens the window, and pumps winit's events from the engine's own loop.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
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

/// A window and its event loop, without a swapchain. Clones refer to the same window.
#[derive(Clone)]
pub(crate) struct SharedWindow {
    pub(super) window: Arc<Window>,
    event_loop: Rc<RefCell<EventLoop<()>>>,
}

impl SharedWindow {
    /// Opens a hidden window.
    pub(crate) fn open(size: UVec2) -> Result<Self, DisplayError> {
        let mut event_loop = display::connect()?;
        let size = PhysicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes().with_inner_size(size).with_visible(false);
        let window = open_window(&mut event_loop, attributes);
        let window = window.ok_or_else(DisplayError::closed)?;
        let window = Arc::new(window.map_err(DisplayError::new)?);
        Ok(Self { window, event_loop: Rc::new(RefCell::new(event_loop)) })
    }

    pub(crate) fn window(&self) -> &Window {
        &self.window
    }

    pub(crate) fn set_title(&self, title: &str) -> Result<(), DisplayError> {
        // winit panics if the display was lost since the last run.
        catch_unwind(AssertUnwindSafe(|| self.window.set_title(title)))
            .map_err(|_| DisplayError::closed())
    }
}

/// The window's state, as its events have reported it.
pub(super) struct WindowState {
    /// The last size that was not zero.
    pub(super) size: UVec2,
    /// Minimised, or completely covered.
    pub(super) hidden: bool,
    pub(super) close_requested: bool,
    /// The window no longer exists, so none of its methods may be called.
    pub(super) destroyed: bool,
    /// The connection to the display server is lost. The window is then also `destroyed`.
    pub(super) display_lost: bool,
    /// The pointer is hidden and grabbed, so its position is meaningless.
    pub(super) pointer_captured: bool,
    /// Translates the same events for egui.
    pub(super) egui: egui_winit::State,
}

impl WindowState {
    pub(super) fn new(window: &Window) -> Self {
        let context = egui::Context::default();
        let mut egui =
            egui_winit::State::new(context, egui::ViewportId::ROOT, window, None, None, None);
        egui.egui_input_mut().focused = window.has_focus();
        Self {
            size: UVec2::from(<(u32, u32)>::from(window.inner_size())).max(UVec2::ONE),
            hidden: false,
            close_requested: false,
            destroyed: false,
            display_lost: false,
            pointer_captured: false,
            egui,
        }
    }

    /// Handles all pending events.
    pub(super) fn pump(&mut self, shared: &SharedWindow, devices: &mut Devices) {
        if self.destroyed {
            return;
        }
        let mut handler = EventHandler { state: self, devices, window: &shared.window };
        let mut event_loop = shared.event_loop.borrow_mut();
        let pump = || event_loop.pump_app_events(Some(Duration::ZERO), &mut handler);
        // winit panics on a queued event for an X11 window that another client has destroyed. The
        // run must still end normally, with its files written.
        let status = catch_unwind(AssertUnwindSafe(pump));
        // Nothing here asks the event loop to exit, so it does that only on a connection error.
        self.display_lost = matches!(status, Ok(PumpStatus::Exit(_))) || display::is_disconnected();
        self.destroyed |= self.display_lost || status.is_err();
    }

    /// Runs `call`, which uses the window, unless the window no longer exists.
    ///
    /// The window or the display can disappear at any moment, and most of winit's X11 methods then
    /// panic. Such a panic gives `None`. Any other is passed on.
    pub(super) fn if_alive<T>(
        &mut self,
        shared: &SharedWindow,
        call: impl FnOnce() -> T,
    ) -> Option<T> {
        if self.destroyed {
            return None;
        }
        match catch_unwind(AssertUnwindSafe(call)) {
            Ok(value) => Some(value),
            Err(panic) => {
                // The run ends either way, so these input events can be discarded.
                self.pump(shared, &mut Devices::new(1));
                if self.destroyed { None } else { resume_unwind(panic) }
            }
        }
    }
}

struct EventHandler<'a> {
    state: &'a mut WindowState,
    devices: &'a mut Devices,
    window: &'a Window,
}

impl ApplicationHandler for EventHandler<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        use WindowEvent::{CursorMoved, KeyboardInput, ModifiersChanged, MouseInput, MouseWheel};
        let is_for_egui = match event {
            CursorMoved { .. } | MouseInput { .. } | MouseWheel { .. } | KeyboardInput { .. } => {
                !self.state.pointer_captured
            }
            ModifiersChanged(_) | WindowEvent::Focused(_) | WindowEvent::CursorLeft { .. } => true,
            _ => false,
        };
        if is_for_egui && !self.state.destroyed {
            let _ = self.state.egui.on_window_event(self.window, &event);
        }
        match event {
            WindowEvent::CloseRequested => self.state.close_requested = true,
            WindowEvent::Destroyed => self.state.destroyed = true,
            WindowEvent::Occluded(hidden) => self.state.hidden = hidden,
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                self.state.size = UVec2::new(size.width, size.height);
            }
            _ => self.devices.window_event(&event, self.state.size.as_dvec2()),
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
