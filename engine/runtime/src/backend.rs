//! What the frame loop runs on: a window, an offscreen picture, or nothing at all.

use std::time::Duration;

use glam::UVec2;

use crate::gpu::{Gpu, GpuError, Target};
use crate::input::Devices;

/// How a window is shown and paced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Showing {
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) most_fps: Option<f64>,
}

/// Supplies the device, the time, the input and the targets.
pub(crate) trait Backend {
    /// The device, unless nothing is ever drawn.
    fn gpu(&self) -> Option<&Gpu>;

    /// The size of the picture, in pixels. It is never zero.
    fn size(&self) -> UVec2;

    /// Waits until the next frame is due, and has somewhere to go.
    fn wait(&mut self, _devices: &mut Devices) -> Result<(), GpuError> {
        Ok(())
    }

    /// Reads the input, and gives the time since the first frame.
    fn poll(&mut self, devices: &mut Devices) -> Duration;

    /// Where to draw this frame, unless it is not to be drawn.
    fn target(&self) -> Option<Target<'_>>;

    /// Shows what was drawn.
    fn present(&mut self, _devices: &mut Devices) -> Result<(), GpuError> {
        Ok(())
    }

    /// Makes any change to how the picture is shown.
    fn show(&mut self, _showing: Showing) {}

    /// What panels are worked with, if there is anybody to work them.
    fn panel_input(&mut self) -> Option<(&egui::Context, egui::RawInput)> {
        None
    }

    /// Hides the pointer and keeps it in the window, or lets it go.
    fn capture_pointer(&mut self, _captured: bool, _devices: &mut Devices) {}

    /// Whether the player has closed the window.
    fn is_closed(&self) -> bool {
        false
    }
}
