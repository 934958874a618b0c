//! Plays a scenario through a brain, audits it, and holds it to its expectations.

mod clock;
mod judge;
mod runner;
mod script;
mod shifted;
mod sweep;

use glam::DQuat;
use sightline_camera::audit::{Audit, Auditor};
use sightline_camera::report::Diagnostic;
use sightline_camera::trace::TraceLine;

pub use clock::Clock;
pub use runner::Run;
pub use sweep::{Parting, Sweep, sweep};

use crate::{LabError, Scenario};
use judge::Watch;

/// How a scenario came out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What the detectors found.
    pub audit: Audit,
    /// Each thing that the brain complained of, with when it first did.
    pub diagnostics: Vec<(f64, Diagnostic)>,
    /// How far the paths at other frame rates part, if the scenario sets a limit on that.
    pub sweep: Option<Sweep>,
    /// The expectations that were not met, in words.
    pub failures: Vec<String>,
}

impl Outcome {
    /// Whether every expectation was met. Findings alone do not fail a scenario.
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }
}

/// Runs a scenario and judges it, showing each frame to `each` on the way. The scenario's own
/// `frame_times`, if it has them, are used in place of `clock`.
pub fn test(
    scenario: &Scenario,
    clock: &Clock,
    mut each: impl FnMut(&TraceLine),
) -> Result<Outcome, LabError> {
    let (expect, frame_times) = (&scenario.file.expect, &scenario.file.frame_times);
    let clock = if frame_times.is_empty() {
        clock.clone()
    } else {
        Clock::cycling(frame_times.iter().copied(), 1.0)
    };
    let mut run = Run::new(scenario, clock)?;
    let mut auditor = Auditor::new(expect.limits);
    let mut watches: Vec<Watch<'_>> = expect.frames.iter().map(|check| Watch::new(check)).collect();
    let mut diagnostics: Vec<(f64, Diagnostic)> = Vec::new();

    let solids = scenario.stage().solids();
    while run.step().is_some() {
        let line = run.line();
        auditor.push(line, Some(solids)).map_err(LabError::new)?;
        watches.iter_mut().for_each(|watch| watch.see(&run));
        for diagnostic in run.brain().diagnostics() {
            if !diagnostics.iter().any(|(_, known)| known == diagnostic) {
                diagnostics.push((line.t, diagnostic.clone()));
            }
        }
        each(line);
    }

    let audit = auditor.finish(Some(solids));
    let sweep = expect.sweep.as_ref().map(|_| sweep(scenario)).transpose()?;
    let mut failures = judge::totals(expect, &audit, diagnostics.len(), sweep.as_ref());
    failures
        .extend(watches.into_iter().enumerate().flat_map(|(index, watch)| watch.failures(index)));
    Ok(Outcome { audit, diagnostics, sweep, failures })
}

/// The angle between two rotations, exact even when it is tiny.
fn turn_deg(a: DQuat, b: DQuat) -> f64 {
    let turn = a.conjugate() * b;
    2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees()
}
