//! A signed distance field (SDF) atlas of every glyph and icon, baked on first use.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use fnv::FnvHashMap;
use glam::{UVec2, Vec2, Vec4};

use super::hud::Icon;
use super::icons::{self, ICONS};
use super::outline::{Outline, SPREAD};

const TEXELS_PER_EM: f32 = 40.0;
const WIDTH: u32 = 1024;

/// Latin scripts, Greek, Cyrillic, and the punctuation and arrows that prompts use.
const LETTERS: [RangeInclusive<char>; 8] =
    [' '..='~', '\u{A0}'..='ž', 'Α'..='ω', 'А'..='я', '–'..='…', '€'..='€', '←'..='↕', '−'..='−'];

pub(crate) static ATLAS: LazyLock<Atlas> = LazyLock::new(Atlas::bake);

/// A character or icon. Lengths are in ems, from the pen position on the baseline or from an icon's
/// centre.
#[derive(Clone, Copy, Default)]
pub(super) struct Glyph {
    pub(super) center: Vec2,
    pub(super) half_size: Vec2,
    pub(super) advance: f32,
    /// Its corners in the atlas, in texels.
    pub(super) rectangle: Vec4,
}

pub(crate) struct Atlas {
    /// One byte per texel.
    pub(crate) texels: Vec<u8>,
    letters: FnvHashMap<char, Glyph>,
    /// A fast path for ASCII, which avoids hashing.
    ascii: Vec<Glyph>,
    icons: [Glyph; ICONS.len()],
    /// The top left of the free space in the current row. Glyphs are shelf-packed.
    pen: UVec2,
}

impl Atlas {
    /// The distance in ems between a texel's minimum and maximum values.
    pub(super) const RANGE_EMS: f32 = 2.0 * SPREAD / TEXELS_PER_EM;

    fn bake() -> Self {
        use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
        let mut atlas = Self {
            texels: Vec::new(),
            letters: FnvHashMap::default(),
            ascii: Vec::new(),
            icons: Default::default(),
            pen: UVec2::ZERO,
        };
        let fonts = [UBUNTU_LIGHT, HACK_REGULAR].map(FontRef::try_from_slice);
        for letter in LETTERS.into_iter().flatten() {
            let has_letter = |font: &&FontRef<'_>| font.glyph_id(letter).0 != 0;
            let Some(font) = fonts.iter().flatten().find(has_letter) else { continue };
            let id = font.glyph_id(letter);
            let em = font.units_per_em().unwrap_or(1000.0);
            let curves = font.outline(id).map(|outline| outline.curves).unwrap_or_default();
            let glyph = atlas.pack(&Outline::from_glyph(&curves, TEXELS_PER_EM / em));
            atlas
                .letters
                .insert(letter, Glyph { advance: font.h_advance_unscaled(id) / em, ..glyph });
        }
        atlas.ascii = ('\0'..='~').map(|letter| atlas.look_up(letter)).collect();
        atlas.icons = ICONS.map(|icon| atlas.pack(&icons::outline(icon, TEXELS_PER_EM)));
        atlas
    }

    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(WIDTH, self.texels.len() as u32 / WIDTH)
    }

    /// A character that the fonts lack is drawn as `?`, or as a space if it is whitespace.
    #[inline]
    pub(super) fn letter(&self, letter: char) -> Glyph {
        self.ascii.get(letter as usize).copied().unwrap_or_else(|| self.look_up(letter))
    }

    fn look_up(&self, letter: char) -> Glyph {
        let fallback = || self.letters.get(&if letter.is_whitespace() { ' ' } else { '?' });
        self.letters.get(&letter).or_else(fallback).copied().unwrap_or_default()
    }

    pub(super) fn icon(&self, icon: Icon) -> Glyph {
        self.icons[icon as usize]
    }

    fn pack(&mut self, outline: &Outline) -> Glyph {
        let field = outline.field();
        if self.pen.x + field.size.x > WIDTH {
            self.pen = UVec2::new(0, self.size().y);
        }
        let corner = self.pen;
        let far = corner + field.size;
        self.texels.resize(self.texels.len().max((far.y * WIDTH) as usize), 0);
        for (y, row) in (corner.y..).zip(field.texels.chunks_exact(field.size.x as usize)) {
            self.texels[(y * WIDTH + corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
        self.pen.x = far.x;
        let half_size = field.size.as_vec2() / 2.0;
        Glyph {
            center: (field.origin + half_size) / TEXELS_PER_EM,
            half_size: half_size / TEXELS_PER_EM,
            advance: 0.0,
            rectangle: (corner.as_vec2(), far.as_vec2()).into(),
        }
    }
}
