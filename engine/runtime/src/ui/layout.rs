//! Lays a HUD out as quads for one pane.

use glam::{DVec3, Vec2, Vec4, Vec4Swizzles};
use sightline_sim::scene::Color;

use super::atlas::{Atlas, Glyph};
use super::hud::{Hud, Shape, TextStyle};
use super::place::{Anchor, Place};

const LINE_HEIGHT_EMS: f32 = 1.25;
const BASELINE_EMS: f32 = 0.97;
/// The font is light. Expanding its outline by these gives the regular and bold weights.
const WEIGHTS_EMS: [f32; 2] = [0.012, 0.034];
const BACKING_PADDING_EMS: Vec2 = Vec2::new(0.7, 0.3);
/// Wrapped text and tracking markers keep this far from the pane's edge.
const MARGIN_POINTS: f32 = 28.0;
const SHADOW: Color = Color::rgb(0.004, 0.005, 0.012).with_alpha(0.6);

/// The kinds of quad, as the HUD shader numbers them.
const GLYPH: f32 = 0.0;
const BOX: f32 = 1.0;
const RING: f32 = 2.0;

/// One instance for the HUD shader, in pixels from the pane's top left.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    center: Vec2,
    half_size: Vec2,
    axis: Vec2,
    softness: f32,
    kind: f32,
    atlas_rectangle: Vec4,
    shape: Vec4,
    color: Vec4,
}
const _: () = assert!(size_of::<Quad>() == 80, "the size that its shader reads");

impl Quad {
    pub(crate) fn rounded(center: Vec2, size: Vec2, radius: f32, color: Color) -> Self {
        Self {
            center,
            half_size: size / 2.0,
            axis: Vec2::X,
            softness: 1.0,
            kind: BOX,
            atlas_rectangle: Vec4::ZERO,
            shape: Vec4::X * radius.min(size.min_element() / 2.0).max(0.0),
            color: color.to_vec4(),
        }
    }

    /// A drop shadow, which keeps light shapes legible against a bright sky.
    fn shadow(self, blur_px: f32) -> Self {
        let color =
            SHADOW.with_alpha(SHADOW.a * self.color.w * self.color.xyz().max_element().min(1.0));
        let center = self.center + Vec2::Y * blur_px * 0.3;
        Self { center, softness: 1.0 + blur_px, color: color.to_vec4(), ..self }
    }
}

/// Lays HUDs out in one pane.
pub(crate) struct Layout<'a> {
    pub(crate) atlas: &'a Atlas,
    pub(crate) size_px: Vec2,
    /// From the world to clip space.
    pub(crate) project: &'a dyn Fn(DVec3) -> Vec4,
    pub(crate) quads: &'a mut Vec<Quad>,
}

