//! The live camera: why it is live, and what each of its stages does.

use std::cmp::Reverse;

use sightline_camera::Brain;
use sightline_camera::stages::{Contribution, StageId};
use sightline_engine::ui::egui::{Grid, ProgressBar, RichText, Ui};

use crate::menus::theme::{CREAM, EMBER, GOLD, MIST};

/// Shows brain number `shown`. A stage is switched in all of them, and listed in `off`.
pub(super) fn show(ui: &mut Ui, brains: &mut [Brain], shown: usize, off: &mut Vec<StageId>) {
    let brain = &brains[shown];
    ui.horizontal(|ui| {
        ui.label(RichText::new(brain.camera()).size(24.0).color(GOLD));
        if let Some(progress) = brain.blend_progress() {
            ui.add(ProgressBar::new(progress as f32).text("blending in"));
        }
    });
    for diagnostic in brain.diagnostics() {
        ui.colored_label(EMBER, diagnostic.to_string());
    }
    if let Some((stage, on)) = stages(ui, brain) {
        brains.iter_mut().for_each(|brain| brain.switch_stage(&stage, on));
        off.retain(|other| *other != stage);
        off.extend((!on).then_some(stage));
    }
    ui.separator();
    priorities(ui, &brains[shown]);
}

/// Gives the stage that was switched.
fn stages(ui: &mut Ui, brain: &Brain) -> Option<(StageId, bool)> {
    let mut switched = None;
    Grid::new("stages").striped(true).min_col_width(58.0).show(ui, |ui| {
        heading(ui, &["Stage", "Slot", "Moves", "Turns", "Widens"]);
        for Contribution { id, name, is_on, moved, turned_deg, widened_deg, .. } in brain.stages() {
            let mut on = *is_on;
            if ui
                .checkbox(&mut on, *name)
                .on_hover_text("Switch it off to feel what it is for")
                .changed()
            {
                switched = Some((id.clone(), on));
            }
            ui.colored_label(MIST, id.slot.key().trim_end_matches("_stages"));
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
            let color = if camera.name() == brain.camera() { GOLD } else { CREAM };
            ui.colored_label(color, camera.name());
            ui.label(brain.priority(camera.name()).unwrap_or_default().to_string());
            let state = camera.when.as_ref().map(|state| {
                format!("while {state} ({})", if brain.cues().state(state) { "on" } else { "off" })
            });
            let zone = camera.zone.as_ref().map(|zone| format!("in the zone {zone}"));
            let reasons: Vec<_> = state.into_iter().chain(zone).collect();
            ui.colored_label(
                MIST,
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
    names.iter().for_each(|name| _ = ui.colored_label(MIST, *name));
    ui.end_row();
}
