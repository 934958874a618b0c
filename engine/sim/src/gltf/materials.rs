//! Materials, and the images that they use.

use std::borrow::Cow;
use std::path::Path;

use glam::{Affine2, Vec2};

use super::accessors::Accessors;
use super::error::{Notes, Result, check_limit, error_context, get_checked, refuse};
use super::limits::MAX_BYTES;
use super::schema::{self, Document, TextureInfo};
use super::{images, resources};
use crate::scene::{
    AlphaMode, Color, Material, MaterialId, Mipmaps, Scene, TextureId, TextureSlot, Wrap,
};

/// For a primitive with no material. The specification's default is a rough metal, which makes a
/// grey-box level too dark to judge a camera in.
const DEFAULT_MATERIAL: Material = Material::matte(Color::rgb(0.6, 0.6, 0.6));
/// Well above the bloom threshold, and well below the largest half float.
const MAX_EMISSIVE_STRENGTH: f32 = 1000.0;
/// A larger normal scale looks no different, and could overflow in the shader.
const MAX_NORMAL_SCALE: f32 = 1000.0;

// OpenGL's enum values, which glTF's samplers use.
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const NEAREST_MIPMAP_NEAREST: u32 = 9984;
const LINEAR_MIPMAP_NEAREST: u32 = 9985;
const NEAREST_MIPMAP_LINEAR: u32 = 9986;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

/// For each glTF material, its id in the scene and the `TEXCOORD` set that it uses.
pub(super) struct MaterialTable {
    materials: Vec<(MaterialId, u32)>,
    default: MaterialId,
}

impl MaterialTable {
    pub(super) fn get(&self, index: Option<usize>) -> Result<(MaterialId, u32)> {
        index.map_or(Ok((self.default, 0)), |index| {
            get_checked(&self.materials, index, "material").copied()
        })
    }
}

pub(super) fn load(
    document: &Document,
    accessors: &Accessors<'_>,
    folder: Option<&Path>,
    scene: &mut Scene,
    notes: &mut Notes,
) -> Result<MaterialTable> {
    let images = vec![None; document.images.len()];
    let mut loader =
        Loader { document, accessors, folder, scene, notes, images, texels: 0, bytes: 0 };
    let materials = document.materials.iter().enumerate();
    let materials = materials.map(|(index, material)| {
        loader.material(material).map_err(error_context("material", index))
    });
    Ok(MaterialTable {
        materials: materials.collect::<Result<_>>()?,
        default: scene.add_material(DEFAULT_MATERIAL),
    })
}

struct Loader<'a> {
    document: &'a Document,
    accessors: &'a Accessors<'a>,
    folder: Option<&'a Path>,
    scene: &'a mut Scene,
    notes: &'a mut Notes,
    /// The images decoded so far. `texels` and `bytes` are their totals, for the limits.
    images: Vec<Option<TextureId>>,
    texels: u64,
    bytes: u64,
}

