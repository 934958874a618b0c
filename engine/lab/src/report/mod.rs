//! One self-contained HTML page about a run or a trace.

mod markup;
mod plots;
mod timeline;
mod top_view;

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use sightline_camera::audit::{Audit, Finding, Kind};
use sightline_camera::trace::TraceLine;

use crate::{LabLevel, Outcome, Sweep};
pub(crate) use markup::{Escaped, round_step};
use plots::Plots;
use timeline::Timeline;
use top_view::TopView;
pub(crate) use top_view::cross_section;

/// The style sheet of every report.
pub(crate) const STYLE: &str = include_str!("page.css");
/// A page lists and marks no more findings than this.
const MAX_FINDINGS: usize = 200;
/// The Content Security Policy: the page may use its inline script and style, and load nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Collects trace lines, in bounded memory, and plots them.
#[derive(Default)]
pub struct Report {
    sections: String,
    views: BTreeMap<u32, Timeline>,
}

impl Report {
    /// Adds a line to the section being collected.
    pub fn add(&mut self, line: &TraceLine) {
        if line.is_finite() {
            self.views.entry(line.view).or_default().add(line);
        }
    }

    /// Closes a section about the lines added so far: the audit of a trace.
    pub fn close_audit(&mut self, title: &str, audit: &Audit, level: Option<&LabLevel>) {
        let verdict =
            if audit.findings.is_empty() { (true, "No findings") } else { (false, "Faults found") };
        self.close(&Section { title, verdict, audit, level, outcome: None });
    }

    /// Closes a section about the lines added so far: the run of a scenario.
    pub fn close_run(&mut self, title: &str, outcome: &Outcome, level: &LabLevel) {
        let verdict = if outcome.passed() { (true, "Passed") } else { (false, "Failed") };
        self.close(&Section {
            title,
            verdict,
            audit: &outcome.audit,
            level: Some(level),
            outcome: Some(outcome),
        });
    }

    /// The page, with every closed section. It needs no other file and no network.
    pub fn to_html(&self) -> String {
        let script = include_str!("page.js");
        let sections = &self.sections;
        format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <title>Sightline camera report</title>\n<style>\n{STYLE}</style></head>\n\
             <body><main><p class=\"brand\">Sightline camera report</p>\n{sections}</main>\n\
             <script>\n{script}</script></body></html>\n"
        )
    }

    fn close(&mut self, section: &Section<'_>) {
        let views = std::mem::take(&mut self.views);
        section.write(&mut self.sections, &views).expect("writing to a String cannot fail");
    }
}

struct Section<'a> {
    title: &'a str,
    /// Whether it passed, and the label that says so.
    verdict: (bool, &'static str),
    audit: &'a Audit,
    level: Option<&'a LabLevel>,
    outcome: Option<&'a Outcome>,
}

