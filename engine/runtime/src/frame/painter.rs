//! Hands a frame's sheet to the renderer.

use glam::UVec2;
use image::RgbaImage;
use sightline_sim::scene::Scene;

use super::cameras::Cameras;
use super::sheet::{Sheet, Stereo};
use crate::gpu::{Gpu, GpuError, Offscreen, Target};
use crate::render::{Culled, Quality, Renderer};

pub(super) struct Painter {
    pub(super) renderer: Renderer,
    pub(super) sheet: Sheet,
    pub(super) gpu: Gpu,
    pub(super) quality: Quality,
    /// Whether the frame before this one was drawn.
    follows_on: bool,
}

impl Painter {
    pub(super) fn new(
        gpu: &Gpu,
        quality: Option<Quality>,
        scene: &Scene,
    ) -> Result<Self, GpuError> {
        let quality = quality.unwrap_or(Quality::default_for(gpu.info()));
        let mut renderer = Renderer::new(gpu, quality)?;
        renderer.load_scene(scene)?;
        Ok(Self { renderer, sheet: Sheet::default(), gpu: gpu.clone(), quality, follows_on: false })
    }

    pub(super) fn set_quality(
        &mut self,
        quality: Option<Quality>,
        scene: &Scene,
    ) -> Result<(), GpuError> {
        let quality = quality.unwrap_or(Quality::default_for(self.gpu.info()));
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.renderer.reconfigure(quality, scene)?;
        }
        Ok(())
    }

    /// Whether the latest frame was drawn.
    pub(super) fn has_drawn(&self) -> bool {
        self.follows_on
    }

    /// The frame's `cull` step. A frame with no target goes no further.
    pub(super) fn cull<'a>(
        &'a mut self,
        targets: &'a [Target<'a>],
        cameras: &Cameras,
        stereo: Option<&Stereo>,
    ) -> Result<Option<Culled<'a>>, GpuError> {
        let follows_on = std::mem::replace(&mut self.follows_on, !targets.is_empty());
        if targets.is_empty() {
            return Ok(None);
        }
        self.sheet.cull(&mut self.renderer, targets, cameras, stereo, follows_on).map(Some)
    }

    /// Draws the latest frame once more, into memory. A swapchain's image cannot always be read.
    pub(super) fn picture(
        &mut self,
        size: UVec2,
        cameras: &Cameras,
    ) -> Result<RgbaImage, GpuError> {
        let offscreen = Offscreen::new(&self.gpu, size, 1)?;
        self.sheet
            .cull(&mut self.renderer, &[offscreen.target()], cameras, None, false)?
            .record()?
            .submit()?;
        offscreen.read(0)
    }
}
