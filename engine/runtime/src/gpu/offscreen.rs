//! A target with no window, whose pixels can be read back.

use std::cell::Cell;

use ash::vk;
use glam::UVec2;
use gpu_allocator::MemoryLocation;
use image::RgbaImage;

use super::buffer::Buffer;
use super::commands::Commands;
use super::device::Gpu;
use super::error::GpuError;
use super::image::{Access, Image, ImageDesc};
use super::target::Target;
use super::upload::copy_region;

/// A picture that is drawn like a window's, and then read.
pub struct Offscreen {
    image: Image,
    drawn: Cell<bool>,
    gpu: Gpu,
}

impl Offscreen {
    /// A picture of `size` pixels, with one layer, or two for a pair of eyes.
    pub fn new(gpu: &Gpu, size: UVec2, layers: u32) -> Result<Self, GpuError> {
        // Two layers stand in for a headset, so they take the kind of format that its runtime offers.
        let format = match layers {
            1 => vk::Format::R8G8B8A8_UNORM,
            2 => vk::Format::R8G8B8A8_SRGB,
            _ => {
                return Err(GpuError::BadInput(format!(
                    "a target has 1 or 2 layers, not {layers}"
                )));
            }
        };
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        let desc = ImageDesc { usage, ..ImageDesc::attachment(size, format, layers) };
        let image = Image::new(gpu, "the picture", desc)?;
        Ok(Self { image, drawn: Cell::new(false), gpu: gpu.clone() })
    }

    /// What to hand to the renderer.
    pub fn target(&self) -> Target<'_> {
        Target {
            image: &self.image,
            depth: None,
            handed_back: Access::Color,
            semaphores: None,
            drawn: &self.drawn,
        }
    }

    /// Waits for the last frame that was submitted, and returns one of its layers in sRGB.
    pub fn read(&self, layer: u32) -> Result<RgbaImage, GpuError> {
        let ImageDesc { size, layers, .. } = self.image.desc;
        if !self.drawn.get() || layer >= layers {
            return Err(GpuError::BadInput(format!("nothing has been drawn to layer {layer}")));
        }
        let mut picture = RgbaImage::new(size.x, size.y);
        let (usage, location) = (vk::BufferUsageFlags::TRANSFER_DST, MemoryLocation::GpuToCpu);
        let buffer = Buffer::new(&self.gpu, "read-back", picture.len(), usage, location)?;
        let mut commands = Commands::new(&self.gpu, "read-back")?;
        commands.begin()?;
        commands.transition(&self.image, Access::CopyFrom);
        let (region, layout) = ([copy_region(size, layer)], Access::CopyFrom.layout());
        let (device, source) = (self.gpu.device(), self.image.raw);
        // SAFETY: the layer exists and fits the buffer exactly, and both outlive the wait below.
        unsafe {
            device.cmd_copy_image_to_buffer(commands.raw, source, layout, buffer.raw(), &region)
        };
        commands.finish_copies();
        commands.submit(&[])?;
        commands.wait()?;
        picture.copy_from_slice(buffer.bytes());
        Ok(picture)
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        // A frame may still be drawing to it. A lost device has nothing left to wait for.
        let _ = self.gpu.wait_idle();
    }
}
