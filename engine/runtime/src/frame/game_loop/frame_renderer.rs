//! Passes each frame's render packet to the renderer.

use glam::UVec2;
use image::RgbaImage;
use sightline_sim::scene::{DrawList, Scene};

use super::cameras::Cameras;
use super::render_packet::{RenderPacket, StereoView};
use crate::backend::Backend;
use crate::frame::features::write_loading_screen;
use crate::gpu::{Gpu, GpuError, Offscreen, Target, TargetFormat};
use crate::input::Devices;
use crate::render::{Culled, Quality, Renderer};
use crate::ui::Hud;
use crate::xr::Headset;

pub(super) struct FrameRenderer {
    pub(super) renderer: Renderer,
    pub(super) packet: RenderPacket,
    pub(super) gpu: Gpu,
    pub(super) quality: Quality,
    default_quality: Quality,
    /// Whether the most recent frame was rendered, and not skipped.
    pub(super) has_rendered: bool,
    /// The last frame that was rendered or captured, and whether the frame before it was too.
    last_drawn: Option<(u64, bool)>,
    /// Whether the pipelines of this scene and tier have been made.
    pub(super) has_pipelines: bool,
    /// The frame's eyes have been submitted, and its spectator window has not.
    pub(super) is_spectator_pending: bool,
}

impl FrameRenderer {
    pub(super) fn new(
        gpu: &Gpu,
        quality: Option<Quality>,
        has_headset: bool,
        scene: &Scene,
    ) -> Result<Self, GpuError> {
        let default_quality = match has_headset {
            true => Quality::default_for_headset(gpu.info()),
            false => Quality::default_for(gpu.info()),
        };
        let quality = quality.unwrap_or(default_quality);
        let mut renderer = Renderer::new(gpu, quality)?;
        renderer.load_scene(scene)?;
        Ok(Self {
            renderer,
            packet: RenderPacket::default(),
            gpu: gpu.clone(),
            quality,
            default_quality,
            has_rendered: false,
            last_drawn: None,
            has_pipelines: false,
            is_spectator_pending: false,
        })
    }

    pub(super) fn set_quality(
        &mut self,
        quality: Option<Quality>,
        scene: &Scene,
    ) -> Result<(), GpuError> {
        let quality = quality.unwrap_or(self.default_quality);
        if quality != self.quality {
            self.quality = quality;
            self.has_pipelines = false;
            self.renderer.reconfigure(quality, scene)?;
        }
        Ok(())
    }

    /// Makes every pipeline that the game can need, behind a loading screen. Closing the window
    /// stops it.
    pub(super) fn compile_pipelines(
        &mut self,
        backend: &mut dyn Backend,
        headset: Option<&mut Headset>,
        devices: &mut Devices,
        has_views: bool,
    ) -> Result<(), GpuError> {
        // A screenshot is drawn offscreen, in any run.
        let mut formats = vec![TargetFormat::OFFSCREEN];
        formats.extend(backend.target_format()?);
        formats.extend(headset.as_deref().map(Headset::target_format));
        let mut hud = Hud::default();
        self.renderer.compile_with_progress(&formats, has_views, |renderer, fraction| {
            backend.wait(devices)?;
            if let Some(target) = backend.target() {
                write_loading_screen(&mut hud, fraction);
                renderer
                    .cull(&[target], &DrawList::default(), &[], Some(&hud))?
                    .record()?
                    .submit()?;
                backend.present(devices)?;
            }
            Ok(!backend.is_closed())
        })?;
        self.has_pipelines = true;
        backend.pause_clock();
        if let Some(headset) = headset {
            headset.pause_clock();
        }
        Ok(())
    }

    /// The frame's `cull` step. A frame with no render target is skipped, and gives `None`.
    pub(super) fn cull<'a>(
        &'a mut self,
        targets: &'a [Target<'a>],
        cameras: &Cameras,
        stereo: Option<&StereoView>,
        frame: u64,
    ) -> Result<Option<Culled<'a>>, GpuError> {
        self.has_rendered = !targets.is_empty();
        if targets.is_empty() {
            return Ok(None);
        }
        let has_history = self.begin_drawing(frame);
        let culled = self.packet.cull(&mut self.renderer, targets, cameras, stereo, has_history)?;
        self.is_spectator_pending = targets.len() > 1;
        Ok(Some(culled.only_last_target()))
    }

    /// Returns whether the frame before `frame` was drawn, which motion blur needs.
    fn begin_drawing(&mut self, frame: u64) -> bool {
        let has_history = match self.last_drawn {
            Some((last, had_history)) if last == frame => {
                self.renderer.redraw_next();
                had_history
            }
            last => last.is_some_and(|(last, _)| last + 1 == frame),
        };
        self.last_drawn = Some((frame, has_history));
        has_history
    }

    /// Uploads a scene in place of the current one.
    pub(super) fn replace_scene(&mut self, scene: &Scene) -> Result<(), GpuError> {
        self.renderer.load_scene(scene)?;
        self.has_pipelines = false;
        Ok(())
    }

    /// Records and submits the spectator window of a frame whose eyes have been submitted.
    pub(super) fn draw_spectator(&mut self, window: Option<Target<'_>>) -> Result<(), GpuError> {
        self.is_spectator_pending = false;
        self.renderer.deferred(window.as_slice()).record()?.submit()
    }

    /// Renders the last frame again, offscreen, because a swapchain image cannot always be read.
    pub(super) fn screenshot(
        &mut self,
        size: UVec2,
        cameras: &Cameras,
        frame: u64,
    ) -> Result<RgbaImage, GpuError> {
        let has_history = self.begin_drawing(frame);
        let offscreen = Offscreen::new(&self.gpu, size, 1)?;
        self.packet
            .cull(&mut self.renderer, &[offscreen.target()], cameras, None, has_history)?
            .record()?
            .submit()?;
        offscreen.read(0)
    }
}
