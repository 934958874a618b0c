//! The Selection tab: why the live camera won, and why each other did not.

use sightline_camera::{Brain, Standing};
use sightline_engine::ui::egui::{Label, RichText, Ui};

use super::labels::{cell, headings, prose};
use crate::menus::theme::{ACCENT, MUTED_TEXT, TEXT};

const NAME_WIDTH: f32 = 96.0;
const PRIORITY_WIDTH: f32 = 50.0;

pub(super) fn show(ui: &mut Ui, brain: &Brain) {
    headings(ui, &[("Camera", NAME_WIDTH), ("Priority", PRIORITY_WIDTH), ("Why", 0.0)]);
    for Standing { camera, priority, is_live, reason, .. } in brain.standings() {
        ui.horizontal_top(|ui| {
            let name = RichText::new(camera.as_str()).color(if is_live { ACCENT } else { TEXT });
            cell(ui, NAME_WIDTH, |ui| ui.add(Label::new(name).truncate()));
            cell(ui, PRIORITY_WIDTH, |ui| ui.label(priority.to_string()));
            ui.vertical(|ui| prose(ui, if is_live { ACCENT } else { MUTED_TEXT }, &reason));
        });
    }
}
