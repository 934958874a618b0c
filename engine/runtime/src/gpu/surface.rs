//! A window's Vulkan surface.

use std::ffi::c_char;
use std::sync::Arc;

use ash::{khr, vk};
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::Window;

use super::error::GpuError;
use super::instance::Instance;

/// Must be dropped before its window.
pub(super) struct Surface {
    pub(super) raw: vk::SurfaceKHR,
    pub(super) api: khr::surface::Instance,
    _instance: Arc<Instance>,
}

impl Surface {
    /// The instance extensions that a surface for `window` needs.
    pub(super) fn extensions(window: &Window) -> Result<&'static [*const c_char], GpuError> {
        let display = window.display_handle().map_err(failed)?;
        ash_window::enumerate_required_extensions(display.as_raw()).map_err(failed)
    }

    pub(super) fn new(instance: &Arc<Instance>, window: &Window) -> Result<Self, GpuError> {
        let display = window.display_handle().map_err(failed)?.as_raw();
        #[cfg(not(windows))]
        let handle = winit::raw_window_handle::HasWindowHandle::window_handle(window);
        // SAFETY: the window belongs to another thread, which Vulkan allows while that thread
        // handles its messages.
        #[cfg(windows)]
        let handle =
            unsafe { winit::platform::windows::WindowExtWindows::window_handle_any_thread(window) };
        let handle = handle.map_err(failed)?.as_raw();
        let entry = &instance.entry;
        let raw = &instance.raw;
        // SAFETY: the instance has `extensions`, and both callers keep the window for longer.
        let surface = unsafe { ash_window::create_surface(entry, raw, display, handle, None) };
        Ok(Self {
            raw: surface.map_err(failed)?,
            api: khr::surface::Instance::new(entry, raw),
            _instance: instance.clone(),
        })
    }

    pub(super) fn supports_present(&self, physical: vk::PhysicalDevice, queue_family: u32) -> bool {
        // SAFETY: a query of a device and a surface of the same live instance.
        unsafe { self.api.get_physical_device_surface_support(physical, queue_family, self.raw) }
            .unwrap_or(false)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: a swapchain drops its chain before its surface.
        unsafe { self.api.destroy_surface(self.raw, None) }
    }
}

fn failed(cause: impl ToString) -> GpuError {
    GpuError::Surface(cause.to_string())
}
