//! The one pipeline layout, and a cache of the pipelines made for it.

use std::collections::hash_map::Entry;
use std::mem::offset_of;

use ash::vk::{self, DescriptorType as Kind, Format};
use fnv::FnvHashMap;
use glam::{Vec2, Vec3};
use sightline_shaders::{self as shaders, Feature, Features};

use crate::gpu::{Blend, Formats, Gpu, GpuError, Owned, PipelineDesc, SetLayout, VertexStream};

/// Pushes casters away from the light by their slope; depth is reversed, hence the sign.
const SHADOW_SLOPE_BIAS: f32 = -1.25;

/// Set 0: the view's uniform, the instances, and the shadow maps with their sampler.
const VIEW_SET: &[Kind] =
    &[Kind::UNIFORM_BUFFER, Kind::STORAGE_BUFFER, Kind::SAMPLED_IMAGE, Kind::SAMPLER];
/// Set 1: six textures, each followed by its sampler.
const TEXTURE_SET: &[Kind] = [[Kind::SAMPLED_IMAGE, Kind::SAMPLER]; 6].as_flattened();
/// Set 2: the traits of a cloud of debris, and its previous and current states.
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
/// egui's: a position, texture coordinates and a colour.
const PANEL_VERTEX: VertexStream = VertexStream {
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
    Creases,
    DepthOfField,
    MotionBlur,
    Shrink,
    Enlarge,
    Composite,
    Hud,
    Panel,
}

pub(super) struct Pipelines {
    cache: FnvHashMap<(Program, Features, Formats), Owned<vk::Pipeline>>,
    shatter: Option<Owned<vk::Pipeline>>,
    pub(super) layout: Owned<vk::PipelineLayout>,
    pub(super) view_set: SetLayout,
    pub(super) texture_set: SetLayout,
    pub(super) debris_set: SetLayout,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let view_set = SetLayout::new(gpu, "view", VIEW_SET)?;
        let texture_set = SetLayout::new(gpu, "textures", TEXTURE_SET)?;
        let debris_set = SetLayout::new(gpu, "debris", DEBRIS_SET)?;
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

    /// The compute pipeline that steps debris, made on first use.
    pub(super) fn shatter(&mut self) -> Result<vk::Pipeline, GpuError> {
        let made = self
            .shatter
            .take()
            .map_or_else(|| Owned::compute(&self.layout, "shatter", shaders::SHATTER), Ok)?;
        Ok(self.shatter.insert(made).raw())
    }

    /// The pipeline, made on first use.
    pub(super) fn get(
        &mut self,
        program: Program,
        features: Features,
        formats: Formats,
    ) -> Result<vk::Pipeline, GpuError> {
        let features = features.with(Feature::STEREO, formats.view_mask != 0);
        let entry = match self.cache.entry((program, features, formats)) {
            Entry::Occupied(entry) => return Ok(entry.get().raw()),
            Entry::Vacant(entry) => entry,
        };
        let (replace, blend) = (Blend::Replace, Blend::Premultiplied);
        let (shader, streams, blend) = match program {
            Program::Mesh if features.has(Feature::BLENDED) => (shaders::MESH, mesh(4), blend),
            Program::Mesh => (shaders::MESH, mesh(4), replace),
            Program::Shadow => (shaders::SHADOW, mesh(1), replace),
            Program::MaskedShadow => (shaders::MASKED_SHADOW, mesh(3), replace),
            Program::Sky => (shaders::SKY, vec![], replace),
            Program::Debris => (shaders::DEBRIS, vec![], replace),
            Program::Particle => (shaders::PARTICLE, rows(3), blend),
            Program::Line => (shaders::LINE, rows(3), blend),
            Program::Creases => (shaders::CREASES, vec![], replace),
            Program::DepthOfField => (shaders::DEPTH_OF_FIELD, vec![], replace),
            Program::MotionBlur => (shaders::MOTION_BLUR, vec![], replace),
            Program::Shrink => (shaders::BLOOM, vec![], replace),
            Program::Enlarge => (shaders::BLOOM, vec![], blend),
            Program::Composite => (shaders::COMPOSITE, vec![], replace),
            Program::Hud => (shaders::HUD, rows(5), blend),
            Program::Panel => (shaders::PANEL, vec![PANEL_VERTEX], blend),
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

/// The list of visible instances, then the first `count` attributes of the vertices.
fn mesh(count: usize) -> Vec<VertexStream> {
    vec![
        VertexStream { stride: 4, per_instance: true, attributes: &[(Format::R32_UINT, 0)] },
        VertexStream {
            stride: size_of::<GpuVertex>(),
            per_instance: false,
            attributes: &VERTEX[..count],
        },
    ]
}

fn rows(count: usize) -> Vec<VertexStream> {
    vec![VertexStream { stride: 16 * count, per_instance: true, attributes: &ROWS[..count] }]
}
