//! The colours and text styles of the engine's own HUD.

use sightline_sim::scene::Color;

use crate::ui::TextStyle;

const ACCENT: Color = Color::hex(0xFFC857);
pub(super) const SHADE: Color = Color::hex(0x0E1118);
pub(super) const TITLE: TextStyle = TextStyle::new(40.0, Color::WHITE).bold();
pub(super) const HEADING: TextStyle = TextStyle::new(22.0, ACCENT).bold();
pub(super) const HINT: TextStyle = TextStyle::new(12.0, Color::hex(0xA9B3C6));
pub(super) const CONTROL: TextStyle = TextStyle::new(17.0, ACCENT).bold();
pub(super) const CAPTION: TextStyle = TextStyle::new(17.0, Color::WHITE);
pub(super) const NOTE: TextStyle =
    TextStyle::new(16.0, Color::WHITE).backed(SHADE.with_alpha(0.85));
pub(super) const TECHNIQUE: TextStyle =
    TextStyle::new(18.0, ACCENT).bold().backed(SHADE.with_alpha(0.8));
pub(super) const ERROR: TextStyle = NOTE.backed(Color::hex(0x8C1D22).with_alpha(0.95));
pub(super) const MARGIN: f32 = 16.0;
