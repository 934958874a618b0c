//! The state and helpers that all passes share.

use std::ops::Range;

use ash::vk;
use sightline_shaders::Features;

use super::images::ViewImages;
use crate::gpu::{Barriers, CommandBuffer, DescriptorPool, GpuError, Image, PassDesc, RenderPass};
use crate::render::debris_buffers::DebrisCache;
use crate::render::descriptor_cache::DescriptorCache;
use crate::render::frame_resources::DynamicBuffers;
use crate::render::gpu_scene::{GpuScene, SharedResources};
use crate::render::pipelines::{PipelineKey, Pipelines, Program};
use crate::render::plan::{FramePlan, ViewPlan};
use crate::render::quality::Settings;
use crate::render::ui_meshes::UiMeshes;

pub(in crate::render) struct Recorder<'a> {
    pub(in crate::render) commands: &'a CommandBuffer,
    pub(in crate::render) view_sets: &'a DescriptorPool,
    pub(in crate::render) descriptor_cache: &'a mut DescriptorCache,
    pub(in crate::render) buffers: &'a DynamicBuffers,
    pub(in crate::render) pipelines: &'a mut Pipelines,
    pub(in crate::render) shared: &'a SharedResources,
    pub(in crate::render) gpu_scene: &'a GpuScene,
    pub(in crate::render) settings: &'a Settings,
    pub(in crate::render) plan: &'a FramePlan,
    pub(in crate::render) debris_cache: &'a DebrisCache,
    pub(in crate::render) ui: &'a UiMeshes,
}

/// The plan, images and descriptor set of the view that is being recorded.
#[derive(Clone, Copy)]
pub(super) struct ViewContext<'a> {
    /// Its place among the frame's views.
    pub(super) index: usize,
    pub(super) plan: &'a ViewPlan,
    pub(super) images: &'a ViewImages,
    pub(super) set: vk::DescriptorSet,
}

impl<'a> Recorder<'a> {
    /// Records a pass, and the barriers before it.
    pub(super) fn pass(
        &mut self,
        desc: PassDesc<'_>,
        body: impl FnMut(&mut Self, &mut RenderPass<'a>) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        desc.add_barriers(&mut Barriers::new(self.commands), false);
        self.pass_without_barriers(desc, body)
    }

    pub(super) fn pass_without_barriers(
        &mut self,
        desc: PassDesc<'_>,
        mut body: impl FnMut(&mut Self, &mut RenderPass<'a>) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        RenderPass::record(self.commands, self.pipelines.layout(), desc, |pass| body(self, pass))
    }

    pub(super) fn bind_pipeline(
        &mut self,
        pass: &mut RenderPass<'_>,
        program: Program,
        features: Features,
    ) -> Result<(), GpuError> {
        pass.bind_pipeline(self.pipelines.get(PipelineKey::new(
            program,
            features,
            pass.formats(),
        ))?);
        Ok(())
    }

    pub(super) fn bind_meshes(&self, pass: &mut RenderPass<'_>, is_deformed: bool) {
        let [deformed, _] = &self.buffers.deformed;
        pass.bind_vertex_buffer(0, &self.buffers.entries.buffer);
        pass.bind_vertex_buffer(1, &self.buffers.gathered);
        pass.bind_vertex_buffer(
            2,
            if is_deformed { deformed } else { &self.gpu_scene.meshes.vertices },
        );
        pass.bind_index_buffer(&self.gpu_scene.meshes.indices);
    }

    pub(super) fn draw_run(&self, pass: &RenderPass<'_>, run: Range<usize>) {
        pass.draw_run(&self.plan.draws.calls, &self.buffers.calls.buffer, run);
    }

    /// A descriptor set that samples `images`. Any that an earlier pass drew must also be in the
    /// pass's `reads`.
    pub(super) fn input_set<const N: usize>(
        &mut self,
        images: [&Image; N],
        sampler: vk::Sampler,
    ) -> Result<vk::DescriptorSet, GpuError> {
        self.descriptor_cache.get(&self.pipelines.texture_set, images, sampler)
    }
}
