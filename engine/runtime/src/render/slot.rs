//! What each frame in flight has to itself.

use ash::vk;
use bytemuck::Pod;

use super::MAX_VIEWS;
use super::inputs::InputSets;
use super::panels::Panels;
use super::pipelines::Pipelines;
use super::plan::FramePlan;
use crate::gpu::{Buffer, Commands, DescriptorPool, Gpu, GpuError, Timestamps};

/// A mapped buffer that grows to hold what it is given.
pub(super) struct Stream {
    pub(super) buffer: Buffer,
    name: &'static str,
    usage: vk::BufferUsageFlags,
}

impl Stream {
    fn new(gpu: &Gpu, name: &'static str, usage: vk::BufferUsageFlags) -> Result<Self, GpuError> {
        Ok(Self { buffer: Buffer::mapped(gpu, name, 1 << 16, usage)?, name, usage })
    }

    /// Writes `items`, of which the first `kept` are there already, and says how many bytes that took.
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

/// A frame's plan, where the GPU can read it.
pub(super) struct Streams {
    pub(super) instances: Stream,
    pub(super) uniforms: Stream,
    pub(super) entries: Stream,
    pub(super) calls: Stream,
    pub(super) sprites: Stream,
    pub(super) quads: Stream,
    pub(super) panel_vertices: Stream,
    pub(super) panel_indices: Stream,
    /// The version of the scene's instances that `instances` starts with.
    version: Option<u64>,
}

impl Streams {
    /// Says how many bytes it wrote.
    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        plan: &FramePlan,
        panels: &Panels,
    ) -> Result<u64, GpuError> {
        let instances = &plan.instances;
        let kept = if self.version.take() == Some(instances.version) {
            instances.standing_count()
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
            + self.panel_vertices.fill(gpu, &panels.vertices, 0)?
            + self.panel_indices.fill(gpu, &panels.indices, 0)?)
    }
}

/// `commands` is first, so that dropping a slot waits for its frame before freeing the rest.
pub(super) struct Slot {
    pub(super) commands: Commands,
    pub(super) timestamps: Timestamps,
    pub(super) view_sets: DescriptorPool,
    pub(super) input_sets: InputSets,
    pub(super) streams: Streams,
    /// The number of the frame that it last submitted.
    pub(super) frame: u64,
}

impl Slot {
    pub(super) fn new(gpu: &Gpu, pipelines: &Pipelines) -> Result<Self, GpuError> {
        use vk::BufferUsageFlags as Usage;
        Ok(Self {
            commands: Commands::new(gpu, "frame")?,
            timestamps: Timestamps::new(gpu)?,
            view_sets: DescriptorPool::new(gpu, "views", &[(&pipelines.view_set, MAX_VIEWS)])?,
            input_sets: InputSets::new(gpu, &pipelines.texture_set)?,
            streams: Streams {
                instances: Stream::new(gpu, "instances", Usage::STORAGE_BUFFER)?,
                uniforms: Stream::new(gpu, "views", Usage::UNIFORM_BUFFER)?,
                entries: Stream::new(gpu, "visible instances", Usage::VERTEX_BUFFER)?,
                calls: Stream::new(gpu, "draw calls", Usage::INDIRECT_BUFFER)?,
                sprites: Stream::new(gpu, "sprites", Usage::VERTEX_BUFFER)?,
                quads: Stream::new(gpu, "HUD quads", Usage::VERTEX_BUFFER)?,
                panel_vertices: Stream::new(gpu, "panel vertices", Usage::VERTEX_BUFFER)?,
                panel_indices: Stream::new(gpu, "panel indices", Usage::INDEX_BUFFER)?,
                version: None,
            },
            frame: 0,
        })
    }
}
