//! The last pass: each view is tone-mapped into its pane, under its HUD.

use std::ops::Range;

use ash::vk;
use glam::{UVec2, Vec2};
use sightline_shaders::{Feature, Features};
use sightline_sim::scene::Environment;
use smallvec::SmallVec;

use super::recorder::Recorder;
use crate::gpu::{Attachment, GpuError, Image, LoadOp, PassDesc, RenderPass, Target};
use crate::render::MAX_VIEWS;
use crate::render::pipelines::Program;
use crate::render::plan::ViewPlan;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct CompositeConstants {
    size: Vec2,
    exposure: f32,
    bloom: f32,
    vignette: f32,
    fade: f32,
    letterbox: f32,
    ssao_strength: f32,
    /// Scales the texture coordinates about the centre. An x of −1 mirrors the image.
    flip: Vec2,
}
const _: () = assert!(size_of::<CompositeConstants>() == 40, "the size that its shader reads");

/// A view whose HDR image is ready to composite.
#[derive(Clone, Copy)]
pub(super) struct CompositeInput<'a> {
    plan: &'a ViewPlan,
    /// Its HDR colour, bloom and SSAO images. The colour image fills any binding that is unused.
    images: [&'a Image; 3],
    features: Features,
}

impl Recorder<'_> {
    pub(super) fn composite_input<'v>(
        &self,
        plan: &'v ViewPlan,
        hdr: &'v Image,
        bloom: Option<&'v Image>,
        ssao: Option<&'v Image>,
    ) -> CompositeInput<'v> {
        let images = [hdr, bloom.unwrap_or(hdr), ssao.unwrap_or(hdr)];
        let features = Features::default()
            .with(Feature::BLOOM, bloom.is_some())
            .with(Feature::SSAO, ssao.is_some())
            .with(Feature::FXAA, self.settings.fxaa && self.plan.environment.fxaa);
        CompositeInput { plan, images, features }
    }

    pub(super) fn composite(
        &mut self,
        index: usize,
        target: &Target<'_>,
        views: &[Option<CompositeInput<'_>>],
    ) -> Result<(), GpuError> {
        let views = views.iter().flatten().filter(|view| view.plan.target == index);
        let covered = views.clone().any(|view| view.plan.size == target.size());
        let color =
            Attachment::new(target.image, if covered { LoadOp::DontCare } else { LoadOp::Clear });
        let encoding =
            Features::default().with(Feature::SRGB_TARGET, target.format().encodes_srgb());
        let atlas_set = self.input_set([&self.shared.atlas_image], self.shared.clamped.raw())?;
        let Environment { exposure, bloom, ssao_strength, .. } = self.plan.environment;
        let reads: SmallVec<[_; 3 * MAX_VIEWS]> =
            views.clone().flat_map(|view| view.images).collect();

        self.pass(PassDesc { color: Some(color), depth: None, reads: &reads }, |this, pass| {
            for &CompositeInput { plan, images, features } in views.clone() {
                let &ViewPlan { origin, size, vignette, fade, letterbox, .. } = plan;

                pass.set_viewport(origin, size, 0.0..1.0);
                this.bind_pipeline(pass, Program::Composite, features | encoding)?;
                pass.bind_descriptor_set(1, this.input_set(images, this.shared.clamped.raw())?);
                pass.push_constants(&CompositeConstants {
                    size: size.as_vec2(),
                    exposure,
                    bloom,
                    vignette,
                    fade,
                    letterbox,
                    ssao_strength,
                    flip: Vec2::new(if plan.mirrored { -1.0 } else { 1.0 }, 1.0),
                });
                pass.draw(3, 0..1);
                this.hud(pass, atlas_set, encoding, size, plan.hud.clone())?;
            }
            if index == 0 {
                pass.set_viewport(UVec2::ZERO, target.size(), 0.0..1.0);
                this.hud(pass, atlas_set, encoding, target.size(), this.plan.overlay.clone())?;
            }
            if index == 0 && target.layers() == 1 {
                this.draw_ui(pass, encoding, target.size())?;
            }
            Ok(())
        })?;
        self.commands.transition(target.image, target.final_access);
        Ok(())
    }

    fn hud(
        &mut self,
        pass: &mut RenderPass<'_>,
        atlas_set: vk::DescriptorSet,
        encoding: Features,
        size: UVec2,
        quads: Range<u32>,
    ) -> Result<(), GpuError> {
        if !quads.is_empty() {
            self.bind_pipeline(pass, Program::Hud, encoding)?;
            pass.bind_descriptor_set(1, atlas_set);
            pass.push_constants(&size.as_vec2().to_array());
            pass.bind_vertex_buffer(0, &self.buffers.quads.buffer);
            pass.draw(6, quads);
        }
        Ok(())
    }
}
