//! The resources that each frame in flight owns.

use std::time::Instant;

use ash::vk;
use bytemuck::Pod;

use super::MAX_VIEWS;
use super::descriptor_cache::DescriptorCache;
use super::pipelines::{GpuVertex, Pipelines};
use super::plan::{FramePlan, GpuInstance, MAX_ENTRIES, MAX_INSTANCES};
use super::ui_meshes::UiMeshes;
use crate::gpu::{Buffer, CommandBuffer, DescriptorPool, Gpu, GpuError, Timestamps};

/// A larger buffer is filled by a copy. Without resizable BAR the CPU can reach only 256 MB of the
/// GPU's memory, and a mapped buffer that does not fit there is read across the bus by every pass.
const MAX_MAPPED_BYTES: usize = 8 << 20;
const DEFORMED: &str = "deformed vertices";
const GATHERED: &str = "gathered instances";

/// A buffer that the CPU fills, and that grows to fit its contents.
pub(super) struct DynamicBuffer {
    pub(super) buffer: Buffer,
    /// What the CPU writes, if `buffer` is too large to map.
    staging: Option<Buffer>,
    name: &'static str,
    usage: vk::BufferUsageFlags,
}

impl DynamicBuffer {
    fn new(gpu: &Gpu, name: &'static str, usage: vk::BufferUsageFlags) -> Result<Self, GpuError> {
        Ok(Self { buffer: Buffer::mapped(gpu, name, 1 << 16, usage)?, staging: None, name, usage })
    }

    /// Writes `items`, except the first `kept`, which the buffer already holds. Returns the bytes
    /// written.
    fn fill<T: Pod>(
        &mut self,
        commands: &CommandBuffer,
        items: &[T],
        kept: usize,
    ) -> Result<u64, GpuError> {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let mut start = kept * size_of::<T>();
        if bytes.len() > self.buffer.size() {
            let gpu = commands.gpu();
            let size = bytes.len().next_power_of_two();
            let is_staged = size > MAX_MAPPED_BYTES;
            let create = if is_staged { Buffer::device_local } else { Buffer::mapped };
            self.staging = is_staged.then(|| Buffer::staging(gpu, size)).transpose()?;
            self.buffer = create(gpu, self.name, size, self.usage)?;
            start = 0;
        }
        self.staging.as_mut().unwrap_or(&mut self.buffer).write(start, &bytes[start..]);
        if let Some(staging) = &self.staging {
            commands.copy_buffer(staging, &self.buffer, start..bytes.len());
        }
        Ok((bytes.len() - start) as u64)
    }
}

/// The buffers that hold one frame's plan on the GPU.
pub(super) struct DynamicBuffers {
    pub(super) instances: DynamicBuffer,
    pub(super) poses: DynamicBuffer,
    /// The vertices of deformed instances: in this frame's poses, and in the last frame's.
    pub(super) deformed: [Buffer; 2],
    pub(super) uniforms: DynamicBuffer,
    pub(super) entries: DynamicBuffer,
    /// The data of each entry's instance.
    pub(super) gathered: Buffer,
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
        commands: &CommandBuffer,
        plan: &FramePlan,
        ui: &UiMeshes,
    ) -> Result<u64, GpuError> {
        let instances = &plan.instances;
        let kept =
            if self.version.take() == Some(instances.version) { instances.static_count } else { 0 };
        let written = self.instances.fill(commands, &instances.packed, kept)?;
        self.version = Some(instances.version);
        let deforms = &instances.deforms;
        let bytes = deforms.vertex_count * size_of::<GpuVertex>();
        for (buffer, jobs) in self.deformed.iter_mut().zip([&deforms.jobs, &deforms.previous_jobs])
        {
            if !jobs.is_empty() && bytes > buffer.size() {
                *buffer = computed_buffer(commands.gpu(), DEFORMED, bytes.next_power_of_two())?;
            }
        }
        let bytes = plan.draws.entries.len() * size_of::<GpuInstance>();
        if bytes > self.gathered.size() {
            self.gathered = computed_buffer(commands.gpu(), GATHERED, bytes.next_power_of_two())?;
        }
        Ok(written
            + self.poses.fill(commands, &deforms.poses, 0)?
            + self.uniforms.fill(commands, &plan.uniforms, 0)?
            + self.entries.fill(commands, &plan.draws.entries, 0)?
            + self.calls.fill(commands, &plan.draws.calls, 0)?
            + self.sprites.fill(commands, &plan.sprites.list, 0)?
            + self.quads.fill(commands, &plan.quads, 0)?
            + self.ui_vertices.fill(commands, &ui.vertices, 0)?
            + self.ui_indices.fill(commands, &ui.indices, 0)?)
    }
}

