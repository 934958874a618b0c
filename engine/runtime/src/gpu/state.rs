//! The state that a command buffer keeps between draws.

use ash::vk;

/// The dynamic rasterization and depth state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RasterState {
    pub(crate) cull: vk::CullModeFlags,
    pub(crate) mirrored: bool,
    pub(crate) depth_test: vk::CompareOp,
    pub(crate) depth_write: bool,
}

impl RasterState {
    /// No culling, depth test on, depth writes off. Each pass starts in this state.
    pub(crate) const OVERLAY: Self = Self {
        cull: vk::CullModeFlags::NONE,
        mirrored: false,
        depth_test: vk::CompareOp::GREATER_OR_EQUAL,
        depth_write: false,
    };
}

/// What is bound in a command buffer. It persists between passes. Null and `None` mean unknown.
#[derive(Clone, Copy, Default)]
pub(super) struct BoundState {
    pub(super) pipeline: vk::Pipeline,
    pub(super) sets: [vk::DescriptorSet; 3],
    pub(super) vertices: [vk::Buffer; 4],
    pub(super) indices: vk::Buffer,
    pub(super) raster: Option<RasterState>,
    pub(super) viewport: Option<(vk::Rect2D, [f32; 2])>,
    pub(super) scissor: Option<vk::Rect2D>,
}
