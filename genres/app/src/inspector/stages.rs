//! The Camera tab: why the live camera is live, and what each of its stages contributes.

use std::cmp::Reverse;

use sightline_camera::Brain;
use sightline_camera::stages::{Contribution, StageId};
use sightline_engine::ui::egui::{Grid, ProgressBar, RichText, Ui};

use crate::menus::theme::{ACCENT, ERROR, MUTED_TEXT, TEXT};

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
    for diagnostic in brain.diagnostics() {
        ui.colored_label(ERROR, diagnostic.to_string());
    }
    if let Some((stage, on)) = stages(ui, brain) {
        for brain in brains.iter_mut() {
            brain.switch_stage(&stage, on);
        }
        disabled.retain(|other| *other != stage);
        if !on {
            disabled.push(stage);
        }
    }
    ui.separator();
    priorities(ui, &brains[shown]);
}

/// Returns the stage that was toggled, and whether it is now on.
fn stages(ui: &mut Ui, brain: &Brain) -> Option<(StageId, bool)> {
    let mut switched = None;
    Grid::new("stages").striped(true).min_col_width(58.0).show(ui, |ui| {
        heading(ui, &["Stage", "Slot", "Moves", "Turns", "Widens"]);
        for Contribution { id, name, is_on, moved, turned_deg, widened_deg, .. } in brain.stages() {
            let mut on = *is_on;
            if ui.checkbox(&mut on, *name).on_hover_text("Turn it off to see its effect").changed()
            {
                switched = Some((id.clone(), on));
            }
            ui.colored_label(MUTED_TEXT, id.slot.key().trim_end_matches("_stages"));
            for (amount, unit) in [(moved, " m"), (turned_deg, "°"), (widened_deg, "°")] {
                ui.label(if amount.abs() < 0.005 {
                    String::new()
                } else {
                    format!("{amount:.2}{unit}")
                });
            }
            ui.end_row();
        }
    });
    switched
}

fn priorities(ui: &mut Ui, brain: &Brain) {
    let mut cameras: Vec<_> = brain.rig().cameras().iter().collect();
    cameras.sort_by_key(|camera| Reverse(brain.priority(camera.name())));
    Grid::new("priorities").striped(true).min_col_width(90.0).show(ui, |ui| {
        heading(ui, &["Camera", "Priority", "A candidate"]);
        for camera in cameras {
            let color = if camera.name() == brain.camera() { ACCENT } else { TEXT };
            ui.colored_label(color, camera.name());
            ui.label(brain.priority(camera.name()).unwrap_or_default().to_string());
            let state = camera.when.as_ref().map(|state| {
                format!(
                    "while {state} ({})",
                    if state.is_true(brain.cues()) { "on" } else { "off" }
                )
            });
            let zone = camera.zone.as_ref().map(|zone| format!("in the zone {zone}"));
            let reasons: Vec<_> = state.into_iter().chain(zone).collect();
            ui.colored_label(
                MUTED_TEXT,
                match reasons.is_empty() {
                    _ if !camera.enabled => "never".to_owned(),
                    true => "always".to_owned(),
                    false => reasons.join(", "),
                },
            );
            ui.end_row();
        }
    });
}

fn heading(ui: &mut Ui, names: &[&str]) {
    for name in names {
        ui.colored_label(MUTED_TEXT, *name);
    }
    ui.end_row();
}
