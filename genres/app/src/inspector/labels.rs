//! Text that the inspector's tabs share.

use sightline_engine::ui::egui::text::LayoutJob;
use sightline_engine::ui::egui::{Color32, FontId, Label, TextFormat, Ui};

use crate::menus::theme::{MUTED_TEXT, TEXT};

const PROSE_SIZE: f32 = 13.0;

/// Shows wrapped text. A name between backticks is shown bright, without them.
pub(super) fn prose(ui: &mut Ui, color: Color32, text: &str) {
    let mut job = LayoutJob::default();
    for (part, color) in text.split('`').zip([color, TEXT].into_iter().cycle()) {
        job.append(part, 0.0, TextFormat::simple(FontId::proportional(PROSE_SIZE), color));
    }
    ui.add(Label::new(job).wrap());
}

/// Shows one cell of a row, padded to the width of its column.
pub(super) fn cell<R>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let size = [width, ui.spacing().interact_size.y].into();
    let cell = ui.allocate_ui(size, |ui| {
        ui.set_min_width(width);
        add(ui)
    });
    cell.inner
}

/// Shows the headings of a table, with the widths of their columns.
pub(super) fn headings(ui: &mut Ui, columns: &[(&str, f32)]) {
    ui.horizontal(|ui| {
        for (name, width) in columns {
            cell(ui, *width, |ui| ui.colored_label(MUTED_TEXT, *name));
        }
    });
}
