//! A window's swapchain, which is recreated when the window changes.

use std::cell::Cell;
use std::sync::Arc;

use ash::{khr, vk};
use glam::UVec2;
use winit::window::Window;

use super::device::Gpu;
use super::error::GpuError;
use super::image::{Access, Image, ImageDesc};
use super::owned::Owned;
use super::pacing;
use super::surface::Surface;
use super::target::{Target, TargetFormat};

/// A hidden window may never show a frame or release an image, and that must not block the game.
const TIMEOUT_NS: u64 = 100_000_000;

/// Best first. With UNORM, the HUD blends in sRGB, as it would in a design tool.
const FORMATS: [vk::Format; 7] = [
    vk::Format::B8G8R8A8_UNORM,
    vk::Format::R8G8B8A8_UNORM,
    vk::Format::B8G8R8A8_SRGB,
    vk::Format::R8G8B8A8_SRGB,
    vk::Format::A8B8G8R8_SRGB_PACK32,
    vk::Format::A2B10G10R10_UNORM_PACK32,
    vk::Format::A2R10G10B10_UNORM_PACK32,
];

/// Presents frames to a window: [`acquire`](Self::acquire), draw, [`present`](Self::present).
pub(crate) struct Swapchain {
    chain: Option<RawSwapchain>,
    surface: Surface,
    window: Arc<Window>,
    gpu: Gpu,
    vsync: bool,
    /// The swapchain was created with other settings.
    is_outdated: bool,
    timeout_ns: u64,
    drawn: Cell<bool>,
}

struct RawSwapchain {
    raw: vk::SwapchainKHR,
    api: khr::swapchain::Device,
    gpu: Gpu,
    /// Each image has its own present semaphore, because only acquiring the image again proves that
    /// the semaphore is free.
    images: Vec<(Image, Owned<vk::Semaphore>)>,
    /// Signalled when the display has released the acquired image. The CPU waits for that, and not
    /// the GPU, so that input is read after the wait, and no other work is held up in the queue.
    released: Owned<vk::Fence>,
    present_wait: Option<khr::present_wait::Device>,
    presented: u64,
    is_fifo: bool,
    acquired: Option<AcquiredImage>,
    window_size: UVec2,
    status: Status,
}

/// Decides whether `VK_SUBOPTIMAL_KHR` should recreate the swapchain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// It matches the window's size, and no frame has been optimal yet. Some surfaces always report
    /// suboptimal, and recreating would not help.
    NeverOptimal,
    /// It was optimal once, or was created during a resize, so a suboptimal frame recreates it.
    RecreateIfSuboptimal,
    /// It must be recreated.
    OutOfDate,
}

impl Status {
    fn new(size: UVec2, window_size: UVec2) -> Self {
        if size == window_size { Self::NeverOptimal } else { Self::RecreateIfSuboptimal }
    }

    fn after_frame(self, suboptimal: bool) -> Self {
        match (self, suboptimal) {
            (Self::NeverOptimal, false) => Self::RecreateIfSuboptimal,
            (Self::RecreateIfSuboptimal, true) => Self::OutOfDate,
            _ => self,
        }
    }
}

/// An image that has been acquired and not presented.
#[derive(Clone, Copy)]
struct AcquiredImage {
    index: u32,
    suboptimal: bool,
    is_released: bool,
}

impl Swapchain {
    /// Prepares to present to the window that `gpu` was opened for. Without `vsync`, frames are
    /// shown as soon as they are ready, where the driver can.
    pub(crate) fn new(gpu: &Gpu, window: Arc<Window>, vsync: bool) -> Result<Self, GpuError> {
        if !gpu.presents() {
            return Err(GpuError::Surface("the GPU was opened headless".into()));
        }
        let surface = Surface::new(gpu.instance(), &window)?;
        if !surface.supports_present(gpu.adapter().raw, gpu.adapter().queue_family) {
            return Err(GpuError::Surface("the GPU was opened for another display".into()));
        }
        Ok(Self {
            chain: None,
            surface,
            window,
            gpu: gpu.clone(),
            vsync,
            is_outdated: false,
            timeout_ns: TIMEOUT_NS,
            drawn: Cell::new(false),
        })
    }

    /// Makes [`acquire`](Self::acquire) return `None` when it would otherwise block.
    pub(crate) fn non_blocking(self) -> Self {
        Self { timeout_ns: 0, ..self }
    }

    pub(crate) fn set_vsync(&mut self, vsync: bool) {
        let has_changed = std::mem::replace(&mut self.vsync, vsync) != vsync;
        self.is_outdated |= has_changed;
    }

