//! Images, their access states, and samplers.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk;
use glam::UVec2;
use gpu_allocator::MemoryLocation;

use super::device::{Gpu, Memory};
use super::error::GpuError;
use super::owned::Owned;

/// How an image is used. It determines the layout, stages and access masks of a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Unused,
    Color,
    Depth,
    /// Either image of a depth attachment that is resolved.
    DepthResolve,
    Sampled,
    TransferSrc,
    TransferDst,
    Present,
}

impl Access {
    pub(super) fn layout(self) -> vk::ImageLayout {
        match self {
            Self::Unused => vk::ImageLayout::UNDEFINED,
            Self::Color => vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL,
            Self::Depth | Self::DepthResolve => vk::ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            Self::Sampled => vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            Self::TransferSrc => vk::ImageLayout::TRANSFER_SRC_OPTIMAL,
            Self::TransferDst => vk::ImageLayout::TRANSFER_DST_OPTIMAL,
            Self::Present => vk::ImageLayout::PRESENT_SRC_KHR,
        }
    }

    pub(super) fn scope(self) -> (vk::PipelineStageFlags2, vk::AccessFlags2) {
        use vk::{AccessFlags2 as A, PipelineStageFlags2 as S};
        let output = S::COLOR_ATTACHMENT_OUTPUT;
        let color = A::COLOR_ATTACHMENT_READ | A::COLOR_ATTACHMENT_WRITE;
        let tests = S::EARLY_FRAGMENT_TESTS | S::LATE_FRAGMENT_TESTS;
        let depth = A::DEPTH_STENCIL_ATTACHMENT_READ | A::DEPTH_STENCIL_ATTACHMENT_WRITE;
        match self {
            Self::Unused => (S::NONE, A::NONE),
            Self::Color => (output, color),
            Self::Depth => (tests, depth),
            // Resolving counts as colour output, whatever the image's format.
            Self::DepthResolve => (tests | output, depth | color),
            Self::Sampled => (S::FRAGMENT_SHADER, A::SHADER_READ),
            Self::TransferSrc => (S::TRANSFER, A::TRANSFER_READ),
            Self::TransferDst => (S::TRANSFER, A::TRANSFER_WRITE),
            // The display is synchronized by a fence before the frame, and a semaphore after it.
            Self::Present => (output, A::NONE),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageDesc {
    pub(crate) size: UVec2,
    pub(crate) format: vk::Format,
    pub(crate) usage: vk::ImageUsageFlags,
    pub(crate) layers: u32,
    pub(crate) mips: u32,
    pub(crate) samples: u32,
}

impl ImageDesc {
    /// An image that one pass draws and a later one samples.
    pub(crate) fn attachment(size: UVec2, format: vk::Format, layers: u32) -> Self {
        let usage = match is_depth(format) {
            true => vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT,
            false => vk::ImageUsageFlags::COLOR_ATTACHMENT,
        };
        Self {
            size,
            format,
            usage: usage | vk::ImageUsageFlags::SAMPLED,
            layers,
            mips: 1,
            samples: 1,
        }
    }

    /// The same with MSAA, for a pass that resolves it and does not store it.
    pub(crate) fn multisampled(self, samples: u32) -> Self {
        use vk::ImageUsageFlags as Usage;
        let drawn = self.usage & (Usage::COLOR_ATTACHMENT | Usage::DEPTH_STENCIL_ATTACHMENT);
        Self { samples, usage: drawn | Usage::TRANSIENT_ATTACHMENT, ..self }
    }

    pub(super) fn whole(&self) -> vk::ImageSubresourceRange {
        let aspect = match is_depth(self.format) {
            true => vk::ImageAspectFlags::DEPTH,
            false => vk::ImageAspectFlags::COLOR,
        };
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect);
        range.level_count(self.mips).layer_count(self.layers)
    }
}

fn is_depth(format: vk::Format) -> bool {
    matches!(
        format,
        vk::Format::D16_UNORM | vk::Format::X8_D24_UNORM_PACK32 | vk::Format::D32_SFLOAT
    )
}

/// A unique id. A Vulkan handle is not one, since the driver reuses it after the image is
/// destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ImageId(u64);

impl ImageId {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A 2D image that tracks its last recorded access, for barriers.
pub(crate) struct Image {
    pub(crate) id: ImageId,
    pub(crate) desc: ImageDesc,
    pub(super) raw: vk::Image,
    pub(super) last_access: Cell<Access>,
    pub(super) view: Owned<vk::ImageView>,
    /// `None` for an image that a swapchain owns.
    _storage: Option<(Owned<vk::Image>, Memory)>,
}

impl Image {
    pub(crate) fn new(gpu: &Gpu, name: &str, desc: ImageDesc) -> Result<Self, GpuError> {
        gpu.check_size(name, desc.size)?;
        let device = gpu.device();
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(desc.format)
            .extent(vk::Extent3D { width: desc.size.x, height: desc.size.y, depth: 1 })
            .mip_levels(desc.mips)
            .array_layers(desc.layers)
            .samples(vk::SampleCountFlags::from_raw(desc.samples))
            .usage(desc.usage);
        // SAFETY: the size was checked, and callers use only formats that the device supports.
        let handle = Owned::new(gpu, name, unsafe { device.create_image(&info, None) })?;
        // SAFETY: the image was just made on this device.
        let mut requirements = unsafe { device.get_image_memory_requirements(handle.raw()) };
        // Only a transient image accepts lazy memory. A tiled GPU then keeps it in its tiles.
        let lazy_types = requirements.memory_type_bits & gpu.adapter().lazy_memory_types;
        if lazy_types != 0 {
            requirements.memory_type_bits = lazy_types;
        }
        let memory = gpu.allocate(name, requirements, MemoryLocation::GpuOnly, false)?;
        let allocation = &memory.allocation;
        // SAFETY: the memory meets the image's requirements, and is freed after it.
        unsafe { device.bind_image_memory(handle.raw(), allocation.memory(), allocation.offset()) }
            .map_err(GpuError::from_vk)?;
        let image = Self::borrowed(gpu, name, handle.raw(), desc, Access::Unused)?;
        Ok(Self { _storage: Some((handle, memory)), ..image })
    }

    /// Wraps an image that something else owns and keeps alive for longer.
    pub(super) fn borrowed(
        gpu: &Gpu,
        name: &str,
        raw: vk::Image,
        desc: ImageDesc,
        last_access: Access,
    ) -> Result<Self, GpuError> {
        // A render target may have a layer for each eye, so shaders sample all of them as arrays.
        let is_texture = desc.usage.contains(vk::ImageUsageFlags::TRANSFER_DST);
        let kind =
            if is_texture { vk::ImageViewType::TYPE_2D } else { vk::ImageViewType::TYPE_2D_ARRAY };
        let view = create_view(gpu, name, raw, desc.format, kind, desc.whole())?;
        let id = ImageId::next();
        let last_access = Cell::new(last_access);
        Ok(Self { id, desc, raw, last_access, view, _storage: None })
    }

    pub(crate) fn view(&self) -> vk::ImageView {
        self.view.raw()
    }

    /// A view of one layer, to draw to. It must be dropped before the image.
    pub(crate) fn layer_view(
        &self,
        name: &str,
        layer: u32,
    ) -> Result<Owned<vk::ImageView>, GpuError> {
        let range = self.desc.whole().base_array_layer(layer).layer_count(1);
        let kind = vk::ImageViewType::TYPE_2D;
        create_view(self.view.gpu(), name, self.raw, self.desc.format, kind, range)
    }
}

fn create_view(
    gpu: &Gpu,
    name: &str,
    image: vk::Image,
    format: vk::Format,
    kind: vk::ImageViewType,
    range: vk::ImageSubresourceRange,
) -> Result<Owned<vk::ImageView>, GpuError> {
    let info = vk::ImageViewCreateInfo::default().image(image).format(format).view_type(kind);
    // SAFETY: the image is live and bound, and has this format and range.
    Owned::new(gpu, name, unsafe {
        gpu.device().create_image_view(&info.subresource_range(range), None)
    })
}

/// The parameters of a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SamplerDesc {
    pub(crate) wrap: [vk::SamplerAddressMode; 2],
    pub(crate) mag_filter: vk::Filter,
    pub(crate) min_filter: vk::Filter,
    /// `None` samples only mip level 0.
    pub(crate) mipmap_mode: Option<vk::SamplerMipmapMode>,
    pub(crate) anisotropy: u8,
    pub(crate) compare: Option<vk::CompareOp>,
}

impl SamplerDesc {
    /// Bilinear, and clamped to the edge.
    pub(crate) const CLAMPED: Self = Self {
        wrap: [vk::SamplerAddressMode::CLAMP_TO_EDGE; 2],
        mag_filter: vk::Filter::LINEAR,
        min_filter: vk::Filter::LINEAR,
        mipmap_mode: Some(vk::SamplerMipmapMode::NEAREST),
        anisotropy: 1,
        compare: None,
    };

    pub(crate) fn create(self, gpu: &Gpu, name: &str) -> Result<Owned<vk::Sampler>, GpuError> {
        let adapter = gpu.adapter();
        let anisotropy =
            f32::from(self.anisotropy).min(adapter.properties.limits.max_sampler_anisotropy);
        // 0.25 rounds to level 0. A limit of 0 would also select the magnification filter always.
        let max_lod = if self.mipmap_mode.is_some() { vk::LOD_CLAMP_NONE } else { 0.25 };
        let info = vk::SamplerCreateInfo::default()
            .address_mode_u(self.wrap[0])
            .address_mode_v(self.wrap[1])
            // No image has a third axis, but Arm's GPUs are faster if all three modes match.
            .address_mode_w(self.wrap[0])
            .mag_filter(self.mag_filter)
            .min_filter(self.min_filter)
            .mipmap_mode(self.mipmap_mode.unwrap_or(vk::SamplerMipmapMode::NEAREST))
            .max_lod(max_lod)
            .anisotropy_enable(adapter.info.has_anisotropy && anisotropy > 1.0)
            .max_anisotropy(anisotropy)
            .compare_enable(self.compare.is_some())
            .compare_op(self.compare.unwrap_or_default());
        // SAFETY: anisotropy is asked for only where it is enabled, and within its limit.
        Owned::new(gpu, name, unsafe { gpu.device().create_sampler(&info, None) })
    }
}
