//! Recording one render pass.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use glam::UVec2;

use super::attachment::{Attachment, PassDesc};
use super::barriers::Barriers;
use super::buffer::Buffer;
use super::commands::Commands;
use super::error::GpuError;
use super::image::{Access, ImageDesc};
use super::pipeline::{ALL_STAGES, Formats};
use super::state::{Bound, Raster};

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

/// Stores `value`, and says whether it is new.
fn changes<T: Copy + PartialEq>(known: &mut T, value: T) -> bool {
    std::mem::replace(known, value) != value
}

/// An open render pass, which ends on drop. It skips state that is already set.
///
/// Its callers bind all that a pipeline reads before they draw, and keep it until the frame ends.
/// All passes of a command buffer have one pipeline layout.
pub(crate) struct Pass<'a> {
    commands: &'a Commands,
    device: &'a ash::Device,
    raw: vk::CommandBuffer,
    layout: vk::PipelineLayout,
    formats: Formats,
    bound: Bound,
}

impl<'a> Pass<'a> {
    /// Records a pass whose draws `body` makes. On a driver that cannot draw two layers at once,
    /// `body` is called for each.
    pub(crate) fn record(
        commands: &'a Commands,
        layout: vk::PipelineLayout,
        desc: PassDesc<'_>,
        mut body: impl FnMut(&mut Self) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        let first = desc.first();
        let view_masks: &[u32] = match first.layer.is_some() || first.image.desc.layers == 1 {
            true => &[0],
            false if commands.gpu().adapter().one_view_at_a_time => &[0b01, 0b10],
            false => &[0b11],
        };
        view_masks.iter().try_for_each(|&mask| body(&mut Self::begin(commands, layout, desc, mask)))
    }

    fn begin(
        commands: &'a Commands,
        layout: vk::PipelineLayout,
        desc: PassDesc<'_>,
        view_mask: u32,
    ) -> Self {
        let ImageDesc { size, samples, .. } = desc.first().image.desc;
        let format =
            |it: Option<Attachment<'_>>| it.map(|it| it.image.desc.format).unwrap_or_default();
        let formats =
            Formats { color: format(desc.color), depth: format(desc.depth), samples, view_mask };
        let begun = view_mask == 0b10;
        let [color, depth] = {
            let barriers = &mut Barriers::new(commands);
            desc.reads.iter().for_each(|image| barriers.transition(image, Access::Sampled));
            [(desc.color, Access::Color), (desc.depth, Access::Depth)]
                .map(|(attachment, access)| Some(attachment?.prepare(barriers, access, begun)))
        };
        let mut info = vk::RenderingInfo::default()
            .render_area(rectangle(UVec2::ZERO, size))
            .layer_count(1)
            .view_mask(view_mask)
            .color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        let (device, raw) = (commands.device(), commands.raw);
        // SAFETY: the buffer is recording, and the attachments are in the layouts named.
        unsafe { device.cmd_begin_rendering(raw, &info) };
        // A multiview pass starts with no state.
        let bound = if view_mask == 0 { commands.bound.get() } else { Bound::default() };
        let mut pass = Self { commands, device, raw, layout, formats, bound };
        pass.viewport(UVec2::ZERO, size, 0.0..1.0);
        pass.raster(Raster::OVERLAY);
        pass
    }

    pub(crate) fn formats(&self) -> Formats {
        self.formats
    }

    /// Clip space has +Y up everywhere else; the negative height here is the one flip.
    pub(crate) fn viewport(&mut self, origin: UVec2, size: UVec2, depth: Range<f32>) {
        let viewport = vk::Viewport {
            x: origin.x as f32,
            y: (origin.y + size.y) as f32,
            width: size.x as f32,
            height: -(size.y as f32),
            min_depth: depth.start,
            max_depth: depth.end,
        };
        let wanted = (rectangle(origin, size), [depth.start, depth.end]);
        if changes(&mut self.bound.viewport, Some(wanted)) {
            // SAFETY: the pass is open, and the rectangle lies within its attachments.
            unsafe { self.device.cmd_set_viewport(self.raw, 0, &[viewport]) };
        }
        self.scissor(origin, size);
    }

    pub(crate) fn scissor(&mut self, origin: UVec2, size: UVec2) {
        let wanted = rectangle(origin, size);
        if changes(&mut self.bound.scissor, Some(wanted)) {
            // SAFETY: the pass is open, and the rectangle lies within its attachments.
            unsafe { self.device.cmd_set_scissor(self.raw, 0, &[wanted]) }
        }
    }

    pub(crate) fn raster(&mut self, raster: Raster) {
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

    pub(crate) fn pipeline(&mut self, pipeline: vk::Pipeline) {
        if changes(&mut self.bound.pipeline, pipeline) {
            // SAFETY: the pass is open, and the pipeline was made for its formats.
            unsafe {
                self.device.cmd_bind_pipeline(self.raw, vk::PipelineBindPoint::GRAPHICS, pipeline)
            }
        }
    }

    pub(crate) fn set(&mut self, index: usize, set: vk::DescriptorSet) {
        if changes(&mut self.bound.sets[index], set) {
            let (point, first) = (vk::PipelineBindPoint::GRAPHICS, index as u32);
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

    pub(crate) fn push<T: Pod>(&self, constants: &T) {
        const { assert!(size_of::<T>() <= 128) };
        let bytes = bytemuck::bytes_of(constants);
        // SAFETY: the pass is open, and the bytes fit the layout's range.
        unsafe { self.device.cmd_push_constants(self.raw, self.layout, ALL_STAGES, 0, bytes) }
    }

    pub(crate) fn vertices(&mut self, stream: usize, buffer: &Buffer) {
        let (first, buffer) = (stream as u32, buffer.raw());
        if changes(&mut self.bound.vertices[stream], buffer) {
            // SAFETY: the pass is open, and this is a vertex buffer.
            unsafe { self.device.cmd_bind_vertex_buffers(self.raw, first, &[buffer], &[0]) }
        }
    }

    pub(crate) fn indices(&mut self, buffer: &Buffer) {
        let buffer = buffer.raw();
        if changes(&mut self.bound.indices, buffer) {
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

    /// Makes the draws in `run` of `calls`, of which `buffer` holds a copy, with one command if it can.
    pub(crate) fn draw_run(&self, calls: &[DrawCall], buffer: &Buffer, run: Range<usize>) {
        /// Every device that can make several draws at once can make this many.
        const MOST: usize = 65_535;
        const STRIDE: usize = size_of::<DrawCall>();
        if !self.commands.gpu().adapter().has_multi_draw || !(2..=MOST).contains(&run.len()) {
            return calls[run].iter().for_each(|call| self.draw_indexed(*call));
        }
        let (offset, count) = ((run.start * STRIDE) as u64, run.len() as u32);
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

impl Drop for Pass<'_> {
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
