//! Recording one render pass.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use glam::UVec2;

use super::attachment::{Attachment, PassDesc};
use super::barriers::Barriers;
use super::buffer::Buffer;
use super::command_buffer::CommandBuffer;
use super::descriptors::ALL_STAGES;
use super::error::GpuError;
use super::image::ImageDesc;
use super::pipeline::AttachmentFormats;
use super::state::{BoundState, RasterState};

/// One indexed draw, laid out as `VkDrawIndexedIndirectCommand` is.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct DrawCall {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

impl DrawCall {
    pub(crate) fn new(indices: Range<u32>, base_vertex: i32, instances: Range<u32>) -> Self {
        Self {
            index_count: indices.len() as u32,
            instance_count: instances.len() as u32,
            first_index: indices.start,
            base_vertex,
            first_instance: instances.start,
        }
    }

    pub(crate) fn triangles(&self) -> u64 {
        u64::from(self.index_count / 3) * u64::from(self.instance_count)
    }
}

/// Stores `value` in `known`, and returns whether it changed.
fn update<T: Copy + PartialEq>(known: &mut T, value: T) -> bool {
    std::mem::replace(known, value) != value
}

/// A dynamic render pass, which ends on drop. It skips redundant state changes.
///
/// Callers must bind everything that a pipeline reads before they draw, and keep it alive until the
/// frame has finished. All passes in a command buffer must use one pipeline layout.
pub(crate) struct RenderPass<'a> {
    commands: &'a CommandBuffer,
    device: &'a ash::Device,
    raw: vk::CommandBuffer,
    layout: vk::PipelineLayout,
    formats: AttachmentFormats,
    bound: BoundState,
}

impl<'a> RenderPass<'a> {
    /// Records a pass, calling `body` for its draws. On a driver with broken multiview, it records
    /// one pass for each layer, and calls `body` for each.
    ///
    /// Its [barriers](PassDesc::add_barriers) must have been recorded. Passes that share one batch
    /// of barriers can overlap on the GPU.
    pub(crate) fn record(
        commands: &'a CommandBuffer,
        layout: vk::PipelineLayout,
        desc: PassDesc<'_>,
        mut body: impl FnMut(&mut Self) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        let first = desc.first();
        let layers = if first.layer.is_some() { 1 } else { first.image.desc.layers };
        for (index, &mask) in commands.gpu().view_masks(layers).iter().enumerate() {
            if index > 0 {
                desc.add_barriers(&mut Barriers::new(commands), true);
            }
            body(&mut Self::begin(commands, layout, desc, mask))?;
        }
        Ok(())
    }

    fn begin(
        commands: &'a CommandBuffer,
        layout: vk::PipelineLayout,
        desc: PassDesc<'_>,
        view_mask: u32,
    ) -> Self {
        let ImageDesc { size, samples, .. } = desc.first().image.desc;
        let format =
            |it: Option<Attachment<'_>>| it.map(|it| it.image.desc.format).unwrap_or_default();
        let formats = AttachmentFormats {
            color: format(desc.color),
            depth: format(desc.depth),
            samples,
            view_mask,
        };
        let [color, depth] = desc.attachments().map(|it| it.map(|(it, access)| it.info(access)));
        let mut info = vk::RenderingInfo::default()
            .render_area(rectangle(UVec2::ZERO, size))
            .layer_count(1)
            .view_mask(view_mask)
            .color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        let device = commands.device();
        let raw = commands.raw;
        // SAFETY: the buffer is recording, and the attachments are in the layouts named.
        unsafe { device.cmd_begin_rendering(raw, &info) };
        // All state is undefined at the start of a multiview pass.
        let bound = if view_mask == 0 { commands.bound.get() } else { BoundState::default() };
        let mut pass = Self { commands, device, raw, layout, formats, bound };
        pass.set_viewport(UVec2::ZERO, size, 0.0..1.0);
        pass.set_raster(RasterState::OVERLAY);
        pass
    }

    pub(crate) fn formats(&self) -> AttachmentFormats {
        self.formats
    }

    /// Sets the viewport and the scissor. Our clip space has +Y up and Vulkan's has it down, so the
    /// height is negative. This is the only Y flip.
    pub(crate) fn set_viewport(&mut self, origin: UVec2, size: UVec2, depth: Range<f32>) {
        let viewport = vk::Viewport {
            x: origin.x as f32,
            y: (origin.y + size.y) as f32,
            width: size.x as f32,
            height: -(size.y as f32),
            min_depth: depth.start,
            max_depth: depth.end,
        };
        let wanted = (rectangle(origin, size), [depth.start, depth.end]);
        if update(&mut self.bound.viewport, Some(wanted)) {
            // SAFETY: the pass is open, and the rectangle lies within its attachments.
            unsafe { self.device.cmd_set_viewport(self.raw, 0, &[viewport]) };
        }
        self.set_scissor(origin, size);
    }

    pub(crate) fn set_scissor(&mut self, origin: UVec2, size: UVec2) {
        let wanted = rectangle(origin, size);
        if update(&mut self.bound.scissor, Some(wanted)) {
            // SAFETY: the pass is open, and the rectangle lies within its attachments.
            unsafe { self.device.cmd_set_scissor(self.raw, 0, &[wanted]) }
        }
    }

