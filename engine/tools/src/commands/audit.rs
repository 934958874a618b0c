//! `sightline audit`: finds camera faults in a trace from any engine.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sightline_camera::audit::{Audit, Auditor, Kind, Limits};
use sightline_camera::trace::Space;
use sightline_lab::{FileKind, LabLevel, Report};

use crate::output::{Force, OutputKind, Outputs};
use crate::terminal::{self, print};
use crate::tools::Tools;
use crate::verdict::Verdict;

/// The most findings to print as text. `--json` prints them all.
const MAX_LISTED: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// The trace, as JSON Lines; `-` reads standard input.
    trace: PathBuf,
    /// The level that it was recorded in: a .glb, .gltf or level file, or a game's name.
    #[arg(long, value_name = "F")]
    level: Option<PathBuf>,
    /// The seed of a game's level.
    #[arg(long, value_name = "N", default_value_t = sightline_lab::DEFAULT_SEED)]
    seed: u64,
    /// The trace's axes and units: gltf, unity or unreal. Add `-exported` if the level came from that
    /// engine's glTF exporter.
    #[arg(long, default_value = "gltf")]
    space: Space,
    /// Set a detector's limit, such as `pop_m=0.25`. May be repeated.
    #[arg(long, value_name = "NAME=VALUE")]
    limit: Vec<String>,
    /// Print the result as one JSON object.
    #[arg(long)]
    json: bool,
    /// Write an HTML report with plots.
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(args: &Args, tools: &Tools) -> Result<Verdict> {
    let auditor = Auditor::new(limits(&args.limit)?);
    let level = args.level.as_deref().map(|name| tools.level(name, args.seed)).transpose()?;

    let mut outputs = Outputs::new(args.force);
    // The shell may have redirected standard input from the file that `--report` names.
    let trace_file =
        if args.trace.as_os_str() == "-" { "/dev/stdin".as_ref() } else { &*args.trace };
    outputs.protect("the trace", [trace_file]);
    outputs.protect("--level", level.iter().flat_map(LabLevel::files));
    let report_file =
        outputs.claim("--report", args.report.as_deref(), OutputKind::CameraReport)?;
    let reader = sightline_lab::open_trace(&args.trace, args.space);
    let reader = tools.reading(&args.trace, FileKind::Trace, reader)?;

    let name = args.trace.display().to_string();
    let mut report = Report::default();
    let add_to_report = |line: &_| {
        if report_file.is_some() {
            report.add(line);
        }
    };
    let solids = level.as_ref().map(LabLevel::solids);
    let audit = auditor.read_all(reader, solids, add_to_report).context(name.clone());
    let audit = tools.reading(&args.trace, FileKind::Trace, audit)?;
    for note in level.iter().flat_map(LabLevel::notes) {
        terminal::note(note);
    }
    for warning in &audit.warnings {
        terminal::warning(format_args!("{name}: {warning}"));
    }

    if args.json {
        print(serde_json::to_string(&audit)?)?;
    } else {
        print(format_args!("{name}: {}", headline(&audit)))?;
        print_findings(&audit)?;
        print_skipped(&audit)?;
    }
    if let Some(file) = report_file {
        report.close_audit(&name, &audit, level.as_ref());
        outputs.write(file, |out| out.write_all(report.to_html().as_bytes()))?;
    }
    outputs.commit()?;
    Ok(if audit.findings.is_empty() { Verdict::Passed } else { Verdict::Failed })
}

pub(super) fn limits(settings: &[String]) -> Result<Limits> {
    let mut limits = Limits::default();
    for setting in settings {
        let Some((name, Ok(value))) =
            setting.split_once('=').map(|(name, value)| (name, value.parse()))
        else {
            bail!("--limit {setting}: write a name and a number, as in `--limit pop_m=0.25`");
        };
        limits.set(name, value)?;
    }
    Ok(limits)
}

pub(super) fn headline(audit: &Audit) -> String {
    let Audit { seconds, frames, cuts, exempt_s, .. } = audit;
    let counted =
        |count: u64, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let findings = counted(audit.findings.len() as u64, "finding");
    let exempt = if *exempt_s > 0.0 { format!(", {exempt_s:.2} s exempt") } else { String::new() };
    format!(
        "{findings}, {}, {}, {seconds:.2} s{exempt}",
        counted(*cuts, "cut"),
        counted(*frames, "frame")
    )
}

pub(super) fn print_findings(audit: &Audit) -> Result<()> {
    for finding in audit.findings.iter().take(MAX_LISTED) {
        print(format_args!("  {finding}"))?;
    }
    if let more @ 1.. = audit.findings.len().saturating_sub(MAX_LISTED) {
        print(format_args!("  and {more} more; --json lists them all"))?;
    }
    let remedies: BTreeSet<(Kind, &str)> =
        audit.findings.iter().map(|finding| (finding.kind, finding.advice())).collect();
    for (kind, advice) in remedies {
        print(format_args!("  to fix {kind}: {advice}"))?;
    }
    Ok(())
}

fn print_skipped(audit: &Audit) -> Result<()> {
    for kind in &audit.skipped {
        let needs = match (kind.needs_level(), kind.needs_subjects()) {
            _ if audit.needs_finer_clock(*kind) => "finer timestamps in `t`",
            _ if kind.needs_look_input() => "`look` in the trace",
            (true, true) => "--level, and `subjects` in the trace",
            (true, false) => "--level",
            (false, true) => "`subjects` in the trace",
            (false, false) => "more than one frame",
        };
        print(format_args!("  skipped {kind}: it needs {needs}"))?;
    }
    Ok(())
}
