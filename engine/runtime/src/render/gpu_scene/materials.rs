//! A scene's materials: their shader features, constants and textures.

use std::collections::hash_map::Entry;

use ash::vk;
use bytemuck::Zeroable;
use fnv::FnvHashMap;
use glam::{DVec3, UVec2, Vec3, Vec4};
use sightline_shaders::{Feature, Features};
use sightline_sim::scene::{
    AlphaMode, Material, Mipmaps, Pattern, Scene, Texture, TextureSlot, Wrap,
};

use super::patterns;
use crate::gpu::{
    Binding, DescriptorPool, DescriptorSetLayout, Gpu, GpuError, Image, Owned, SamplerDesc,
    Uploader,
};

/// A rougher dielectric's highlight is too faint to be worth computing.
const MATTE_ROUGHNESS: f32 = 0.85;
const COLOR: vk::Format = vk::Format::R8G8B8A8_SRGB;
const DATA: vk::Format = vk::Format::R8G8B8A8_UNORM;

/// The mesh shader's push constants.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct MaterialConstants {
    pub(in crate::render) base_color: Vec4,
    emissive: Vec3,
    pub(in crate::render) cutoff: f32,
    pub(in crate::render) uv_rows: [Vec4; 2],
    accent: Vec3,
    pattern_strength: f32,
    pattern_origin: Vec3,
    pattern_per_m: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    is_weapon: u32,
    padding: [u32; 3],
}
const _: () = assert!(size_of::<MaterialConstants>() == 128, "the size that its shader reads");

impl MaterialConstants {
    fn new(material: &Material) -> Self {
        let [u, v, offset] = material.uv_transform.to_cols_array_2d();
        let surface = material.surface.filter(|surface| surface.cell_m > 0.0);
        Self {
            base_color: material.base_color.to_vec4(),
            emissive: material.emissive.to_vec3(),
            cutoff: if let AlphaMode::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
            uv_rows: [0, 1].map(|row| Vec4::new(u[row], v[row], offset[row], 0.0)),
            accent: surface.map_or(Vec3::ONE, |surface| surface.accent.to_vec3()),
            pattern_strength: surface.map_or(0.0, |surface| surface.strength),
            pattern_per_m: surface.map_or(0.0, |it| 1.0 / (it.cell_m * patterns::CELLS as f32)),
            metallic: material.metallic.clamp(0.0, 1.0),
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            ..Zeroable::zeroed()
        }
    }

    /// The constants of one draw. The pattern is offset so that it stays fixed in the world when
    /// the frame's anchor moves.
    pub(in crate::render) fn for_draw(self, anchor: DVec3, is_weapon: bool) -> Self {
        let pattern_origin = (anchor * f64::from(self.pattern_per_m)).fract().as_vec3();
        Self { pattern_origin, is_weapon: is_weapon.into(), ..self }
    }
}

pub(in crate::render) struct GpuMaterial {
    pub(in crate::render) features: Features,
    pub(in crate::render) constants: MaterialConstants,
    pub(in crate::render) set: vk::DescriptorSet,
    /// The index of the first identical material, so that duplicates are batched together.
    pub(in crate::render) original: usize,
}

impl GpuMaterial {
    pub(in crate::render) fn cull(&self) -> vk::CullModeFlags {
        match self.features.has(Feature::DOUBLE_SIDED) {
            true => vk::CullModeFlags::NONE,
            false => vk::CullModeFlags::BACK,
        }
    }
}

/// The source of a GPU texture. A scene texture that is used both as sRGB colour and as linear data
/// is uploaded twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    White,
    Scene(usize, vk::Format),
    Pattern(Pattern),
}

pub(in crate::render) struct Materials {
    pub(in crate::render) list: Vec<GpuMaterial>,
    pool: DescriptorPool,
    images: FnvHashMap<Source, Image>,
    samplers: FnvHashMap<SamplerDesc, Owned<vk::Sampler>>,
}

impl Materials {
    pub(super) fn upload(
        gpu: &Gpu,
        uploader: &mut Uploader,
        layout: &DescriptorSetLayout,
        scene: &Scene,
        anisotropy: u8,
        has_light_grid: bool,
    ) -> Result<Self, GpuError> {
        let pool = DescriptorPool::new(gpu, "materials", &[(layout, scene.materials.len())])?;
        let mut all = Self {
            list: Vec::new(),
            pool,
            images: Default::default(),
            samplers: Default::default(),
        };
        let mut sets = FnvHashMap::default();
        let mut originals = FnvHashMap::default();
        for material in &scene.materials {
            let textures = textures(material, anisotropy);
            for (source, sampling) in textures {
                if let Entry::Vacant(entry) = all.images.entry(source) {
                    entry.insert(upload(uploader, scene, source)?);
                }
                if let Entry::Vacant(entry) = all.samplers.entry(sampling) {
                    entry.insert(sampling.create(gpu, "material")?);
                }
            }
            let bindings = textures.iter().flat_map(|(source, sampling)| {
                [
                    Binding::Image(&all.images[source]),
                    Binding::Sampler(all.samplers[sampling].raw()),
                ]
            });
            let set = match sets.entry(textures) {
                Entry::Occupied(shared) => *shared.get(),
                Entry::Vacant(entry) => *entry.insert(all.pool.allocate(layout, bindings)?),
            };
            let features = features(material).with(Feature::LIGHT_GRID, has_light_grid);
            let constants = MaterialConstants::new(material);
            let whole = (features, set, bytemuck::bytes_of(&constants).to_vec());
            let original = *originals.entry(whole).or_insert(all.list.len());
            all.list.push(GpuMaterial { features, constants, set, original });
        }
        Ok(all)
    }
}

