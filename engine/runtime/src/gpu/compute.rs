//! Compute pipelines and dispatches.

use ash::vk;
use bytemuck::Pod;

use super::command_buffer::CommandBuffer;
use super::descriptors::ALL_STAGES;
use super::error::GpuError;
use super::owned::Owned;
use super::pipeline::{create_pipeline, shader_module};
use super::pipeline_cache::{Compiled, PipelineCache};

impl Compiled {
    pub(crate) fn compute(
        layout: &Owned<vk::PipelineLayout>,
        cache: &PipelineCache,
        name: &str,
        code: &[u32],
    ) -> Result<Self, GpuError> {
        let gpu = layout.gpu();
        let module = shader_module(layout.gpu(), name, code)?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module.raw())
            .name(c"main");
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout.raw());
        create_pipeline(gpu, name, |feedback| {
            let info = info.push_next(feedback);
            // SAFETY: all that `info` points to is live, and the shader matches the layout.
            unsafe { gpu.device().create_compute_pipelines(cache.raw(), &[info], None) }
        })
    }
}

/// A sequence of independent dispatches. It begins with a barrier against earlier use of storage
/// buffers, and on drop adds one that makes its writes visible to later commands.
pub(crate) struct ComputePass<'a> {
    commands: &'a CommandBuffer,
    layout: vk::PipelineLayout,
}

impl<'a> ComputePass<'a> {
    pub(crate) fn begin(
        commands: &'a CommandBuffer,
        layout: vk::PipelineLayout,
        pipeline: vk::Pipeline,
    ) -> Self {
        use vk::{AccessFlags2 as A, PipelineStageFlags2 as S};
        commands.memory_barrier(
            (S::COMPUTE_SHADER | S::VERTEX_SHADER | S::FRAGMENT_SHADER, A::SHADER_WRITE),
            (S::COMPUTE_SHADER, A::SHADER_READ | A::SHADER_WRITE),
        );
        // SAFETY: the buffer is recording, outside a pass, and this is a compute pipeline.
        unsafe {
            commands.device().cmd_bind_pipeline(
                commands.raw,
                vk::PipelineBindPoint::COMPUTE,
                pipeline,
            )
        };
        Self { commands, layout }
    }

    /// Binds `set` at `index`, pushes `constants` and dispatches `groups` workgroups.
    pub(crate) fn dispatch<T: Pod>(
        &self,
        index: usize,
        set: vk::DescriptorSet,
        constants: &T,
        groups: u32,
    ) {
        const { assert!(size_of::<T>() <= 128) };
        let device = self.commands.device();
        let raw = self.commands.raw;
        let point = vk::PipelineBindPoint::COMPUTE;
        // SAFETY: the pipeline is bound, and the set and the constants are all that it reads.
        unsafe {
            device.cmd_bind_descriptor_sets(raw, point, self.layout, index as u32, &[set], &[]);
            device.cmd_push_constants(
                raw,
                self.layout,
                ALL_STAGES,
                0,
                bytemuck::bytes_of(constants),
            );
            device.cmd_dispatch(raw, groups, 1, 1);
        }
    }
}

impl Drop for ComputePass<'_> {
    fn drop(&mut self) {
        use vk::{AccessFlags2 as A, PipelineStageFlags2 as S};
        self.commands.memory_barrier(
            (S::COMPUTE_SHADER, A::SHADER_WRITE),
            (S::ALL_COMMANDS, A::MEMORY_READ),
        );
    }
}
