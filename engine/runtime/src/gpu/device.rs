//! The logical device, its one queue and its memory.

use std::ffi::CString;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::{ext, khr, vk};
use glam::UVec2;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationSizes, MemoryLocation};
use winit::window::Window;

use super::adapter::{Adapter, DeviceInfo};
use super::error::GpuError;
use super::instance::{Instance, Loader, VulkanFactory};
use super::pipeline_store::PipelineStore;
use super::surface::Surface;
use super::validation::Validation;

/// Kept small, because a software driver or an integrated GPU takes each block from system memory.
const MEMORY_BLOCK_BYTES: u64 = 32 << 20;

/// Which device to open, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GpuOptions {
    /// Part of the device's name, ignoring case. With `None`, a discrete GPU is preferred.
    pub name: Option<String>,
    /// Turns on the validation layer, with its synchronization checks.
    pub validate: bool,
    /// Where compiled pipelines are kept between runs, if anywhere.
    pub pipeline_store: Option<Arc<dyn PipelineStore>>,
}

/// A Vulkan device. Clones share it, and it is destroyed after the last object created from it.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

/// Fields drop in declaration order, which is the order that Vulkan requires.
struct Shared {
    allocator: Mutex<Allocator>,
    allocated_bytes: AtomicU64,
    queue: Mutex<vk::Queue>,
    debug: Option<ext::debug_utils::Device>,
    adapter: Adapter,
    presents: bool,
    pipeline_store: Option<Arc<dyn PipelineStore>>,
    device: Device,
    instance: Arc<Instance>,
}

struct Device(ash::Device);

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: every object holds a `Gpu`, and all work is waited for by what submitted it.
        unsafe { self.0.destroy_device(None) }
    }
}

impl GpuOptions {
    /// Selects the device whose name contains `name`, or the preferred device if it is `None`.
    pub fn new(name: Option<&str>, validate: bool) -> Self {
        Self { name: name.map(str::to_owned), validate, pipeline_store: None }
    }
}

impl Gpu {
    /// Opens a device that draws only to [`Offscreen`](super::Offscreen) targets.
    pub fn headless(options: &GpuOptions) -> Result<Self, GpuError> {
        Self::open(&Loader, options, None)
    }

    /// Opens a device that can also present to `window`.
    pub(crate) fn for_window(options: &GpuOptions, window: &Window) -> Result<Self, GpuError> {
        Self::open(&Loader, options, Some(window))
    }

    /// The device's name, driver and type.
    pub fn info(&self) -> &DeviceInfo {
        &self.0.adapter.info
    }

    /// The count of validation messages, which stays 0 unless validation is on.
    pub fn validation(&self) -> Validation {
        self.0.instance.validation.clone()
    }

    /// The memory of all buffers and images, except swapchain images.
    pub(crate) fn allocated_bytes(&self) -> u64 {
        self.0.allocated_bytes.load(Ordering::Relaxed)
    }

    pub(crate) fn open(
        provider: &dyn VulkanFactory,
        options: &GpuOptions,
        window: Option<&Window>,
    ) -> Result<Self, GpuError> {
        let extensions = window.map(Surface::extensions).transpose()?.unwrap_or_default();
        let instance = Arc::new(Instance::new(provider, extensions, options.validate)?);
        let surface = window.map(|window| Surface::new(&instance, window)).transpose()?;
        let adapters = Adapter::list(provider, &instance, surface.as_ref())?;
        let adapter = Adapter::choose(adapters, options.name.as_deref())?;
        let presents = window.is_some();
        let runtime = provider.is_foreign().then(|| instance.validation.clone().foreign_calls());
        let device = create_device(provider, &instance, &adapter, presents)?;
        drop(runtime);
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: device.0.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(MEMORY_BLOCK_BYTES, MEMORY_BLOCK_BYTES),
        });
        let debug = || ext::debug_utils::Device::new(&instance.raw, &device.0);
        Ok(Self(Arc::new(Shared {
            allocator: Mutex::new(allocator.map_err(GpuError::from_allocator)?),
            allocated_bytes: AtomicU64::new(0),
            // SAFETY: the device was made with one queue of this family.
            queue: Mutex::new(unsafe { device.0.get_device_queue(adapter.queue_family, 0) }),
            debug: instance.has_debug_utils.then(debug),
            adapter,
            presents,
            pipeline_store: options.pipeline_store.clone(),
            device,
            instance,
        })))
    }

    pub(crate) fn depth_format(&self) -> vk::Format {
        self.0.adapter.depth_format
    }

    pub(crate) fn has_packed_float(&self) -> bool {
        self.0.adapter.has_packed_float
    }

    /// Whether colour and depth images can have two samples. They can always have four.
    pub(crate) fn has_two_samples(&self) -> bool {
        let limits = &self.0.adapter.properties.limits;
        (limits.framebuffer_color_sample_counts & limits.framebuffer_depth_sample_counts)
            .contains(vk::SampleCountFlags::TYPE_2)
    }

    /// The view mask of each pass that it takes to draw an image with this many layers.
    pub(crate) fn view_masks(&self, layers: u32) -> &'static [u32] {
        match layers {
            1 => &[0],
            _ if self.0.adapter.has_broken_multiview => &[0b01, 0b10],
            _ => &[0b11],
        }
    }

    /// Checks an image's size against the device's image and framebuffer limits.
    pub(crate) fn check_size(&self, what: &str, size: UVec2) -> Result<(), GpuError> {
        let limits = &self.0.adapter.properties.limits;
        let limit = limits.max_image_dimension2_d.min(limits.max_framebuffer_width);
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GpuError::BadSize {
                what: what.into(),
                width: size.x,
                height: size.y,
                limit,
            });
        }
        Ok(())
    }

    pub(super) fn wait_idle(&self) -> Result<(), GpuError> {
        // SAFETY: the queue is locked for the call.
        unsafe { self.device().queue_wait_idle(*self.queue()) }.map_err(GpuError::from_vk)
    }

    pub(super) fn device(&self) -> &ash::Device {
        &self.0.device.0
    }

    pub(super) fn instance(&self) -> &Arc<Instance> {
        &self.0.instance
    }

    pub(super) fn adapter(&self) -> &Adapter {
        &self.0.adapter
    }

    pub(super) fn presents(&self) -> bool {
        self.0.presents
    }

    pub(super) fn pipeline_store(&self) -> Option<&dyn PipelineStore> {
        self.0.pipeline_store.as_deref()
    }

    pub(super) fn debug(&self) -> Option<&ext::debug_utils::Device> {
        self.0.debug.as_ref()
    }

    pub(super) fn queue(&self) -> MutexGuard<'_, vk::Queue> {
        self.0.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Names an object for debuggers and validation messages.
    pub(super) fn name(&self, handle: impl vk::Handle, name: &str) {
        let (Some(debug), Ok(name)) = (self.debug(), CString::new(name)) else { return };
        let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle);
        // SAFETY: the handle is a live object of this device. A failure only loses the name.
        let _ = unsafe { debug.set_debug_utils_object_name(&info.object_name(&name)) };
    }

    pub(super) fn allocate(
        &self,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Memory, GpuError> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc = AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        let allocation = self.allocator().allocate(&desc).map_err(GpuError::from_allocator)?;
        self.0.allocated_bytes.fetch_add(allocation.size(), Ordering::Relaxed);
        Ok(Memory { allocation, gpu: self.clone() })
    }

    fn allocator(&self) -> MutexGuard<'_, Allocator> {
        self.0.allocator.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The allocation of one buffer or image. It is freed on drop.
