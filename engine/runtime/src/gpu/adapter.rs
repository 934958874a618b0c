//! Lists the physical devices, and chooses one.

use ash::{khr, vk};

use super::error::GpuError;
use super::instance::{Instance, Loader, VulkanFactory, has_extension};
use super::surface::Surface;

/// The type of a device, in order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A GPU with memory of its own.
    Discrete,
    /// A GPU that shares the CPU's memory.
    Integrated,
    /// A virtual or unknown GPU.
    Other,
    /// A driver that draws on the CPU.
    Software,
}

/// One Vulkan device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// The name that the driver reports.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    /// Its type.
    pub kind: DeviceKind,
    /// Such as `1.3.230`.
    pub vulkan_version: String,
    /// The size of its largest device-local heap.
    pub memory_bytes: u64,
    /// Whether textures get anisotropic filtering on the tiers that ask for it.
    pub has_anisotropy: bool,
    /// Whether it can wait until a frame is on the screen (`VK_KHR_present_wait`).
    pub has_present_wait: bool,
    /// The first required feature that it does not support, if any.
    pub lacks: Option<&'static str>,
}

/// Lists this machine's Vulkan devices. The first is the default choice.
pub fn devices() -> Result<Vec<DeviceInfo>, GpuError> {
    let instance = Instance::new(&Loader, &[], false)?;
    Ok(Adapter::list(&Loader, &instance, None)?.into_iter().map(|adapter| adapter.info).collect())
}

/// A physical device, with its limits and the optional features that the renderer uses.
pub(super) struct Adapter {
    pub(super) raw: vk::PhysicalDevice,
    pub(super) info: DeviceInfo,
    pub(super) properties: vk::PhysicalDeviceProperties,
    pub(super) queue_family: u32,
    pub(super) timestamp_bits: u32,
    pub(super) depth_format: vk::Format,
    /// It can draw, blend and filter `B10G11R11_UFLOAT_PACK32`.
    pub(super) has_packed_float: bool,
    /// A mask of the memory types that a tiled GPU backs only when it must.
    pub(super) lazy_memory_types: u32,
    /// Supports `multiDrawIndirect` and `drawIndirectFirstInstance`.
    pub(super) has_multi_draw: bool,
    pub(super) is_portability_subset: bool,
    /// A driver bug breaks multiview, so each view needs its own pass.
    pub(super) has_broken_multiview: bool,
}

impl Adapter {
    /// Returns the best device whose name contains `wanted`, ignoring case.
    pub(super) fn choose(adapters: Vec<Self>, wanted: Option<&str>) -> Result<Self, GpuError> {
        let names: Vec<_> = adapters.iter().map(|adapter| adapter.info.name.clone()).collect();
        let part = wanted.unwrap_or_default().to_lowercase();
        let best = adapters.into_iter().find(|it| it.info.name.to_lowercase().contains(&part));
        let best = best.ok_or_else(|| GpuError::NoSuchDevice {
            wanted: wanted.unwrap_or_default().to_owned(),
            found: names.join("; "),
        })?;
        match best.info.lacks {
            Some(what) => Err(GpuError::Unsuitable(format!("{} lacks {what}", best.info.name))),
            None => Ok(best),
        }
    }

    /// Returns at least one device, best first.
    pub(super) fn list(
        provider: &dyn VulkanFactory,
        instance: &Instance,
        surface: Option<&Surface>,
    ) -> Result<Vec<Self>, GpuError> {
        let found = match provider.physical_devices(&instance.raw) {
            Ok(found) if !found.is_empty() => found,
            // Drivers that are installed without their hardware report a failure, not an empty list.
            Ok(_) | Err(vk::Result::ERROR_INITIALIZATION_FAILED) => return Err(GpuError::NoDriver),
            Err(other) => return Err(GpuError::from_vk(other)),
        };
        let mut adapters: Vec<_> =
            found.into_iter().map(|raw| Self::inspect(&instance.raw, raw, surface)).collect();
        adapters.sort_by_key(|adapter| (adapter.info.lacks.is_some(), adapter.info.kind));
        Ok(adapters)
    }

