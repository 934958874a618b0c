//! The F2 overlay: the benchmark's statistics, shown during play.

use std::time::Duration;

use sightline_engine::frame::FrameStatistics;
use sightline_engine::ui::egui::{Align2, Area, Id, RichText, TextWrapMode, Ui};

use super::sampler::FrameSampler;
use super::table::times;
use crate::menus::theme::{self, TEXT};

/// The overlay summarizes the frames of this period, and updates once per period.
const PERIOD: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct LiveStatistics {
    sampler: FrameSampler,
    measured: Duration,
    text: Option<String>,
}

impl LiveStatistics {
    pub(crate) fn add(&mut self, statistics: &FrameStatistics<'_>) {
        self.sampler.add(statistics);
        self.measured += statistics.length;
        if self.measured >= PERIOD {
            let scene = std::mem::take(&mut self.sampler).summarize("", true);
            let fps = scene.frames as f64 / std::mem::take(&mut self.measured).as_secs_f64();
            let FrameStatistics { device, size, quality, .. } = statistics;
            let heading =
                format!("{}\n{}x{}, {quality}, {fps:.0} fps", device.name, size.x, size.y);
            self.text = Some([heading, times(&scene), scene.details().join("\n")].join("\n\n"));
        }
    }

    pub(crate) fn show(&self, ui: &Ui) {
        let text =
            RichText::new(self.text.as_deref().unwrap_or("Measuring…")).monospace().size(12.0);
        let area = Area::new(Id::new("figures")).anchor(Align2::LEFT_CENTER, [8.0, 0.0]);
        area.interactable(false).show(ui.ctx(), |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            theme::panel_frame().show(ui, |ui| ui.label(text.color(TEXT)))
        });
    }
}
