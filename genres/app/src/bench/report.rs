//! Results as one HTML page, with nothing beside it.

use std::fmt::{self, Display};

use super::results::{Results, Scene, Spread};
use super::table::title;

const STYLE: &str = include_str!("report.css");
/// The size of a plot, in its own units.
const PLOT: (f64, f64) = (600.0, 200.0);

/// `comparison` has the lines of a comparison with an earlier run, if there was one.
pub(crate) fn html(results: &Results, comparison: &[String]) -> impl Display {
    fmt::from_fn(move |f| {
        writeln!(
            f,
            "<!doctype html><html lang=en><meta charset=utf-8><title>Sightline bench</title>"
        )?;
        writeln!(f, "<meta name=viewport content='width=device-width'><style>{STYLE}</style>")?;
        writeln!(f, "<h1>Sightline bench</h1><dl>")?;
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
            scene.facts().iter().try_for_each(|fact| writeln!(f, "<p>{}", escaped(fact)))?;
            writeln!(f, "</div>{}</section>", times(scene))?;
        }
        Ok(())
    })
}

/// Each frame's three times.
fn plot(scene: &Scene) -> impl Display {
    fmt::from_fn(move |f| {
        let ((width, height), times) = (PLOT, &scene.per_frame);
        let lines = [("frame", &times.frame_ms), ("gpu", &times.gpu_ms), ("cpu", &times.cpu_ms)];
        // One stall would flatten all the rest, so it goes off the top.
        let top_ms = (1.3 * scene.frame_ms.p95).max(1e-3);
        write!(
            f,
            "<svg viewBox='-60 -10 {} {}' role=img aria-label='Times by frame'>",
            width + 70.0,
            height + 20.0
        )?;
        for quarter in 0..=4 {
            let (part, y) = (f64::from(quarter) / 4.0, height * f64::from(4 - quarter) / 4.0);
            write!(
                f,
                "<path class=grid d='M0 {y}H{width}'/><text x=-6 y={y}>{:.1} ms</text>",
                top_ms * part
            )?;
        }
        for (class, times) in lines {
            write!(f, "<polyline class={class} points='")?;
            for (frame, time_ms) in times.iter().enumerate() {
                let x = width * frame as f64 / (times.len() - 1).max(1) as f64;
                write!(f, "{x:.1},{:.1} ", height * (1.0 - (time_ms / top_ms).min(1.05)))?;
            }
            write!(f, "'/>")?;
        }
        write!(f, "</svg><p><b class=frame>frame</b> <b class=cpu>CPU</b> <b class=gpu>GPU</b>")
    })
}

/// Each time, with a bar of its median against the frame's.
fn times(scene: &Scene) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "<table><tr><th>ms<th>p50<th>p95<th>p99<th>")?;
        for (name, is_part, Spread { p50, p95, p99 }) in scene.times() {
            let (class, share) = (if is_part { "part" } else { "whole" }, p50 / scene.frame_ms.p50);
            write!(f, "<tr class={class}><td>{name}<td>{p50:.3}<td>{p95:.3}<td>{p99:.3}")?;
            write!(f, "<td><i style='width:{:.1}%'></i>", 100.0 * share.min(1.0))?;
        }
        write!(f, "</table>")
    })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
