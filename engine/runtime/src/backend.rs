//! What the frame loop needs from a window, or from a headless run.

use std::time::Duration;

use glam::UVec2;

use crate::gpu::{Gpu, GpuError, Target, TargetFormat};
use crate::input::Devices;

/// A window's mode and frame pacing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DisplaySettings {
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) max_fps: Option<f64>,
}

/// Supplies the GPU, the clock, the input events and the render target.
pub(crate) trait Backend {
    /// The GPU, unless the run never renders.
    fn gpu(&self) -> Option<&Gpu>;

    /// The image size in pixels. It is never zero.
    fn size(&self) -> UVec2;

    /// The format of its render targets, if it has any.
    fn target_format(&self) -> Result<Option<TargetFormat>, GpuError>;

    /// Stops the clock until the next frame of play has been drawn, so that loading takes no game
    /// time.
    fn pause_clock(&mut self) {}

    /// Waits until the next frame is due, and acquires its render target.
    fn wait(&mut self, _devices: &mut Devices) -> Result<(), GpuError> {
        Ok(())
    }

    /// Reads the input events, and returns the time since the first frame.
    fn poll(&mut self, devices: &mut Devices) -> Duration;

    /// This frame's render target. `None` skips rendering.
    fn target(&self) -> Option<Target<'_>>;

    /// Presents the rendered frame.
    fn present(&mut self, _devices: &mut Devices) -> Result<(), GpuError> {
        Ok(())
    }

    /// Applies whichever of `settings` have changed.
    fn apply_settings(&mut self, _settings: DisplaySettings) {}

    /// The egui context and this frame's input for it, if there is a window.
    fn ui_input(&mut self) -> Option<(&egui::Context, egui::RawInput)> {
        None
    }

    /// Hides the pointer and confines it to the window, or releases it.
    fn capture_pointer(&mut self, _captured: bool, _devices: &mut Devices) {}

    /// Whether the window has been closed or destroyed.
    fn is_closed(&self) -> bool {
        false
    }

    /// Whether the connection to the display server is lost. The window then counts as closed.
    fn is_display_lost(&self) -> bool {
        false
    }
}