    pub(crate) fn set_raster(&mut self, raster: RasterState) {
        let last = self.bound.raster.replace(raster);
        let front = match raster.mirrored {
            true => vk::FrontFace::CLOCKWISE,
            false => vk::FrontFace::COUNTER_CLOCKWISE,
        };
        // SAFETY: the pass is open, and this state is dynamic in every pipeline.
        unsafe {
            if last.is_none_or(|last| last.cull != raster.cull) {
                self.device.cmd_set_cull_mode(self.raw, raster.cull);
            }
            if last.is_none_or(|last| last.mirrored != raster.mirrored) {
                self.device.cmd_set_front_face(self.raw, front);
            }
            if last.is_none_or(|last| last.depth_test != raster.depth_test) {
                self.device.cmd_set_depth_compare_op(self.raw, raster.depth_test);
            }
            if last.is_none_or(|last| last.depth_write != raster.depth_write) {
                self.device.cmd_set_depth_write_enable(self.raw, raster.depth_write);
            }
        }
    }

    pub(crate) fn bind_pipeline(&mut self, pipeline: vk::Pipeline) {
        if update(&mut self.bound.pipeline, pipeline) {
            // SAFETY: the pass is open, and the pipeline was made for its formats.
            unsafe {
                self.device.cmd_bind_pipeline(self.raw, vk::PipelineBindPoint::GRAPHICS, pipeline)
            }
        }
    }

    pub(crate) fn bind_descriptor_set(&mut self, index: usize, set: vk::DescriptorSet) {
        if update(&mut self.bound.sets[index], set) {
            let point = vk::PipelineBindPoint::GRAPHICS;
            let first = index as u32;
            // SAFETY: the pass is open, and the set has the layout of this index.
            unsafe {
                self.device.cmd_bind_descriptor_sets(
                    self.raw,
                    point,
                    self.layout,
                    first,
                    &[set],
                    &[],
                )
            }
        }
    }

    pub(crate) fn push_constants<T: Pod>(&self, constants: &T) {
        const { assert!(size_of::<T>() <= 128) };
        let bytes = bytemuck::bytes_of(constants);
        // SAFETY: the pass is open, and the bytes fit the layout's range.
        unsafe { self.device.cmd_push_constants(self.raw, self.layout, ALL_STAGES, 0, bytes) }
    }

    pub(crate) fn bind_vertex_buffer(&mut self, stream: usize, buffer: &Buffer) {
        let first = stream as u32;
        let buffer = buffer.raw();
        if update(&mut self.bound.vertices[stream], buffer) {
            // SAFETY: the pass is open, and this is a vertex buffer.
            unsafe { self.device.cmd_bind_vertex_buffers(self.raw, first, &[buffer], &[0]) }
        }
    }

    pub(crate) fn bind_index_buffer(&mut self, buffer: &Buffer) {
        let buffer = buffer.raw();
        if update(&mut self.bound.indices, buffer) {
            // SAFETY: the pass is open, and this is an index buffer.
            unsafe { self.device.cmd_bind_index_buffer(self.raw, buffer, 0, vk::IndexType::UINT32) }
        }
    }

    pub(crate) fn draw(&self, vertices: u32, instances: Range<u32>) {
        // SAFETY: the pass is open, and all that the pipeline reads is bound.
        unsafe {
            self.device.cmd_draw(self.raw, vertices, instances.len() as u32, 0, instances.start)
        }
    }

    pub(crate) fn draw_indexed(&self, call: DrawCall) {
        // SAFETY: as for `draw`; indices were checked against their vertices on upload.
        unsafe {
            self.device.cmd_draw_indexed(
                self.raw,
                call.index_count,
                call.instance_count,
                call.first_index,
                call.base_vertex,
                call.first_instance,
            )
        }
    }

    /// Draws `calls[run]`, with one multi-draw indirect command if possible. `buffer` must hold a
    /// copy of `calls`.
    pub(crate) fn draw_run(&self, calls: &[DrawCall], buffer: &Buffer, run: Range<usize>) {
        /// The least `maxDrawIndirectCount` of a device with `multiDrawIndirect`.
        const MAX_DRAW_COUNT: usize = 65_535;
        const STRIDE: usize = size_of::<DrawCall>();
        if !self.commands.gpu().adapter().has_multi_draw
            || !(2..=MAX_DRAW_COUNT).contains(&run.len())
        {
            for call in &calls[run] {
                self.draw_indexed(*call);
            }
            return;
        }
        let offset = (run.start * STRIDE) as u64;
        let count = run.len() as u32;
        // SAFETY: as for `draw_indexed`, and the buffer holds those calls.
        unsafe {
            self.device.cmd_draw_indexed_indirect(
                self.raw,
                buffer.raw(),
                offset,
                count,
                STRIDE as u32,
            )
        }
    }
}

impl Drop for RenderPass<'_> {
    fn drop(&mut self) {
        self.commands.bound.set(self.bound);
        // SAFETY: the pass is open.
        unsafe { self.device.cmd_end_rendering(self.raw) }
    }
}

fn rectangle(origin: UVec2, size: UVec2) -> vk::Rect2D {
    vk::Rect2D {
        offset: vk::Offset2D { x: origin.x as i32, y: origin.y as i32 },
        extent: vk::Extent2D { width: size.x, height: size.y },
    }
}