pub(super) struct Memory {
    pub(super) allocation: Allocation,
    gpu: Gpu,
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.gpu.0.allocated_bytes.fetch_sub(self.allocation.size(), Ordering::Relaxed);
        // Freeing fails only for an allocation from another allocator.
        let _ = self.gpu.allocator().free(std::mem::take(&mut self.allocation));
    }
}

fn create_device(
    provider: &dyn VulkanFactory,
    instance: &Instance,
    adapter: &Adapter,
    presents: bool,
) -> Result<Device, GpuError> {
    let queues = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(adapter.queue_family)
        .queue_priorities(&[1.0])];
    let features = vk::PhysicalDeviceFeatures::default()
        .depth_clamp(true)
        .multi_draw_indirect(adapter.has_multi_draw)
        .draw_indirect_first_instance(adapter.has_multi_draw)
        .sampler_anisotropy(adapter.info.has_anisotropy);
    // Every Vulkan 1.3 device has these.
    let mut features_1_1 = vk::PhysicalDeviceVulkan11Features::default().multiview(true);
    let mut features_1_3 = vk::PhysicalDeviceVulkan13Features::default()
        .dynamic_rendering(true)
        .synchronization2(true);
    let mut subset = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
    let mut present_id = vk::PhysicalDevicePresentIdFeaturesKHR::default().present_id(true);
    let mut present_wait = vk::PhysicalDevicePresentWaitFeaturesKHR::default().present_wait(true);
    let mut info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_features(&features)
        .push_next(&mut features_1_1)
        .push_next(&mut features_1_3);

    let mut extensions = Vec::new();
    if presents {
        extensions.push(khr::swapchain::NAME.as_ptr());
    }
    if presents && adapter.info.has_present_wait {
        extensions.extend([khr::present_id::NAME.as_ptr(), khr::present_wait::NAME.as_ptr()]);
        info = info.push_next(&mut present_id).push_next(&mut present_wait);
    }
    if adapter.is_portability_subset {
        // Comparison samplers are optional in the portability subset, so enable all that it
        // supports.
        let mut query = vk::PhysicalDeviceFeatures2::default().push_next(&mut subset);
        // SAFETY: the device offers the extension that defines this structure.
        unsafe { instance.raw.get_physical_device_features2(adapter.raw, &mut query) };
        extensions.push(khr::portability_subset::NAME.as_ptr());
        info = info.push_next(&mut subset);
    }
    let info = info.enabled_extension_names(&extensions);
    provider.create_device(&instance.raw, adapter.raw, &info).map(Device).map_err(GpuError::from_vk)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Other tests assert that the count is 0, so prove that it can rise.
    #[test]
    fn validation_counts_a_leak() {
        let gpu = Gpu::headless(&GpuOptions::new(None, true)).unwrap();
        let validation = gpu.validation();
        // SAFETY: a valid call; the semaphore is then leaked on purpose.
        unsafe { gpu.device().create_semaphore(&Default::default(), None) }.unwrap();
        assert_eq!(validation.count(), 0);
        drop(gpu);
        assert_eq!(validation.count(), 1);
    }
}
