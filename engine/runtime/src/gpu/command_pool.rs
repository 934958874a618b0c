//! Owns a command pool and its host memory.

use std::sync::Arc;

use ash::vk;

use super::adapter::DeviceKind;
use super::arena::Arena;
use super::device::Gpu;
use super::error::GpuError;

/// A named pool that is destroyed on drop, with its buffers.
pub(super) struct CommandPool {
    pub(super) raw: vk::CommandPool,
    pub(super) gpu: Gpu,
    /// Only for a software driver: lavapipe allocates on the heap for every command, while GPU
    /// drivers pool their own memory.
    arena: Option<Arc<Arena>>,
}

impl CommandPool {
    pub(super) fn new(gpu: &Gpu, name: &str) -> Result<Self, GpuError> {
        let adapter = gpu.adapter();
        let arena = (adapter.info.kind == DeviceKind::Software).then(Arc::<Arena>::default);
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(adapter.queue_family);
        let callbacks = arena.as_deref().map(Arena::callbacks);
        // SAFETY: the family is the queue's, and the arena stays where it is until the pool is gone.
        let raw = unsafe { gpu.device().create_command_pool(&info, callbacks.as_ref()) }
            .map_err(GpuError::from_vk)?;
        gpu.name(raw, name);
        Ok(Self { raw, gpu: gpu.clone(), arena })
    }
}

impl Drop for CommandPool {
    fn drop(&mut self) {
        let callbacks = self.arena.as_deref().map(Arena::callbacks);
        // SAFETY: its owner has waited for its work, and it was made with these callbacks.
        unsafe { self.gpu.device().destroy_command_pool(self.raw, callbacks.as_ref()) }
    }
}