impl Section<'_> {
    fn write(&self, out: &mut String, views: &BTreeMap<u32, Timeline>) -> fmt::Result {
        let (passed, label) = self.verdict;
        let tone = if passed { "good" } else { "bad" };
        writeln!(
            out,
            r#"<section><header><h1>{}</h1><b class="pill {tone}">{label}</b></header>"#,
            Escaped(self.title)
        )?;
        self.summary(out)?;
        for (view, timeline) in views {
            let shown = self.audit.findings.iter().take(MAX_FINDINGS);
            let findings: Vec<&Finding> = shown.filter(|finding| finding.view == *view).collect();
            if views.len() > 1 {
                writeln!(out, "<h2>View {view}</h2>")?;
            }
            writeln!(out, r#"<div class="view"><div>"#)?;
            let plots = Plots::new(timeline, &findings);
            TopView::new(timeline).write(out, self.level.map(LabLevel::geometry), &findings)?;
            plots.write_cameras(out)?;
            writeln!(out, "</div>")?;
            plots.write(out)?;
            writeln!(out, "</div>")?;
        }
        self.findings(out)?;
        if let Some(sweep) = self.outcome.and_then(|outcome| outcome.sweep.as_ref()) {
            write_sweep(out, sweep)?;
        }
        writeln!(out, "</section>")
    }

    fn summary(&self, out: &mut String) -> fmt::Result {
        let Audit { seconds, frames, cuts, exempt_s, .. } = self.audit;
        writeln!(
            out,
            r#"<p class="facts">{seconds:.2} s · {frames} frames · cuts: {cuts} · exempt: {exempt_s:.2} s</p>"#
        )?;
        write!(out, r#"<p class="checks">"#)?;
        for &kind in Kind::ALL {
            match self.audit.count(kind) {
                _ if self.audit.skipped.contains(&kind) => {
                    write!(out, r#"<span class="pill">{kind}: no data</span>"#)?
                }
                0 => write!(out, r#"<span class="pill good">✓ {kind}</span>"#)?,
                count => write!(out, r#"<span class="pill bad">{kind} × {count}</span>"#)?,
            }
        }
        writeln!(out, "</p>")?;

        let mut remark = |tone: &str, message: &dyn fmt::Display| {
            writeln!(out, r#"<p class="remark {tone}">{}</p>"#, Escaped(message))
        };
        if let Some(outcome) = self.outcome {
            for failure in &outcome.failures {
                remark("bad", failure)?;
            }
            for (t, diagnostic) in &outcome.diagnostics {
                remark("", &format_args!("From {t:.3} s, {diagnostic}"))?;
            }
        }
        for warning in &self.audit.warnings {
            remark("", warning)?;
        }
        Ok(())
    }

    fn findings(&self, out: &mut String) -> fmt::Result {
        let findings = &self.audit.findings;
        if findings.is_empty() {
            return Ok(());
        }
        writeln!(
            out,
            "<h2>Findings</h2><table><tr><th>Kind<th>Channel<th>View<th>Camera<th>Position<th>From<th>To<th>Value<th>Limit<th>Cause and fix"
        )?;
        for finding in findings.iter().take(MAX_FINDINGS) {
            let Finding { kind, channel, view, position, t, end_t, value, limit, unit, .. } =
                finding;
            let place = format!("<td>{view}<td>{}<td>{position:.1}", Escaped(&finding.camera));
            let measures = format!("<td>{value:.3} {unit}<td>{limit:.3} {unit}");
            let cause = finding.cause.as_ref().map(|cause| format!("Cause: {cause}. "));
            let advice = Escaped(cause.unwrap_or_default() + finding.advice());
            writeln!(
                out,
                r#"<tr><td class="kind">{kind}<td>{channel}{place}<td>{t:.3} s<td>{end_t:.3} s{measures}<td class="cure">{advice}"#
            )?;
        }
        writeln!(out, "</table>")?;
        match findings.len().saturating_sub(MAX_FINDINGS) {
            0 => Ok(()),
            more => writeln!(
                out,
                r#"<p class="facts">{more} more are not shown; <code>audit --json</code> lists them all.</p>"#
            ),
        }
    }
}

fn write_sweep(out: &mut String, sweep: &Sweep) -> fmt::Result {
    writeln!(
        out,
        "<h2>Against the run at 240 Hz</h2><table><tr><th>Frames<th>Position<th>At<th>Angle<th>At<th>Field of view"
    )?;
    for divergence in &sweep.divergences {
        let clock = &divergence.clock;
        let position_mm = divergence.position_m * 1000.0;
        write!(out, "<tr><td>{clock}<td>{position_mm:.3} mm<td>{:.3} s", divergence.position_t)?;
        writeln!(
            out,
            "<td>{:.4}°<td>{:.3} s<td>{:.4}°",
            divergence.angle_deg, divergence.angle_t, divergence.vfov_deg
        )?;
    }
    writeln!(out, "</table>")
}
