//! A command buffer with its fence.

use std::cell::Cell;
use std::ffi::CStr;

use ash::vk;

use super::command_pool::CommandPool;
use super::device::Gpu;
use super::error::GpuError;
use super::owned::Owned;
use super::state::BoundState;
use super::target::Target;

type Scope = (vk::PipelineStageFlags2, vk::AccessFlags2);

/// A reusable command buffer: record, submit, wait, and record again. Dropping it waits for the
/// GPU, so declare it before the fields that its commands use.
pub(crate) struct CommandBuffer {
    pub(super) raw: vk::CommandBuffer,
    /// The state that the last render pass left bound.
    pub(super) bound: Cell<BoundState>,
    pool: CommandPool,
    fence: Owned<vk::Fence>,
    in_flight: bool,
    signals: Vec<vk::SemaphoreSubmitInfo<'static>>,
}

impl CommandBuffer {
    pub(crate) fn new(gpu: &Gpu, name: &str) -> Result<Self, GpuError> {
        let device = gpu.device();
        let pool = CommandPool::new(gpu, name)?;
        // SAFETY: the default fence is valid.
        let fence =
            Owned::new(gpu, name, unsafe { device.create_fence(&Default::default(), None) })?;
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool.raw);
        // SAFETY: the pool is live, and frees the buffer with itself.
        let buffers = unsafe { device.allocate_command_buffers(&info.command_buffer_count(1)) };
        let raw = buffers.map_err(GpuError::from_vk)?[0];
        gpu.name(raw, name);
        Ok(Self { raw, bound: Cell::default(), pool, fence, in_flight: false, signals: Vec::new() })
    }

    /// Blocks until the last submission has finished. Returns false if none was pending.
    pub(crate) fn wait(&mut self) -> Result<bool, GpuError> {
        if self.in_flight {
            // SAFETY: the fence was submitted, so it will be signalled or the device lost.
            unsafe { self.device().wait_for_fences(&[self.fence.raw()], true, u64::MAX) }
                .map_err(GpuError::from_vk)?;
        }
        Ok(std::mem::take(&mut self.in_flight))
    }

    /// Waits for the last submission, resets the buffer and begins recording.
    pub(crate) fn begin(&mut self) -> Result<(), GpuError> {
        self.wait()?;
        self.bound.take();
        let once = vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT;
        let device = self.device();
        let info = vk::CommandBufferBeginInfo::default().flags(once);
        // SAFETY: the buffer is not in flight, and `&mut self` has the pool to itself.
        unsafe {
            let reset = device.reset_command_pool(self.pool.raw, Default::default());
            reset.and_then(|()| device.begin_command_buffer(self.raw, &info))
        }
        .map_err(GpuError::from_vk)
    }

    /// Ends recording and submits. It signals the semaphores of `targets`.
    pub(crate) fn submit(&mut self, targets: &[Target<'_>]) -> Result<(), GpuError> {
        let at_end =
            vk::SemaphoreSubmitInfo::default().stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS);
        self.signals.clear();
        self.signals.extend(targets.iter().filter_map(|it| Some(at_end.semaphore(it.signal?))));
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(self.raw)];
        let info = vk::SubmitInfo2::default()
            .command_buffer_infos(&buffers)
            .signal_semaphore_infos(&self.signals);
        let device = self.device();
        let fence = self.fence.raw();
        // SAFETY: the buffer is recording, the fence is idle and the queue is locked for the call.
        unsafe {
            (device.end_command_buffer(self.raw))
                .and_then(|()| device.reset_fences(&[fence]))
                .and_then(|()| device.queue_submit2(*self.gpu().queue(), &[info], fence))
        }
        .map_err(GpuError::from_vk)?;
        self.in_flight = true;
        for target in targets.iter() {
            target.drawn.set(true);
        }
        Ok(())
    }

    /// Begins a debug label region, or ends the last one if `name` is `None`.
    pub(super) fn label(&self, name: Option<&CStr>) {
        let Some(debug) = self.gpu().debug() else { return };
        let label = |name| vk::DebugUtilsLabelEXT::default().label_name(name);
        // SAFETY: the buffer is recording, and callers pair each opening with a closing.
        unsafe {
            match name {
                Some(name) => debug.cmd_begin_debug_utils_label(self.raw, &label(name)),
                None => debug.cmd_end_debug_utils_label(self.raw),
            }
        }
    }

    /// A barrier that makes earlier transfer writes visible to all later reads, including the
    /// host's.
    pub(super) fn barrier_after_transfers(&self) {
        use vk::{AccessFlags2 as A, PipelineStageFlags2 as S};
        self.memory_barrier(
            (S::TRANSFER, A::TRANSFER_WRITE),
            (S::ALL_COMMANDS | S::HOST, A::MEMORY_READ),
        );
    }

    /// A global memory barrier. Each scope is a stage mask and an access mask.
    pub(super) fn memory_barrier(&self, before: Scope, after: Scope) {
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(before.0)
            .src_access_mask(before.1)
            .dst_stage_mask(after.0)
            .dst_access_mask(after.1)];
        let info = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: the buffer is recording, outside a pass.
        unsafe { self.device().cmd_pipeline_barrier2(self.raw, &info) }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.pool.gpu
    }

    pub(super) fn device(&self) -> &ash::Device {
        self.gpu().device()
    }
}

impl Drop for CommandBuffer {
    fn drop(&mut self) {
        // Waiting fails only on a lost device, whose objects may all be destroyed.
        let _ = self.wait();
    }
}
