//! Sharing with an OpenXR runtime: its swapchain images, and the Vulkan handles that it needs.

use std::cell::Cell;

use ash::vk;
use glam::UVec2;

use super::command_buffer::CommandBuffer;
use super::device::Gpu;
use super::error::GpuError;
use super::image::{Access, Image, ImageDesc};
use super::target::{Target, TargetFormat};

/// The handles that an OpenXR runtime needs to share the device.
pub(crate) struct VulkanHandles {
    pub(crate) instance: vk::Instance,
    pub(crate) physical_device: vk::PhysicalDevice,
    pub(crate) device: vk::Device,
    pub(crate) queue_family: u32,
}

impl Gpu {
    pub(crate) fn handles(&self) -> VulkanHandles {
        VulkanHandles {
            instance: self.instance().raw.handle(),
            physical_device: self.adapter().raw,
            device: self.device().handle(),
            queue_family: self.adapter().queue_family,
        }
    }
}

/// Two-layer images that an OpenXR swapchain owns. They are acquired and released in their
/// attachment layout. Drop this before the swapchain.
pub(crate) struct ExternalImages {
    images: Vec<Image>,
    drawn: Cell<bool>,
    gpu: Gpu,
}

impl ExternalImages {
    pub(crate) fn new(
        gpu: &Gpu,
        raw: impl Iterator<Item = vk::Image>,
        size: UVec2,
        format: vk::Format,
    ) -> Result<Self, GpuError> {
        let desc = ImageDesc::attachment(size, format, 2);
        let access = if format == gpu.depth_format() { Access::Depth } else { Access::Color };
        let images = raw.map(|raw| Image::borrowed(gpu, "headset", raw, desc, access));
        Ok(Self {
            images: images.collect::<Result<_, _>>()?,
            drawn: Cell::new(false),
            gpu: gpu.clone(),
        })
    }

    pub(crate) fn format(&self) -> TargetFormat {
        self.target(0, None).format()
    }

    pub(crate) fn image(&self, index: u32) -> &Image {
        &self.images[index as usize]
    }

    pub(crate) fn target<'a>(&'a self, index: u32, depth: Option<&'a Image>) -> Target<'a> {
        let image = self.image(index);
        let drawn = &self.drawn;
        Target { image, depth, final_access: Access::Color, signal: None, drawn }
    }

    /// Whether a frame was submitted to any of the images since the last call.
    pub(crate) fn take_drawn(&self) -> bool {
        self.drawn.take()
    }
}

impl Drop for ExternalImages {
    fn drop(&mut self) {
        // A lost device has nothing left to wait for.
        let _ = self.gpu.wait_idle();
    }
}

impl CommandBuffer {
    /// Copies all layers of a depth image to one of the same size and format, and leaves `to` in
    /// the attachment layout.
    pub(crate) fn copy_depth(&self, from: &Image, to: &Image) {
        self.transition(from, Access::TransferSrc);
        self.discard(to, Access::TransferDst);
        let ImageDesc { size, layers, .. } = from.desc;
        let layers = vk::ImageSubresourceLayers::default()
            .aspect_mask(vk::ImageAspectFlags::DEPTH)
            .layer_count(layers);
        let extent = vk::Extent3D { width: size.x, height: size.y, depth: 1 };
        let region = vk::ImageCopy::default().src_subresource(layers).dst_subresource(layers);
        let [source, destination] = [Access::TransferSrc, Access::TransferDst].map(Access::layout);
        let regions = [region.extent(extent)];
        // SAFETY: the buffer is recording, outside a pass, and the images match in size and format.
        unsafe {
            self.device().cmd_copy_image(self.raw, from.raw, source, to.raw, destination, &regions);
        }
        self.transition(to, Access::Depth);
    }
}
