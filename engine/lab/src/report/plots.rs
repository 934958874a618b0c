//! Plots against time, under a strip that shows the live cameras. Findings are marked on each.

use std::fmt::{self, Write};

use sightline_camera::audit::Finding;

use super::markup::{Escaped, decades, ticks};
use super::timeline::{Measure, Slice, Timeline};

const WIDTH: f64 = 760.0;
const LEFT: f64 = 48.0;
const RIGHT: f64 = WIDTH - 10.0;
const TOP: f64 = 6.0;
const BOTTOM: f64 = 86.0;
const CAMERA_COLORS: usize = 10;
const LABEL_PX_PER_CHAR: f64 = 7.0;

struct Plot {
    title: &'static str,
    /// What is drawn, each with its name in the legend.
    series: &'static [(Measure, &'static str)],
    /// The axis covers at least this much, so that rounding noise does not fill it.
    min_span: f64,
    /// Values that the axis always includes.
    anchors: &'static [f64],
    /// Plots log₁₀(1 + value), for a measure whose spikes would flatten everything else.
    logarithmic: bool,
}

const DEFAULT_PLOT: Plot =
    Plot { title: "", series: &[], min_span: 1.0, anchors: &[], logarithmic: false };

const PLOTS: [Plot; 6] = [
    Plot {
        title: "Distance to the subject, m",
        series: &[(Measure::Distance, "")],
        min_span: 0.5,
        ..DEFAULT_PLOT
    },
    Plot {
        title: "Subject on screen; the frame's edges are ±1",
        series: &[(Measure::ScreenX, "x"), (Measure::ScreenY, "y")],
        min_span: 2.0,
        anchors: &[-1.0, 1.0],
        ..DEFAULT_PLOT
    },
    Plot {
        title: "Vertical field of view, °",
        series: &[(Measure::FieldOfView, "")],
        min_span: 4.0,
        ..DEFAULT_PLOT
    },
    Plot { title: "Orthographic height, m", series: &[(Measure::OrthoHeight, "")], ..DEFAULT_PLOT },
    Plot {
        title: "Acceleration, m/s²",
        series: &[(Measure::Acceleration, "")],
        anchors: &[0.0, 10.0],
        logarithmic: true,
        ..DEFAULT_PLOT
    },
    Plot {
        title: "Rate of turn, °/s",
        series: &[(Measure::TurnRate, "")],
        anchors: &[0.0, 5.0],
        ..DEFAULT_PLOT
    },
];

pub(super) struct Plots<'a> {
    timeline: &'a Timeline,
    findings: &'a [&'a Finding],
    start_t: f64,
    span_s: f64,
}

