//! The colours and shapes that all panels share.

use sightline_engine::ui::egui::{
    Align2, Color32, Context, FontId, Frame, Margin, Pos2, Rect, Sense, Theme, Ui, Visuals,
};

pub(crate) const NIGHT: Color32 = Color32::from_rgb(0x0E, 0x11, 0x18);
pub(crate) const SLATE: Color32 = Color32::from_rgb(0x1C, 0x22, 0x2F);
pub(crate) const CREAM: Color32 = Color32::from_rgb(0xFF, 0xF6, 0xE3);
pub(crate) const MIST: Color32 = Color32::from_rgb(0xA9, 0xB3, 0xC6);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xFF, 0xC8, 0x57);
pub(crate) const EMBER: Color32 = Color32::from_rgb(0xFF, 0x7A, 0x70);
pub(crate) const ROUNDING: f32 = 8.0;

/// Call it before any panel of a frame.
pub(crate) fn apply(context: &Context) {
    if context.cumulative_pass_nr() > 0 {
        return;
    }
    let mut visuals = Visuals::dark();
    visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xDD);
    visuals.widgets.inactive.fg_stroke.color = CREAM;
    (visuals.window_fill, visuals.panel_fill) = (NIGHT, NIGHT);
    context.set_theme(Theme::Dark);
    context.set_visuals(visuals);
    context.all_styles_mut(|style| {
        // A fade would be a few jerks on a slow machine.
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.text_styles.values_mut().for_each(|font| font.size += 1.5);
    });
}

/// What a panel over a game is drawn on.
pub(crate) fn backing() -> Frame {
    Frame::new()
        .fill(NIGHT.gamma_multiply(0.95))
        .corner_radius(ROUNDING)
        .inner_margin(Margin::same(12))
}

/// One line of text, with its point `align` at `at`.
pub(crate) fn write(ui: &Ui, at: Pos2, align: Align2, size: f32, color: Color32, text: &str) {
    ui.painter().text(at, align, text, FontId::proportional(size), color);
}

/// Whether the mouse has just moved over `rect`, and whether it has clicked there.
pub(crate) fn touched(ui: &Ui, rect: Rect, number: usize) -> (bool, bool) {
    let response = ui.interact(rect, ui.id().with(number), Sense::CLICK);
    let has_moved = ui.input(|input| input.pointer.delta().length() > 0.0);
    (response.hovered() && has_moved, response.clicked())
}
