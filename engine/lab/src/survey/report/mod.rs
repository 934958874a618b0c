//! One self-contained HTML page about a survey.

mod heat_map;
mod storeys;

use std::fmt::{self, Write};

use glam::DVec3;

use super::ground::CellId;
use super::{Spot, Survey, SurveySummary};
use crate::report::{Escaped, STYLE};
use heat_map::{HeatMap, SHADES};

/// A page lists no more spots than this, and marks no more on its maps than the second.
const MAX_LISTED_SPOTS: usize = 200;
const MAX_MARKED_SPOTS: usize = 30;
/// The Content Security Policy: the page may use its inline style, and run and load nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

impl Survey {
    /// A page with a heat map of each storey, and the spots. It needs no other file and no network.
    pub fn to_html(&self, title: &str) -> String {
        let mut body = String::new();
        self.write_body(&mut body, title).expect("writing to a String cannot fail");
        let own_style = include_str!("survey.css");
        format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <title>Sightline survey</title>\n<style>\n{STYLE}{own_style}</style></head>\n\
             <body><main><p class=\"brand\">Sightline survey</p>\n{body}</main></body></html>\n"
        )
    }

    fn write_body(&self, out: &mut String, title: &str) -> fmt::Result {
        write_summary(out, title, &self.summary)?;
        self.write_storeys(out)?;
        write_spots(out, &self.summary)
    }

    fn write_storeys(&self, out: &mut String) -> fmt::Result {
        let cells = &self.runner.cells;
        let storeys = storeys::split(cells);
        let lowest_y = |storey: &[CellId]| cells.all[storey[0]].floor_y;
        let storey_of = |feet: DVec3| {
            let floor_y = cells.at(feet).map_or(feet.y, |cell| cells.all[cell].floor_y);
            storeys.iter().rposition(|storey| lowest_y(storey) <= floor_y).unwrap_or(0)
        };

        write!(out, r#"<section><p class="legend">"#)?;
        for (class, label) in SHADES {
            write!(out, r#"<span><i class="{class}"></i>{label}</span>"#)?;
        }
        writeln!(
            out,
            r#"<span>▲ spawn</span><span>From above; −Z is up</span></p><div class="storeys">"#
        )?;
        let map = HeatMap::new(self);
        for (index, storey) in storeys.iter().enumerate() {
            let area_m2: f64 = storey.iter().map(|id| cells.all[*id].area_m2).sum();
            let [low, high] = [storey[0], storey[storey.len() - 1]]
                .map(|id| (cells.all[id].floor_y * 10.0).round() / 10.0 + 0.0);
            writeln!(
                out,
                "<figure><figcaption>Storey {}<span>y = {low:.1} to {high:.1} m · {area_m2:.0} m²</span></figcaption>",
                index + 1
            )?;
            let marked = (1..=MAX_MARKED_SPOTS).zip(&self.summary.spots);
            let spots: Vec<(usize, &Spot)> =
                marked.filter(|(_, spot)| storey_of(spot.position) == index).collect();
            let starts: Vec<DVec3> =
                self.starts.iter().copied().filter(|start| storey_of(*start) == index).collect();
            map.write(out, storey, &spots, &starts)?;
            writeln!(out, "</figure>")?;
        }
        writeln!(out, "</div></section>")
    }
}

fn write_summary(out: &mut String, title: &str, summary: &SurveySummary) -> fmt::Result {
    let (tone, label) =
        if summary.passed() { ("good", "No findings") } else { ("bad", "Faults found") };
    writeln!(
        out,
        r#"<section><header><h1>{}</h1><b class="pill {tone}">{label}</b></header>"#,
        Escaped(title)
    )?;
    writeln!(out, r#"<p class="facts">{summary}</p><p class="checks">"#)?;
    for (kind, count) in &summary.kinds {
        write!(out, r#"<span class="pill bad">{kind} × {count}</span>"#)?;
    }
    for kind in &summary.skipped {
        write!(out, r#"<span class="pill">{kind}: no data</span>"#)?;
    }
    writeln!(out, "</p>")?;
    for message in &summary.missing_targets {
        writeln!(out, r#"<p class="remark bad">{}</p>"#, Escaped(message))?;
    }
    writeln!(out, "</section>")
}

fn write_spots(out: &mut String, summary: &SurveySummary) -> fmt::Result {
    if summary.spots.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "<section><h2>Trouble spots, worst first</h2><table>\
         <tr><th>#<th>Kind<th>Position<th>Camera<th>Value<th>Limit<th>Findings<th>Case"
    )?;
    for (rank, spot) in (1..=MAX_LISTED_SPOTS).zip(&summary.spots) {
        let Spot { kind, position, worst, findings, .. } = spot;
        write!(out, r#"<tr id="spot{rank}"><td>{rank}<td class="kind">{kind}<td>{position:.1}"#)?;
        write!(out, "<td>{}", Escaped(&spot.camera))?;
        write!(out, "<td>{:.3} {2}<td>{:.3} {2}", worst.value, worst.limit, worst.unit)?;
        writeln!(out, "<td>{findings}<td>{}", spot.file_name())?;
    }
    writeln!(out, "</table>")?;
    if let more @ 1.. = summary.spots.len().saturating_sub(MAX_LISTED_SPOTS) {
        writeln!(
            out,
            r#"<p class="facts">{more} more are not shown; <code>survey --json</code> lists them all.</p>"#
        )?;
    }
    let hint = "For each spot's cause and how to fix it, run <code>lab</code> on its case.";
    writeln!(out, r#"<p class="facts">{hint}</p></section>"#)
}
