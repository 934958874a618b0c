//! The renderer's single pipeline layout, and its pipelines.

use std::mem::offset_of;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ash::vk::{self, DescriptorType as Kind, Format};
use fnv::FnvHashMap;
use glam::{Vec2, Vec3};
use sightline_shaders::{self as shaders, Feature, Features};

use crate::gpu::{
    AttachmentFormats, Blend, Compiled, DescriptorSetLayout, Gpu, GpuError, Owned, PipelineCache,
    PipelineDesc, VertexBinding,
};

/// Slope-scaled depth bias, against shadow acne. It is negative because depth is reversed.
const SHADOW_SLOPE_BIAS: f32 = -1.25;

/// Set 0: the view's uniform, the instances, the shadow maps with their sampler, and the light grid.
const VIEW_SET: &[Kind] = &[
    Kind::UNIFORM_BUFFER,
    Kind::STORAGE_BUFFER,
    Kind::SAMPLED_IMAGE,
    Kind::SAMPLER,
    Kind::STORAGE_BUFFER,
];
/// Set 1: six textures, each followed by its sampler.
const TEXTURE_SET: &[Kind] = [[Kind::SAMPLED_IMAGE, Kind::SAMPLER]; 6].as_flattened();
/// Set 2: the three buffers of an explosion's pieces, or of `deform.wgsl` or `gather.wgsl`.
const STORAGE_SET: &[Kind] = &[Kind::STORAGE_BUFFER; 3];
pub(super) const STORAGE_SET_INDEX: usize = 2;
/// The invocations in a workgroup of any compute shader.
pub(super) const WORKGROUP_SIZE: u32 = 128;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct GpuVertex {
    pub(super) position: Vec3,
    pub(super) uv: Vec2,
    pub(super) color: [u16; 4],
    pub(super) normal: [i16; 4],
}
const _: () = assert!(size_of::<GpuVertex>() == 36, "the size that its shader reads");

/// Ordered so that each shadow shader reads only the first few.
const VERTEX: [(Format, usize); 4] = [
    (Format::R32G32B32_SFLOAT, offset_of!(GpuVertex, position)),
    (Format::R32G32_SFLOAT, offset_of!(GpuVertex, uv)),
    (Format::R16G16B16A16_UNORM, offset_of!(GpuVertex, color)),
    (Format::R16G16B16A16_SNORM, offset_of!(GpuVertex, normal)),
];
/// Instances, sprites and HUD quads are rows of `vec4`s.
const ROWS: [(Format, usize); 5] = {
    let row = Format::R32G32B32A32_SFLOAT;
    [(row, 0), (row, 16), (row, 32), (row, 48), (row, 64)]
};
/// egui's vertex: a position, texture coordinates and a colour.
const UI_VERTEX: VertexBinding = VertexBinding {
    stride: size_of::<egui::epaint::Vertex>(),
    per_instance: false,
    attributes: &[
        (Format::R32G32_SFLOAT, offset_of!(egui::epaint::Vertex, pos)),
        (Format::R32G32_SFLOAT, offset_of!(egui::epaint::Vertex, uv)),
        (Format::R8G8B8A8_UNORM, offset_of!(egui::epaint::Vertex, color)),
    ],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Mesh,
    Shadow,
    MaskedShadow,
    Sky,
    Debris,
    /// The compute shader that simulates debris.
    Shatter,
    /// The compute shader that applies skins and morph targets.
    Deform,
    /// The compute shader that copies visible instances into draw order.
    Gather,
    MeshMotion,
    DebrisMotion,
    Particle,
    Line,
    Ssao,
    NearBlur,
    DepthOfField,
    MotionBlur,
    Downsample,
    Upsample,
    Composite,
    Hud,
    Ui,
}

/// Everything that one pipeline depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub(super) program: Program,
    features: Features,
    formats: AttachmentFormats,
}

impl PipelineKey {
    pub(super) fn new(program: Program, features: Features, formats: AttachmentFormats) -> Self {
        Self { program, features: features.with(Feature::STEREO, formats.view_mask != 0), formats }
    }

    pub(super) fn compute(program: Program) -> Self {
        Self::new(program, Features::default(), AttachmentFormats::default())
    }
}

/// How many pipelines a renderer has made, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineStats {
    /// Those made ahead, by [`Renderer::compile_pipelines`](super::Renderer::compile_pipelines).
    pub ahead: u32,
    /// How many of those the driver found in the pipeline cache.
    pub cached: u32,
    /// The wall time that making them took.
    pub ahead_time: Duration,
    /// Those made by the first frame that needed them. Each stalled that frame.
    pub late: u32,
    /// The sum of those stalls.
    pub late_time: Duration,
}

