//! A backend with a winit window, a swapchain and a real-time clock.

mod display;
mod event_source;
mod events;
mod frame_clock;
#[cfg(windows)]
mod win32;
#[cfg(target_os = "linux")]
mod xkb;
#[cfg(target_os = "linux")]
mod xlib;

use std::thread;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::backend::{Backend, DisplaySettings};
use crate::gpu::{Gpu, GpuError, GpuOptions, Swapchain, Target, TargetFormat};
use crate::input::Devices;
pub use display::{DisplayError, check_display};
pub(crate) use event_source::WindowSize;
pub(crate) use events::SharedWindow;
use events::WindowState;
use frame_clock::FrameClock;

/// The frame time while the window is hidden. Without a swapchain to block on, the loop would spin.
const HIDDEN_FRAME_TIME: Duration = Duration::from_millis(16);

/// A Wayland window counts as hidden if a frame's callback takes longer than this.
const COMPOSITOR_TIMEOUT: Duration = Duration::from_millis(100);

/// The default frame rate limit of a spectator window, which leaves the GPU to the headset.
const SPECTATOR_FPS: f64 = 30.0;

pub(crate) struct Windowed {
    swapchain: Swapchain,
    gpu: Gpu,
    shared: SharedWindow,
    state: WindowState,
    fullscreen: bool,
    /// The run's own frame rate limit, which replaces vsync.
    run_fps: Option<f64>,
    min_frame_time: Duration,
    next_frame_due: Instant,
    /// A headset paces the loop, so this window skips a frame that is not due and never waits.
    is_spectator: bool,
    is_shown: bool,
    clock: FrameClock,
    /// The refresh period of the window's screen, if the desktop tells it.
    refresh: Option<Duration>,
    /// How many more frames take no time. A driver may still compile shaders in the first.
    untimed_frames: u32,
    polled_at: Instant,
}

impl Windowed {
    /// With `fps`, frames are limited to that rate. Without it, they follow vsync.
    pub(crate) fn new(
        shared: SharedWindow,
        gpu: &GpuOptions,
        fps: Option<f64>,
    ) -> Result<Self, GpuError> {
        let gpu = Gpu::for_window(gpu, &shared.window)?;
        let swapchain = Swapchain::new(&gpu, shared.window.clone(), fps.is_none())?;
        Ok(Self::with_swapchain(swapchain, gpu, shared, fps, false))
    }

    /// A spectator window on a headset's GPU. It never blocks the loop.
    pub(crate) fn spectator(
        shared: SharedWindow,
        gpu: Gpu,
        fps: Option<f64>,
    ) -> Result<Self, GpuError> {
        let swapchain = Swapchain::new(&gpu, shared.window.clone(), false)?.non_blocking();
        Ok(Self::with_swapchain(swapchain, gpu, shared, fps.or(Some(SPECTATOR_FPS)), true))
    }

    fn with_swapchain(
        swapchain: Swapchain,
        gpu: Gpu,
        shared: SharedWindow,
        run_fps: Option<f64>,
        is_spectator: bool,
    ) -> Self {
        Self {
            swapchain,
            gpu,
            state: WindowState::new(&shared.window),
            fullscreen: shared.window.fullscreen().is_some(),
            shared,
            run_fps,
            min_frame_time: Duration::ZERO,
            next_frame_due: Instant::now(),
            is_spectator,
            is_shown: false,
            clock: FrameClock::new(),
            refresh: None,
            untimed_frames: 1,
            polled_at: Instant::now(),
        }
    }

    /// Waits for Wayland's frame callback, and returns whether the window should be drawn.
    ///
    /// A hidden window gets no callbacks, and no event says that it is hidden. The driver would wait
    /// for the callback inside present, with no time limit, and so stop the game.
    fn await_compositor(&mut self, devices: &mut Devices) -> bool {
        while let Some(since) = self.state.awaits_compositor_since {
            let left = COMPOSITOR_TIMEOUT.saturating_sub(since.elapsed());
            if left.is_zero() || self.state.destroyed {
                return false;
            }
            if self.is_spectator || !self.swapchain.is_fifo() {
                return !self.swapchain.is_fifo();
            }
            self.state.pump_within(left, &self.shared, devices);
        }
        true
    }

    fn update_refresh(&mut self) {
        if std::mem::take(&mut self.state.may_have_new_screen) {
            let rate = || self.shared.window.current_monitor()?.refresh_rate_millihertz();
            let millihertz = self.state.if_alive(&self.shared, rate).flatten();
            self.refresh = millihertz.and_then(|rate| Duration::from_secs(1000).checked_div(rate));
        }
    }

    /// Runs a swapchain operation. A destroyed window or a lost display also loses the surface. That
    /// closes the run normally, and is not a GPU error.
    fn use_swapchain(
        &mut self,
        devices: &mut Devices,
        operation: impl FnOnce(&mut Swapchain) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        let result = self.state.if_alive(&self.shared, || operation(&mut self.swapchain));
        let Some(Err(error)) = result else { return Ok(()) };
        self.state.pump(&self.shared, devices);
        if self.state.destroyed { Ok(()) } else { Err(error) }
    }
}

impl Drop for Windowed {
    fn drop(&mut self) {
        if self.state.pointer_captured {
            // Another run may reuse the window.
            self.state.if_alive(&self.shared, || set_pointer_captured(&self.shared.window, false));
        }
        if self.state.destroyed {
            // Leak the window and its event loop: winit may panic if it closes what no longer exists.
            std::mem::forget(self.shared.clone());
        }
    }
}

