//! One view's HUD, as a list of elements.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::Vec2;
use sightline_sim::scene::Color;

use super::place::Place;

/// A built-in symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Icon {
    /// A filled circle.
    Dot,
    /// A gem, taller than wide.
    Diamond,
    /// A heart.
    Heart,
    /// A five-pointed star.
    Star,
    /// An arrowhead that points up when unrotated.
    Arrow,
    /// Four ticks round an empty centre.
    Crosshair,
    /// A shield.
    Shield,
    /// A lightning bolt.
    Bolt,
}

/// How text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font size in points. 14 is the smallest that is legible in a quarter of a 720p window.
    pub size: f32,
    /// The text's colour.
    pub color: Color,
    /// Heavier strokes.
    pub bold: bool,
    /// A rounded panel that fits the text. Without one, the text has a soft shadow.
    pub backing: Option<Color>,
}

impl TextStyle {
    /// Regular text.
    pub const fn new(size: f32, color: Color) -> Self {
        Self { size, color, bold: false, backing: None }
    }

    /// The same, in bold.
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// The same, on a panel of this colour.
    pub const fn backed(self, backing: Color) -> Self {
        Self { backing: Some(backing), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Text { span: Range<usize>, style: TextStyle },
    Panel { size: Vec2, radius: f32, color: Color },
    Bar { size: Vec2, fraction: f32, color: Color },
    Ring { radius: f32, width: f32, fraction: f32, color: Color },
    Icon { icon: Icon, size: f32, turn_deg: f32, color: Color },
    Line { to: Place, width: f32, color: Color },
}

/// The elements drawn over one view, in order.
///
/// Sizes are in points. A pane is at least [`Hud::MIN_SIZE`] points large, whatever its size in
/// pixels, so one layout works in full screen and split screen. Reuse a `Hud` and
/// [`clear`](Self::clear) it each frame to avoid allocating.
#[derive(Clone, Debug, Default)]
pub struct Hud {
    pub(crate) elements: Vec<(Place, Shape)>,
    pub(crate) letters: String,
}

impl Hud {
    /// The minimum size of a pane, in points.
    pub const MIN_SIZE: Vec2 = Vec2::new(720.0, 540.0);

    /// The size in points of a pane that is `aspect` times as wide as it is high.
    pub fn size(aspect: f64) -> Vec2 {
        let shape = Vec2::new(aspect as f32, 1.0);
        shape * (Self::MIN_SIZE / shape).max_element()
    }

    /// Empties the HUD and keeps its memory.
    pub fn clear(&mut self) {
        self.elements.clear();
        self.letters.clear();
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    /// Each piece of text, for tests and screen readers.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.elements.iter().filter_map(|(_, shape)| match shape {
            Shape::Text { span, .. } => Some(&self.letters[span.clone()]),
            _ => None,
        })
    }

    /// Scales all the text added so far. Other elements do not move, so a game's own hit-testing of
    /// its HUD stays correct.
    pub(crate) fn scale_text(&mut self, scale: f32) {
        for (_, shape) in &mut self.elements {
            if let Shape::Text { style, .. } = shape {
                style.size *= scale;
            }
        }
    }

    /// Text, which breaks at `\n` and wraps at the pane's width. Pass `format_args!` to format
    /// without allocating.
    pub fn text(&mut self, place: Place, style: TextStyle, text: impl Display) {
        let start = self.letters.len();
        if write!(self.letters, "{text}").is_ok() {
            self.elements.push((place, Shape::Text { span: start..self.letters.len(), style }));
        }
    }

    /// A rectangle with corners rounded to `radius`.
    pub fn panel(&mut self, place: Place, size: Vec2, radius: f32, color: Color) {
        self.elements.push((place, Shape::Panel { size, radius, color }));
    }

    /// A dark track, filled from the left to `fraction`.
    pub fn bar(&mut self, place: Place, size: Vec2, fraction: f32, color: Color) {
        self.elements.push((place, Shape::Bar { size, fraction, color }));
    }

    /// A circle's outline, drawn clockwise from the top for `fraction` of the way round.
    pub fn ring(&mut self, place: Place, radius: f32, width: f32, fraction: f32, color: Color) {
        self.elements.push((place, Shape::Ring { radius, width, fraction, color }));
    }

    /// A symbol, `size` points square.
    pub fn icon(&mut self, place: Place, icon: Icon, size: f32, color: Color) {
        self.turned_icon(place, icon, size, 0.0, color);
    }

    /// A symbol, rotated clockwise.
    pub fn turned_icon(
        &mut self,
        place: Place,
        icon: Icon,
        size: f32,
        turn_deg: f32,
        color: Color,
    ) {
        self.elements.push((place, Shape::Icon { icon, size, turn_deg, color }));
    }

    /// A straight stroke with round ends.
    pub fn line(&mut self, from: Place, to: Place, width: f32, color: Color) {
        self.elements.push((from, Shape::Line { to, width, color }));
    }
}
