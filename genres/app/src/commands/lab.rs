//! `sightline lab`: runs rigs through scenarios, with no GPU.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde_json::json;
use sightline_camera::Rig;
use sightline_camera::trace::{TraceLine, TraceWriter};
use sightline_lab::{Clock, Outcome, Report, Scenario};

use super::audit::{headline, list_findings};
use crate::output::{Output, check_distinct, given};
use crate::verdict::{Verdict, say};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scenarios in JSON or TOML, or folders of them.
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Frames a second, for scenarios that give no `frame_times`.
    #[arg(long, value_name = "HZ", default_value_t = 60.0, allow_negative_numbers = true)]
    fps: f64,
    /// Run under this rig, a file or a game's name, in place of each scenario's own.
    #[arg(long, value_name = "F")]
    rig: Option<PathBuf>,
    /// Also run at 30, 60, 144 and 240 Hz and with uneven frames, and say how far the paths part.
    #[arg(long)]
    sweep: bool,
    /// Write the camera trace of one scenario.
    #[arg(long, value_name = "F.jsonl")]
    trace: Option<PathBuf>,
    /// Write a page of plots, with a section for each scenario.
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    /// Print each scenario's result as a line of JSON.
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Verdict> {
    let clock = Clock::steady(args.fps)?;
    let rig =
        args.rig.as_deref().map(|name| sightline_lab::find_rig(name, Path::new(""))).transpose()?;
    let paths = sightline_lab::find_scenarios(&args.scenarios)?;
    let count = paths.len();
    ensure!(
        args.trace.is_none() || count == 1,
        "--trace holds one scenario, and there are {count}; name one"
    );
    let page = args.report.as_deref().map(Output::check).transpose()?;

    let mut bench = Bench { args, clock, rig, report: Report::default() };
    let (mut failed, mut unusable) = (0, 0);
    for path in &paths {
        let loaded = Scenario::load(path, &sightline_games::level);
        // A clash ends the whole run, which would otherwise go on to write over the file.
        check_outputs(args, path, loaded.as_ref().ok())?;
        match loaded.map_err(anyhow::Error::from).and_then(|scenario| bench.test(path, scenario)) {
            Ok(outcome) => {
                failed += usize::from(!outcome.passed());
                if args.json { print_json(path, &outcome) } else { print(path, &outcome) }?;
            }
            Err(error) if count == 1 => return Err(error),
            Err(error) => {
                say(format_args!("error: {error:#}"));
                unusable += 1;
            }
        }
    }
    if let Some(page) = page.filter(|_| unusable < count) {
        page.write(bench.report.to_html().as_bytes())?;
    }
    if count > 1 && !args.json {
        writeln!(
            io::stdout(),
            "{count} scenarios: {} passed, {failed} failed",
            count - failed - unusable
        )?;
    }
    if unusable > 0 {
        bail!("{unusable} of {count} scenarios could not be run");
    }
    Ok(if failed == 0 { Verdict::Passed } else { Verdict::Failed })
}

/// Refuses an output that is the scenario at `path`, or a file that it is run with.
fn check_outputs(args: &Args, path: &Path, scenario: Option<&Scenario>) -> Result<()> {
    let mut inputs = given([("the scenario", Some(path)), ("--rig", args.rig.as_deref())]);
    if let Some(scenario) = scenario {
        inputs.extend(scenario.files().map(|file| ("the scenario", file)));
    }
    let outputs = given([("--trace", args.trace.as_deref()), ("--report", args.report.as_deref())]);
    check_distinct(&inputs, &outputs)
}

struct Bench<'a> {
    args: &'a Args,
    clock: Clock,
    rig: Option<Rig>,
    report: Report,
}

impl Bench<'_> {
    fn test(&mut self, path: &Path, mut scenario: Scenario) -> Result<Outcome> {
        let args = self.args;
        if let Some(rig) = &self.rig {
            scenario = scenario.with_rig(rig.clone());
        }
        for note in scenario.stage().notes() {
            say(format_args!("note: {}: {note}", path.display()));
        }

        let mut trace = args.trace.as_deref().map(Output::check).transpose()?;
        let file = trace.as_mut().map(Output::open).transpose()?;
        let mut writer = file.map(|file| TraceWriter::new(BufWriter::new(file)));
        let mut written = Ok(());
        let mut outcome = sightline_lab::test(&scenario, &self.clock, |line: &TraceLine| {
            if let Some(writer) = writer.as_mut().filter(|_| written.is_ok()) {
                written = writer.write(line);
            }
            if args.report.is_some() {
                self.report.add(line);
            }
        })?;
        if let Some((trace, writer)) = trace.zip(writer) {
            written.and_then(|()| writer.finish()).map_err(|error| trace.error(&error))?;
            trace.finish()?;
        }

        if args.sweep && outcome.sweep.is_none() {
            outcome.sweep = Some(sightline_lab::sweep(&scenario)?);
        }
        if args.report.is_some() {
            self.report.close_run(&path.display().to_string(), &outcome, scenario.stage());
        }
        Ok(outcome)
    }
}

fn print(path: &Path, outcome: &Outcome) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    let verdict = if outcome.passed() { "ok" } else { "FAILED" };
    writeln!(out, "{verdict}: {}: {}", path.display(), headline(&outcome.audit))?;
    outcome.failures.iter().try_for_each(|failure| writeln!(out, "  not met: {failure}"))?;
    list_findings(out, &outcome.audit)?;
    for (t, diagnostic) in &outcome.diagnostics {
        writeln!(out, "  from {t:.3} s, {diagnostic}")?;
    }
    outcome.sweep.iter().flat_map(|sweep| &sweep.partings).try_for_each(|parting| {
        let (clock, position_mm) = (&parting.clock, parting.position_m * 1000.0);
        write!(
            out,
            "  {clock:>6} parts from 240 Hz by {position_mm:.3} mm at {:.3} s",
            parting.position_t
        )?;
        writeln!(out, ", and by {:.4}° at {:.3} s", parting.angle_deg, parting.angle_t)
    })
}

fn print_json(path: &Path, outcome: &Outcome) -> io::Result<()> {
    let mut result = json!(outcome.audit);
    result["scenario"] = json!(path.display().to_string());
    result["passed"] = json!(outcome.passed());
    result["failures"] = json!(outcome.failures);
    result["diagnostics"] = outcome
        .diagnostics
        .iter()
        .map(|(t, said)| json!({"t": t, "message": said.to_string()}))
        .collect();
    result["sweep"] = json!(outcome.sweep.as_ref().map(|sweep| &sweep.partings));
    writeln!(io::stdout(), "{result}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_report_is_not_written_over_one_of_several_scenarios_sound_or_broken() {
        const SOUND: &str = r#"{"rig": "adventure", "seconds": 0}"#;
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a.json", "b.json"].map(|name| folder.path().join(name));
        fs::write(&second, SOUND).unwrap();
        let args = Args {
            scenarios: vec![first.clone(), second],
            fps: 60.0,
            rig: None,
            sweep: false,
            trace: None,
            report: Some(first.clone()),
            json: false,
        };
        for text in [SOUND, "{"] {
            fs::write(&first, text).unwrap();
            assert!(run(&args).unwrap_err().to_string().contains("its own file"));
            assert_eq!(fs::read_to_string(&first).unwrap(), text);
        }
    }
}
