//! The Vulkan 1.3 layer: the device, render targets, and RAII wrappers for Vulkan objects.
//!
//! Every object is destroyed on drop, and keeps the device alive until then. Code that submits work
//! must keep the resources that it uses alive until it has finished. No `ash` type is public.

#![expect(unsafe_code, reason = "Vulkan is a C API; this module is where it is called")]

mod adapter;
mod arena;
mod attachment;
mod barriers;
mod buffer;
mod clock;
mod command_buffer;
mod command_pool;
mod compute;
mod descriptors;
mod device;
mod error;
mod external;
mod image;
mod instance;
mod offscreen;
mod owned;
pub(crate) mod pacing;
mod pass;
mod pipeline;
mod pipeline_cache;
mod pipeline_store;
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
pub use pipeline_store::{MAX_PIPELINE_CACHE_BYTES, PipelineStore};
pub use target::{Target, TargetFormat};
pub use timestamps::{GpuTimings, PassTiming};
pub use validation::Validation;

pub(crate) use attachment::{Attachment, LoadOp, PassDesc};
pub(crate) use barriers::Barriers;
pub(crate) use buffer::Buffer;
pub(crate) use clock::GpuClock;
pub(crate) use command_buffer::CommandBuffer;
pub(crate) use compute::ComputePass;
pub(crate) use descriptors::{Binding, DescriptorPool, DescriptorSetLayout};
pub(crate) use external::ExternalImages;
pub(crate) use image::{Access, Image, ImageDesc, ImageId, SamplerDesc};
pub(crate) use instance::VulkanFactory;
pub(crate) use owned::Owned;
pub(crate) use pass::{DrawCall, RenderPass};
pub(crate) use pipeline::{AttachmentFormats, Blend, PipelineDesc, VertexBinding};
pub(crate) use pipeline_cache::{Compiled, PipelineCache};
pub(crate) use state::RasterState;
pub(crate) use swapchain::Swapchain;
pub(crate) use timestamps::Timestamps;
pub(crate) use upload::Uploader;
pub(crate) use validation::ForeignCalls;

/// How many frames the CPU may record before the GPU has finished the first.
pub(crate) const FRAMES_IN_FLIGHT: usize = 2;
