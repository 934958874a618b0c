//! GPU errors.

use ash::vk;
use gpu_allocator::AllocationError;

const INSTALL_DRIVER: &str = if cfg!(target_os = "macos") {
    "install the Vulkan SDK, or Homebrew's vulkan-loader and molten-vk"
} else if cfg!(windows) {
    "install the driver from your GPU's maker"
} else {
    "install your GPU's Vulkan driver (on Debian: apt install libvulkan1 mesa-vulkan-drivers, \
     which also draws with no GPU)"
};

/// A failure of the GPU, its driver or the renderer's input. Each message names a remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The Vulkan library is missing.
    #[error(
        "the Vulkan loader could not be opened ({0}); {INSTALL_DRIVER}, or run with --headless \
         --no-render"
    )]
    NoLoader(String),
    /// The loader was found, but no driver was.
    #[error("no Vulkan driver was found; {INSTALL_DRIVER}, or run with --headless --no-render")]
    NoDriver,
    /// Validation was asked for, and its layer is missing.
    #[error(
        "the Vulkan validation layer is not installed; install it (on Debian: apt install \
         vulkan-validationlayers; elsewhere, the Vulkan SDK), or run without --validate"
    )]
    NoValidationLayer,
    /// No device has the name that was asked for.
    #[error("no GPU's name contains `{wanted}`; give --gpu part of one of these: {found}")]
    NoSuchDevice {
        /// The name asked for.
        wanted: String,
        /// The names of the available devices.
        found: String,
    },
    /// Every device lacks something that the renderer needs.
    #[error("no GPU can run Sightline: {0}; update the driver, or choose another with --gpu")]
    Unsuitable(String),
    /// The window cannot be drawn to.
    #[error("Vulkan cannot draw to the window ({0}); check the display, or run with --headless")]
    Surface(String),
    /// The device has stopped.
    #[error(
        "the GPU was lost (its driver reset, or it was removed); start again, and if it recurs, \
         update the driver or lower --quality"
    )]
    DeviceLost,
    /// There is no memory left.
    #[error("out of memory for graphics; lower --size, --quality or the number of players")]
    OutOfMemory,
    /// An image is empty, or too large for the device.
    #[error("{what} is {width}x{height}; on this GPU, make each side between 1 and {limit}")]
    BadSize {
        /// Which image.
        what: String,
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
        /// The largest width or height that the device allows.
        limit: u32,
    },
    /// A scene, draw list or view is invalid.
    #[error("cannot draw this: {0}")]
    BadInput(String),
    /// Anything else that the driver reports.
    #[error("the Vulkan driver failed ({0}); run with --validate to learn more, or update it")]
    Driver(String),
}

impl GpuError {
    /// Not a `From` impl, which would make `ash` part of the public API.
    pub(crate) fn from_vk(result: vk::Result) -> Self {
        use vk::Result as R;
        match result {
            R::ERROR_DEVICE_LOST => Self::DeviceLost,
            R::ERROR_OUT_OF_DEVICE_MEMORY | R::ERROR_OUT_OF_HOST_MEMORY => Self::OutOfMemory,
            R::ERROR_INCOMPATIBLE_DRIVER => Self::NoDriver,
            R::ERROR_LAYER_NOT_PRESENT => Self::NoValidationLayer,
            R::ERROR_SURFACE_LOST_KHR | R::ERROR_NATIVE_WINDOW_IN_USE_KHR => {
                Self::Surface(format!("{result:?}"))
            }
            _ => Self::Driver(format!("{result:?}")),
        }
    }

    pub(super) fn from_allocator(error: AllocationError) -> Self {
        match error {
            AllocationError::OutOfMemory => Self::OutOfMemory,
            other => Self::Driver(other.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn driver_failures_name_their_cause_and_remedy() {
        for (result, cause, remedy) in [
            (vk::Result::ERROR_DEVICE_LOST, "GPU was lost", "update the driver"),
            (vk::Result::ERROR_OUT_OF_DEVICE_MEMORY, "out of memory", "lower --size"),
            (vk::Result::ERROR_INCOMPATIBLE_DRIVER, "no Vulkan driver", "install"),
            (vk::Result::ERROR_SURFACE_LOST_KHR, "draw to the window", "--headless"),
        ] {
            let message = GpuError::from_vk(result).to_string();
            assert!(message.contains(cause) && message.contains(remedy), "{message}");
        }
    }
}
