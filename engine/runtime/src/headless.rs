//! A backend with no window. Its clock advances by a fixed step on each frame.

use std::time::Duration;

use glam::UVec2;
use sightline_sim::tick::frame_end;

use crate::backend::Backend;
use crate::gpu::{Gpu, GpuError, GpuOptions, Offscreen, Target, TargetFormat};
use crate::input::Devices;

/// How many frames [`Drawing::Opening`] renders: enough to use every frame in flight twice.
const OPENING_FRAMES: u64 = 4;

/// Which frames a headless run renders, for validation or for timing. A screenshot is rendered
/// whenever it is asked for, except with `Nothing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawing {
    /// None, and Vulkan is never loaded.
    Nothing,
    /// The first few.
    Opening,
    /// The first few, and then one in this many.
    Every(u64),
    /// All of them.
    Everything,
}

pub(crate) struct Headless {
    surface: Option<(Gpu, Offscreen)>,
    drawing: Drawing,
    size: UVec2,
    fps: f64,
    frame: Option<u64>,
}

impl Headless {
    pub(crate) fn new(
        gpu: &GpuOptions,
        drawing: Drawing,
        size: UVec2,
        fps: f64,
    ) -> Result<Self, GpuError> {
        let mut surface = None;
        if drawing != Drawing::Nothing {
            let gpu = Gpu::headless(gpu)?;
            let offscreen = Offscreen::new(&gpu, size, 1)?;
            surface = Some((gpu, offscreen));
        }
        Ok(Self { surface, drawing, size, fps, frame: None })
    }
}

impl Backend for Headless {
    fn gpu(&self) -> Option<&Gpu> {
        self.surface.as_ref().map(|(gpu, _)| gpu)
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn target_format(&self) -> Result<Option<TargetFormat>, GpuError> {
        Ok(self.surface.as_ref().map(|(_, offscreen)| offscreen.target().format()))
    }

    fn poll(&mut self, devices: &mut Devices) -> Duration {
        devices.poll_pads();
        let frame = self.frame.map_or(0, |last| last + 1);
        self.frame = Some(frame);
        frame_end(frame, self.fps)
    }

    fn target(&self) -> Option<Target<'_>> {
        let frame = self.frame?;
        let is_rendered = match self.drawing {
            Drawing::Nothing => false,
            Drawing::Opening => frame < OPENING_FRAMES,
            Drawing::Every(interval) => frame < OPENING_FRAMES || frame.is_multiple_of(interval),
            Drawing::Everything => true,
        };
        self.surface.as_ref().filter(|_| is_rendered).map(|(_, offscreen)| offscreen.target())
    }
}
