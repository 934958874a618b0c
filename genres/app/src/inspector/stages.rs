//! The Camera tab: why the live camera is live, and what each of its stages does.

use sightline_camera::Brain;
use sightline_camera::stages::{Contribution, StageId};
use sightline_engine::ui::egui::{ProgressBar, RichText, Ui};

use super::labels::{cell, headings, prose};
use super::schema;
use crate::menus::theme::{ACCENT, ERROR, MUTED_TEXT};

const NAME_WIDTH: f32 = 130.0;
const COLUMN_WIDTH: f32 = 56.0;

/// Shows the brain at index `shown`. A stage is toggled in every brain, and `disabled` lists those
/// that are off.
pub(super) fn show(ui: &mut Ui, brains: &mut [Brain], shown: usize, disabled: &mut Vec<StageId>) {
    let brain = &brains[shown];
    ui.horizontal(|ui| {
        ui.label(RichText::new(brain.camera()).size(24.0).color(ACCENT));
        if let Some(progress) = brain.blend_progress() {
            ui.add(ProgressBar::new(progress as f32).text("blending in"));
        }
    });
    ui.vertical(|ui| {
        for standing in brain.standings().iter().filter(|it| it.camera == *brain.camera()) {
            prose(ui, MUTED_TEXT, &standing.reason);
        }
        for diagnostic in brain.diagnostics() {
            prose(ui, ERROR, &diagnostic.to_string());
        }
    });
    ui.separator();
    if let Some((stage, on)) = stages(ui, brain) {
        for brain in brains.iter_mut() {
            brain.switch_stage(&stage, on);
        }
        disabled.retain(|other| *other != stage);
        if !on {
            disabled.push(stage);
        }
    }
}

/// Returns the stage that was toggled, and whether it is now on.
fn stages(ui: &mut Ui, brain: &Brain) -> Option<(StageId, bool)> {
    let mut switched = None;
    let columns = ["Slot", "Moves", "Turns", "Widens"].map(|name| (name, COLUMN_WIDTH));
    headings(ui, &[&[("Stage", NAME_WIDTH)], &columns[..]].concat());
    for Contribution { id, name, is_on, moved, turned_deg, widened_deg, .. } in brain.stages() {
        ui.horizontal(|ui| {
            let mut on = *is_on;
            let checkbox = cell(ui, NAME_WIDTH, |ui| ui.checkbox(&mut on, *name));
            if checkbox.on_hover_text("Turn it off to see its effect").changed() {
                switched = Some((id.clone(), on));
            }
            cell(ui, COLUMN_WIDTH, |ui| ui.label(id.slot.key().trim_end_matches("_stages")));
            for (amount, unit) in [(moved, " m"), (turned_deg, "°"), (widened_deg, "°")] {
                let text = if amount.abs() < 0.005 { "" } else { &format!("{amount:.2}{unit}") };
                cell(ui, COLUMN_WIDTH, |ui| ui.label(text));
            }
        });
        ui.indent("sentence", |ui| prose(ui, MUTED_TEXT, &schema::sentence(id.slot.key(), name)));
    }
    switched
}
