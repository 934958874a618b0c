//! `sightline audit`: finds camera faults in a trace from any engine.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use sightline_camera::audit::{Audit, Auditor, Kind, Limits};
use sightline_camera::trace::{Space, TraceReader};
use sightline_lab::{Report, Stage};

use crate::output::{Output, check_distinct};
use crate::verdict::{Verdict, say};

/// The terminal is shown no more findings than this.
const MOST_LISTED: usize = 40;

#[derive(clap::Args)]
pub(crate) struct Args {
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
    /// Write a page of plots.
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Verdict> {
    let auditor = Auditor::new(limits(&args.limit)?);
    let mut inputs = vec![("the trace", args.trace.as_path())];
    inputs.extend(args.level.as_deref().map(|level| ("--level", level)));
    check_distinct(&inputs, args.report.as_deref().map(|path| ("--report", path)).as_slice())?;
    let page = args.report.as_deref().map(Output::check).transpose()?;
    let reader = TraceReader::new(open(&args.trace)?, args.space);
    let load = |level| Stage::load(level, Path::new(""), args.seed, &sightline_games::level);
    let stage = args.level.as_deref().map(load).transpose()?;

    let (name, mut report) = (args.trace.display().to_string(), Report::default());
    let each = |line: &_| page.iter().for_each(|_| report.add(line));
    let audit =
        auditor.read_all(reader, stage.as_ref().map(Stage::solids), each).context(name.clone())?;
    for note in stage.iter().flat_map(Stage::notes) {
        say(format_args!("note: {note}"));
    }
    for warning in &audit.warnings {
        say(format_args!("warning: {name}: {warning}"));
    }
    if let Some(page) = page {
        report.close_audit(&name, &audit, stage.as_ref());
        page.write(report.to_html().as_bytes())?;
    }

    let out = &mut io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&audit)?)?;
    } else {
        writeln!(out, "{name}: {}", headline(&audit))?;
        list_findings(out, &audit)?;
        list_skipped(out, &audit)?;
    }
    Ok(if audit.findings.is_empty() { Verdict::Passed } else { Verdict::Failed })
}

fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(path)
        .map_err(|error| anyhow!("cannot read {}: {error}; check the path", path.display()))?;
    Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
}

fn limits(settings: &[String]) -> Result<Limits> {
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
    let counts = [(audit.findings.len() as u64, "finding"), (*cuts, "cut"), (*frames, "frame")];
    let exempt = if *exempt_s > 0.0 { format!(", {exempt_s:.2} s exempt") } else { String::new() };
    format!(
        "{}, {seconds:.2} s{exempt}",
        counts.map(|(count, what)| counted(count, what)).join(", ")
    )
}

pub(super) fn list_findings(out: &mut impl Write, audit: &Audit) -> io::Result<()> {
    audit.findings.iter().take(MOST_LISTED).try_for_each(|finding| writeln!(out, "  {finding}"))?;
    if let more @ 1.. = audit.findings.len().saturating_sub(MOST_LISTED) {
        writeln!(out, "  and {more} more; --json lists them all")?;
    }
    let mut found = Kind::ALL.iter().filter(|kind| audit.count(**kind) > 0);
    found.try_for_each(|kind| writeln!(out, "  to mend {kind}: {}", kind.advice()))
}

fn list_skipped(out: &mut impl Write, audit: &Audit) -> io::Result<()> {
    audit.skipped.iter().try_for_each(|kind| {
        let needs = match (kind.needs_level(), kind.needs_subjects()) {
            (true, true) => "--level, and `subjects` in the trace",
            (true, false) => "--level",
            (false, true) => "`subjects` in the trace",
            (false, false) => "more than one frame",
        };
        writeln!(out, "  skipped {kind}: it needs {needs}")
    })
}
