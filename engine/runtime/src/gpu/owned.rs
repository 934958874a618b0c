//! An RAII wrapper for Vulkan handles.

use ash::prelude::VkResult;
use ash::vk;

use super::device::Gpu;
use super::error::GpuError;

/// A handle type that is destroyed through the device.
pub(crate) trait Destroy: vk::Handle + Copy {
    /// # Safety
    /// The handle is `device`'s, and nothing uses it any more.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! destroyed_by {
    ($($handle:ident: $function:ident,)*) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: the caller meets this function's safety requirements.
                unsafe { device.$function(self, None) }
            }
        }
    )*};
}

destroyed_by! {
    Buffer: destroy_buffer,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    Fence: destroy_fence,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineCache: destroy_pipeline_cache,
    PipelineLayout: destroy_pipeline_layout,
    QueryPool: destroy_query_pool,
    Sampler: destroy_sampler,
    Semaphore: destroy_semaphore,
    ShaderModule: destroy_shader_module,
}

/// A named handle that is destroyed on drop.
pub(crate) struct Owned<T: Destroy> {
    raw: T,
    gpu: Gpu,
}

impl<T: Destroy> Owned<T> {
    /// Takes ownership of the result of a `create_…` call on `gpu`, and gives it a debug name.
    pub(super) fn new(gpu: &Gpu, name: &str, created: VkResult<T>) -> Result<Self, GpuError> {
        let raw = created.map_err(GpuError::from_vk)?;
        gpu.name(raw, name);
        Ok(Self { raw, gpu: gpu.clone() })
    }

    pub(crate) fn raw(&self) -> T {
        self.raw
    }

    pub(super) fn gpu(&self) -> &Gpu {
        &self.gpu
    }
}

impl<T: Destroy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the handle's one owner, which is kept until the work that uses it is done.
        unsafe { self.raw.destroy(self.gpu.device()) }
    }
}
