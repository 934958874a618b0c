//! The loading screen.

use glam::Vec2;

use super::style::{CAPTION, CONTROL, SHADE};
use crate::ui::{Hud, Place};

/// Replaces `hud` with a progress bar, which is filled to `fraction`.
pub(in crate::frame) fn write_loading_screen(hud: &mut Hud, fraction: f32) {
    hud.clear();
    hud.panel(Place::CENTER, Vec2::splat(1e5), 0.0, SHADE);
    hud.text(Place::CENTER.offset(0.0, -28.0), CAPTION, "Compiling shaders");
    hud.bar(Place::CENTER, Vec2::new(320.0, 10.0), fraction, CONTROL.color);
}
