//! Buffers.

use std::ops::Range;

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

    /// A buffer in the CPU's memory, to copy from. [`mapped`](Self::mapped) would take it from the
    /// part of the GPU's memory that the CPU can reach, which may be only 256 MB.
    pub(crate) fn staging(gpu: &Gpu, size: usize) -> Result<Self, GpuError> {
        let usage = vk::BufferUsageFlags::TRANSFER_SRC;
        Self::new(gpu, "staging", size, usage, MemoryLocation::GpuToCpu)
    }

    /// A device-local buffer, to copy to.
    pub(crate) fn device_local(
        gpu: &Gpu,
        name: &str,
        size: usize,
        usage: vk::BufferUsageFlags,
    ) -> Result<Self, GpuError> {
        let usage = usage | vk::BufferUsageFlags::TRANSFER_DST;
        Self::new(gpu, name, size, usage, MemoryLocation::GpuOnly)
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
        commands.copy_buffer(self, &copy, 0..self.size);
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

impl CommandBuffer {
    /// Copies a range that both buffers hold, and makes it visible to all later reads.
    pub(crate) fn copy_buffer(&self, from: &Buffer, to: &Buffer, bytes: Range<usize>) {
        assert!(bytes.end <= from.size.min(to.size));
        if bytes.is_empty() {
            return;
        }
        let offset = bytes.start as u64;
        let region =
            vk::BufferCopy { src_offset: offset, dst_offset: offset, size: bytes.len() as u64 };
        // SAFETY: the buffer is recording, the range was checked, and callers keep both buffers
        // until the copy has finished.
        unsafe { self.device().cmd_copy_buffer(self.raw, from.raw(), to.raw(), &[region]) };
        self.barrier_after_transfers();
    }
}
