//! Finds the active OpenXR runtime and its headset, and opens the GPU that they require.

use std::cell::OnceCell;
use std::ptr;

use ash::prelude::VkResult;
use ash::vk::{self, Handle};
use openxr as xr;
use openxr::sys::platform::VkGetInstanceProcAddr;
use winit::window::Window;

use super::error::{XrError, to_xr_error};
use crate::gpu::{Gpu, GpuOptions, VulkanFactory};

/// The names of the active runtime and of its headset, or why there is none.
pub fn describe_runtime() -> Result<String, XrError> {
    let runtime = Runtime::find()?;
    Ok(format!("{}, with {}", runtime.name, runtime.headset()?))
}

/// A runtime that has a headset.
pub(crate) struct Runtime {
    pub(super) instance: xr::Instance,
    pub(super) system: xr::SystemId,
    pub(super) name: String,
    pub(super) supports_depth: bool,
    /// `vkGetInstanceProcAddr`, saved when the instance is created.
    vulkan: OnceCell<VkGetInstanceProcAddr>,
}

impl Runtime {
    /// Loads the OpenXR loader dynamically, so that the program starts without one installed.
    pub(crate) fn find() -> Result<Self, XrError> {
        // SAFETY: the system's OpenXR loader is trusted, and the instance keeps it loaded.
        let entry = unsafe { xr::Entry::load(&()) }.map_err(|_| XrError::NoLoader)?;
        let absent = |result| XrError::NoRuntime(format!("{result:?}"));
        let offered = entry.enumerate_extensions().map_err(absent)?;
        if !offered.khr_vulkan_enable2 {
            return Err(XrError::Lacks("XR_KHR_vulkan_enable2"));
        }
        let supports_depth = offered.khr_composition_layer_depth;
        let mut wanted = xr::ExtensionSet::default();
        wanted.khr_vulkan_enable2 = true;
        wanted.khr_composition_layer_depth = supports_depth;
        wanted.fb_display_refresh_rate = offered.fb_display_refresh_rate;
        let application = xr::ApplicationInfo {
            application_name: "Sightline",
            application_version: 0,
            engine_name: "Sightline",
            engine_version: 0,
            api_version: xr::Version::new(1, 0, 0),
        };
        let instance = entry.create_instance(&application, &wanted, &[], &()).map_err(absent)?;
        let about = instance.properties().map_err(to_xr_error)?;
        let name = format!("{} {}", about.runtime_name, about.runtime_version);
        let system = instance.system(xr::FormFactor::HEAD_MOUNTED_DISPLAY);
        let system = system.map_err(|_| XrError::NoHeadset(name.clone()))?;
        Ok(Self { instance, system, name, supports_depth, vulkan: OnceCell::new() })
    }

    pub(super) fn headset(&self) -> Result<String, XrError> {
        Ok(self.instance.system_properties(self.system).map_err(to_xr_error)?.system_name)
    }

    /// Opens the GPU that drives the headset, able to present to `window` as well.
    pub(crate) fn open_gpu(
        &self,
        options: &GpuOptions,
        window: Option<&Window>,
    ) -> Result<Gpu, XrError> {
        // This call is required before creating a session. The maximum version that it reports is
        // only the newest that the runtime was tested with, so it is ignored.
        let needs =
            self.instance.graphics_requirements::<xr::Vulkan>(self.system).map_err(to_xr_error)?;
        let least = needs.min_api_version_supported;
        if (least.major(), least.minor()) > (1, 3) {
            return Err(XrError::Lacks("support for Vulkan 1.3"));
        }
        Ok(Gpu::open(self, options, window)?)
    }
}

/// The Vulkan error to report when the OpenXR runtime refuses a call.
const REFUSED: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;

impl VulkanFactory for Runtime {
    fn is_foreign(&self) -> bool {
        true
    }

    fn create_instance(
        &self,
        entry: &ash::Entry,
        info: &vk::InstanceCreateInfo<'_>,
    ) -> VkResult<ash::Instance> {
        // SAFETY: both crates declare the same C signature. `info` is borrowed for the call, and
        // the returned instance belongs to `entry`.
        unsafe {
            let vulkan = *self.vulkan.get_or_init(|| {
                std::mem::transmute::<vk::PFN_vkGetInstanceProcAddr, VkGetInstanceProcAddr>(
                    entry.static_fn().get_instance_proc_addr,
                )
            });
            let created = self.instance.create_vulkan_instance(
                self.system,
                vulkan,
                ptr::from_ref(info).cast(),
            );
            let raw = created.map_err(|_| REFUSED)?.map_err(vk::Result::from_raw)?;
            Ok(ash::Instance::load(entry.static_fn(), vk::Instance::from_raw(raw as u64)))
        }
    }

    fn physical_devices(&self, instance: &ash::Instance) -> VkResult<Vec<vk::PhysicalDevice>> {
        let instance = instance.handle().as_raw() as _;
        // SAFETY: the instance is live, and this runtime made it.
        let chosen = unsafe { self.instance.vulkan_graphics_device(self.system, instance) };
        Ok(vec![vk::PhysicalDevice::from_raw(chosen.map_err(|_| REFUSED)? as u64)])
    }

    fn create_device(
        &self,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo<'_>,
    ) -> VkResult<ash::Device> {
        let vulkan = *self.vulkan.get().ok_or(REFUSED)?;
        let physical = physical.as_raw() as _;
        let info = ptr::from_ref(info).cast();
        // SAFETY: `physical` is the runtime's own choice from `instance`, and `info` is borrowed.
        unsafe {
            let created = self.instance.create_vulkan_device(self.system, vulkan, physical, info);
            let raw = created.map_err(|_| REFUSED)?.map_err(vk::Result::from_raw)?;
            Ok(ash::Device::load(instance.fp_v1_0(), vk::Device::from_raw(raw as u64)))
        }
    }
}
