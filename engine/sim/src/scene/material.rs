//! Metal-roughness materials, as in glTF, and their textures.

use glam::Affine2;

use super::color::Color;

/// Identifies a material of a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MaterialId(pub(super) u32);

impl MaterialId {
    /// Its index in the scene's list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Identifies a texture of a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(pub(super) u32);

impl TextureId {
    /// Its index in the scene's list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An 8-bit image. The slot that uses it decides whether it is sRGB colour or linear data, and the
/// renderer makes its mipmaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// Four bytes a texel, rows from the top.
    pub rgba: Vec<u8>,
}

/// The address mode for texture coordinates outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Tile the texture.
    #[default]
    Repeat,
    /// Tile the texture, mirroring every second copy.
    Mirror,
    /// Clamp to the edge.
    Clamp,
}

/// How a minified texture uses its mipmaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mipmaps {
    /// Always sample the full-size image.
    Off,
    /// Sample the nearest mip level.
    Nearest,
    /// Blend the two nearest mip levels (trilinear filtering).
    #[default]
    Linear,
}

/// A texture, with the sampler settings that a material uses for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureSlot {
    /// The image.
    pub texture: TextureId,
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Use nearest-neighbour filtering for magnification, as for pixel art.
    pub nearest: bool,
    /// Use nearest-neighbour filtering for minification, in place of bilinear.
    pub minify_nearest: bool,
    /// How mipmaps are used for minification.
    pub mipmaps: Mipmaps,
}

impl From<TextureId> for TextureSlot {
    fn from(texture: TextureId) -> Self {
        Self {
            texture,
            wrap: [Wrap::Repeat; 2],
            nearest: false,
            minify_nearest: false,
            mipmaps: Mipmaps::Linear,
        }
    }
}

/// How a material's alpha is used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    /// It is ignored.
    #[default]
    Opaque,
    /// Alpha testing: pixels below this cutoff are discarded, in shadow maps too.
    Mask(f32),
    /// Alpha blending. These instances are sorted back to front, and cast no shadow.
    Blend,
}

/// A procedural colour and bump pattern. It is projected in world space, so it needs no texture
/// coordinates and is seamless between blocks. Use it only on static objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// Irregular paving stones.
    Flagstones,
    /// Courses of blocks; a cell is one course high.
    Masonry,
    /// Tufts and mottled patches.
    Grass,
    /// Boards with grain; a cell is one board wide.
    Planks,
    /// Square tiles, alternately lighter and darker.
    Tiles,
    /// Weathered rock, earth or asphalt.
    Rock,
}

/// A [`Pattern`], with one material's settings for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The pattern.
    pub pattern: Pattern,
    /// The size of one stone, course, tuft or board.
    pub cell_m: f32,
    /// From 0 (no pattern) to 1 (full strength).
    pub strength: f32,
    /// Multiplies the base colour in joints and patches: dark mortar, or green moss.
    pub accent: Color,
}

/// A metallic-roughness PBR material. Start from [`Material::matte`] and set what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Multiplied by the vertex colour, the instance's tint and the base colour texture.
    pub base_color: Color,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: f32,
    /// 0 for a mirror, 1 for chalk.
    pub roughness: f32,
    /// Emitted light, multiplied by the instance's tint. Above 1 it blooms.
    pub emissive: Color,
    /// Shows the base colour with no lighting.
    pub unlit: bool,
    /// Turns off back-face culling.
    pub double_sided: bool,
    /// How alpha is used.
    pub alpha: AlphaMode,
    /// sRGB colour and linear alpha.
    pub base_color_texture: Option<TextureSlot>,
    /// Linear: roughness in green, metalness in blue.
    pub metallic_roughness_texture: Option<TextureSlot>,
    /// Linear, in tangent space.
    pub normal_texture: Option<TextureSlot>,
    /// Multiplies the normal texture's X and Y. 0 is flat.
    pub normal_scale: f32,
    /// Linear: ambient occlusion, in red.
    pub occlusion_texture: Option<TextureSlot>,
    /// How much of the occlusion texture applies, from 0 (none) to 1.
    pub occlusion_strength: f32,
    /// sRGB.
    pub emissive_texture: Option<TextureSlot>,
    /// Applied to the texture coordinates of every slot.
    pub uv_transform: Affine2,
    /// A procedural pattern.
    pub surface: Option<Surface>,
}

impl Material {
    /// A rough dielectric: stone, cloth, plaster.
    pub const fn matte(base_color: Color) -> Self {
        Self {
            base_color,
            metallic: 0.0,
            roughness: 0.9,
            emissive: Color::BLACK,
            unlit: false,
            double_sided: false,
            alpha: AlphaMode::Opaque,
            base_color_texture: None,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive_texture: None,
            uv_transform: Affine2::IDENTITY,
            surface: None,
        }
    }

    /// A dielectric with a highlight: paint, plastic, water.
    pub const fn glossy(base_color: Color, roughness: f32) -> Self {
        Self { roughness, ..Self::matte(base_color) }
    }

    /// Bare metal.
    pub const fn metal(base_color: Color, roughness: f32) -> Self {
        Self { metallic: 1.0, ..Self::glossy(base_color, roughness) }
    }

    /// An emissive material that emits `color` times `strength`. From 2 to 6 blooms well.
    pub const fn glowing(color: Color, strength: f32) -> Self {
        Self { emissive: color.scaled(strength), ..Self::glossy(color, 0.4) }
    }

    /// A flat colour that no light or shadow changes.
    pub const fn unlit(base_color: Color) -> Self {
        Self { unlit: true, ..Self::matte(base_color) }
    }

    /// Adds a pattern whose cells are `cell_m` across.
    pub const fn patterned(self, pattern: Pattern, cell_m: f32) -> Self {
        let accent = match pattern {
            Pattern::Grass => Color::rgb(1.45, 1.2, 0.7),
            Pattern::Rock => Color::rgb(0.75, 0.72, 0.7),
            _ => Color::rgb(0.5, 0.47, 0.45),
        };
        Self { surface: Some(Surface { pattern, cell_m, strength: 1.0, accent }), ..self }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::matte(Color::WHITE)
    }
}