    /// Whether frames are shown one to a refresh. They may be even when vsync was not asked for.
    pub(crate) fn is_fifo(&self) -> bool {
        self.chain.as_ref().is_some_and(|chain| chain.is_fifo)
    }

    /// The format that the images have, or will have.
    pub(crate) fn target_format(&self) -> Result<TargetFormat, GpuError> {
        Ok(TargetFormat { color: self.surface_format()?.format, layers: 1 })
    }

    fn surface_format(&self) -> Result<vk::SurfaceFormatKHR, GpuError> {
        let Surface { api, raw, .. } = &self.surface;
        // SAFETY: a query of a live surface, by a device that supports it.
        let offered =
            unsafe { api.get_physical_device_surface_formats(self.gpu.adapter().raw, *raw) };
        format(&offered.map_err(GpuError::from_vk)?)
    }

    /// The next image to draw, or `None` while the window is minimised or hidden.
    ///
    /// `size` is the window's size from its events. Asking the window is a round trip to the X
    /// server, in which winit panics if the server has gone.
    pub(crate) fn acquire(&mut self, size: UVec2) -> Result<Option<Target<'_>>, GpuError> {
        // An image that was drawn but not presented still has its semaphore in use.
        self.present()?;
        // A resize can make a new swapchain out of date before its first use, so retry once.
        for _ in 0..2 {
            let fits = |it: &RawSwapchain| {
                let is_current = it.status != Status::OutOfDate && !self.is_outdated;
                it.acquired.is_some() || (is_current && it.window_size == size)
            };
            if !self.chain.as_ref().is_some_and(fits) && !self.recreate(size)? {
                return Ok(None);
            }
            let Some(chain) = &mut self.chain else { break };
            chain.acquire(self.timeout_ns)?;
            if chain.acquired.is_some() || chain.status != Status::OutOfDate {
                break;
            }
        }
        Ok(self.acquired())
    }

    /// The image that [`acquire`](Self::acquire) gave, until it is presented.
    pub(crate) fn acquired(&self) -> Option<Target<'_>> {
        let chain = self.chain.as_ref()?;
        let acquired = chain.acquired.filter(|acquired| acquired.is_released)?;
        let (image, finished) = &chain.images[acquired.index as usize];
        Some(Target {
            image,
            depth: None,
            final_access: Access::Present,
            signal: Some(finished.raw()),
            drawn: &self.drawn,
        })
    }

    /// Presents the acquired image, if a frame was submitted to it. Returns whether the display got
    /// it.
    pub(crate) fn present(&mut self) -> Result<bool, GpuError> {
        if !self.drawn.take() {
            return Ok(false);
        }
        let Some(chain) = &mut self.chain else { return Ok(false) };
        let Some(acquired) = chain.acquired.take() else { return Ok(false) };
        chain.presented += 1;
        let waits = [chain.images[acquired.index as usize].1.raw()];
        let chains = [chain.raw];
        let indices = [acquired.index];
        let ids = [chain.presented];
        let mut id = vk::PresentIdKHR::default().present_ids(&ids);
        let mut info = vk::PresentInfoKHR::default().wait_semaphores(&waits).swapchains(&chains);
        if chain.present_wait.is_some() {
            info = info.push_next(&mut id);
        }
        self.window.pre_present_notify();
        // SAFETY: the image is acquired, a submitted frame signals its semaphore, and the queue is
        // locked for the call.
        match unsafe { chain.api.queue_present(*self.gpu.queue(), &info.image_indices(&indices)) } {
            Ok(suboptimal) => {
                chain.status = chain.status.after_frame(suboptimal || acquired.suboptimal)
            }
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                chain.status = Status::OutOfDate;
                return Ok(false);
            }
            Err(other) => return Err(GpuError::from_vk(other)),
        }
        Ok(true)
    }

    /// Recreates the swapchain at the window's current size. Returns false if that size is zero.
    fn recreate(&mut self, window_size: UVec2) -> Result<bool, GpuError> {
        let api = &self.surface.api;
        let surface = self.surface.raw;
        let physical = self.gpu.adapter().raw;
        // SAFETY: queries of a live surface, by a device that supports it.
        let (capabilities, modes) = unsafe {
            (
                api.get_physical_device_surface_capabilities(physical, surface),
                api.get_physical_device_surface_present_modes(physical, surface),
            )
        };
        let capabilities = capabilities.map_err(GpuError::from_vk)?;
        let size = extent(&capabilities, window_size);
        if size.min_element() == 0 || window_size.min_element() == 0 {
            return Ok(false);
        }
        let format = self.surface_format()?;
        let mode = present_mode(&modes.map_err(GpuError::from_vk)?, self.vsync);
        let offered_alpha = capabilities.supported_composite_alpha.as_raw();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface)
            .min_image_count(image_count(&capabilities, mode))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(vk::Extent2D { width: size.x, height: size.y })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(capabilities.current_transform)
            // The lowest bit is OPAQUE where that is offered; frames have alpha 1 in any case.
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(
                1 << offered_alpha.trailing_zeros(),
            ))
            .present_mode(mode)
            .clipped(true);
        self.is_outdated = false;
        let old = self.chain.take();
        let info = info.old_swapchain(old.as_ref().map(|chain| chain.raw).unwrap_or_default());
        self.chain = Some(RawSwapchain::new(&self.gpu, &info, window_size)?);
        Ok(true)
    }
}

