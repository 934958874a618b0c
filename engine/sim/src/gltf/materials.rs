//! Materials, and the images that they use.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;

use glam::{Affine2, Vec2};
use image::ImageReader;

use super::accessors::Accessors;
use super::error::{Notes, Result, at_most, item, refuse, within};
use super::limits::{MAX_BYTES, MAX_IMAGE_SIDE, MAX_TEXELS};
use super::resources;
use super::schema::{self, Document, TextureUse};
use crate::scene::{
    AlphaMode, Color, Material, MaterialId, Scene, Texture, TextureId, TextureSlot, Wrap,
};

/// For a primitive with no material. The specification's default is a rough metal, which makes a
/// grey-box level too dark to judge a camera in.
const PLAIN: Material = Material::matte(Color::rgb(0.6, 0.6, 0.6));
/// Far past where anything blooms, and far short of overflowing a half float.
const BRIGHTEST_EMISSION: f32 = 1000.0;

const NEAREST: u32 = 9728;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

/// Each of the file's materials in the scene, with the set of texture coordinates that it reads.
pub(super) struct Palette {
    materials: Vec<(MaterialId, u32)>,
    plain: MaterialId,
}

impl Palette {
    pub(super) fn get(&self, index: Option<usize>) -> Result<(MaterialId, u32)> {
        index.map_or(Ok((self.plain, 0)), |index| item(&self.materials, index, "material").copied())
    }
}

pub(super) fn load(
    document: &Document,
    accessors: &Accessors<'_>,
    folder: Option<&Path>,
    scene: &mut Scene,
    notes: &mut Notes,
) -> Result<Palette> {
    let images = vec![None; document.images.len()];
    let mut loader =
        Loader { document, accessors, folder, scene, notes, images, texels: 0, bytes: 0 };
    let materials = document.materials.iter().enumerate();
    let materials = materials
        .map(|(index, material)| loader.material(material).map_err(within("material", index)));
    Ok(Palette { materials: materials.collect::<Result<_>>()?, plain: scene.add_material(PLAIN) })
}

struct Loader<'a> {
    document: &'a Document,
    accessors: &'a Accessors<'a>,
    folder: Option<&'a Path>,
    scene: &'a mut Scene,
    notes: &'a mut Notes,
    /// The images decoded so far, and what they have come to.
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
        material.emissive = Color::rgb(r, g, b).scaled(strength.clamp(0.0, BRIGHTEST_EMISSION));
        material.unlit = source.extensions.unlit.is_some();
        material.double_sided = source.double_sided;
        material.alpha = match source.alpha_mode.as_str() {
            "MASK" => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5)),
            "BLEND" => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        };

        let mut mapping = None;
        for (used, slot) in [
            (&pbr.base_color_texture, &mut material.base_color_texture),
            (&source.emissive_texture, &mut material.emissive_texture),
            (&source.normal_texture, &mut material.normal_texture),
            (&pbr.metallic_roughness_texture, &mut material.metallic_roughness_texture),
            (&source.occlusion_texture, &mut material.occlusion_texture),
        ] {
            let Some(used) = used else { continue };
            let texture = self.texture(used.index).map_err(within("texture", used.index))?;
            let own = mapping_of(used)?;
            if *mapping.get_or_insert(own) == own {
                *slot = texture;
            } else {
                self.notes.add(
                    "a texture that is mapped unlike the first of its material is passed over",
                );
            }
        }
        let (uv_set, uv_transform) = mapping.unwrap_or_default();
        material.uv_transform = uv_transform;
        Ok((self.scene.add_material(material), uv_set))
    }

    fn texture(&mut self, index: usize) -> Result<Option<TextureSlot>> {
        let texture = item(&self.document.textures, index, "texture")?;
        let sampler = texture.sampler.map(|index| item(&self.document.samplers, index, "sampler"));
        let sampler = sampler.transpose()?.copied().unwrap_or_default();
        let Some(source) = texture.source else {
            self.notes.add("a texture with no PNG or JPEG image is passed over");
            return Ok(None);
        };
        let id = match *item(&self.images, source, "image")? {
            Some(id) => id,
            None => self.image(source).map_err(within("image", source))?,
        };
        self.images[source] = Some(id);

        let mut slot = TextureSlot::from(id);
        slot.nearest = sampler.mag_filter == NEAREST;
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
        at_most(self.bytes, MAX_BYTES, "bytes of images")?;

        let name = image.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or("it");
        let broken = |error: &dyn std::fmt::Display| {
            format!("{name} is not a sound PNG or JPEG ({error}); save the texture again as one")
        };
        let reader = || {
            ImageReader::new(Cursor::new(&bytes))
                .with_guessed_format()
                .map_err(|error| broken(&error))
        };
        let (width, height) = reader()?.into_dimensions().map_err(|error| broken(&error))?;
        if width.max(height) > MAX_IMAGE_SIDE {
            refuse!(
                "{name} is {width}×{height}, over the limit of {MAX_IMAGE_SIDE} a side; scale it down"
            );
        }
        self.texels += u64::from(width) * u64::from(height);
        at_most(self.texels, MAX_TEXELS, "texels")?;

        let rgba = reader()?.decode().map_err(|error| broken(&error))?.into_rgba8();
        let (width, height) = rgba.dimensions();
        Ok(self.scene.add_texture(Texture { width, height, rgba: rgba.into_raw() }))
    }
}

/// The set of texture coordinates that a texture reads, and their transform.
fn mapping_of(used: &TextureUse) -> Result<(u32, Affine2)> {
    let transform = &used.extensions.transform;
    let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
    // The angle is anticlockwise on the image, whose v runs down.
    let affine =
        Affine2::from_scale_angle_translation(scale, -transform.rotation, transform.offset.into());
    if !affine.is_finite() {
        refuse!("its texture transform is non-finite; mend it in the editor");
    }
    Ok((transform.tex_coord.unwrap_or(used.tex_coord), affine))
}
