//! The Plots tab: graphs of the camera's motion over the last few seconds.

use std::collections::VecDeque;

use sightline_camera::{Brain, Pose};
use sightline_engine::ui::egui::{Align2, Sense, Stroke, Ui, pos2, remap, vec2};

use crate::menus::theme::{self, ACCENT, ERROR, MUTED_TEXT, ROUNDING, SURFACE, TEXT};

const SPAN_S: f64 = 6.0;
const HEIGHT: f32 = 96.0;
/// A plot's title, unit and scale.
struct Plot {
    name: &'static str,
    unit: &'static str,
    /// The smallest range of the vertical axis, so that noise is not magnified at rest.
    min_range: f32,
}

const PLOTS: [Plot; 4] = [
    Plot { name: "Speed", unit: "m/s", min_range: 1.0 },
    Plot { name: "Turn", unit: "°/s", min_range: 10.0 },
    Plot { name: "Distance to the subject", unit: "m", min_range: 1.0 },
    Plot { name: "Field of view", unit: "°", min_range: 4.0 },
];

struct Sample {
    at_s: f64,
    values: [Option<f32>; PLOTS.len()],
    is_cut: bool,
}

#[derive(Default)]
pub(super) struct Plots {
    samples: VecDeque<Sample>,
    now_s: f64,
    last: Option<Pose>,
    /// The duration of the brain's next update, which the next sample measures.
    next_dt_s: f64,
}

impl Plots {
    /// Adds a sample. While the game is paused and the camera is still, the plots freeze so that
    /// they can be read.
    pub(super) fn add(&mut self, dt_s: f64, brain: &Brain, is_stopped: bool) {
        let view = brain.view();
        let dt_s = std::mem::replace(&mut self.next_dt_s, dt_s);
        let last = self.last.replace(view.pose);
        if dt_s <= 0.0 || (is_stopped && last == Some(view.pose)) {
            return;
        }
        let last = last.filter(|_| !view.cut);
        let values = [
            last.map(|last| last.position.distance(view.pose.position) / dt_s),
            last.map(|last| last.rotation.angle_between(view.pose.rotation).to_degrees() / dt_s),
            brain.subjects().first().map(|subject| subject.distance(view.pose.position)),
            (!view.lens.is_orthographic()).then_some(view.lens.vfov_deg),
        ];
        self.now_s += dt_s;
        let values = values.map(|value| value.map(|value| value as f32));
        self.samples.push_back(Sample { at_s: self.now_s, values, is_cut: view.cut });
        while self.samples.pop_front_if(|oldest| oldest.at_s < self.now_s - SPAN_S).is_some() {}
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        for (plot, Plot { name, unit, min_range }) in PLOTS.into_iter().enumerate() {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
            ui.painter().rect_filled(rect, ROUNDING, SURFACE);
            let values = || self.samples.iter().filter_map(|sample| sample.values[plot]);
            let low = values().reduce(f32::min).unwrap_or_default();
            let high = values().fold(low + min_range, f32::max);
            let inner = rect.shrink(8.0).with_min_y(rect.min.y + 26.0);
            let x = |at_s: f64| {
                remap((at_s - self.now_s) as f32, -SPAN_S as f32..=0.0, inner.x_range())
            };
            let point = |sample: &Sample| {
                Some(pos2(x(sample.at_s), remap(sample.values[plot]?, high..=low, inner.y_range())))
            };
            for (before, sample) in self.samples.iter().zip(self.samples.iter().skip(1)) {
                if sample.is_cut {
                    ui.painter().vline(x(sample.at_s), inner.y_range(), Stroke::new(1.0, ERROR));
                } else if let Some(ends) = point(before).zip(point(sample)) {
                    ui.painter().line_segment(ends.into(), Stroke::new(1.5, ACCENT));
                }
            }
            let now = self.samples.back().and_then(|sample| sample.values[plot]);
            let title =
                now.map_or(format!("{name}: none"), |now| format!("{name}: {now:.1} {unit}"));
            let top = rect.shrink2(vec2(8.0, 4.0));
            theme::draw_text(ui, top.left_top(), Align2::LEFT_TOP, 14.0, TEXT, &title);
            theme::draw_text(
                ui,
                top.right_top(),
                Align2::RIGHT_TOP,
                13.0,
                MUTED_TEXT,
                &format!("{low:.1} to {high:.1}"),
            );
        }
        ui.colored_label(MUTED_TEXT, format!("The last {SPAN_S} s. A red line is a cut."));
    }
}
