//! The renderer's single pipeline layout, and its pipeline cache.

use std::collections::hash_map::Entry;
use std::mem::offset_of;

use ash::vk::{self, DescriptorType as Kind, Format};
use fnv::FnvHashMap;
use glam::{Vec2, Vec3};
use sightline_shaders::{self as shaders, Feature, Features};

use crate::gpu::{
    AttachmentFormats, Blend, DescriptorSetLayout, Gpu, GpuError, Owned, PipelineDesc,
    VertexBinding,
};

/// Slope-scaled depth bias, against shadow acne. It is negative because depth is reversed.
const SHADOW_SLOPE_BIAS: f32 = -1.25;

/// Set 0: the view's uniform, the instances, and the shadow maps with their sampler.
const VIEW_SET: &[Kind] =
    &[Kind::UNIFORM_BUFFER, Kind::STORAGE_BUFFER, Kind::SAMPLED_IMAGE, Kind::SAMPLER];
/// Set 1: six textures, each followed by its sampler.
const TEXTURE_SET: &[Kind] = [[Kind::SAMPLED_IMAGE, Kind::SAMPLER]; 6].as_flattened();
/// Set 2: the constant traits of debris pieces, and their previous and current states.
const DEBRIS_SET: &[Kind] = &[Kind::STORAGE_BUFFER; 3];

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
/// Sprites and HUD quads are rows of `vec4`s.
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
    Particle,
    Line,
    Ssao,
    DepthOfField,
    MotionBlur,
    Downsample,
    Upsample,
    Composite,
    Hud,
    Ui,
}

pub(super) struct Pipelines {
    cache: FnvHashMap<(Program, Features, AttachmentFormats), Owned<vk::Pipeline>>,
    shatter: Option<Owned<vk::Pipeline>>,
    pub(super) layout: Owned<vk::PipelineLayout>,
    pub(super) view_set: DescriptorSetLayout,
    pub(super) texture_set: DescriptorSetLayout,
    pub(super) debris_set: DescriptorSetLayout,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let view_set = DescriptorSetLayout::new(gpu, "view", VIEW_SET)?;
        let texture_set = DescriptorSetLayout::new(gpu, "textures", TEXTURE_SET)?;
        let debris_set = DescriptorSetLayout::new(gpu, "debris", DEBRIS_SET)?;
        let layout =
            Owned::pipeline_layout(gpu, "renderer", &[&view_set, &texture_set, &debris_set])?;
        Ok(Self {
            cache: Default::default(),
            shatter: None,
            layout,
            view_set,
            texture_set,
            debris_set,
        })
    }

    /// The compute pipeline that simulates debris. It is created on first use.
    pub(super) fn shatter(&mut self) -> Result<vk::Pipeline, GpuError> {
        let made = self
            .shatter
            .take()
            .map_or_else(|| Owned::compute(&self.layout, "shatter", shaders::SHATTER), Ok)?;
        Ok(self.shatter.insert(made).raw())
    }

    /// Returns a graphics pipeline. It is created on first use.
    pub(super) fn get(
        &mut self,
        program: Program,
        features: Features,
        formats: AttachmentFormats,
    ) -> Result<vk::Pipeline, GpuError> {
        let features = features.with(Feature::STEREO, formats.view_mask != 0);
        let entry = match self.cache.entry((program, features, formats)) {
            Entry::Occupied(entry) => return Ok(entry.get().raw()),
            Entry::Vacant(entry) => entry,
        };
        let replace = Blend::Replace;
        let blend = Blend::Premultiplied;
        let (shader, streams, blend) = match program {
            Program::Mesh if features.has(Feature::BLENDED) => (shaders::MESH, mesh(4), blend),
            Program::Mesh => (shaders::MESH, mesh(4), replace),
            Program::Shadow => (shaders::SHADOW, mesh(1), replace),
            Program::MaskedShadow => (shaders::MASKED_SHADOW, mesh(3), replace),
            Program::Sky => (shaders::SKY, vec![], replace),
            Program::Debris => (shaders::DEBRIS, vec![], replace),
            Program::Particle => (shaders::PARTICLE, rows(3), blend),
            Program::Line => (shaders::LINE, rows(3), blend),
            Program::Ssao => (shaders::SSAO, vec![], replace),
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
        Ok(entry.insert(desc.create(&self.layout)?).raw())
    }
}

/// The vertex input of a mesh: visible-instance entries, then the first `count` vertex attributes.
fn mesh(count: usize) -> Vec<VertexBinding> {
    vec![
        VertexBinding { stride: 4, per_instance: true, attributes: &[(Format::R32_UINT, 0)] },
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
