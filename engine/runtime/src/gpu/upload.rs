//! Uploads static data to device-local memory through staging buffers.

use ash::vk;
use glam::UVec2;

use super::buffer::Buffer;
use super::command_buffer::CommandBuffer;
use super::device::Gpu;
use super::error::GpuError;
use super::image::{Access, Image, ImageDesc};

/// Uploads one resource at a time and waits for it, so that only one staging buffer exists.
pub(crate) struct Uploader(CommandBuffer);

impl Uploader {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        CommandBuffer::new(gpu, "upload").map(Self)
    }

    pub(crate) fn buffer(
        &mut self,
        name: &str,
        bytes: &[u8],
        usage: vk::BufferUsageFlags,
    ) -> Result<Buffer, GpuError> {
        let buffer = Buffer::device_local(self.0.gpu(), name, bytes.len(), usage)?;
        self.with_staging_buffer(bytes, |commands, staging| {
            commands.copy_buffer(staging, &buffer, 0..staging.size());
        })?;
        Ok(buffer)
    }

    /// Uploads an R8 or RGBA8 texture and generates its mipmaps. With an sRGB `format`, they are
    /// filtered in linear space.
    pub(crate) fn texture(
        &mut self,
        name: &str,
        size: UVec2,
        format: vk::Format,
        texels: &[u8],
    ) -> Result<Image, GpuError> {
        use vk::ImageUsageFlags as Usage;
        self.0.gpu().check_size(name, size)?;
        let texel_bytes = if format == vk::Format::R8_UNORM { 1 } else { 4 };
        let expected = size.x as usize * size.y as usize * texel_bytes;
        if texels.len() != expected {
            let found = texels.len();
            let UVec2 { x, y } = size;
            let cause = format!("{name} has {found} bytes, but {x}x{y} texels take {expected}");
            return Err(GpuError::BadInput(cause));
        }
        let usage = Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let mips = size.max_element().ilog2() + 1;
        let desc = ImageDesc { size, format, usage, layers: 1, mips, samples: 1 };
        let image = Image::new(self.0.gpu(), name, desc)?;
        self.with_staging_buffer(texels, |commands, staging| {
            commands.discard(&image, Access::TransferDst);
            let region = [copy_region(size, 0)];
            let layout = Access::TransferDst.layout();
            let device = commands.device();
            let source = staging.raw();
            // SAFETY: the buffer holds exactly the first level, and both outlive the wait.
            unsafe {
                device.cmd_copy_buffer_to_image(commands.raw, source, image.raw, layout, &region)
            };
            commands.transition_mip_to_source(&image, 0);
            for level in 1..mips {
                generate_mip(commands, &image, level);
                commands.transition_mip_to_source(&image, level);
            }
            commands.transition(&image, Access::Sampled);
        })?;
        Ok(image)
    }

    fn with_staging_buffer(
        &mut self,
        bytes: &[u8],
        record: impl FnOnce(&CommandBuffer, &Buffer),
    ) -> Result<(), GpuError> {
        let mut staging = Buffer::staging(self.0.gpu(), bytes.len())?;
        staging.write(0, bytes);
        self.0.begin()?;
        record(&self.0, &staging);
        self.0.submit(&[])?;
        self.0.wait().map(drop)
    }
}

/// The copy region for mip level 0 of one layer, tightly packed in a buffer.
pub(super) fn copy_region(size: UVec2, layer: u32) -> vk::BufferImageCopy {
    vk::BufferImageCopy::default()
        .image_subresource(color_level(0).base_array_layer(layer))
        .image_extent(vk::Extent3D { width: size.x, height: size.y, depth: 1 })
}

fn color_level(level: u32) -> vk::ImageSubresourceLayers {
    let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    color.mip_level(level).layer_count(1)
}

/// Generates mip `level` by blitting from the previous level.
fn generate_mip(commands: &CommandBuffer, image: &Image, level: u32) {
    let corners = |level: u32| {
        let size = (image.desc.size >> level).max(UVec2::ONE).as_ivec2();
        [vk::Offset3D::default(), vk::Offset3D { x: size.x, y: size.y, z: 1 }]
    };
    let blit = [vk::ImageBlit::default()
        .src_subresource(color_level(level - 1))
        .src_offsets(corners(level - 1))
        .dst_subresource(color_level(level))
        .dst_offsets(corners(level))];
    let raw = image.raw;
    let from = Access::TransferSrc.layout();
    let to = Access::TransferDst.layout();
    // SAFETY: both levels exist, and every device can blit and filter these 8-bit formats.
    unsafe {
        commands.device().cmd_blit_image(
            commands.raw,
            raw,
            from,
            raw,
            to,
            &blit,
            vk::Filter::LINEAR,
        )
    }
}
