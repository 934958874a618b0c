//! Results as text.

use std::fmt::{self, Display};

use super::results::{Percentiles, Results, SceneResults};

/// The conditions, each scene in full, and then a summary of all scenes.
pub(crate) fn table(results: &Results) -> impl Display {
    fmt::from_fn(move |f| {
        for (name, value) in results.conditions() {
            writeln!(f, "{name:<16}{value}")?;
        }
        for scene in &results.scenes {
            writeln!(f, "\n{}\n{}", title(scene), times(scene))?;
            for detail in scene.details() {
                writeln!(f, "  {detail}")?;
            }
        }
        let heading =
            ["frame", "CPU", "GPU"].map(|name| format!("{name:>9} p50{:>8}{:>8}", "p95", "p99"));
        writeln!(f, "\n{:<11}{}  hitches  limit", "ms", heading.concat())?;
        for SceneResults { name, frame_ms, cpu_ms, gpu_ms, hitches, limit, .. } in &results.scenes {
            let cells =
                [Some(frame_ms), Some(cpu_ms), gpu_ms.as_ref()].map(
                    |percentiles| match percentiles {
                        Some(Percentiles { p50, p95, p99, .. }) => {
                            format!("{p50:>13.2}{p95:>8.2}{p99:>8.2}")
                        }
                        None => format!("{:>29}", "no clock"),
                    },
                );
            writeln!(f, "{name:<11}{}{hitches:>9}  {limit}", cells.concat())?;
        }
        let peak = results.peak_memory_bytes.map(|bytes| bytes as f64 / 1e6);
        peak.map_or(Ok(()), |peak_mb| writeln!(f, "\nPeak memory: {peak_mb:.0} MB"))
    })
}

pub(super) fn title(SceneResults { name, count, views, frames, .. }: &SceneResults) -> String {
    let count = count.map(|count| format!("count {count}, ")).unwrap_or_default();
    format!("{name}: {count}{views} view{}, {frames} frames", if *views == 1 { "" } else { "s" })
}

pub(super) fn times(scene: &SceneResults) -> String {
    let row = |(name, is_part, times): (&str, bool, Percentiles)| {
        let name = format!("{}{name}", if is_part { "  " } else { "" });
        format!("\n  {name:<18}{}", times.columns().map(|time| format!("{time:>10.3}")).concat())
    };
    let rows: String = scene.times().into_iter().map(row).collect();
    let headings = Percentiles::HEADINGS.map(|heading| format!("{heading:>10}"));
    format!("  {:<18}{}{rows}", "ms", headings.concat())
}