impl RawSwapchain {
    fn new(
        gpu: &Gpu,
        info: &vk::SwapchainCreateInfoKHR<'_>,
        window_size: UVec2,
    ) -> Result<Self, GpuError> {
        let api = khr::swapchain::Device::new(&gpu.instance().raw, gpu.device());
        // SAFETY: the default fence is valid.
        let released = unsafe { gpu.device().create_fence(&Default::default(), None) };
        let released = Owned::new(gpu, "image released", released)?;
        let is_fifo = info.present_mode == vk::PresentModeKHR::FIFO;
        let present_wait = (is_fifo && gpu.info().has_present_wait)
            .then(|| khr::present_wait::Device::new(&gpu.instance().raw, gpu.device()));
        // SAFETY: `info` keeps within what the surface reported, and the old chain is still live.
        let raw = unsafe { api.create_swapchain(info, None) }.map_err(GpuError::from_vk)?;
        let size = UVec2::new(info.image_extent.width, info.image_extent.height);
        let mut chain = Self {
            raw,
            api,
            gpu: gpu.clone(),
            images: Vec::new(),
            released,
            present_wait,
            presented: 0,
            is_fifo,
            acquired: None,
            window_size,
            status: Status::new(size, window_size),
        };
        let desc = ImageDesc {
            usage: info.image_usage,
            ..ImageDesc::attachment(size, info.image_format, 1)
        };
        // SAFETY: the chain was just made.
        for image in unsafe { chain.api.get_swapchain_images(raw) }.map_err(GpuError::from_vk)? {
            let image = Image::borrowed(gpu, "window", image, desc, Access::Present)?;
            // SAFETY: the default semaphore is valid.
            let drawn = unsafe { gpu.device().create_semaphore(&Default::default(), None) };
            chain.images.push((image, Owned::new(gpu, "frame drawn", drawn)?));
        }
        Ok(chain)
    }

    fn acquire(&mut self, timeout_ns: u64) -> Result<(), GpuError> {
        if self.acquired.is_none() {
            self.await_display(timeout_ns);
            let no_semaphore = vk::Semaphore::null();
            let fence = self.released.raw();
            // SAFETY: the fence was reset after its last use.
            match unsafe { self.api.acquire_next_image(self.raw, timeout_ns, no_semaphore, fence) }
            {
                // A suboptimal image is still acquired, and must be drawn and presented.
                Ok((index, suboptimal)) => {
                    self.acquired = Some(AcquiredImage { index, suboptimal, is_released: false });
                }
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.status = Status::OutOfDate,
                Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => {}
                Err(other) => return Err(GpuError::from_vk(other)),
            }
        }
        self.await_release(timeout_ns)
    }

    /// Waits until the queue of frames is short enough, if the device has present wait.
    fn await_display(&self, timeout_ns: u64) {
        if let Some((api, id)) =
            self.present_wait.as_ref().zip(pacing::frame_to_await(self.presented))
        {
            // SAFETY: the extension is enabled, and this id was presented. A time-out is harmless,
            // and acquiring reports any other failure again.
            let _ = unsafe { api.wait_for_present(self.raw, id, timeout_ns) };
        }
    }

    fn await_release(&mut self, timeout_ns: u64) -> Result<(), GpuError> {
        let Some(acquired) = self.acquired.as_mut().filter(|it| !it.is_released) else {
            return Ok(());
        };
        let device = self.gpu.device();
        let fences = [self.released.raw()];
        // SAFETY: the fence was given to the acquire, and is reset only once it is signalled.
        let waited = unsafe {
            device
                .wait_for_fences(&fences, true, timeout_ns)
                .and_then(|()| device.reset_fences(&fences))
        };
        acquired.is_released = waited.is_ok();
        match waited {
            Ok(()) | Err(vk::Result::TIMEOUT) => Ok(()),
            Err(other) => Err(GpuError::from_vk(other)),
        }
    }
}

