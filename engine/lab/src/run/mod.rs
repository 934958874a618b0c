//! Runs a scenario through a brain, audits the result, and checks the expectations.

mod causes;
mod clock;
mod expectations;
mod runner;
mod script;
mod shifted_world;
mod sweep;
mod targets;

use std::collections::HashSet;
use std::ops::ControlFlow;

use glam::DQuat;
use sightline_camera::audit::{Audit, Auditor};
use sightline_camera::report::Diagnostic;
use sightline_camera::trace::TraceLine;

pub use clock::Clock;
pub use runner::Run;
pub use sweep::{Divergence, Sweep, sweep};

use crate::{LabError, Scenario};
use expectations::FrameChecker;
use targets::TargetCheck;

/// The result of running a scenario.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What the detectors found.
    pub audit: Audit,
    /// Each distinct diagnostic from the brain, with the time at which it first appeared.
    pub diagnostics: Vec<(f64, Diagnostic)>,
    /// How far the paths at other frame rates diverge, if the scenario sets a limit on that.
    pub sweep: Option<Sweep>,
    /// A message for each expectation that was not met.
    pub failures: Vec<String>,
}

impl Outcome {
    /// Whether every expectation was met. Findings alone do not fail a scenario.
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    /// Sets the `cause` of each finding. Give it the scenario and the clock that this outcome came
    /// from: it runs the scenario again, up to once for each stage of the rig.
    pub fn find_causes(&mut self, scenario: &Scenario, clock: &Clock) -> Result<(), LabError> {
        causes::find(scenario, clock_of(scenario, clock), &mut self.audit.findings)
    }
}

/// Runs and checks a scenario, and passes each frame to `each`. The scenario's own
/// `frame_times`, if it has them, are used in place of `clock`.
pub fn test(
    scenario: &Scenario,
    clock: &Clock,
    mut each: impl FnMut(&TraceLine),
) -> Result<Outcome, LabError> {
    let outcome = test_until(scenario, clock, |line| {
        each(line);
        ControlFlow::Continue(())
    })?;
    Ok(outcome.expect("the callback never stops the run"))
}

/// As [`test()`], but `each` can stop the run, and then there is no outcome.
pub fn test_until(
    scenario: &Scenario,
    clock: &Clock,
    mut each: impl FnMut(&TraceLine) -> ControlFlow<()>,
) -> Result<Option<Outcome>, LabError> {
    let expect = &scenario.file.expect;
    let mut run = Run::new(scenario, clock_of(scenario, clock))?;
    let mut auditor = Auditor::new(expect.limits);
    let mut checker = FrameChecker::new(expect);
    let mut targets = TargetCheck::default();
    let mut diagnostics = DiagnosticLog::default();

    let solids = scenario.level().solids();
    while run.step().is_some() {
        let line = run.line();
        auditor.push(line, Some(solids)).map_err(LabError::new)?;
        checker.check_frame(&run);
        targets.check_frame(run.brain());
        diagnostics.add(line.t, run.brain().diagnostics());
        if each(line).is_break() {
            return Ok(None);
        }
    }

    let audit = auditor.finish(Some(solids));
    let sweep = expect.sweep.as_ref().map(|_| sweep(scenario)).transpose()?;
    let diagnostics = diagnostics.first_seen;
    let mut failures =
        expectations::check_totals(expect, &audit, diagnostics.len(), sweep.as_ref());
    failures.extend(checker.failures());
    let expects_diagnostics = expect.diagnostics.is_some_and(|range| range.miss(0.0) > 0.0);
    if !expects_diagnostics {
        failures.extend(targets.failures());
    }
    Ok(Some(Outcome { audit, diagnostics, sweep, failures }))
}

/// The scenario's own `frame_times` if it has them, or else `clock`.
fn clock_of(scenario: &Scenario, clock: &Clock) -> Clock {
    let frame_times = &scenario.file.frame_times;
    if frame_times.is_empty() {
        clock.clone()
    } else {
        Clock::cycling(frame_times.iter().copied(), 1.0)
    }
}

/// Each distinct diagnostic of a run.
#[derive(Default)]
struct DiagnosticLog {
    first_seen: Vec<(f64, Diagnostic)>,
    messages: HashSet<String>,
    previous_frame: Vec<Diagnostic>,
}

impl DiagnosticLog {
    fn add(&mut self, t: f64, diagnostics: &[Diagnostic]) {
        // Most frames repeat the previous one, and need no formatting.
        if diagnostics == self.previous_frame {
            return;
        }
        self.previous_frame = diagnostics.to_vec();
        for diagnostic in diagnostics {
            if self.messages.insert(diagnostic.to_string()) {
                self.first_seen.push((t, diagnostic.clone()));
            }
        }
    }
}

/// The angle between two rotations, accurate even when it is tiny (unlike `acos`).
fn angle_between_deg(a: DQuat, b: DQuat) -> f64 {
    let turn = a.conjugate() * b;
    2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees()
}