impl Backend for Windowed {
    fn gpu(&self) -> Option<&Gpu> {
        Some(&self.gpu)
    }

    fn size(&self) -> UVec2 {
        self.state.size
    }

    fn target_format(&self) -> Result<Option<TargetFormat>, GpuError> {
        self.swapchain.target_format().map(Some)
    }

    fn pause_clock(&mut self) {
        self.untimed_frames = 2;
    }

    fn wait(&mut self, devices: &mut Devices) -> Result<(), GpuError> {
        if self.is_spectator && Instant::now() < self.next_frame_due {
            return Ok(());
        }
        thread::sleep(self.next_frame_due.saturating_duration_since(Instant::now()));
        // After a late frame the schedule restarts, so that there is no burst of catch-up frames.
        self.next_frame_due = (self.next_frame_due + self.min_frame_time).max(Instant::now());

        // Discard the last frame's egui events, which are still here if no panel was shown.
        self.state.egui.egui_input_mut().events.clear();
        self.state.pump(&self.shared, devices);
        if !self.is_shown {
            // There is something to draw by now, so the player never sees an empty window.
            self.is_shown = true;
            self.state.if_alive(&self.shared, || self.shared.window.set_visible(true));
        }
        self.update_refresh();
        if !self.state.hidden && self.await_compositor(devices) {
            let size = self.state.size;
            self.use_swapchain(devices, |swapchain| swapchain.acquire(size).map(drop))?;
        }
        if self.target().is_none() {
            self.next_frame_due = self.next_frame_due.max(Instant::now() + HIDDEN_FRAME_TIME);
        }
        Ok(())
    }

    fn poll(&mut self, devices: &mut Devices) -> Duration {
        self.state.pump(&self.shared, devices);
        devices.poll_pads();
        let last = std::mem::replace(&mut self.polled_at, Instant::now());
        match self.untimed_frames.checked_sub(1) {
            Some(left) => self.untimed_frames = left,
            None => {
                let is_paced = self.swapchain.is_fifo() && self.target().is_some();
                self.clock.advance(self.polled_at - last, self.refresh.filter(|_| is_paced));
            }
        }
        self.clock.time()
    }

    fn target(&self) -> Option<Target<'_>> {
        self.swapchain.acquired().filter(|_| !self.state.destroyed)
    }

    fn present(&mut self, devices: &mut Devices) -> Result<(), GpuError> {
        let mut was_presented = false;
        self.use_swapchain(devices, |swapchain| swapchain.present().map(|it| was_presented = it))?;
        if was_presented && self.shared.is_on_wayland() {
            // winit holds this event back until the frame's callback has come.
            self.shared.window.request_redraw();
            self.state.awaits_compositor_since.get_or_insert_with(Instant::now);
        }
        Ok(())
    }

    fn apply_settings(&mut self, settings: DisplaySettings) {
        let frame_time = |fps: Option<f64>| {
            fps.and_then(|fps| Duration::try_from_secs_f64(1.0 / fps.max(1.0)).ok())
        };
        self.min_frame_time =
            frame_time(settings.max_fps).max(frame_time(self.run_fps)).unwrap_or_default();
        self.swapchain.set_vsync(settings.vsync && self.run_fps.is_none());
        if settings.fullscreen != self.fullscreen {
            self.fullscreen = settings.fullscreen;
            let mode = settings.fullscreen.then_some(Fullscreen::Borderless(None));
            self.state.if_alive(&self.shared, || self.shared.window.set_fullscreen(mode));
        }
    }

    fn ui_input(&mut self) -> Option<(&egui::Context, egui::RawInput)> {
        if self.state.destroyed {
            return None;
        }
        // egui-winit's `take_egui_input` would ask the display server for the window's size. That is
        // a round trip on every frame, and panics if the server has just gone.
        let mut input = self.state.egui.egui_input_mut().take();
        input.time = Some(self.clock.time().as_secs_f64());
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(self.shared.window.scale_factor() as f32);
        Some((self.state.egui.egui_ctx(), input))
    }

    fn capture_pointer(&mut self, captured: bool, devices: &mut Devices) {
        if captured == self.state.pointer_captured {
            return;
        }
        // A grab fails until the window is on screen. It is then retried on the next frame.
        let window = &self.shared.window;
        let set_captured = || set_pointer_captured(window, captured);
        if self.state.if_alive(&self.shared, set_captured) == Some(true) {
            self.state.pointer_captured = captured;
            // During a grab X11 sends each raw motion event twice: once to the client that selected
            // it, and once to the client that has the grab.
            devices.set_duplicate_motion(captured && self.shared.is_on_x11());
        }
    }

    fn is_closed(&self) -> bool {
        self.state.close_requested || self.state.destroyed
    }

    fn is_display_lost(&self) -> bool {
        self.state.display_lost
    }
}

/// Grabs and hides the pointer, or releases and shows it. Returns whether that succeeded.
fn set_pointer_captured(window: &Window, captured: bool) -> bool {
    let grab = |mode| window.set_cursor_grab(mode).is_ok();
    if captured && cfg!(any(windows, target_os = "macos")) {
        // These lock the pointer where it is. Outside the window, a click would go to another.
        let size = window.inner_size();
        window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2)).ok();
    }
    // X11 cannot lock the pointer, and macOS cannot confine it.
    let has_succeeded = if captured {
        grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined)
    } else {
        grab(CursorGrabMode::None)
    };
    if has_succeeded {
        window.set_cursor_visible(!captured);
    }
    #[cfg(windows)]
    if !captured {
        win32::release_pointer();
    }
    has_succeeded
}
