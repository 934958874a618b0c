//! The benchmark's figures, over a game as it is played.

use std::time::Duration;

use sightline_engine::frame::FrameStatistics;
use sightline_engine::ui::egui::{Align2, Area, Id, RichText, TextWrapMode, Ui};

use super::meter::Meter;
use super::table::times;
use crate::menus::theme::{self, CREAM};

/// The figures are of the frames in this long, and change as often.
const PERIOD: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Live {
    meter: Meter,
    measured: Duration,
    text: Option<String>,
}

impl Live {
    pub(crate) fn add(&mut self, figures: &FrameStatistics<'_>) {
        self.meter.add(figures);
        self.measured += figures.length;
        if self.measured >= PERIOD {
            let scene = std::mem::take(&mut self.meter).sum_up("", true);
            let fps = scene.frames as f64 / std::mem::take(&mut self.measured).as_secs_f64();
            let FrameStatistics { device, size, quality, .. } = figures;
            let heading =
                format!("{}\n{}x{}, {quality}, {fps:.0} fps", device.name, size.x, size.y);
            self.text = Some([heading, times(&scene), scene.facts().join("\n")].join("\n\n"));
        }
    }

    pub(crate) fn show(&self, ui: &Ui) {
        let text =
            RichText::new(self.text.as_deref().unwrap_or("Measuring…")).monospace().size(12.0);
        let area = Area::new(Id::new("figures")).anchor(Align2::LEFT_CENTER, [8.0, 0.0]);
        area.interactable(false).show(ui.ctx(), |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            theme::backing().show(ui, |ui| ui.label(text.color(CREAM)))
        });
    }
}
