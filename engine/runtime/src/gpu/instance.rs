//! The Vulkan instance, and the trait through which OpenXR can create it and the device.

use std::ffi::{CStr, c_char};

use ash::prelude::VkResult;
use ash::{ext, khr, vk};

use super::error::GpuError;
use super::validation::Validation;

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Where the Vulkan SDK and Homebrew put the loader. macOS searches neither folder.
const LOADER_PATHS: &[&str] = if cfg!(target_os = "macos") {
    &["/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib"]
} else {
    &[]
};

/// Creates the instance and the device, and lists the usable GPUs. The engine supplies the
/// create-infos. It is a trait because an OpenXR runtime must make these three calls itself.
pub(crate) trait VulkanFactory {
    /// Whether it changes the create-infos, and so is to blame for what validation says of them.
    fn is_foreign(&self) -> bool {
        false
    }

    fn create_instance(
        &self,
        entry: &ash::Entry,
        info: &vk::InstanceCreateInfo<'_>,
    ) -> VkResult<ash::Instance>;

    fn physical_devices(&self, instance: &ash::Instance) -> VkResult<Vec<vk::PhysicalDevice>>;

    fn create_device(
        &self,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo<'_>,
    ) -> VkResult<ash::Device>;
}

/// The system's Vulkan loader.
pub(super) struct Loader;

impl VulkanFactory for Loader {
    fn create_instance(
        &self,
        entry: &ash::Entry,
        info: &vk::InstanceCreateInfo<'_>,
    ) -> VkResult<ash::Instance> {
        // SAFETY: all that `info` points to is borrowed for this call.
        unsafe { entry.create_instance(info, None) }
    }

    fn physical_devices(&self, instance: &ash::Instance) -> VkResult<Vec<vk::PhysicalDevice>> {
        // SAFETY: a query of a live instance.
        unsafe { instance.enumerate_physical_devices() }
    }

    fn create_device(
        &self,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo<'_>,
    ) -> VkResult<ash::Device> {
        // SAFETY: `physical` came from `instance`, and all that `info` points to is borrowed.
        unsafe { instance.create_device(physical, info, None) }
    }
}

/// Whether the Khronos validation layer is installed.
pub fn has_validation_layer() -> bool {
    load().is_ok_and(|entry| offers_validation(&entry))
}

pub(super) struct Instance {
    pub(super) raw: ash::Instance,
    pub(super) validation: Validation,
    pub(super) has_debug_utils: bool,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    pub(super) entry: ash::Entry,
}

impl Instance {
    pub(super) fn new(
        provider: &dyn VulkanFactory,
        window_extensions: &[*const c_char],
        validate: bool,
    ) -> Result<Self, GpuError> {
        let entry = load()?;
        if validate && !offers_validation(&entry) {
            return Err(GpuError::NoValidationLayer);
        }
        // SAFETY: a query with no preconditions.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) };
        let offered = offered.map_err(GpuError::from_vk)?;

        let mut extensions = window_extensions.to_vec();
        let has_debug_utils = validate || has_extension(&offered, ext::debug_utils::NAME);
        if has_debug_utils {
            extensions.push(ext::debug_utils::NAME.as_ptr());
        }
        let mut flags = vk::InstanceCreateFlags::empty();
        if has_extension(&offered, khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }

        let validation = Validation::default();
        let application = vk::ApplicationInfo::default()
            .application_name(c"Sightline")
            .engine_name(c"Sightline")
            .api_version(vk::API_VERSION_1_3);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut early_messenger = validation.messenger_info();
        let mut info =
            vk::InstanceCreateInfo::default().application_info(&application).flags(flags);
        if validate {
            extensions.push(ext::validation_features::NAME.as_ptr());
            info = info.enabled_layer_names(&layers);
            info = info.push_next(&mut checks).push_next(&mut early_messenger);
        }
        let raw = provider.create_instance(&entry, &info.enabled_extension_names(&extensions));
        let raw = raw.map_err(|result| match result {
            // Drivers provide the surface extensions, so this also means that there is no driver.
            vk::Result::ERROR_EXTENSION_NOT_PRESENT => GpuError::NoDriver,
            other => GpuError::from_vk(other),
        })?;

        let mut instance = Self { raw, validation, has_debug_utils, messenger: None, entry };
        if validate {
            let info = instance.validation.messenger_info();
            // SAFETY: the extension is enabled, and `validation` lives until the messenger is gone.
            let made = unsafe { instance.debug_utils().create_debug_utils_messenger(&info, None) };
            instance.messenger = Some(made.map_err(GpuError::from_vk)?);
        }
        Ok(instance)
    }

    fn debug_utils(&self) -> ext::debug_utils::Instance {
        ext::debug_utils::Instance::new(&self.entry, &self.raw)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: devices and surfaces keep their instance alive, so none is left.
        unsafe {
            if let Some(messenger) = self.messenger {
                self.debug_utils().destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

pub(super) fn has_extension(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

fn load() -> Result<ash::Entry, GpuError> {
    // SAFETY: the system's Vulkan loader is trusted, and each `Instance` keeps its `Entry` loaded.
    let loaded = unsafe {
        ash::Entry::load().or_else(|error| {
            LOADER_PATHS.iter().find_map(|path| ash::Entry::load_from(path).ok()).ok_or(error)
        })
    };
    loaded.map_err(|error| GpuError::NoLoader(error.to_string()))
}

fn offers_validation(entry: &ash::Entry) -> bool {
    // SAFETY: a query with no preconditions.
    let layers = unsafe { entry.enumerate_instance_layer_properties() }.unwrap_or_default();
    layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER))
}