/// A vertex buffer that a compute shader fills.
fn computed_buffer(gpu: &Gpu, name: &str, size: usize) -> Result<Buffer, GpuError> {
    use vk::BufferUsageFlags as Usage;
    let usage = Usage::STORAGE_BUFFER | Usage::VERTEX_BUFFER | Usage::TRANSFER_SRC;
    Buffer::device_local(gpu, name, size, usage)
}

/// One submission to the GPU's queue.
pub(super) struct Submission {
    pub(super) commands: CommandBuffer,
    pub(super) timestamps: Timestamps,
}

impl Submission {
    fn new(gpu: &Gpu, name: &str) -> Result<Self, GpuError> {
        Ok(Self { commands: CommandBuffer::new(gpu, name)?, timestamps: Timestamps::new(gpu)? })
    }
}

/// The submissions are first, so that dropping this waits for its frame before the rest is freed.
pub(super) struct FrameResources {
    pub(super) main: Submission,
    /// The targets that were left out of `main`, such as a headset's spectator window.
    pub(super) deferred: Submission,
    pub(super) view_sets: DescriptorPool,
    pub(super) descriptor_cache: DescriptorCache,
    pub(super) buffers: DynamicBuffers,
    /// The number of the frame that it last submitted.
    pub(super) number: u64,
    pub(super) submitted_at: Instant,
}

impl FrameResources {
    pub(super) fn new(gpu: &Gpu, pipelines: &Pipelines) -> Result<Self, GpuError> {
        use vk::BufferUsageFlags as Usage;
        Ok(Self {
            main: Submission::new(gpu, "frame")?,
            deferred: Submission::new(gpu, "deferred targets")?,
            view_sets: DescriptorPool::new(
                gpu,
                "views",
                &[
                    (&pipelines.view_set, MAX_VIEWS),
                    (&pipelines.storage_set, 2 + MAX_ENTRIES / MAX_INSTANCES),
                ],
            )?,
            descriptor_cache: DescriptorCache::new(gpu, &pipelines.texture_set)?,
            buffers: DynamicBuffers {
                instances: DynamicBuffer::new(gpu, "instances", Usage::STORAGE_BUFFER)?,
                poses: DynamicBuffer::new(gpu, "poses", Usage::STORAGE_BUFFER)?,
                deformed: [computed_buffer(gpu, DEFORMED, 0)?, computed_buffer(gpu, DEFORMED, 0)?],
                uniforms: DynamicBuffer::new(gpu, "views", Usage::UNIFORM_BUFFER)?,
                entries: DynamicBuffer::new(
                    gpu,
                    "visible instances",
                    Usage::VERTEX_BUFFER | Usage::STORAGE_BUFFER,
                )?,
                gathered: computed_buffer(gpu, GATHERED, 1 << 20)?,
                calls: DynamicBuffer::new(gpu, "draw calls", Usage::INDIRECT_BUFFER)?,
                sprites: DynamicBuffer::new(gpu, "sprites", Usage::VERTEX_BUFFER)?,
                quads: DynamicBuffer::new(gpu, "HUD quads", Usage::VERTEX_BUFFER)?,
                ui_vertices: DynamicBuffer::new(gpu, "UI vertices", Usage::VERTEX_BUFFER)?,
                ui_indices: DynamicBuffer::new(gpu, "UI indices", Usage::INDEX_BUFFER)?,
                version: None,
            },
            number: 0,
            submitted_at: Instant::now(),
        })
    }
}
