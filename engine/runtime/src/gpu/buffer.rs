//! Buffers.

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::command_buffer::CommandBuffer;
use super::device::{Gpu, Memory};
use super::error::GpuError;
use super::owned::Owned;

pub(crate) struct Buffer {
    handle: Owned<vk::Buffer>,
    memory: Memory,
    size: usize,
}

impl Buffer {
    /// A host-visible buffer, which the CPU writes and the GPU reads directly.
    pub(crate) fn mapped(
        gpu: &Gpu,
        name: &str,
        size: usize,
        usage: vk::BufferUsageFlags,
    ) -> Result<Self, GpuError> {
        Self::new(gpu, name, size, usage, MemoryLocation::CpuToGpu)
    }

    /// A device-local storage buffer, which only shaders write.
    pub(crate) fn storage(gpu: &Gpu, name: &str, size: usize) -> Result<Self, GpuError> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::TRANSFER_SRC;
        Self::new(gpu, name, size, usage, MemoryLocation::GpuOnly)
    }

    /// Waits for all submitted work, and copies a [`storage`](Self::storage) buffer to the CPU.
    pub(crate) fn read_back(&self) -> Result<Vec<u8>, GpuError> {
        let gpu = self.handle.gpu();
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let copy = Self::new(gpu, "read-back", self.size, usage, MemoryLocation::GpuToCpu)?;
        let mut commands = CommandBuffer::new(gpu, "read-back")?;
        commands.begin()?;
        let region = [vk::BufferCopy::default().size(self.size as u64)];
        // SAFETY: the buffers are of one size, and outlive the wait below.
        unsafe { gpu.device().cmd_copy_buffer(commands.raw, self.raw(), copy.raw(), &region) };
        commands.barrier_after_transfers();
        commands.submit(&[])?;
        commands.wait()?;
        Ok(copy.bytes().to_vec())
    }

    pub(super) fn new(
        gpu: &Gpu,
        name: &str,
        size: usize,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self, GpuError> {
        let device = gpu.device();
        // Vulkan has no empty buffers.
        let size = size.max(4);
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: `info` is complete and valid.
        let handle = Owned::new(gpu, name, unsafe { device.create_buffer(&info, None) })?;
        // SAFETY: the buffer was just made on this device.
        let requirements = unsafe { device.get_buffer_memory_requirements(handle.raw()) };
        let memory = gpu.allocate(name, requirements, location, true)?;
        let allocation = &memory.allocation;
        // SAFETY: the memory meets the buffer's requirements, and is freed after it.
        unsafe {
            device.bind_buffer_memory(handle.raw(), allocation.memory(), allocation.offset())
        }
        .map_err(GpuError::from_vk)?;
        Ok(Self { handle, memory, size })
    }

    pub(crate) fn raw(&self) -> vk::Buffer {
        self.handle.raw()
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Copies into a mapped buffer. It must be large enough, and the GPU must not be reading it.
    pub(crate) fn write(&mut self, offset: usize, bytes: &[u8]) {
        let mapped = self.memory.allocation.mapped_slice_mut().unwrap_or_default();
        mapped[offset..offset + bytes.len()].copy_from_slice(bytes);
    }

    /// The contents of a mapped buffer.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.memory.allocation.mapped_slice().unwrap_or_default()[..self.size]
    }
}
