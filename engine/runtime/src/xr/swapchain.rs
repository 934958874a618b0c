//! The OpenXR swapchains for both eyes, and the projection layer that submits them.

use std::ptr;

use ash::vk::{self, Handle};
use glam::UVec2;
use openxr::{self as xr, sys};
use sightline_camera::Lens;

use super::error::{XrError, to_xr_error};
use super::runtime::Runtime;
use super::tracking_space::{EyeViews, STEREO};
use crate::gpu::{ExternalImages, Gpu, Target, TargetFormat};
use crate::render::WORLD_DEPTH;

/// A runtime treats any other 8-bit format as linear, which would cause banding.
const COLOR_FORMATS: [vk::Format; 2] = [vk::Format::R8G8B8A8_SRGB, vk::Format::B8G8R8A8_SRGB];

/// One swapchain, with a layer for each eye.
struct Swapchain {
    images: ExternalImages,
    raw: xr::Swapchain<xr::Vulkan>,
    size: UVec2,
    acquired: Option<u32>,
}

impl Swapchain {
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
        let raw = session.create_swapchain(&info).map_err(to_xr_error)?;
        let images =
            raw.enumerate_images().map_err(to_xr_error)?.into_iter().map(vk::Image::from_raw);
        Ok(Self {
            images: ExternalImages::new(gpu, images, size, format)?,
            raw,
            size,
            acquired: None,
        })
    }

    fn acquire(&mut self) -> xr::Result<()> {
        if self.acquired.is_none() {
            let index = self.raw.acquire_image()?;
            self.raw.wait_image(xr::Duration::INFINITE)?;
            self.acquired = Some(index);
        }
        Ok(())
    }

    fn release(&mut self) -> xr::Result<()> {
        if self.acquired.take().is_some() {
            self.raw.release_image()?;
        }
        Ok(())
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

/// A colour swapchain, and a depth one if the runtime can use it for reprojection.
pub(super) struct Swapchains {
    color: Swapchain,
    depth: Option<Swapchain>,
}

impl Swapchains {
    pub(super) fn new(
        runtime: &Runtime,
        session: &xr::Session<xr::Vulkan>,
        gpu: &Gpu,
    ) -> Result<Self, XrError> {
        use xr::SwapchainUsageFlags as Usage;
        let eyes = runtime.instance.enumerate_view_configuration_views(runtime.system, STEREO);
        let size = eyes.map_err(to_xr_error)?.iter().fold(UVec2::ONE, |size, eye| {
            size.max(UVec2::new(
                eye.recommended_image_rect_width,
                eye.recommended_image_rect_height,
            ))
        });
        let offered = session.enumerate_swapchain_formats().map_err(to_xr_error)?;
        let offered: Vec<_> =
            offered.into_iter().map(|raw| vk::Format::from_raw(raw as i32)).collect();
        let format = offered.iter().find(|format| COLOR_FORMATS.contains(format));
        let format = *format.ok_or(XrError::Lacks("an 8-bit sRGB image format"))?;
        let color = Swapchain::new(session, gpu, size, format, Usage::COLOR_ATTACHMENT)?;
        let usage = Usage::DEPTH_STENCIL_ATTACHMENT | Usage::TRANSFER_DST;
        let depth = (runtime.supports_depth && offered.contains(&gpu.depth_format()))
            .then(|| Swapchain::new(session, gpu, size, gpu.depth_format(), usage));
        // A runtime may list the format and still refuse this usage. Depth is optional.
        Ok(Self { color, depth: depth.and_then(Result::ok) })
    }

    pub(super) fn size(&self) -> UVec2 {
        self.color.size
    }

    pub(super) fn format(&self) -> TargetFormat {
        self.color.images.format()
    }

    pub(super) fn has_depth(&self) -> bool {
        self.depth.is_some()
    }

    /// Waits for images to draw to. Images that were acquired but never drawn are reused.
    pub(super) fn acquire(&mut self) -> xr::Result<()> {
        self.color.acquire()?;
        if let Some(depth) = &mut self.depth {
            depth.acquire()?;
        }
        Ok(())
    }

    pub(super) fn target(&self) -> Option<Target<'_>> {
        let depth = self
            .depth
            .as_ref()
            .and_then(|swapchain| Some(swapchain.images.image(swapchain.acquired?)));
        Some(self.color.images.target(self.color.acquired?, depth))
    }

    /// Releases the images if they were drawn. Returns whether they were.
    pub(super) fn release(&mut self) -> xr::Result<bool> {
        let drawn = self.color.images.take_drawn();
        if drawn {
            self.color.release()?;
            if let Some(depth) = &mut self.depth {
                depth.release()?;
            }
        }
        Ok(drawn)
    }

    /// Calls `end` with the projection layer for images drawn from `eye_views`. `lens` gives the
    /// clip planes.
    pub(super) fn with_layer<T>(
        &self,
        space: &xr::Space,
        eye_views: EyeViews,
        lens: &Lens,
        end: impl FnOnce(&xr::CompositionLayerBase<'_, xr::Vulkan>) -> T,
    ) -> T {
        let depths = [0, 1].map(|eye| {
            self.depth.as_ref().map(|swapchain| sys::CompositionLayerDepthInfoKHR {
                ty: sys::CompositionLayerDepthInfoKHR::TYPE,
                next: ptr::null(),
                sub_image: swapchain.layer(eye).into_raw(),
                min_depth: 0.0,
                max_depth: WORLD_DEPTH,
                // Depth is reversed, so the minimum value is at the far plane.
                near_z: lens.far as f32,
                far_z: lens.near as f32,
            })
        });
        let views = [0, 1].map(|eye| {
            let (pose, fov) = eye_views[eye];
            let view = xr::CompositionLayerProjectionView::new().pose(pose).fov(fov);
            let mut raw = view.sub_image(self.color.layer(eye)).into_raw();
            raw.next =
                depths[eye].as_ref().map_or(ptr::null(), |depth| ptr::from_ref(depth).cast());
            // SAFETY: the swapchains and `depths` outlive `views`.
            unsafe { xr::CompositionLayerProjectionView::from_raw(raw) }
        });
        end(&xr::CompositionLayerProjection::new().space(space).views(&views))
    }
}
