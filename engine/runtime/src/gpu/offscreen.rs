//! A target with no window, whose pixels can be read back.

use std::cell::Cell;

use ash::vk;
use glam::UVec2;
use gpu_allocator::MemoryLocation;
use image::RgbaImage;

use super::buffer::Buffer;
use super::command_buffer::CommandBuffer;
use super::device::Gpu;
use super::error::GpuError;
use super::image::{Access, Image, ImageDesc};
use super::target::{Target, TargetFormat};
use super::upload::copy_region;

/// An offscreen render target. Draw to it as to a window, then read its pixels.
pub struct Offscreen {
    image: Image,
    drawn: Cell<bool>,
    gpu: Gpu,
}

impl Offscreen {
    /// Creates a target of `size` pixels, with one layer, or two for stereo.
    pub fn new(gpu: &Gpu, size: UVec2, layers: u32) -> Result<Self, GpuError> {
        // Two layers emulate a headset, so use an sRGB format, as OpenXR runtimes do.
        let format = match layers {
            1 => TargetFormat::OFFSCREEN.color,
            2 => vk::Format::R8G8B8A8_SRGB,
            _ => {
                return Err(GpuError::BadInput(format!(
                    "a target has 1 or 2 layers, not {layers}"
                )));
            }
        };
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        let desc = ImageDesc { usage, ..ImageDesc::attachment(size, format, layers) };
        let image = Image::new(gpu, "the offscreen image", desc)?;
        Ok(Self { image, drawn: Cell::new(false), gpu: gpu.clone() })
    }

    /// The target to pass to the renderer.
    pub fn target(&self) -> Target<'_> {
        Target {
            image: &self.image,
            depth: None,
            final_access: Access::Color,
            signal: None,
            drawn: &self.drawn,
        }
    }

    /// Waits for the last frame that was submitted, and returns one of its layers in sRGB.
    pub fn read(&self, layer: u32) -> Result<RgbaImage, GpuError> {
        let ImageDesc { size, layers, .. } = self.image.desc;
        if !self.drawn.get() || layer >= layers {
            return Err(GpuError::BadInput(format!("nothing has been drawn to layer {layer}")));
        }
        let mut pixels = RgbaImage::new(size.x, size.y);
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let location = MemoryLocation::GpuToCpu;
        let buffer = Buffer::new(&self.gpu, "read-back", pixels.len(), usage, location)?;
        let mut commands = CommandBuffer::new(&self.gpu, "read-back")?;
        commands.begin()?;
        commands.transition(&self.image, Access::TransferSrc);
        let region = [copy_region(size, layer)];
        let layout = Access::TransferSrc.layout();
        let device = self.gpu.device();
        let source = self.image.raw;
        // SAFETY: the layer exists and fits the buffer exactly, and both outlive the wait below.
        unsafe {
            device.cmd_copy_image_to_buffer(commands.raw, source, layout, buffer.raw(), &region)
        };
        commands.barrier_after_transfers();
        commands.submit(&[])?;
        commands.wait()?;
        pixels.copy_from_slice(buffer.bytes());
        Ok(pixels)
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        // A frame may still be drawing to it. A lost device has nothing left to wait for.
        let _ = self.gpu.wait_idle();
    }
}
