//! The input that a menu acts on.

use sightline_engine::frame::HostContext;
use sightline_engine::input::Press;
use sightline_engine::ui::egui::Ui;

/// This frame's press. The engine delivers at most one per frame while a menu is open.
pub(crate) fn current_press(ui: &Ui, context: &HostContext<'_>) -> Option<Press> {
    // egui may lay a frame out twice, and the press must not act twice.
    let is_first_pass = ui.ctx().current_pass_index() == 0;
    context.presses.first().copied().filter(|_| is_first_pass)
}
