//! `sightline lab`: runs rigs through scenarios, with no GPU.

use std::io::BufWriter;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;
use sightline_camera::Rig;
use sightline_camera::trace::{TraceLine, TraceWriter};
use sightline_lab::{Clock, FileKind, Outcome, Report, Scenario};

use super::audit::{headline, print_findings};
use crate::interrupt;
use crate::output::{Force, OutputId, OutputKind, Outputs};
use crate::terminal::{self, print};
use crate::tools::Tools;
use crate::verdict::Verdict;

#[derive(clap::Args)]
pub struct Args {
    /// Scenarios in JSON or TOML, or folders of them.
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Frames a second, for scenarios that give no `frame_times`.
    #[arg(long, value_name = "HZ", default_value_t = 60.0, allow_negative_numbers = true)]
    fps: f64,
    /// Run under this rig, a file or a built-in rig's name, in place of each scenario's own.
    #[arg(long, value_name = "F")]
    rig: Option<PathBuf>,
    /// Also run at 30, 60, 144 and 240 Hz and with uneven frames, and report how far the paths diverge.
    #[arg(long)]
    sweep: bool,
    /// Write the camera trace of one scenario; `-` is standard output.
    #[arg(long, value_name = "F.jsonl")]
    trace: Option<PathBuf>,
    /// Write an HTML report, with a section for each scenario.
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    /// Print each scenario's result as a line of JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(args: &Args, tools: &Tools) -> Result<Verdict> {
    let clock = Clock::steady(args.fps)?;
    let rig = args.rig.as_deref().map(|name| tools.rig(name)).transpose()?;
    let paths = sightline_lab::find_scenarios(&args.scenarios)?;
    let count = paths.len();
    ensure!(
        args.trace.is_none() || count == 1,
        "--trace holds one scenario, and there are {count}; name one"
    );

    let mut first = paths.first().map(|path| load(path, tools));
    let mut outputs = Outputs::new(args.force);
    if args.trace.is_some() || args.report.is_some() {
        outputs.protect("--rig", &args.rig);
        protect_scenarios(&mut outputs, &paths, first.as_ref(), tools);
    }
    let trace = outputs.claim("--trace", args.trace.as_deref(), OutputKind::Trace)?;
    let report_file =
        outputs.claim("--report", args.report.as_deref(), OutputKind::CameraReport)?;
    if !outputs.is_empty() {
        interrupt::install_handler();
    }
    outputs.keep_data_on_failure();

    let mut runner = Runner { args, clock, rig, outputs, trace, report: Report::default() };
    let mut totals = Totals::default();
    for path in &paths {
        let loaded = first.take().unwrap_or_else(|| load(path, tools));
        match loaded.and_then(|scenario| runner.test(path, scenario)) {
            Ok(None) => break,
            Ok(Some(outcome)) => {
                totals.passed += usize::from(outcome.passed());
                totals.failed += usize::from(!outcome.passed());
                if args.json { print_json(path, &outcome) } else { print_text(path, &outcome) }?;
            }
            Err(error) if count == 1 => return Err(error),
            Err(error) => {
                terminal::error(error);
                totals.unusable += 1;
            }
        }
    }

    let Totals { passed, failed, unusable } = totals;
    let Runner { mut outputs, report, .. } = runner;
    if let Some(file) = report_file.filter(|_| passed + failed > 0) {
        outputs.write(file, |out| out.write_all(report.to_html().as_bytes()))?;
    }
    if count > 1 && !args.json {
        print(format_args!("{count} scenarios: {passed} passed, {failed} failed"))?;
    }
    interrupt::check()?;
    ensure!(unusable == 0, "{unusable} of {count} scenarios could not be run");
    outputs.commit()?;
    Ok(if failed == 0 { Verdict::Passed } else { Verdict::Failed })
}

fn load(path: &Path, tools: &Tools) -> Result<Scenario> {
    let scenario = Scenario::load_with(path, &tools.levels, &tools.registry);
    tools.reading(path, FileKind::Scenario, scenario)
}

