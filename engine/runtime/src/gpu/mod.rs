//! Vulkan 1.3: the device, what is drawn into, and thin owners of its objects.
//!
//! Every object destroys itself when dropped and keeps the device alive until then. Whoever submits
//! work keeps what that work uses until it has finished. No `ash` type is public.

#![expect(unsafe_code, reason = "Vulkan is a C API; this module is where it is called")]

mod adapter;
mod arena;
mod attachment;
mod barriers;
mod buffer;
mod command_pool;
mod commands;
mod compute;
mod descriptors;
mod device;
mod error;
mod image;
mod instance;
mod lent;
mod offscreen;
mod owned;
mod pass;
mod pipeline;
mod state;
mod surface;
mod swapchain;
mod target;
mod timestamps;
mod upload;
mod validation;

pub use adapter::{DeviceInfo, DeviceKind, devices};
pub use device::{Gpu, GpuOptions};
pub use error::GpuError;
pub use instance::has_validation_layer;
pub use offscreen::Offscreen;
pub use target::Target;
pub use timestamps::{GpuTimings, PassTiming};
pub use validation::Validation;

pub(crate) use attachment::{Attachment, Load, PassDesc};
pub(crate) use buffer::Buffer;
pub(crate) use commands::Commands;
pub(crate) use compute::Compute;
pub(crate) use descriptors::{Binding, DescriptorPool, SetLayout};
pub(crate) use image::{Access, Image, ImageDesc, ImageId, Sampling};
pub(crate) use instance::Provider;
pub(crate) use lent::LentImages;
pub(crate) use owned::Owned;
pub(crate) use pass::{DrawCall, Pass};
pub(crate) use pipeline::{Blend, Formats, PipelineDesc, VertexStream};
pub(crate) use state::Raster;
pub(crate) use swapchain::Swapchain;
pub(crate) use timestamps::Timestamps;
pub(crate) use upload::Uploader;

/// How many frames the CPU may record before the GPU has finished the first.
pub(crate) const FRAMES_IN_FLIGHT: usize = 2;