    fn inspect(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        surface: Option<&Surface>,
    ) -> Self {
        // SAFETY: queries of one of this instance's devices.
        let (properties, features, families, extensions) = unsafe {
            (
                instance.get_physical_device_properties(raw),
                instance.get_physical_device_features(raw),
                instance.get_physical_device_queue_family_properties(raw),
                instance.enumerate_device_extension_properties(raw).unwrap_or_default(),
            )
        };
        let queue = (0..).zip(&families).find(|(index, family)| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
                && surface.is_none_or(|surface| surface.supports_present(raw, *index))
        });
        let depth_format = depth_format(instance, raw);
        let needs = [
            (properties.api_version >= vk::API_VERSION_1_3, "Vulkan 1.3"),
            (queue.is_some(), "a graphics queue that reaches the display"),
            (surface.is_none() || has_extension(&extensions, khr::swapchain::NAME), "swapchains"),
            (features.depth_clamp == vk::TRUE, "depth clamping"),
            (depth_format.is_some(), "a depth format that can be sampled"),
        ];
        let lacks = needs.into_iter().find(|(met, _)| !met).map(|(_, what)| what);
        // SAFETY: a query of one of this instance's devices.
        let memory = unsafe { instance.get_physical_device_memory_properties(raw) };
        let mut info = DeviceInfo { lacks, ..describe(instance, raw, &properties, &memory) };
        info.has_anisotropy =
            features.sampler_anisotropy == vk::TRUE && !is_old_lavapipe(&info.driver);
        info.has_present_wait = lacks.is_none() && has_present_wait(instance, raw, &extensions);
        let lazy = (0..).zip(memory.memory_types_as_slice()).filter(|(_, kind)| {
            kind.property_flags.contains(vk::MemoryPropertyFlags::LAZILY_ALLOCATED)
        });
        let blends = vk::FormatFeatureFlags::COLOR_ATTACHMENT_BLEND;
        Self {
            raw,
            has_broken_multiview: is_old_lavapipe(&info.driver),
            info,
            properties,
            queue_family: queue.map_or(0, |(index, _)| index),
            timestamp_bits: queue.map_or(0, |(_, family)| family.timestamp_valid_bits),
            depth_format: depth_format.unwrap_or_default(),
            has_packed_float: supports(instance, raw, vk::Format::B10G11R11_UFLOAT_PACK32, blends),
            lazy_memory_types: lazy.map(|(index, _)| 1_u32 << index).sum(),
            has_multi_draw: features.multi_draw_indirect == vk::TRUE
                && features.draw_indirect_first_instance == vk::TRUE,
            is_portability_subset: has_extension(&extensions, khr::portability_subset::NAME),
        }
    }
}

/// Mesa 22's lavapipe draws both views of a multiview pass to the first layer, and its anisotropic
/// filter is blurrier than the trilinear one. Mesa 25 is the first version known to be correct.
fn is_old_lavapipe(driver: &str) -> bool {
    let major = driver.strip_prefix("llvmpipe Mesa ").and_then(|version| version.split('.').next());
    major.and_then(|major| major.parse::<u32>().ok()).is_some_and(|major| major < 25)
}

/// Prefers a floating-point format, which reversed depth needs for its precision.
fn depth_format(instance: &ash::Instance, raw: vk::PhysicalDevice) -> Option<vk::Format> {
    use vk::FormatFeatureFlags as Feature;
    let needed = Feature::DEPTH_STENCIL_ATTACHMENT | Feature::SAMPLED_IMAGE;
    let formats = [vk::Format::D32_SFLOAT, vk::Format::X8_D24_UNORM_PACK32];
    formats.into_iter().find(|&format| supports(instance, raw, format, needed))
}

fn supports(
    instance: &ash::Instance,
    raw: vk::PhysicalDevice,
    format: vk::Format,
    needed: vk::FormatFeatureFlags,
) -> bool {
    // SAFETY: a query of one of this instance's devices.
    let support = unsafe { instance.get_physical_device_format_properties(raw, format) };
    support.optimal_tiling_features.contains(needed)
}

/// The device must support Vulkan 1.1.
fn has_present_wait(
    instance: &ash::Instance,
    raw: vk::PhysicalDevice,
    extensions: &[vk::ExtensionProperties],
) -> bool {
    let names = [khr::present_id::NAME, khr::present_wait::NAME];
    if !names.iter().all(|name| has_extension(extensions, name)) {
        return false;
    }
    let mut id = vk::PhysicalDevicePresentIdFeaturesKHR::default();
    let mut wait = vk::PhysicalDevicePresentWaitFeaturesKHR::default();
    let mut query = vk::PhysicalDeviceFeatures2::default().push_next(&mut id).push_next(&mut wait);
    // SAFETY: the device offers the extensions that define these structures.
    unsafe { instance.get_physical_device_features2(raw, &mut query) };
    id.present_id == vk::TRUE && wait.present_wait == vk::TRUE
}

fn describe(
    instance: &ash::Instance,
    raw: vk::PhysicalDevice,
    properties: &vk::PhysicalDeviceProperties,
    memory: &vk::PhysicalDeviceMemoryProperties,
) -> DeviceInfo {
    let version = properties.api_version;
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    if version >= vk::API_VERSION_1_2 {
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
        // SAFETY: the device is new enough to know this structure.
        unsafe { instance.get_physical_device_properties2(raw, &mut chain) };
    }
    let heaps = memory.memory_heaps_as_slice().iter();
    let local = heaps.filter(|heap| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL));
    let [name, driver_name, driver_version] = [
        properties.device_name_as_c_str(),
        driver.driver_name_as_c_str(),
        driver.driver_info_as_c_str(),
    ]
    .map(|text| text.unwrap_or_default().to_string_lossy());
    let major = vk::api_version_major(version);
    let minor = vk::api_version_minor(version);
    DeviceInfo {
        name: name.into_owned(),
        driver: format!("{driver_name} {driver_version}").trim().to_owned(),
        kind: match properties.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
            vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
            vk::PhysicalDeviceType::CPU => DeviceKind::Software,
            _ => DeviceKind::Other,
        },
        vulkan_version: format!("{major}.{minor}.{}", vk::api_version_patch(version)),
        memory_bytes: local.map(|heap| heap.size).max().unwrap_or(0),
        has_anisotropy: false,
        has_present_wait: false,
        lacks: None,
    }
}
