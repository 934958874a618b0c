//! A backend with a winit window, a swapchain and the wall clock.

mod display;
mod events;

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::backend::Backend;
use crate::gpu::{Gpu, GpuError, GpuOptions, Swapchain, Target};
use crate::input::{Action, Devices, Key};
pub use display::{DisplayError, check_display};
use events::Status;

/// Switches between a window and the whole screen.
pub(crate) const FULLSCREEN: Action = Action::new("Fullscreen").key(Key::F11);

/// With nothing to draw, nothing else would stop the loop from spinning.
const HIDDEN_FRAME: Duration = Duration::from_millis(16);

/// Beside a headset, a window gets no more of the GPU than this unless it is asked to.
const SPECTATOR_FPS: f64 = 30.0;

/// A window that nothing draws in yet.
pub(crate) struct BareWindow {
    window: Arc<Window>,
    event_loop: EventLoop<()>,
}

impl BareWindow {
    pub(crate) fn window(&self) -> &Window {
        &self.window
    }

    pub(crate) fn open(title: &str, size: UVec2) -> Result<Self, DisplayError> {
        let mut event_loop = display::connect()?;
        let size = PhysicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        let window = events::open_window(&mut event_loop, attributes.with_visible(false));
        let window = window.ok_or_else(|| DisplayError::new("the display closed"))?;
        Ok(Self { window: Arc::new(window.map_err(DisplayError::new)?), event_loop })
    }
}

pub(crate) struct Windowed {
    swapchain: Swapchain,
    gpu: Gpu,
    bare: BareWindow,
    status: Status,
    captured: bool,
    /// The least time from one frame to the next.
    interval: Duration,
    next_due: Instant,
    /// A headset sets the pace, so a frame that is not due is skipped and not waited for.
    beside_headset: bool,
    shown: bool,
    /// When the first frame ended. A driver may compile shaders in it for seconds, and that is no
    /// time of the game's.
    epoch: Option<Instant>,
}

impl Windowed {
    /// With `fps`, frames are limited to that rate; without, they follow the display.
    pub(crate) fn new(
        bare: BareWindow,
        gpu: &GpuOptions,
        fps: Option<f64>,
    ) -> Result<Self, GpuError> {
        let gpu = Gpu::for_window(gpu, &bare.window)?;
        let swapchain = Swapchain::new(&gpu, bare.window.clone(), fps.is_none())?;
        Ok(Self::with(swapchain, gpu, bare, fps, false))
    }

    /// A window on a headset's device, which never makes the loop wait.
    pub(crate) fn beside_headset(
        bare: BareWindow,
        gpu: Gpu,
        fps: Option<f64>,
    ) -> Result<Self, GpuError> {
        let swapchain = Swapchain::new(&gpu, bare.window.clone(), false)?.impatient();
        Ok(Self::with(swapchain, gpu, bare, fps.or(Some(SPECTATOR_FPS)), true))
    }

    fn with(
        swapchain: Swapchain,
        gpu: Gpu,
        bare: BareWindow,
        fps: Option<f64>,
        beside_headset: bool,
    ) -> Self {
        let size = bare.window.inner_size();
        Self {
            beside_headset,
            swapchain,
            gpu,
            bare,
            status: Status::new(UVec2::new(size.width, size.height).max(UVec2::ONE)),
            captured: false,
            interval: fps.map_or(Duration::ZERO, |fps| Duration::from_secs_f64(1.0 / fps)),
            next_due: Instant::now(),
            shown: false,
            epoch: None,
        }
    }

    /// A window that is destroyed from outside takes its surface with it. That is a close, and no
    /// fault of the device.
    fn unless_destroyed(
        &mut self,
        result: Result<(), GpuError>,
        devices: &mut Devices,
    ) -> Result<(), GpuError> {
        result.or_else(|error| {
            self.status.pump(&mut self.bare.event_loop, devices);
            if self.status.destroyed { Ok(()) } else { Err(error) }
        })
    }
}

impl Drop for Windowed {
    fn drop(&mut self) {
        if self.status.destroyed {
            // There is nothing left to close, and winit may panic if it is asked to.
            std::mem::forget(self.bare.window.clone());
        }
    }
}

impl Backend for Windowed {
    fn gpu(&self) -> Option<&Gpu> {
        Some(&self.gpu)
    }

    fn size(&self) -> UVec2 {
        self.status.size
    }

    fn wait(&mut self, devices: &mut Devices) -> Result<(), GpuError> {
        if std::mem::replace(&mut self.shown, true) {
            self.epoch.get_or_insert_with(Instant::now);
        } else {
            // Only now is the level loaded, so the player never sees an empty window.
            self.bare.window.set_visible(true);
        }
        if self.beside_headset && Instant::now() < self.next_due {
            return Ok(());
        }
        thread::sleep(self.next_due.saturating_duration_since(Instant::now()));
        // A late frame starts the schedule afresh, so that no burst of frames follows it.
        self.next_due = (self.next_due + self.interval).max(Instant::now());

        self.status.pump(&mut self.bare.event_loop, devices);
        if !self.status.destroyed && !self.status.hidden {
            let acquired = self.swapchain.acquire().map(drop);
            self.unless_destroyed(acquired, devices)?;
        }
        if self.target().is_none() {
            self.next_due = self.next_due.max(Instant::now() + HIDDEN_FRAME);
        }
        Ok(())
    }

    fn poll(&mut self, devices: &mut Devices) -> Duration {
        self.status.pump(&mut self.bare.event_loop, devices);
        devices.poll_pads();
        if devices.pressed(FULLSCREEN) && !self.status.destroyed {
            let window = &self.bare.window;
            window.set_fullscreen(
                window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
            );
        }
        self.epoch.map_or(Duration::ZERO, |epoch| epoch.elapsed())
    }

    fn target(&self) -> Option<Target<'_>> {
        self.swapchain.acquired().filter(|_| !self.status.destroyed)
    }

    fn present(&mut self, devices: &mut Devices) -> Result<(), GpuError> {
        let presented = self.swapchain.present();
        self.unless_destroyed(presented, devices)
    }

    fn capture_pointer(&mut self, captured: bool, devices: &mut Devices) {
        if captured == self.captured || self.status.destroyed {
            return;
        }
        // X11 cannot lock the pointer, and macOS cannot confine it. A grab also fails until the
        // window is on screen, and is then tried again on the next frame.
        let window = &self.bare.window;
        let grab = |mode| window.set_cursor_grab(mode).is_ok();
        let done = if captured {
            grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined)
        } else {
            grab(CursorGrabMode::None)
        };
        if done {
            self.captured = captured;
            window.set_cursor_visible(!captured);
            // X11 sends raw motion to the client that asked for it, and again to the one that
            // holds the pointer.
            let handle = window.window_handle().map(|handle| handle.as_raw());
            let is_x11 = matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)));
            devices.set_motion_echoes(captured && is_x11);
        }
    }

    fn is_closed(&self) -> bool {
        self.status.close_requested || self.status.destroyed
    }
}
