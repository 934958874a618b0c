//! Results as a self-contained HTML page.

use std::fmt::{self, Display};

use super::results::{Percentiles, Results, SceneResults};
use super::table::title;

const STYLE: &str = include_str!("report.css");
/// The size of a plot, in SVG units.
const PLOT_WIDTH: f64 = 600.0;
const PLOT_HEIGHT: f64 = 200.0;

/// `comparison` has the lines of a comparison with an earlier run, if there was one.
pub(crate) fn html(results: &Results, comparison: &[String]) -> impl Display {
    fmt::from_fn(move |f| {
        writeln!(f, "{}<dl>", page_head("Sightline bench"))?;
        for (name, value) in results.conditions() {
            writeln!(f, "<dt>{}<dd>{}", escaped(name), escaped(&value))?;
        }
        writeln!(f, "</dl>")?;
        if !comparison.is_empty() {
            writeln!(
                f,
                "<h2>Against the earlier run</h2><pre>{}</pre>",
                escaped(&comparison.join("\n"))
            )?;
        }
        for scene in &results.scenes {
            writeln!(f, "<h2>{}</h2><section><div>{}", escaped(&title(scene)), plot(scene))?;
            for detail in scene.details() {
                writeln!(f, "<p>{}", escaped(&detail))?;
            }
            writeln!(f, "</div>{}</section>", times(scene))?;
        }
        Ok(())
    })
}

/// An SVG plot of each frame's total, CPU and GPU time, with a mark over each hitch.
fn plot(scene: &SceneResults) -> impl Display {
    fmt::from_fn(move |f| {
        let times = &scene.per_frame;
        let lines = [("frame", &times.frame_ms), ("gpu", &times.gpu_ms), ("cpu", &times.cpu_ms)];
        // The scale comes from p95. Scaling to a single stall would flatten the rest of the plot.
        let top_ms = (1.3 * scene.frame_ms.p95).max(1e-3);
        write!(
            f,
            "<svg viewBox='-60 -10 {} {}' role=img aria-label='Times by frame'>",
            PLOT_WIDTH + 70.0,
            PLOT_HEIGHT + 20.0
        )?;
        for quarter in 0..=4 {
            let fraction = f64::from(quarter) / 4.0;
            let y = PLOT_HEIGHT * f64::from(4 - quarter) / 4.0;
            write!(
                f,
                "<path class=grid d='M0 {y}H{PLOT_WIDTH}'/><text x=-6 y={y}>{:.1} ms</text>",
                top_ms * fraction
            )?;
        }
        for (class, times) in lines {
            write!(f, "<polyline class={class} points='")?;
            for (frame, time_ms) in times.iter().enumerate() {
                let x = PLOT_WIDTH * frame as f64 / (times.len() - 1).max(1) as f64;
                write!(f, "{x:.1},{:.1} ", PLOT_HEIGHT * (1.0 - (time_ms / top_ms).min(1.05)))?;
            }
            write!(f, "'/>")?;
        }
        for hitch in &scene.hitch_frames {
            let x = PLOT_WIDTH * hitch.frame as f64 / (scene.frames - 1).max(1) as f64;
            let title = escaped(&hitch.to_string());
            write!(f, "<circle class=hitch cx={x:.1} cy=-5 r=4><title>{title}</title></circle>")?;
        }
        write!(f, "</svg><p><b class=frame>frame</b> <b class=cpu>CPU</b> <b class=gpu>GPU</b>")?;
        write!(f, " <b class=hitch>● hitch</b>")
    })
}

/// A table of times. Each row has a bar for its median as a fraction of the frame's.
fn times(scene: &SceneResults) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "<table><tr><th>ms<th>{}<th>", Percentiles::HEADINGS.join("<th>"))?;
        for (name, is_part, times) in scene.times() {
            let class = if is_part { "part" } else { "whole" };
            let share = times.p50 / scene.frame_ms.p50;
            write!(f, "<tr class={class}><td>{name}")?;
            times.columns().iter().try_for_each(|time| write!(f, "<td>{time:.3}"))?;
            write!(f, "<td><i style='width:{:.1}%'></i>", 100.0 * share.min(1.0))?;
        }
        write!(f, "</table>")
    })
}

/// The start of a page, up to its heading.
pub(crate) fn page_head(title: &str) -> String {
    format!(
        "<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title>\n\
         <meta name=viewport content='width=device-width'><style>{STYLE}</style>\n<h1>{title}</h1>"
    )
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