impl Layout<'_> {
    pub(crate) fn add(&mut self, hud: &Hud) {
        for (place, shape) in &hud.elements {
            if let Some(at) = self.locate(place) {
                self.add_shape(at, place.pivot, shape, &hud.letters);
            }
        }
    }

    fn pixels_per_point(&self) -> f32 {
        (self.size_px / Hud::MIN_SIZE).min_element()
    }

    fn locate(&self, place: &Place) -> Option<Vec2> {
        let scale = self.pixels_per_point();
        let to_pixels = |screen: Vec2| (screen * Vec2::new(0.5, -0.5) + 0.5) * self.size_px;
        let ahead = |clip: Vec4| clip.w > 0.0 && clip.z <= clip.w;
        let anchor = match place.anchor {
            Anchor::Pane(fraction) => fraction * self.size_px,
            Anchor::World(point) => {
                let clip = Some((self.project)(point)).filter(|&clip| ahead(clip))?;
                to_pixels(clip.xy() / clip.w)
            }
            Anchor::Tracked(point) => {
                let clip = (self.project)(point);
                let inner = 1.0 - 2.0 * MARGIN_POINTS * scale / self.size_px;
                // A point directly behind the camera has no direction, so it goes to the bottom
                // edge.
                let side = if ahead(clip) { clip.xy() } else { clip.xy() - Vec2::Y * 1e-3 };
                let to_edge = (side / inner).abs().max_element();
                to_pixels(side / if ahead(clip) { to_edge.max(clip.w) } else { to_edge })
            }
        };
        Some(anchor + place.offset * scale).filter(|at| at.is_finite())
    }

    fn add_shape(&mut self, at: Vec2, pivot: Vec2, shape: &Shape, letters: &str) {
        let scale = self.pixels_per_point();
        let center = |size: Vec2| at + (0.5 - pivot) * size;
        match *shape {
            Shape::Text { ref span, style } => {
                self.add_text(at, pivot, &letters[span.clone()], style)
            }
            Shape::Panel { size, radius, color } => {
                self.quads.push(Quad::rounded(
                    center(size * scale),
                    size * scale,
                    radius * scale,
                    color,
                ));
            }
            Shape::Bar { size, fraction, color } => {
                let size = size * scale;
                self.quads.push(Quad::rounded(
                    center(size),
                    size,
                    size.y,
                    SHADOW.with_alpha(SHADOW.a * color.a),
                ));
                let inner = size - 2.0 * (size.y * 0.16).min(2.0 * scale);
                let fill = inner * Vec2::new(fraction.min(1.0), 1.0);
                if fraction > 0.0 {
                    self.quads.push(Quad::rounded(
                        center(size) + (fill - inner) / 2.0,
                        fill,
                        size.y,
                        color,
                    ));
                }
            }
            Shape::Ring { radius, width, fraction, color } if fraction > 0.0 => {
                let size = Vec2::splat(2.0 * radius * scale);
                let shape = Vec4::new(width * scale, fraction, 0.0, 0.0);
                let ring =
                    Quad { kind: RING, shape, ..Quad::rounded(center(size), size, 0.0, color) };
                self.quads.extend([ring.shadow(2.0 * scale), ring]);
            }
            Shape::Ring { .. } => {}
            Shape::Icon { icon, size, turn_deg, color } => {
                let em = size * scale;
                let axis = Vec2::from_angle(turn_deg.to_radians());
                let quad = self.glyph(
                    self.atlas.icon(icon),
                    center(Vec2::splat(em)),
                    axis,
                    em,
                    0.0,
                    color,
                );
                self.quads.extend([quad.shadow(em * 0.14), quad]);
            }
            Shape::Line { to, width, color } => {
                let Some(to) = self.locate(&to) else { return };
                let size = Vec2::new(at.distance(to), 0.0) + width * scale;
                let axis = (to - at).normalize_or(Vec2::X);
                self.quads
                    .push(Quad { axis, ..Quad::rounded(at.midpoint(to), size, size.y, color) });
            }
        }
    }

    fn add_text(&mut self, at: Vec2, pivot: Vec2, text: &str, style: TextStyle) {
        let atlas = self.atlas;
        let scale = self.pixels_per_point();
        let em = style.size * scale;
        let weight = WEIGHTS_EMS[usize::from(style.bold)];
        let advance = |letter| (atlas.letter(letter).advance + weight) * em;
        let width = |line: &str| line.chars().map(advance).sum::<f32>();
        let padding = style.backing.map_or(Vec2::ZERO, |_| BACKING_PADDING_EMS * em);
        let max_width = self.size_px.x - 2.0 * (MARGIN_POINTS * scale + padding.x);
        let lines = text.lines().flat_map(|line| wrap(line, max_width, advance));
        let (rows, widest) =
            lines.clone().fold((0, 0.0), |(rows, widest), it| (rows + 1, width(it).max(widest)));
        let size = Vec2::new(widest, rows as f32 * LINE_HEIGHT_EMS * em) + 2.0 * padding;
        let corner = at - pivot * size;
        if let Some(color) = style.backing.filter(|_| widest > 0.0) {
            self.quads.push(Quad::rounded(corner + size / 2.0, size, 0.55 * em, color));
        }

        let first = self.quads.len();
        for (row, line) in lines.enumerate() {
            let spare = if rows > 1 { widest - width(line) } else { 0.0 };
            let indent =
                Vec2::new(spare * pivot.x, (row as f32 * LINE_HEIGHT_EMS + BASELINE_EMS) * em);
            // Snapping the baseline to a pixel keeps small text sharp.
            let mut pen = (corner + padding + indent).round();
            for letter in line.chars() {
                if !letter.is_whitespace() {
                    self.quads.push(self.glyph(
                        atlas.letter(letter),
                        pen,
                        Vec2::X,
                        em,
                        weight,
                        style.color,
                    ));
                }
                pen.x += advance(letter);
            }
        }
        if style.backing.is_none() {
            // Draw all the shadows first, so that none covers the previous character.
            let letters = first..self.quads.len();
            self.quads.extend_from_within(letters.clone());
            for quad in &mut self.quads[letters] {
                *quad = quad.shadow(em * 0.14);
            }
        }
    }

    fn glyph(
        &self,
        glyph: Glyph,
        pen: Vec2,
        axis: Vec2,
        em: f32,
        weight: f32,
        color: Color,
    ) -> Quad {
        Quad {
            axis,
            kind: GLYPH,
            atlas_rectangle: glyph.rectangle
                / self.atlas.size().as_vec2().extend(0.0).extend(0.0).xyxy(),
            shape: Vec4::new(Atlas::RANGE_EMS * em, weight * em, 0.0, 0.0),
            ..Quad::rounded(
                pen + axis.rotate(glyph.center * em),
                glyph.half_size * em * 2.0,
                0.0,
                color,
            )
        }
    }
}

/// Wraps a line at spaces to fit `max_width`. A word is split only if it is too long by itself.
fn wrap(
    line: &str,
    max_width: f32,
    advance: impl Fn(char) -> f32 + Clone,
) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut width = 0.0;
        let mut space = None;
        for (index, letter) in text.char_indices() {
            width += advance(letter);
            if letter == ' ' && index > 0 {
                space = Some(index);
            }
            if width > max_width && index > 0 {
                let (fitting, after) = text.split_at(space.unwrap_or(index));
                rest = Some(after.trim_start()).filter(|after| !after.is_empty());
                return Some(fitting);
            }
        }
        Some(text)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_break_at_spaces_and_long_words_anywhere() {
        let wrapped = |text, max_width| super::wrap(text, max_width, |_| 1.0).collect::<Vec<_>>();
        assert_eq!(wrapped("one two three", 7.0), ["one two", "three"]);
        assert_eq!(wrapped("añoañoaño x", 4.0), ["añoa", "ñoañ", "o x"]);
        assert_eq!(wrapped("ab", -1.0), ["a", "b"]);
        assert_eq!(wrapped("", 4.0), [""]);
    }
}
