//! A backend with a winit window, a swapchain and the wall clock.

mod display;
mod events;

use std::thread;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Fullscreen};

use crate::backend::{Backend, Showing};
use crate::gpu::{Gpu, GpuError, GpuOptions, Swapchain, Target};
use crate::input::Devices;
pub use display::{DisplayError, check_display};
pub(crate) use events::BareWindow;
use events::Status;

/// With nothing to draw, nothing else would stop the loop from spinning.
const HIDDEN_FRAME: Duration = Duration::from_millis(16);

/// Beside a headset, a window gets no more of the GPU than this unless it is asked to.
const SPECTATOR_FPS: f64 = 30.0;

pub(crate) struct Windowed {
    swapchain: Swapchain,
    gpu: Gpu,
    bare: BareWindow,
    status: Status,
    fullscreen: bool,
    /// The rate that the run was given, in place of the display's own.
    own_fps: Option<f64>,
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
        Self {
            beside_headset,
            swapchain,
            gpu,
            status: Status::new(&bare.window),
            fullscreen: bare.window.fullscreen().is_some(),
            bare,
            own_fps: fps,
            interval: Duration::ZERO,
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
            self.status.pump(&self.bare, devices);
            if self.status.destroyed { Ok(()) } else { Err(error) }
        })
    }
}

impl Drop for Windowed {
    fn drop(&mut self) {
        if self.status.destroyed {
            // There is nothing left to close, and winit may panic if it is asked to.
            std::mem::forget(self.bare.window.clone());
        } else if self.status.captured {
            // The window may go on to another run.
            self.bare.window.set_cursor_grab(CursorGrabMode::None).ok();
            self.bare.window.set_cursor_visible(true);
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

        // No panel has taken the last frame's events, if any are left.
        self.status.panels.egui_input_mut().events.clear();
        self.status.pump(&self.bare, devices);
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
        self.status.pump(&self.bare, devices);
        devices.poll_pads();
        self.epoch.map_or(Duration::ZERO, |epoch| epoch.elapsed())
    }

    fn target(&self) -> Option<Target<'_>> {
        self.swapchain.acquired().filter(|_| !self.status.destroyed)
    }

    fn present(&mut self, devices: &mut Devices) -> Result<(), GpuError> {
        let presented = self.swapchain.present();
        self.unless_destroyed(presented, devices)
    }

    fn show(&mut self, Showing { fullscreen, vsync, most_fps }: Showing) {
        let interval = |fps: Option<f64>| {
            fps.and_then(|fps| Duration::try_from_secs_f64(1.0 / fps.max(1.0)).ok())
        };
        self.interval = interval(most_fps).max(interval(self.own_fps)).unwrap_or_default();
        self.swapchain.set_vsync(vsync && self.own_fps.is_none());
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen
            && !self.status.destroyed
        {
            self.bare.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }

    fn panel_input(&mut self) -> Option<(&egui::Context, egui::RawInput)> {
        let panels = (!self.status.destroyed).then_some(&mut self.status.panels)?;
        let input = panels.take_egui_input(&self.bare.window);
        Some((panels.egui_ctx(), input))
    }

    fn capture_pointer(&mut self, captured: bool, devices: &mut Devices) {
        if captured == self.status.captured || self.status.destroyed {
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
            self.status.captured = captured;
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
