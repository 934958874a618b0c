//! The resources that each frame in flight owns.

use ash::vk;
use bytemuck::Pod;

use super::MAX_VIEWS;
use super::descriptor_cache::DescriptorCache;
use super::pipelines::Pipelines;
use super::plan::FramePlan;
use super::ui_meshes::UiMeshes;
use crate::gpu::{Buffer, CommandBuffer, DescriptorPool, Gpu, GpuError, Timestamps};

/// A host-visible buffer that grows to fit its contents.
pub(super) struct DynamicBuffer {
    pub(super) buffer: Buffer,
    name: &'static str,
    usage: vk::BufferUsageFlags,
}

impl DynamicBuffer {
    fn new(gpu: &Gpu, name: &'static str, usage: vk::BufferUsageFlags) -> Result<Self, GpuError> {
        Ok(Self { buffer: Buffer::mapped(gpu, name, 1 << 16, usage)?, name, usage })
    }

    /// Writes `items`, except the first `kept`, which the buffer already holds. Returns the bytes
    /// written.
    fn fill<T: Pod>(&mut self, gpu: &Gpu, items: &[T], mut kept: usize) -> Result<u64, GpuError> {
        if size_of_val(items) > self.buffer.size() {
            self.buffer =
                Buffer::mapped(gpu, self.name, size_of_val(items).next_power_of_two(), self.usage)?;
            kept = 0;
        }
        let fresh: &[u8] = bytemuck::cast_slice(&items[kept..]);
        self.buffer.write(kept * size_of::<T>(), fresh);
        Ok(fresh.len() as u64)
    }
}

/// The buffers that hold one frame's plan on the GPU.
pub(super) struct DynamicBuffers {
    pub(super) instances: DynamicBuffer,
    pub(super) uniforms: DynamicBuffer,
    pub(super) entries: DynamicBuffer,
    pub(super) calls: DynamicBuffer,
    pub(super) sprites: DynamicBuffer,
    pub(super) quads: DynamicBuffer,
    pub(super) ui_vertices: DynamicBuffer,
    pub(super) ui_indices: DynamicBuffer,
    /// The version of the static instances at the start of `instances`.
    version: Option<u64>,
}

impl DynamicBuffers {
    /// Writes the frame's data, and returns the bytes written.
    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        plan: &FramePlan,
        ui: &UiMeshes,
    ) -> Result<u64, GpuError> {
        let instances = &plan.instances;
        let kept = if self.version.take() == Some(instances.version) {
            instances.static_count()
        } else {
            0
        };
        let written = self.instances.fill(gpu, &instances.packed, kept)?;
        self.version = Some(instances.version);
        Ok(written
            + self.uniforms.fill(gpu, &plan.uniforms, 0)?
            + self.entries.fill(gpu, &plan.draws.entries, 0)?
            + self.calls.fill(gpu, &plan.draws.calls, 0)?
            + self.sprites.fill(gpu, &plan.sprites.list, 0)?
            + self.quads.fill(gpu, &plan.quads, 0)?
            + self.ui_vertices.fill(gpu, &ui.vertices, 0)?
            + self.ui_indices.fill(gpu, &ui.indices, 0)?)
    }
}

/// `commands` is first, so that dropping this waits for its frame before the rest is freed.
pub(super) struct FrameResources {
    pub(super) commands: CommandBuffer,
    pub(super) timestamps: Timestamps,
    pub(super) view_sets: DescriptorPool,
    pub(super) descriptor_cache: DescriptorCache,
    pub(super) buffers: DynamicBuffers,
    /// The number of the frame that it last submitted.
    pub(super) number: u64,
}

impl FrameResources {
    pub(super) fn new(gpu: &Gpu, pipelines: &Pipelines) -> Result<Self, GpuError> {
        use vk::BufferUsageFlags as Usage;
        Ok(Self {
            commands: CommandBuffer::new(gpu, "frame")?,
            timestamps: Timestamps::new(gpu)?,
            view_sets: DescriptorPool::new(gpu, "views", &[(&pipelines.view_set, MAX_VIEWS)])?,
            descriptor_cache: DescriptorCache::new(gpu, &pipelines.texture_set)?,
            buffers: DynamicBuffers {
                instances: DynamicBuffer::new(gpu, "instances", Usage::STORAGE_BUFFER)?,
                uniforms: DynamicBuffer::new(gpu, "views", Usage::UNIFORM_BUFFER)?,
                entries: DynamicBuffer::new(gpu, "visible instances", Usage::VERTEX_BUFFER)?,
                calls: DynamicBuffer::new(gpu, "draw calls", Usage::INDIRECT_BUFFER)?,
                sprites: DynamicBuffer::new(gpu, "sprites", Usage::VERTEX_BUFFER)?,
                quads: DynamicBuffer::new(gpu, "HUD quads", Usage::VERTEX_BUFFER)?,
                ui_vertices: DynamicBuffer::new(gpu, "UI vertices", Usage::VERTEX_BUFFER)?,
                ui_indices: DynamicBuffer::new(gpu, "UI indices", Usage::INDEX_BUFFER)?,
                version: None,
            },
            number: 0,
        })
    }
}
