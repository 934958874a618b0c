//! Render targets.

use std::cell::Cell;

use ash::vk;
use glam::UVec2;

use super::device::Gpu;
use super::image::{Access, Image};

/// The image that one frame draws to: a window's, an offscreen one, or a headset's.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub(crate) image: &'a Image,
    /// If set, the scene's depth is copied here.
    pub(crate) depth: Option<&'a Image>,
    /// The access state to leave the image in.
    pub(crate) final_access: Access,
    /// Signalled when the frame has been drawn.
    pub(super) signal: Option<vk::Semaphore>,
    /// Set when a frame is submitted to this target.
    pub(super) drawn: &'a Cell<bool>,
}

impl Target<'_> {
    /// Its size in pixels.
    pub fn size(&self) -> UVec2 {
        self.image.desc.size
    }

    /// 1, or 2 for a pair of eyes.
    pub fn layers(&self) -> u32 {
        self.image.desc.layers
    }

    pub(crate) fn is_on(&self, gpu: &Gpu) -> bool {
        std::ptr::eq(self.image.view.gpu().device(), gpu.device())
    }

    /// What pipelines need to know of it.
    pub fn format(&self) -> TargetFormat {
        TargetFormat { color: self.image.desc.format, layers: self.layers() }
    }
}

/// The pixel format and the number of layers of a [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetFormat {
    pub(crate) color: vk::Format,
    pub(crate) layers: u32,
}

impl TargetFormat {
    /// That of an [`Offscreen`](super::Offscreen) with one layer, and so of a screenshot.
    pub(crate) const OFFSCREEN: Self = Self { color: vk::Format::R8G8B8A8_UNORM, layers: 1 };

    /// Whether the hardware encodes sRGB as it writes, in which case shaders must not.
    pub(crate) fn encodes_srgb(self) -> bool {
        use vk::Format as F;
        matches!(self.color, F::R8G8B8A8_SRGB | F::B8G8R8A8_SRGB | F::A8B8G8R8_SRGB_PACK32)
    }
}
