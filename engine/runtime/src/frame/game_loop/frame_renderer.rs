//! Passes each frame's render packet to the renderer.

use glam::UVec2;
use image::RgbaImage;
use sightline_sim::scene::Scene;

use super::cameras::Cameras;
use super::render_packet::{RenderPacket, StereoView};
use crate::gpu::{Gpu, GpuError, Offscreen, Target};
use crate::render::{Culled, Quality, Renderer};

pub(super) struct FrameRenderer {
    pub(super) renderer: Renderer,
    pub(super) packet: RenderPacket,
    pub(super) gpu: Gpu,
    pub(super) quality: Quality,
    /// Whether the most recent frame was rendered, and not skipped.
    pub(super) has_rendered: bool,
}

impl FrameRenderer {
    pub(super) fn new(
        gpu: &Gpu,
        quality: Option<Quality>,
        scene: &Scene,
    ) -> Result<Self, GpuError> {
        let quality = quality.unwrap_or(Quality::default_for(gpu.info()));
        let mut renderer = Renderer::new(gpu, quality)?;
        renderer.load_scene(scene)?;
        let packet = RenderPacket::default();
        Ok(Self { renderer, packet, gpu: gpu.clone(), quality, has_rendered: false })
    }

    pub(super) fn set_quality(
        &mut self,
        quality: Option<Quality>,
        scene: &Scene,
    ) -> Result<(), GpuError> {
        let quality = quality.unwrap_or(Quality::default_for(self.gpu.info()));
        if quality != self.quality {
            self.quality = quality;
            self.renderer.reconfigure(quality, scene)?;
        }
        Ok(())
    }

    /// The frame's `cull` step. A frame with no render target is skipped, and gives `None`.
    pub(super) fn cull<'a>(
        &'a mut self,
        targets: &'a [Target<'a>],
        cameras: &Cameras,
        stereo: Option<&StereoView>,
    ) -> Result<Option<Culled<'a>>, GpuError> {
        let has_history = self.has_rendered;
        self.has_rendered = !targets.is_empty();
        if targets.is_empty() {
            return Ok(None);
        }
        self.packet.cull(&mut self.renderer, targets, cameras, stereo, has_history).map(Some)
    }

    /// Renders the last frame again, offscreen, because a swapchain image cannot always be read.
    pub(super) fn screenshot(
        &mut self,
        size: UVec2,
        cameras: &Cameras,
    ) -> Result<RgbaImage, GpuError> {
        let offscreen = Offscreen::new(&self.gpu, size, 1)?;
        self.packet
            .cull(&mut self.renderer, &[offscreen.target()], cameras, None, false)?
            .record()?
            .submit()?;
        offscreen.read(0)
    }
}
