//! Copying static data into the device's own memory.

use ash::vk;
use glam::UVec2;
use gpu_allocator::MemoryLocation;

use super::buffer::Buffer;
use super::commands::Commands;
use super::device::Gpu;
use super::error::GpuError;
use super::image::{Access, Image, ImageDesc};

/// Uploads one thing at a time and waits for it, so that staging memory never piles up.
pub(crate) struct Uploader(Commands);

impl Uploader {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        Commands::new(gpu, "upload").map(Self)
    }

    pub(crate) fn buffer(
        &mut self,
        name: &str,
        bytes: &[u8],
        usage: vk::BufferUsageFlags,
    ) -> Result<Buffer, GpuError> {
        let usage = usage | vk::BufferUsageFlags::TRANSFER_DST;
        let buffer = Buffer::new(self.0.gpu(), name, bytes.len(), usage, MemoryLocation::GpuOnly)?;
        self.stage(bytes, |commands, staging| {
            let region = [vk::BufferCopy::default().size(staging.size() as u64)];
            // SAFETY: the buffers are of one size, and outlive the wait in `stage`.
            unsafe {
                commands.device().cmd_copy_buffer(
                    commands.raw,
                    staging.raw(),
                    buffer.raw(),
                    &region,
                )
            };
            commands.finish_copies();
        })?;
        Ok(buffer)
    }

    /// An 8-bit red or RGBA texture with all its mipmaps. An sRGB `format` has them averaged in linear light.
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
            let (found, UVec2 { x, y }) = (texels.len(), size);
            let cause = format!("{name} has {found} bytes, but {x}x{y} texels take {expected}");
            return Err(GpuError::BadInput(cause));
        }
        let usage = Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let mips = size.max_element().ilog2() + 1;
        let desc = ImageDesc { size, format, usage, layers: 1, mips, samples: 1 };
        let image = Image::new(self.0.gpu(), name, desc)?;
        self.stage(texels, |commands, staging| {
            commands.discard(&image, Access::CopyTo);
            let (region, layout) = ([copy_region(size, 0)], Access::CopyTo.layout());
            let (device, source) = (commands.device(), staging.raw());
            // SAFETY: the buffer holds exactly the first level, and both outlive the wait.
            unsafe {
                device.cmd_copy_buffer_to_image(commands.raw, source, image.raw, layout, &region)
            };
            commands.finish_level(&image, 0);
            for level in 1..mips {
                shrink(commands, &image, level);
                commands.finish_level(&image, level);
            }
            commands.transition(&image, Access::Sampled);
        })?;
        Ok(image)
    }

    fn stage(
        &mut self,
        bytes: &[u8],
        record: impl FnOnce(&Commands, &Buffer),
    ) -> Result<(), GpuError> {
        let usage = vk::BufferUsageFlags::TRANSFER_SRC;
        let mut staging = Buffer::mapped(self.0.gpu(), "staging", bytes.len(), usage)?;
        staging.write(0, bytes);
        self.0.begin()?;
        record(&self.0, &staging);
        self.0.submit(&[])?;
        self.0.wait().map(drop)
    }
}

/// All of one layer's first level, tightly packed in a buffer.
pub(super) fn copy_region(size: UVec2, layer: u32) -> vk::BufferImageCopy {
    vk::BufferImageCopy::default()
        .image_subresource(color_level(0).base_array_layer(layer))
        .image_extent(vk::Extent3D { width: size.x, height: size.y, depth: 1 })
}

fn color_level(level: u32) -> vk::ImageSubresourceLayers {
    let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    color.mip_level(level).layer_count(1)
}

/// Fills `level` from the one above it.
fn shrink(commands: &Commands, image: &Image, level: u32) {
    let corners = |level: u32| {
        let size = (image.desc.size >> level).max(UVec2::ONE).as_ivec2();
        [vk::Offset3D::default(), vk::Offset3D { x: size.x, y: size.y, z: 1 }]
    };
    let blit = [vk::ImageBlit::default()
        .src_subresource(color_level(level - 1))
        .src_offsets(corners(level - 1))
        .dst_subresource(color_level(level))
        .dst_offsets(corners(level))];
    let (raw, from, to) = (image.raw, Access::CopyFrom.layout(), Access::CopyTo.layout());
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