/// Protects every file that any scenario reads, so that a clash is refused before the first one
/// runs. Scenarios after the first are loaded and dropped: a suite's levels may not fit in memory.
fn protect_scenarios(
    outputs: &mut Outputs,
    paths: &[PathBuf],
    first: Option<&Result<Scenario>>,
    tools: &Tools,
) {
    const SOURCE: &str = "a scenario";
    outputs.protect(SOURCE, paths);
    if let Some(Ok(scenario)) = first {
        outputs.protect(SOURCE, scenario.files());
    }
    for scenario in paths.iter().skip(1).filter_map(|path| load(path, tools).ok()) {
        outputs.protect(SOURCE, scenario.files());
    }
}

#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
    /// Scenarios that could not be loaded or run.
    unusable: usize,
}

/// Runs scenarios with the command's options, and collects their trace and report.
struct Runner<'a> {
    args: &'a Args,
    clock: Clock,
    rig: Option<Rig>,
    outputs: Outputs,
    trace: Option<OutputId>,
    report: Report,
}

impl Runner<'_> {
    /// Returns `None` if the user interrupted the scenario.
    fn test(&mut self, path: &Path, mut scenario: Scenario) -> Result<Option<Outcome>> {
        let args = self.args;
        if let Some(rig) = &self.rig {
            scenario = scenario.with_rig(rig.clone());
        }
        for note in scenario.level().notes() {
            terminal::note(format_args!("{}: {note}", path.display()));
        }

        let file = self.trace.map(|trace| self.outputs.open(trace)).transpose()?;
        let mut writer = file.map(|file| TraceWriter::new(BufWriter::new(file)));
        let mut written = Ok(());
        let outcome = sightline_lab::test_until(&scenario, &self.clock, |line: &TraceLine| {
            if let Some(writer) = &mut writer {
                written = writer.write(line);
            }
            if args.report.is_some() {
                self.report.add(line);
            }
            if written.is_err() || interrupt::is_requested() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        if let Some((trace, writer)) = self.trace.zip(writer) {
            let finished = written.and_then(|()| writer.finish());
            finished.map_err(|error| self.outputs.error(trace, &error))?;
        }
        let Some(mut outcome) = outcome else { return Ok(None) };

        outcome.audit.warnings.extend(scenario.warnings());
        outcome.find_causes(&scenario, &self.clock)?;
        if args.sweep && outcome.sweep.is_none() {
            outcome.sweep = Some(sightline_lab::sweep(&scenario)?);
        }
        if args.report.is_some() {
            self.report.close_run(&path.display().to_string(), &outcome, scenario.level());
        }
        Ok(Some(outcome))
    }
}

fn print_text(path: &Path, outcome: &Outcome) -> Result<()> {
    let verdict = if outcome.passed() { "ok" } else { "FAILED" };
    print(format_args!("{verdict}: {}: {}", path.display(), headline(&outcome.audit)))?;
    for failure in &outcome.failures {
        print(format_args!("  not met: {failure}"))?;
    }
    for warning in &outcome.audit.warnings {
        print(format_args!("  warning: {warning}"))?;
    }
    print_findings(&outcome.audit)?;
    for (t, diagnostic) in &outcome.diagnostics {
        print(format_args!("  from {t:.3} s, {diagnostic}"))?;
    }
    for divergence in outcome.sweep.iter().flat_map(|sweep| &sweep.divergences) {
        print(format_args!(
            "  {:>6} differs from 240 Hz by {:.3} mm at {:.3} s, and by {:.4}° at {:.3} s",
            divergence.clock,
            divergence.position_m * 1000.0,
            divergence.position_t,
            divergence.angle_deg,
            divergence.angle_t
        ))?;
    }
    Ok(())
}

fn print_json(path: &Path, outcome: &Outcome) -> Result<()> {
    let mut result = json!(outcome.audit);
    result["scenario"] = json!(path.display().to_string());
    result["passed"] = json!(outcome.passed());
    result["failures"] = json!(outcome.failures);
    result["diagnostics"] = outcome
        .diagnostics
        .iter()
        .map(|(t, diagnostic)| json!({"t": t, "message": diagnostic.to_string()}))
        .collect();
    result["sweep"] = json!(outcome.sweep.as_ref().map(|sweep| &sweep.divergences));
    print(result)
}
