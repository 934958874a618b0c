//! The Cues tab: each name that the rig reads, with its value, and the names that do not match.

use sightline_camera::Cues;
use sightline_camera::cues::CueKind;
use sightline_camera::rig::{Contract, Mismatch, ReadCue};
use sightline_engine::ui::egui::{Label, Ui};

use super::labels::{cell, headings, prose};
use crate::menus::theme::{ACCENT, MUTED_TEXT, TEXT};

const KIND_WIDTH: f32 = 52.0;
const NAME_WIDTH: f32 = 170.0;

pub(super) fn show(ui: &mut Ui, contract: &Contract, mismatches: &[Mismatch], cues: &Cues) {
    for mismatch in mismatches {
        prose(ui, ACCENT, &format!("Warning: {mismatch}"));
    }
    headings(ui, &[("Kind", KIND_WIDTH), ("The rig reads", NAME_WIDTH), ("Now", 0.0)]);
    for cue in &contract.cues {
        ui.horizontal(|ui| {
            cell(ui, KIND_WIDTH, |ui| ui.colored_label(MUTED_TEXT, cue.kind.as_str()));
            cell(ui, NAME_WIDTH, |ui| ui.add(Label::new(cue.name.as_str()).truncate()))
                .on_hover_text(format!("Read by {}", cue.describe_readers()));
            match value(cue, cues) {
                Some(value) => ui.colored_label(TEXT, value),
                None => ui.colored_label(MUTED_TEXT, "not published"),
            };
        });
    }
}

fn value(ReadCue { kind, name, .. }: &ReadCue, cues: &Cues) -> Option<String> {
    cues.names().find(|published| *published == (*kind, name))?;
    let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
    Some(match kind {
        CueKind::Target => {
            let at = cues.target(name)?.position;
            format!("{:.1}, {:.1}, {:.1}", at.x, at.y, at.z)
        }
        CueKind::State => (if cues.state(name) { "on" } else { "off" }).to_owned(),
        CueKind::Signal => format!("{:.3}", cues.signal(name)),
        CueKind::Group => counted(cues.group(name).len(), "member", "members"),
        CueKind::Zone => counted(cues.zone(name).len(), "box", "boxes"),
        CueKind::Bounds => counted(cues.bounds(name).len(), "corner", "corners"),
        CueKind::Path => counted(cues.path(name).len(), "point", "points"),
        _ => "published".to_owned(),
    })
}