impl Loader<'_> {
    fn material(&mut self, source: &schema::Material) -> Result<(MaterialId, u32)> {
        let pbr = &source.pbr_metallic_roughness;
        let unit = |value: f32| value.clamp(0.0, 1.0);
        let [r, g, b, a] = pbr.base_color_factor.unwrap_or([1.0; 4]).map(unit);
        let mut material = Material::matte(Color::rgb(r, g, b).with_alpha(a));
        material.metallic = unit(pbr.metallic_factor.unwrap_or(1.0));
        material.roughness = unit(pbr.roughness_factor.unwrap_or(1.0));
        let [r, g, b] = source.emissive_factor.map(unit);
        let strength = source.extensions.emission.emissive_strength.unwrap_or(1.0);
        material.emissive = Color::rgb(r, g, b).scaled(strength.clamp(0.0, MAX_EMISSIVE_STRENGTH));
        material.unlit = source.extensions.unlit.is_some();
        material.double_sided = source.double_sided;
        material.alpha = match source.alpha_mode.as_str() {
            "MASK" => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5)),
            "BLEND" => AlphaMode::Blend,
            "" | "OPAQUE" => AlphaMode::Opaque,
            other => {
                self.notes.add(format!("the unknown `alphaMode` `{other}` is read as OPAQUE"));
                AlphaMode::Opaque
            }
        };
        if let Some(scale) = source.normal_texture.as_ref().and_then(|texture| texture.scale) {
            material.normal_scale = scale.clamp(-MAX_NORMAL_SCALE, MAX_NORMAL_SCALE);
        }
        if let Some(strength) = source.occlusion_texture.as_ref().and_then(|it| it.strength) {
            material.occlusion_strength = unit(strength);
        }

        let mut mapping = None;
        for (info, slot) in [
            (&pbr.base_color_texture, &mut material.base_color_texture),
            (&source.emissive_texture, &mut material.emissive_texture),
            (&source.normal_texture, &mut material.normal_texture),
            (&pbr.metallic_roughness_texture, &mut material.metallic_roughness_texture),
            (&source.occlusion_texture, &mut material.occlusion_texture),
        ] {
            let Some(info) = info else { continue };
            let texture = self.texture(info.index).map_err(error_context("texture", info.index))?;
            let own = mapping_of(info)?;
            if *mapping.get_or_insert(own) == own {
                *slot = texture;
            } else {
                self.notes.add(
                    "a texture is ignored, since its `texCoord` or transform differs from that of its \
                     material's first texture",
                );
            }
        }
        let (uv_set, uv_transform) = mapping.unwrap_or_default();
        material.uv_transform = uv_transform;
        Ok((self.scene.add_material(material), uv_set))
    }

    fn texture(&mut self, index: usize) -> Result<Option<TextureSlot>> {
        let texture = get_checked(&self.document.textures, index, "texture")?;
        let sampler =
            texture.sampler.map(|index| get_checked(&self.document.samplers, index, "sampler"));
        let sampler = sampler.transpose()?.copied().unwrap_or_default();
        let Some(source) = texture.image() else {
            self.notes.add("a texture with no PNG, JPEG, WebP or KTX2 image is ignored");
            return Ok(None);
        };
        let id = match *get_checked(&self.images, source, "image")? {
            Some(id) => id,
            None => self.image(source).map_err(error_context("image", source))?,
        };
        self.images[source] = Some(id);

        let mut slot = TextureSlot::from(id);
        slot.nearest = sampler.mag_filter == NEAREST;
        slot.minify_nearest =
            matches!(sampler.min_filter, NEAREST | NEAREST_MIPMAP_NEAREST | NEAREST_MIPMAP_LINEAR);
        slot.mipmaps = match sampler.min_filter {
            NEAREST | LINEAR => Mipmaps::Off,
            NEAREST_MIPMAP_NEAREST | LINEAR_MIPMAP_NEAREST => Mipmaps::Nearest,
            _ => Mipmaps::Linear,
        };
        slot.wrap = [sampler.wrap_s, sampler.wrap_t].map(|wrap| match wrap {
            CLAMP_TO_EDGE => Wrap::Clamp,
            MIRRORED_REPEAT => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        Ok(Some(slot))
    }

    fn image(&mut self, index: usize) -> Result<TextureId> {
        let image = &self.document.images[index];
        let bytes = match (&image.uri, image.buffer_view) {
            (_, Some(view)) => Cow::Borrowed(self.accessors.view(view)?),
            (Some(uri), None) => Cow::Owned(resources::fetch(uri, self.folder, u64::MAX)?),
            (None, None) => {
                refuse!("its data is missing: it has no `uri` or `bufferView`; export it again")
            }
        };
        self.bytes += bytes.len() as u64;
        check_limit(self.bytes, MAX_BYTES, "bytes of images")?;

        let name = image.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or("it");
        Ok(self.scene.add_texture(images::decode(&bytes, name, &mut self.texels)?))
    }
}

/// The set of texture coordinates that a texture reads, and their transform.
fn mapping_of(info: &TextureInfo) -> Result<(u32, Affine2)> {
    let transform = &info.extensions.transform;
    let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
    // The angle is anticlockwise on the image, whose v runs down.
    let affine =
        Affine2::from_scale_angle_translation(scale, -transform.rotation, transform.offset.into());
    if !affine.is_finite() {
        refuse!("its texture transform is non-finite; fix it in the editor");
    }
    Ok((transform.tex_coord.unwrap_or(info.tex_coord), affine))
}