fn features(material: &Material) -> Features {
    let mapped = material.metallic_roughness_texture.is_some();
    Features::default()
        .with(Feature::BASE_MAP, material.base_color_texture.is_some())
        .with(Feature::METAL_MAP, mapped)
        .with(Feature::NORMAL_MAP, material.normal_texture.is_some())
        .with(Feature::OCCLUSION_MAP, material.occlusion_texture.is_some())
        .with(Feature::EMISSIVE_MAP, material.emissive_texture.is_some())
        .with(Feature::PATTERN, material.surface.is_some())
        .with(
            Feature::SPECULAR,
            mapped || material.metallic > 0.0 || material.roughness < MATTE_ROUGHNESS,
        )
        .with(Feature::UNLIT, material.unlit)
        .with(Feature::MASKED, matches!(material.alpha, AlphaMode::Mask(_)))
        .with(Feature::BLENDED, material.alpha == AlphaMode::Blend)
        .with(Feature::DOUBLE_SIDED, material.double_sided)
}

/// A material's textures and samplers, in the mesh shader's binding order.
fn textures(material: &Material, anisotropy: u8) -> [(Source, SamplerDesc); 6] {
    use vk::SamplerAddressMode as Mode;
    let mipmap_mode = Some(vk::SamplerMipmapMode::LINEAR);
    let tiled =
        SamplerDesc { wrap: [Mode::REPEAT; 2], mipmap_mode, anisotropy, ..SamplerDesc::CLAMPED };
    let slot = |slot: Option<TextureSlot>, format| {
        let Some(slot) = slot else { return (Source::White, tiled) };
        let wrap = slot.wrap.map(|wrap| match wrap {
            Wrap::Repeat => Mode::REPEAT,
            Wrap::Mirror => Mode::MIRRORED_REPEAT,
            Wrap::Clamp => Mode::CLAMP_TO_EDGE,
        });
        let filter = |nearest| if nearest { vk::Filter::NEAREST } else { vk::Filter::LINEAR };
        let mipmap_mode = match slot.mipmaps {
            Mipmaps::Off => None,
            Mipmaps::Nearest => Some(vk::SamplerMipmapMode::NEAREST),
            Mipmaps::Linear => Some(vk::SamplerMipmapMode::LINEAR),
        };
        // On many drivers, anisotropic filtering overrides any filter that is not trilinear.
        let is_trilinear = !slot.nearest && !slot.minify_nearest && slot.mipmaps == Mipmaps::Linear;
        let sampling = SamplerDesc {
            wrap,
            mag_filter: filter(slot.nearest),
            min_filter: filter(slot.minify_nearest),
            mipmap_mode,
            anisotropy: if is_trilinear { anisotropy } else { 1 },
            compare: None,
        };
        (Source::Scene(slot.texture.index(), format), sampling)
    };
    [
        slot(material.base_color_texture, COLOR),
        slot(material.metallic_roughness_texture, DATA),
        slot(material.normal_texture, DATA),
        slot(material.occlusion_texture, DATA),
        slot(material.emissive_texture, COLOR),
        (material.surface.map_or(Source::White, |surface| Source::Pattern(surface.pattern)), tiled),
    ]
}

fn upload(uploader: &mut Uploader, scene: &Scene, source: Source) -> Result<Image, GpuError> {
    let mut send = |name: &str, texture: &Texture, format| {
        uploader.texture(name, UVec2::new(texture.width, texture.height), format, &texture.rgba)
    };
    match source {
        Source::White => send("white", &Texture { width: 1, height: 1, rgba: vec![255; 4] }, DATA),
        Source::Pattern(pattern) => {
            send(&format!("{pattern:?}"), &patterns::bake_pattern(pattern), DATA)
        }
        Source::Scene(index, format) => match scene.textures.get(index) {
            Some(texture) => send(&format!("texture {index}"), texture, format),
            None => {
                Err(GpuError::BadInput(format!("a material uses texture {index} of another scene")))
            }
        },
    }
}
