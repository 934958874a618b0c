//! Recording one render pass.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use glam::UVec2;

use super::buffer::Buffer;
use super::commands::Commands;
use super::error::GpuError;
use super::image::{Access, Image, ImageDesc};
use super::pipeline::{ALL_STAGES, Formats};

/// What an attachment holds when its pass begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Load {
    /// Opaque black, or the far end of reversed depth.
    Clear,
    /// What it held before.
    Keep,
    /// Anything: the pass covers every pixel.
    Overwrite,
}

#[derive(Clone, Copy)]
pub(crate) struct Attachment<'a> {
    pub(crate) image: &'a Image,
    /// A view of one layer. The caller then makes the image ready, once for all its layers.
    pub(crate) layer: Option<vk::ImageView>,
    pub(crate) load: Load,
    /// Whether anything reads it after the pass; on a tiled GPU, not storing saves bandwidth.
    pub(crate) store: bool,
    pub(crate) resolve: Option<&'a Image>,
}

impl<'a> Attachment<'a> {
    pub(crate) fn new(image: &'a Image, load: Load) -> Self {
        Self { image, layer: None, load, store: true, resolve: None }
    }

    /// `begun` says that another layer has just been drawn, and must not be discarded.
    fn prepare(
        &self,
        commands: &Commands,
        access: Access,
        begun: bool,
    ) -> vk::RenderingAttachmentInfo<'static> {
        let ready = |image, keep| match keep || begun {
            true => commands.transition(image, access),
            false => commands.discard(image, access),
        };
        if self.layer.is_none() {
            ready(self.image, self.load == Load::Keep);
        }
        let info = vk::RenderingAttachmentInfo::default()
            .image_view(self.layer.unwrap_or(self.image.view()))
            .image_layout(access.layout())
            .clear_value(vk::ClearValue {
                color: vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] },
            })
            .load_op(match self.load {
                Load::Clear => vk::AttachmentLoadOp::CLEAR,
                Load::Keep => vk::AttachmentLoadOp::LOAD,
                Load::Overwrite => vk::AttachmentLoadOp::DONT_CARE,
            })
            .store_op(match self.store {
                true => vk::AttachmentStoreOp::STORE,
                false => vk::AttachmentStoreOp::DONT_CARE,
            });
        let Some(resolved) = self.resolve else { return info };
        ready(resolved, false);
        let mode = match access {
            Access::Depth => vk::ResolveModeFlags::SAMPLE_ZERO,
            _ => vk::ResolveModeFlags::AVERAGE,
        };
        info.resolve_mode(mode)
            .resolve_image_view(resolved.view())
            .resolve_image_layout(access.layout())
    }
}

/// At least one attachment. If they have two layers, the pass is multiview.
#[derive(Clone, Copy)]
pub(crate) struct PassDesc<'a> {
    pub(crate) color: Option<Attachment<'a>>,
    pub(crate) depth: Option<Attachment<'a>>,
}

impl<'a> PassDesc<'a> {
    fn first(self) -> Attachment<'a> {
        self.color.or(self.depth).expect("a pass has an attachment")
    }
}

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
}

/// An open render pass, which ends on drop. It skips state that is already set.
///
/// Its callers bind all that a pipeline reads before they draw, and keep it until the frame ends.
pub(crate) struct Pass<'a> {
    device: &'a ash::Device,
    raw: vk::CommandBuffer,
    layout: vk::PipelineLayout,
    formats: Formats,
    pipeline: vk::Pipeline,
    sets: [vk::DescriptorSet; 3],
    raster: Option<Raster>,
    has_multi_draw: bool,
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
        let color = desc.color.map(|color| color.prepare(commands, Access::Color, begun));
        let depth = desc.depth.map(|depth| depth.prepare(commands, Access::Depth, begun));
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
        let (pipeline, sets) = Default::default();
        let has_multi_draw = commands.gpu().adapter().has_multi_draw;
        let mut pass =
            Self { device, raw, layout, formats, pipeline, sets, raster: None, has_multi_draw };
        pass.viewport(UVec2::ZERO, size, 0.0..1.0);
        pass.raster(Raster::OVERLAY);
        pass
    }

    pub(crate) fn formats(&self) -> Formats {
        self.formats
    }

    /// Clip space has +Y up everywhere else; the negative height here is the one flip.
    pub(crate) fn viewport(&self, origin: UVec2, size: UVec2, depth: Range<f32>) {
        let viewport = vk::Viewport {
            x: origin.x as f32,
            y: (origin.y + size.y) as f32,
            width: size.x as f32,
            height: -(size.y as f32),
            min_depth: depth.start,
            max_depth: depth.end,
        };
        // SAFETY: the pass is open, and the rectangle lies within its attachments.
        unsafe { self.device.cmd_set_viewport(self.raw, 0, &[viewport]) };
        self.scissor(origin, size);
    }

    pub(crate) fn scissor(&self, origin: UVec2, size: UVec2) {
        // SAFETY: the pass is open, and the rectangle lies within its attachments.
        unsafe { self.device.cmd_set_scissor(self.raw, 0, &[rectangle(origin, size)]) }
    }

    pub(crate) fn raster(&mut self, raster: Raster) {
        if self.raster.replace(raster) == Some(raster) {
            return;
        }
        let front = match raster.mirrored {
            true => vk::FrontFace::CLOCKWISE,
            false => vk::FrontFace::COUNTER_CLOCKWISE,
        };
        // SAFETY: the pass is open, and this state is dynamic in every pipeline.
        unsafe {
            self.device.cmd_set_cull_mode(self.raw, raster.cull);
            self.device.cmd_set_front_face(self.raw, front);
            self.device.cmd_set_depth_compare_op(self.raw, raster.depth_test);
            self.device.cmd_set_depth_write_enable(self.raw, raster.depth_write);
        }
    }

    pub(crate) fn pipeline(&mut self, pipeline: vk::Pipeline) {
        if std::mem::replace(&mut self.pipeline, pipeline) != pipeline {
            // SAFETY: the pass is open, and the pipeline was made for its formats.
            unsafe {
                self.device.cmd_bind_pipeline(self.raw, vk::PipelineBindPoint::GRAPHICS, pipeline)
            }
        }
    }

    pub(crate) fn set(&mut self, index: usize, set: vk::DescriptorSet) {
        if std::mem::replace(&mut self.sets[index], set) != set {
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

    pub(crate) fn vertices(&self, stream: u32, buffer: &Buffer) {
        // SAFETY: the pass is open, and this is a vertex buffer.
        unsafe { self.device.cmd_bind_vertex_buffers(self.raw, stream, &[buffer.raw()], &[0]) }
    }

    pub(crate) fn indices(&self, buffer: &Buffer) {
        // SAFETY: the pass is open, and this is an index buffer.
        unsafe {
            self.device.cmd_bind_index_buffer(self.raw, buffer.raw(), 0, vk::IndexType::UINT32)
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
        if !self.has_multi_draw || !(2..=MOST).contains(&run.len()) {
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