pub(super) struct Pipelines {
    pub(super) made: FnvHashMap<PipelineKey, Owned<vk::Pipeline>>,
    pub(super) stats: PipelineStats,
    pub(super) compiler: Arc<Compiler>,
    pub(super) view_set: DescriptorSetLayout,
    pub(super) texture_set: DescriptorSetLayout,
    pub(super) storage_set: DescriptorSetLayout,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let view_set = DescriptorSetLayout::new(gpu, "view", VIEW_SET)?;
        let texture_set = DescriptorSetLayout::new(gpu, "textures", TEXTURE_SET)?;
        let storage_set = DescriptorSetLayout::new(gpu, "storage", STORAGE_SET)?;
        let layout =
            Owned::pipeline_layout(gpu, "renderer", &[&view_set, &texture_set, &storage_set])?;
        Ok(Self {
            made: Default::default(),
            stats: PipelineStats::default(),
            compiler: Arc::new(Compiler { layout, cache: PipelineCache::open(gpu)? }),
            view_set,
            texture_set,
            storage_set,
        })
    }

    pub(super) fn layout(&self) -> vk::PipelineLayout {
        self.compiler.layout.raw()
    }

    /// Returns a pipeline. One that was not made ahead is made now, and counted as late.
    pub(super) fn get(&mut self, key: PipelineKey) -> Result<vk::Pipeline, GpuError> {
        if let Some(pipeline) = self.made.get(&key) {
            return Ok(pipeline.raw());
        }
        let start = Instant::now();
        let Compiled { pipeline, .. } = self.compiler.compile(key)?;
        self.stats.late += 1;
        self.stats.late_time += start.elapsed();
        Ok(self.made.entry(key).or_insert(pipeline).raw())
    }

    pub(super) fn add_ahead(&mut self, key: PipelineKey, compiled: Compiled) {
        self.stats.ahead += 1;
        self.stats.cached += u32::from(compiled.was_cached);
        self.made.entry(key).or_insert(compiled.pipeline);
    }
}

/// Makes pipelines, on any thread.
pub(super) struct Compiler {
    layout: Owned<vk::PipelineLayout>,
    pub(super) cache: PipelineCache,
}

impl Compiler {
    pub(super) fn compile(&self, key: PipelineKey) -> Result<Compiled, GpuError> {
        let PipelineKey { program, features, formats } = key;
        let replace = Blend::Replace;
        let blend = Blend::Premultiplied;
        let (shader, streams, blend) = match program {
            Program::Mesh if features.has(Feature::BLENDED) => (shaders::MESH, mesh(4), blend),
            Program::Mesh => (shaders::MESH, mesh(4), replace),
            Program::Shadow => (shaders::SHADOW, mesh(1), replace),
            Program::MaskedShadow => (shaders::MASKED_SHADOW, mesh(3), replace),
            Program::Sky => (shaders::SKY, vec![], replace),
            Program::Debris => (shaders::DEBRIS, vec![], replace),
            Program::Shatter => {
                return Compiled::compute(&self.layout, &self.cache, "shatter", shaders::SHATTER);
            }
            Program::Deform => {
                return Compiled::compute(&self.layout, &self.cache, "deform", shaders::DEFORM);
            }
            Program::Gather => {
                return Compiled::compute(&self.layout, &self.cache, "gather", shaders::GATHER);
            }
            Program::MeshMotion => {
                // The last stream has the positions of the last frame.
                let streams = mesh(1).into_iter().chain(mesh(1).pop());
                (shaders::MESH_MOTION, streams.collect(), replace)
            }
            Program::DebrisMotion => (shaders::DEBRIS_MOTION, vec![], replace),
            Program::Particle => (shaders::PARTICLE, rows(3), blend),
            Program::Line => (shaders::LINE, rows(3), blend),
            Program::Ssao => (shaders::SSAO, vec![], replace),
            Program::NearBlur => (shaders::NEAR_BLUR, vec![], replace),
            Program::DepthOfField => (shaders::DEPTH_OF_FIELD, vec![], replace),
            Program::MotionBlur => (shaders::MOTION_BLUR, vec![], replace),
            Program::Downsample => (shaders::BLOOM, vec![], replace),
            Program::Upsample => (shaders::BLOOM, vec![], blend),
            Program::Composite => (shaders::COMPOSITE, vec![], replace),
            Program::Hud => (shaders::HUD, rows(5), blend),
            Program::Ui => (shaders::UI, vec![UI_VERTEX], blend),
        };
        let desc = PipelineDesc {
            name: &format!("{program:?} {:#x}", features.bits()),
            vertex: shader.vertex,
            fragment: shader.fragment,
            features: features.bits(),
            streams: &streams,
            blend,
            shadow_bias: (formats.color == Format::UNDEFINED).then_some(SHADOW_SLOPE_BIAS),
            formats,
        };
        desc.create(&self.layout, &self.cache)
    }
}

/// The vertex input of a mesh: visible-instance entries, their data, and the first `count` vertex attributes.
fn mesh(count: usize) -> Vec<VertexBinding> {
    vec![
        VertexBinding { stride: 4, per_instance: true, attributes: &[(Format::R32_UINT, 0)] },
        VertexBinding { stride: 64, per_instance: true, attributes: &ROWS[..4] },
        VertexBinding {
            stride: size_of::<GpuVertex>(),
            per_instance: false,
            attributes: &VERTEX[..count],
        },
    ]
}

fn rows(count: usize) -> Vec<VertexBinding> {
    vec![VertexBinding { stride: 16 * count, per_instance: true, attributes: &ROWS[..count] }]
}
