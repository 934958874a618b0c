//! The shadow map passes of the sun and spot lights.

use ash::vk;
use bytemuck::Zeroable;
use glam::{Mat4, Vec4};
use sightline_shaders::Features;

use super::recorder::{Recorder, ViewContext};
use crate::gpu::{
    Access, Attachment, Barriers, GpuError, LoadOp, PassDesc, RasterState, RenderPass,
};
use crate::render::pipelines::Program;
use crate::render::plan::{ShadowPlan, ShadowState};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct ShadowConstants {
    clip_from_world: Mat4,
    uv_rows: [Vec4; 2],
    alpha: f32,
    cutoff: f32,
    padding: [f32; 2],
}
const _: () = assert!(size_of::<ShadowConstants>() == 112, "the size that its shader reads");

impl Recorder<'_> {
    pub(super) fn prepare_shadows(&self, views: &[ViewContext<'_>]) {
        let mut barriers = Barriers::new(self.commands);
        for view in views {
            barriers.discard(&view.images.shadows, Access::Depth);
        }
    }

    /// It must follow [`Self::prepare_shadows`].
    pub(super) fn shadows(&mut self, view: ViewContext<'_>) -> Result<(), GpuError> {
        let maps = &view.images.shadows;
        for map in &self.plan.shadows[view.plan.lighting.shadows.clone()] {
            let layer = Some(view.images.shadow_layers[map.layer].raw());
            let depth = Attachment { layer, ..Attachment::new(maps, LoadOp::Clear) };
            let desc = PassDesc { color: None, depth: Some(depth), reads: &[] };
            self.pass_without_barriers(desc, |this, pass| {
                pass.bind_descriptor_set(0, view.set);
                this.casters(pass, map)
            })?;
        }
        Ok(())
    }

    fn casters(&mut self, pass: &mut RenderPass<'_>, map: &ShadowPlan) -> Result<(), GpuError> {
        let caster = ShadowConstants { clip_from_world: map.clip_from_world, ..Zeroable::zeroed() };
        pass.push_constants(&caster);
        for run in &self.plan.draws.shadows[map.runs.clone()] {
            let ShadowState { mask, is_closed, mirrored, deformed } = run.state;
            self.bind_meshes(pass, deformed);
            let cull = if is_closed { vk::CullModeFlags::BACK } else { vk::CullModeFlags::NONE };
            pass.set_raster(RasterState {
                cull,
                mirrored,
                depth_write: true,
                ..RasterState::OVERLAY
            });
            let program = if mask.is_some() { Program::MaskedShadow } else { Program::Shadow };
            self.bind_pipeline(pass, program, Features::default())?;
            if let Some(material) = mask.map(|index| &self.gpu_scene.materials.list[index]) {
                let from = &material.constants;
                pass.bind_descriptor_set(1, material.set);
                pass.push_constants(&ShadowConstants {
                    uv_rows: from.uv_rows,
                    alpha: from.base_color.w,
                    cutoff: from.cutoff,
                    ..caster
                });
            }
            self.draw_run(pass, run.calls.clone());
        }
        Ok(())
    }
}