impl Drop for RawSwapchain {
    fn drop(&mut self) {
        // A lost device has nothing left to wait for.
        let _ = self.gpu.wait_idle();
        let _ = self.await_release(TIMEOUT_NS);
        self.images.clear();
        // SAFETY: the queue is idle, and the views of its images are gone.
        unsafe { self.api.destroy_swapchain(self.raw, None) }
    }
}

fn extent(capabilities: &vk::SurfaceCapabilitiesKHR, window_size: UVec2) -> UVec2 {
    let [current, min, max] =
        [capabilities.current_extent, capabilities.min_image_extent, capabilities.max_image_extent]
            .map(|extent| UVec2::new(extent.width, extent.height));
    // On Wayland the swapchain sets the window's size.
    if current.x == u32::MAX { window_size.max(min).min(max) } else { current }
}

fn image_count(capabilities: &vk::SurfaceCapabilitiesKHR, mode: vk::PresentModeKHR) -> u32 {
    let wanted =
        pacing::image_count(capabilities.min_image_count, mode == vk::PresentModeKHR::FIFO);
    match capabilities.max_image_count {
        0 => wanted,
        max => wanted.min(max),
    }
}

fn format(offered: &[vk::SurfaceFormatKHR]) -> Result<vk::SurfaceFormatKHR, GpuError> {
    let color_space = vk::ColorSpaceKHR::SRGB_NONLINEAR;
    let mut pairs = FORMATS.into_iter().map(|format| vk::SurfaceFormatKHR { format, color_space });
    let found = pairs.find(|pair| offered.contains(pair));
    found.ok_or_else(|| GpuError::Surface("it offers no 8-bit or 10-bit sRGB format".into()))
}

fn present_mode(offered: &[vk::PresentModeKHR], vsync: bool) -> vk::PresentModeKHR {
    let mut without_vsync =
        [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX].into_iter();
    without_vsync.find(|mode| !vsync && offered.contains(mode)).unwrap_or(vk::PresentModeKHR::FIFO)
}

/// Surface capabilities that the test driver does not have.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wayland_takes_the_size_of_the_window_within_limits() {
        let square = |side| vk::Extent2D { width: side, height: side };
        let capabilities = vk::SurfaceCapabilitiesKHR::default()
            .min_image_extent(square(1))
            .max_image_extent(square(4096));
        let window = UVec2::new(5000, 720);
        assert_eq!(
            extent(&capabilities.current_extent(square(u32::MAX)), window),
            UVec2::new(4096, 720)
        );
        assert_eq!(extent(&capabilities.current_extent(square(0)), window), UVec2::ZERO);
    }

    #[test]
    fn a_maximum_of_no_images_is_no_limit() {
        let capabilities = vk::SurfaceCapabilitiesKHR::default().min_image_count(3);
        assert_eq!(image_count(&capabilities, vk::PresentModeKHR::MAILBOX), 4);
        assert_eq!(image_count(&capabilities.max_image_count(3), vk::PresentModeKHR::MAILBOX), 3);
    }

    #[test]
    fn format_and_colour_space_are_chosen_as_a_pair() {
        let pair = |format, color_space| vk::SurfaceFormatKHR { format, color_space };
        let wide = pair(vk::Format::B8G8R8A8_UNORM, vk::ColorSpaceKHR::DISPLAY_P3_NONLINEAR_EXT);
        let plain = pair(vk::Format::R8G8B8A8_SRGB, vk::ColorSpaceKHR::SRGB_NONLINEAR);
        assert_eq!(format(&[wide, plain]).unwrap(), plain);
        assert!(format(&[wide]).is_err());
    }

    #[test]
    fn a_suboptimal_swapchain_is_recreated_only_if_that_could_help() {
        let after = |frames: &[bool]| {
            frames.iter().copied().fold(Status::NeverOptimal, Status::after_frame)
        };
        assert_ne!(after(&[true; 100]), Status::OutOfDate);
        assert_ne!(after(&[true, false, false]), Status::OutOfDate);
        assert_eq!(after(&[false, true]), Status::OutOfDate);
        assert_eq!(after(&[true, false, true, false]), Status::OutOfDate);
        let in_mid_resize = Status::new(UVec2::new(650, 360), UVec2::new(640, 360));
        assert_eq!(in_mid_resize.after_frame(true), Status::OutOfDate);
    }

    #[test]
    fn only_fifo_is_relied_on() {
        use vk::PresentModeKHR as Mode;
        assert_eq!(present_mode(&[Mode::FIFO], false), Mode::FIFO);
        assert_eq!(present_mode(&[Mode::FIFO, Mode::MAILBOX], false), Mode::MAILBOX);
        assert_eq!(present_mode(&[Mode::IMMEDIATE, Mode::FIFO], true), Mode::FIFO);
    }
}
