//! The window, and its state as its events report it.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;

use super::display::{self, DisplayError};
use super::event_source::{Event, EventSource, WindowSize};
use crate::input::Devices;

/// A window and its events, without a swapchain. Clones refer to the same window.
#[derive(Clone)]
pub(crate) struct SharedWindow {
    pub(super) window: Arc<Window>,
    events: Rc<RefCell<EventSource>>,
    /// Its size in pixels stays the same when its scale factor changes.
    keeps_pixels: bool,
    /// Where the pointer is. Each run has an egui of its own, which may see a click before any move.
    pointer: Rc<Cell<Option<PhysicalPosition<f64>>>>,
}

impl SharedWindow {
    /// Opens a hidden window.
    pub(crate) fn open(size: WindowSize) -> Result<Self, DisplayError> {
        let (events, window) = EventSource::open(size)?;
        let events = Rc::new(RefCell::new(events));
        Ok(Self {
            window: Arc::new(window),
            events,
            keeps_pixels: !size.is_logical,
            pointer: Rc::default(),
        })
    }

    pub(super) fn is_on_x11(&self) -> bool {
        let handle = self.window.display_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)))
    }

    pub(super) fn is_on_wayland(&self) -> bool {
        let handle = self.window.display_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawDisplayHandle::Wayland(_)))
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
    /// On Wayland: when a frame was presented whose frame callback has not come yet.
    pub(super) awaits_compositor_since: Option<Instant>,
    /// It may be on another screen, or the screen in another mode, since this was last cleared.
    pub(super) may_have_new_screen: bool,
    is_command_down: bool,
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
            awaits_compositor_since: None,
            may_have_new_screen: true,
            is_command_down: false,
            close_requested: false,
            destroyed: false,
            display_lost: false,
            pointer_captured: false,
            egui,
        }
    }

    /// Handles all pending events.
    pub(super) fn pump(&mut self, shared: &SharedWindow, devices: &mut Devices) {
        self.pump_within(Duration::ZERO, shared, devices);
    }

    /// The same, after waiting up to `timeout` for the first.
    pub(super) fn pump_within(
        &mut self,
        timeout: Duration,
        shared: &SharedWindow,
        devices: &mut Devices,
    ) {
        if self.destroyed {
            return;
        }
        let pump = || {
            shared.events.borrow_mut().pump(timeout, |event| match event {
                Event::Window(event) => self.handle(event, shared, devices),
                Event::Device(event) => devices.device_event(&event),
            })
        };
        // winit panics on a queued event for an X11 window that another client has destroyed. The
        // run must still end normally, with its files written.
        let is_connected = catch_unwind(AssertUnwindSafe(pump));
        self.display_lost = matches!(is_connected, Ok(false)) || display::is_disconnected();
        self.destroyed |= self.display_lost || is_connected.is_err();
    }

    fn handle(&mut self, event: WindowEvent, shared: &SharedWindow, devices: &mut Devices) {
        use WindowEvent::{CursorMoved, KeyboardInput, ModifiersChanged, MouseInput, MouseWheel};
        use WindowEvent::{Focused, Moved, Resized, ScaleFactorChanged};
        let is_for_egui = match event {
            CursorMoved { .. } | MouseInput { .. } | MouseWheel { .. } | KeyboardInput { .. } => {
                !self.pointer_captured
            }
            ModifiersChanged(_) | Focused(_) | WindowEvent::CursorLeft { .. } => true,
            _ => false,
        };
        match event {
            CursorMoved { position, .. } => shared.pointer.set(Some(position)),
            MouseInput { device_id, .. } if is_for_egui && !self.destroyed => {
                if let Some(position) = shared.pointer.get() {
                    let moved = CursorMoved { device_id, position };
                    let _ = self.egui.on_window_event(&shared.window, &moved);
                }
            }
            _ => {}
        }
        if is_for_egui && !self.destroyed {
            let _ = self.egui.on_window_event(&shared.window, &event);
        }
        self.may_have_new_screen |=
            matches!(event, Focused(_) | Moved(_) | Resized(_) | ScaleFactorChanged { .. });
        match event {
            WindowEvent::CloseRequested => self.close_requested = true,
            WindowEvent::Destroyed => self.destroyed = true,
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            WindowEvent::RedrawRequested => self.awaits_compositor_since = None,
            Resized(size) if size.width > 0 && size.height > 0 => {
                self.size = UVec2::new(size.width, size.height);
            }
            // Wayland tells a window its scale only once it is on a screen.
            ScaleFactorChanged { mut inner_size_writer, .. } if shared.keeps_pixels => {
                inner_size_writer
                    .request_inner_size(PhysicalSize::new(self.size.x, self.size.y))
                    .ok();
            }
            ModifiersChanged(modifiers) => self.is_command_down = modifiers.state().super_key(),
            KeyboardInput { event, .. }
                if cfg!(target_os = "macos")
                    && self.is_command_down
                    && event.state.is_pressed() =>
            {
                self.close_requested |= event.logical_key.to_text() == Some("q");
            }
            _ => devices.window_event(&event, self.size.as_dvec2()),
        }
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
