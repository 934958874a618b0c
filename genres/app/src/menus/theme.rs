//! The colours and shapes that all panels share.

use sightline_engine::ui::egui::{
    Align2, Color32, Context, FontId, Frame, Margin, Pos2, Rect, Sense, Theme, Ui, Visuals,
};

pub(crate) const BACKGROUND: Color32 = Color32::from_rgb(0x0E, 0x11, 0x18);
pub(crate) const SURFACE: Color32 = Color32::from_rgb(0x1C, 0x22, 0x2F);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xFF, 0xF6, 0xE3);
pub(crate) const MUTED_TEXT: Color32 = Color32::from_rgb(0xA9, 0xB3, 0xC6);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xFF, 0xC8, 0x57);
pub(crate) const ERROR: Color32 = Color32::from_rgb(0xFF, 0x7A, 0x70);
pub(crate) const ROUNDING: f32 = 8.0;

/// Call this before drawing any panel.
pub(crate) fn apply(context: &Context) {
    if context.cumulative_pass_nr() > 0 {
        return;
    }
    let mut visuals = Visuals::dark();
    visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xDD);
    visuals.widgets.inactive.fg_stroke.color = TEXT;
    visuals.window_fill = BACKGROUND;
    visuals.panel_fill = BACKGROUND;
    context.set_theme(Theme::Dark);
    context.set_visuals(visuals);
    // egui times a click by its frames, so a hitch between press and release would cancel it.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.all_styles_mut(|style| {
        // A fade would stutter at a low frame rate.
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        for font in style.text_styles.values_mut() {
            font.size += 1.5;
        }
    });
}

/// The background of a panel over a game.
pub(crate) fn panel_frame() -> Frame {
    Frame::new()
        .fill(BACKGROUND.gamma_multiply(0.95))
        .corner_radius(ROUNDING)
        .inner_margin(Margin::same(12))
}

/// Draws one line of text, with its `align` point at `at`.
pub(crate) fn draw_text(ui: &Ui, at: Pos2, align: Align2, size: f32, color: Color32, text: &str) {
    ui.painter().text(at, align, text, FontId::proportional(size), color);
}

/// Returns whether the mouse moved over `rect` in this frame, and whether it clicked there.
pub(crate) fn mouse_interaction(ui: &Ui, rect: Rect, number: usize) -> (bool, bool) {
    let response = ui.interact(rect, ui.id().with(number), Sense::CLICK);
    let has_moved = ui.input(|input| input.pointer.delta().length() > 0.0);
    (response.hovered() && has_moved, response.clicked())
}
