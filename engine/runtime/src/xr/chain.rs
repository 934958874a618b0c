//! The runtime's images for both eyes, and the layer that shows them.

use std::ptr;

use ash::vk::{self, Handle};
use glam::UVec2;
use openxr::{self as xr, sys};
use sightline_camera::Lens;

use super::error::{XrError, failed};
use super::room::{STEREO, Sights};
use super::runtime::Runtime;
use crate::gpu::{Gpu, LentImages, Target};
use crate::render::WORLD_DEPTH;

/// A runtime takes any other 8-bit format to hold linear light, which would band.
const COLOR_FORMATS: [vk::Format; 2] = [vk::Format::R8G8B8A8_SRGB, vk::Format::B8G8R8A8_SRGB];

/// One swapchain, with a layer for each eye.
struct Chain {
    images: LentImages,
    raw: xr::Swapchain<xr::Vulkan>,
    size: UVec2,
    held: Option<u32>,
}

impl Chain {
    fn new(
        session: &xr::Session<xr::Vulkan>,
        gpu: &Gpu,
        size: UVec2,
        format: vk::Format,
        usage_flags: xr::SwapchainUsageFlags,
    ) -> Result<Self, XrError> {
        // The renderer resolves its own MSAA, so the runtime's images have one sample.
        let info = xr::SwapchainCreateInfo {
            create_flags: xr::SwapchainCreateFlags::EMPTY,
            usage_flags,
            format: format.as_raw() as u32,
            sample_count: 1,
            width: size.x,
            height: size.y,
            face_count: 1,
            array_size: 2,
            mip_count: 1,
        };
        let raw = session.create_swapchain(&info).map_err(failed)?;
        let images = raw.enumerate_images().map_err(failed)?.into_iter().map(vk::Image::from_raw);
        Ok(Self { images: LentImages::new(gpu, images, size, format)?, raw, size, held: None })
    }

    fn acquire(&mut self) -> xr::Result<()> {
        if self.held.is_none() {
            let index = self.raw.acquire_image()?;
            self.raw.wait_image(xr::Duration::INFINITE)?;
            self.held = Some(index);
        }
        Ok(())
    }

    fn release(&mut self) -> xr::Result<()> {
        self.held.take().map_or(Ok(()), |_| self.raw.release_image())
    }

    fn layer(&self, eye: usize) -> xr::SwapchainSubImage<'_, xr::Vulkan> {
        let extent = xr::Extent2Di { width: self.size.x as i32, height: self.size.y as i32 };
        let whole = xr::Rect2Di { offset: Default::default(), extent };
        xr::SwapchainSubImage::new()
            .swapchain(&self.raw)
            .image_rect(whole)
            .image_array_index(eye as u32)
    }
}

/// Colour, and depth where the runtime can reproject with it.
pub(super) struct Chains {
    color: Chain,
    depth: Option<Chain>,
}

impl Chains {
    pub(super) fn new(
        runtime: &Runtime,
        session: &xr::Session<xr::Vulkan>,
        gpu: &Gpu,
    ) -> Result<Self, XrError> {
        use xr::SwapchainUsageFlags as Usage;
        let eyes = runtime.instance.enumerate_view_configuration_views(runtime.system, STEREO);
        let size = eyes.map_err(failed)?.iter().fold(UVec2::ONE, |size, eye| {
            size.max(UVec2::new(
                eye.recommended_image_rect_width,
                eye.recommended_image_rect_height,
            ))
        });
        let offered = session.enumerate_swapchain_formats().map_err(failed)?;
        let offered: Vec<_> =
            offered.into_iter().map(|raw| vk::Format::from_raw(raw as i32)).collect();
        let format = offered.iter().find(|format| COLOR_FORMATS.contains(format));
        let format = *format.ok_or(XrError::Lacks("an 8-bit sRGB image format"))?;
        let color = Chain::new(session, gpu, size, format, Usage::COLOR_ATTACHMENT)?;
        let usage = Usage::DEPTH_STENCIL_ATTACHMENT | Usage::TRANSFER_DST;
        let depth = (runtime.takes_depth && offered.contains(&gpu.depth_format()))
            .then(|| Chain::new(session, gpu, size, gpu.depth_format(), usage));
        Ok(Self { color, depth: depth.transpose()? })
    }

    pub(super) fn size(&self) -> UVec2 {
        self.color.size
    }

    pub(super) fn has_depth(&self) -> bool {
        self.depth.is_some()
    }

    /// Waits for images to draw to, unless the last ones were never drawn.
    pub(super) fn acquire(&mut self) -> xr::Result<()> {
        self.color.acquire()?;
        self.depth.as_mut().map_or(Ok(()), Chain::acquire)
    }

    pub(super) fn target(&self) -> Option<Target<'_>> {
        let depth = self.depth.as_ref().and_then(|chain| Some(chain.images.image(chain.held?)));
        Some(self.color.images.target(self.color.held?, depth))
    }

    /// Hands the images back if they were drawn, and says whether they were.
    pub(super) fn release(&mut self) -> xr::Result<bool> {
        let drawn = self.color.images.take_drawn();
        if drawn {
            self.color.release()?;
            self.depth.as_mut().map_or(Ok(()), Chain::release)?;
        }
        Ok(drawn)
    }

    /// Calls `end` with the layer for images that were drawn from `sights`, through such a `lens`.
    pub(super) fn with_layer<T>(
        &self,
        room: &xr::Space,
        sights: Sights,
        lens: &Lens,
        end: impl FnOnce(&xr::CompositionLayerBase<'_, xr::Vulkan>) -> T,
    ) -> T {
        let depths = [0, 1].map(|eye| {
            self.depth.as_ref().map(|chain| sys::CompositionLayerDepthInfoKHR {
                ty: sys::CompositionLayerDepthInfoKHR::TYPE,
                next: ptr::null(),
                sub_image: chain.layer(eye).into_raw(),
                min_depth: 0.0,
                max_depth: WORLD_DEPTH,
                // Depth is reversed: its least value is the far plane's.
                near_z: lens.far as f32,
                far_z: lens.near as f32,
            })
        });
        let views = [0, 1].map(|eye| {
            let (pose, fov) = sights[eye];
            let view = xr::CompositionLayerProjectionView::new().pose(pose).fov(fov);
            let mut raw = view.sub_image(self.color.layer(eye)).into_raw();
            raw.next =
                depths[eye].as_ref().map_or(ptr::null(), |depth| ptr::from_ref(depth).cast());
            // SAFETY: the swapchains and `depths` outlive `views`.
            unsafe { xr::CompositionLayerProjectionView::from_raw(raw) }
        });
        end(&xr::CompositionLayerProjection::new().space(room).views(&views))
    }
}
