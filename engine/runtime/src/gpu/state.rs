//! The state that a command buffer keeps between draws.

use ash::vk;

/// The state that changes between draws with no change of pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Raster {
    pub(crate) cull: vk::CullModeFlags,
    pub(crate) mirrored: bool,
    pub(crate) depth_test: vk::CompareOp,
    pub(crate) depth_write: bool,
}

impl Raster {
    /// Both sides, in front of what is there, leaving depth alone. Each pass starts so.
    pub(crate) const OVERLAY: Self = Self {
        cull: vk::CullModeFlags::NONE,
        mirrored: false,
        depth_test: vk::CompareOp::GREATER_OR_EQUAL,
        depth_write: false,
    };
}

/// The state of a command buffer, which lasts from pass to pass. Null and `None` are unknown.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound {
    pub(super) pipeline: vk::Pipeline,
    pub(super) sets: [vk::DescriptorSet; 3],
    pub(super) vertices: [vk::Buffer; 2],
    pub(super) indices: vk::Buffer,
    pub(super) raster: Option<Raster>,
    pub(super) viewport: Option<(vk::Rect2D, [f32; 2])>,
    pub(super) scissor: Option<vk::Rect2D>,
}