impl<'a> Plots<'a> {
    pub(super) fn new(timeline: &'a Timeline, findings: &'a [&'a Finding]) -> Self {
        let start_t = timeline.slices.first().map_or(0.0, |slice| slice.t);
        Self { timeline, findings, start_t, span_s: (timeline.end_t - start_t).max(1e-3) }
    }

    pub(super) fn write(&self, out: &mut String) -> fmt::Result {
        let Self { start_t, span_s, .. } = self;
        let axis = format!("{start_t} {span_s} {LEFT} {RIGHT} {WIDTH}");
        writeln!(out, r#"<div class="plots" data-axis="{axis}">"#)?;
        self.strip(out)?;
        for plot in &PLOTS {
            self.plot(out, plot)?;
        }
        writeln!(out, r#"<svg viewBox="0 0 {WIDTH} 18" aria-hidden="true">"#)?;
        for (t, label) in self.times() {
            write!(
                out,
                r#"<text class="time" x="{:.1}" y="12">{label} s</text>"#,
                self.x(t).min(RIGHT - 8.0)
            )?;
        }
        writeln!(out, "</svg></div>")
    }

    /// Writes the strip's legend, with the share of the time for which each camera was live.
    pub(super) fn write_cameras(&self, out: &mut String) -> fmt::Result {
        let mut widths = vec![0.0; self.timeline.cameras.len()];
        for (slice, _, width) in self.runs(|slice| slice.camera) {
            widths[slice.camera] += width;
        }
        write!(out, r#"<ul class="cameras">"#)?;
        for (index, name) in
            self.timeline.cameras.iter().enumerate().filter(|(_, name)| !name.is_empty())
        {
            let color = index % CAMERA_COLORS;
            let percent = 100.0 * widths[index] / (RIGHT - LEFT);
            write!(
                out,
                r#"<li><i class="c{color}"></i>{} <span>{percent:.0}%</span>"#,
                Escaped(name)
            )?;
        }
        writeln!(out, "</ul>")
    }

    fn x(&self, t: f64) -> f64 {
        LEFT + ((t - self.start_t) / self.span_s).clamp(0.0, 1.0) * (RIGHT - LEFT)
    }

    fn times(&self) -> Vec<(f64, String)> {
        ticks(self.start_t, self.start_t + self.span_s, 10.0)
    }

    /// Each run of slices with the same `key`: its first slice, its x and its width.
    fn runs<K: PartialEq>(&self, key: fn(&Slice) -> K) -> impl Iterator<Item = (&Slice, f64, f64)> {
        let mut runs = self.timeline.slices.chunk_by(move |a, b| key(a) == key(b)).peekable();
        std::iter::from_fn(move || {
            let first = &runs.next()?[0];
            let end_t = runs.peek().map_or(self.timeline.end_t, |next| next[0].t);
            Some((first, self.x(first.t), self.x(end_t) - self.x(first.t)))
        })
    }

    fn strip(&self, out: &mut String) -> fmt::Result {
        let legend = r#"<i class="key blend"></i>blend<i class="key cut"></i>cut<i class="key fault"></i>finding"#;
        writeln!(out, r#"<figure><figcaption>Live camera<span>{legend}</span></figcaption>"#)?;
        writeln!(
            out,
            r#"<svg viewBox="0 0 {WIDTH} 58" role="img" aria-label="Live cameras and blends">"#
        )?;
        for (slice, x, width) in self.runs(|slice| slice.camera) {
            let name = &self.timeline.cameras[slice.camera];
            let color = slice.camera % CAMERA_COLORS;
            let title = format!("<title>{}</title>", Escaped(name));
            write!(
                out,
                r#"<rect class="camera c{color}" x="{x:.1}" y="18" width="{width:.1}" height="26">{title}</rect>"#
            )?;
            // Leave the label out if only a few of its characters would fit.
            let room = ((width - 8.0) / LABEL_PX_PER_CHAR) as usize;
            let room = if room >= name.chars().count().min(8) { room } else { 0 };
            let label: String = name.chars().take(room).collect();
            writeln!(
                out,
                r#"<text class="name" x="{:.1}" y="35">{}</text>"#,
                x + 5.0,
                Escaped(label)
            )?;
        }
        for (_, x, width) in self.runs(|slice| slice.blending).filter(|(slice, ..)| slice.blending)
        {
            writeln!(
                out,
                r#"<rect class="blend" x="{x:.1}" y="46" width="{width:.1}" height="6" rx="3"/>"#
            )?;
        }
        for slice in self.timeline.slices.iter().filter(|slice| slice.cut) {
            writeln!(out, r#"<path class="cut" d="M{:.1} 15V53"/>"#, self.x(slice.t))?;
        }
        let mut free_from = 0.0;
        for finding in self.findings {
            let x = self.x(finding.t);
            let name = finding.kind.name();
            write!(
                out,
                r#"<path class="flag" d="M{x:.1} 17l-5-9h10z"><title>{}</title></path>"#,
                Escaped(finding)
            )?;
            let end = x + 12.0 + name.len() as f64 * LABEL_PX_PER_CHAR;
            let next = self.findings.iter().map(|other| self.x(other.t)).find(|other| *other > x);
            if x >= free_from && end < next.unwrap_or(WIDTH) {
                write!(out, r#"<text class="flag" x="{:.1}" y="14">{name}</text>"#, x + 8.0)?;
                free_from = end;
            }
        }
        writeln!(out, r#"<path class="cursor" d="M0 0V58"/></svg></figure>"#)
    }

    fn plot(&self, out: &mut String, plot: &Plot) -> fmt::Result {
        let slices = &self.timeline.slices;
        let values = || {
            let extremes = plot.series.iter().flat_map(|(measure, _)| {
                slices.iter().filter_map(|slice| slice.extremes(*measure))
            });
            extremes.flatten()
        };
        if values().next().is_none() {
            return Ok(());
        }
        let scaled = |value: f64| if plot.logarithmic { (1.0 + value).log10() } else { value };
        let covered = values().chain(plot.anchors.iter().copied()).map(scaled);
        let (min, max) = covered
            .fold((f64::MAX, f64::MIN), |(min, max), value| (min.min(value), max.max(value)));
        let half = (max - min).max(plot.min_span) * 0.54;
        let (min, max) = (min.midpoint(max) - half, min.midpoint(max) + half);
        let y = |value: f64| BOTTOM - (scaled(value) - min) / (max - min) * (BOTTOM - TOP);

        write!(out, "<figure><figcaption>{}<span>", plot.title)?;
        for (index, (_, name)) in plot.series.iter().enumerate() {
            if !name.is_empty() {
                write!(out, r#"<i class="key s{index}"></i>{name} "#)?;
            }
            write!(out, "<output></output>")?;
        }
        writeln!(out, "</span></figcaption>")?;
        let height = BOTTOM + 2.0;
        let title = plot.title;
        let scale = format!("{min} {max} {BOTTOM} {TOP} {}", u8::from(plot.logarithmic));
        writeln!(
            out,
            r#"<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}" data-scale="{scale}">"#
        )?;
        for (t, _) in self.times() {
            write!(out, r#"<path class="grid" d="M{:.1} {TOP}V{BOTTOM}"/>"#, self.x(t))?;
        }
        let marks = if plot.logarithmic { decades(max) } else { ticks(min, max, 4.5) };
        for (value, label) in marks {
            let x = LEFT - 6.0;
            let y = y(value);
            write!(
                out,
                r#"<path class="grid" d="M{LEFT} {y:.1}H{RIGHT}"/><text class="value" x="{x}" y="{y:.1}">{label}</text>"#
            )?;
        }
        for finding in self.findings {
            let x = self.x(finding.t) - 1.5;
            let width = self.x(finding.end_t) - self.x(finding.t) + 3.0;
            let height = BOTTOM - TOP;
            write!(
                out,
                r#"<rect class="fault" x="{x:.1}" y="{TOP}" width="{width:.1}" height="{height}"/>"#
            )?;
        }
        for (index, (measure, _)) in plot.series.iter().enumerate() {
            write!(out, r#"<path class="series s{index}" d=""#)?;
            let mut is_drawing = false;
            for slice in slices {
                let extremes = slice.extremes(*measure);
                if let Some([low, high]) = extremes {
                    let verb = if is_drawing && !slice.cut { 'L' } else { 'M' };
                    write!(out, "{verb}{:.1} {:.2}", self.x(slice.t), y(high))?;
                    if y(low) - y(high) > 0.5 {
                        write!(out, "V{:.2}", y(low))?;
                    }
                }
                is_drawing = extremes.is_some();
            }
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, r#"<path class="cursor" d="M0 0V{BOTTOM}"/></svg></figure>"#)
    }
}
