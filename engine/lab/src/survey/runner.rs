//! Runs a pass: cuts its routes into short runs, and plays each as a scenario in the lab.

use std::sync::Arc;

use fastrand::Rng;
use sightline_camera::audit::{Audit, Auditor, Kind};
use sightline_camera::report::{Diagnostic, Fault};
use sightline_camera::{Brain, Rig};
use sightline_sim::physics::Physics;

use super::SurveySettings;
use super::character::FRAME_RATE;
use super::ground::{CellId, Cells, Ground};
use super::passes::Pass;
use super::script::{RunPlan, Script};
use super::spots::Spot;
use crate::{Clock, LabError, LabLevel, Run, Scenario};

/// A run that is out of time is continued from this many steps back, so that the place where it
/// stopped is also crossed by a camera in motion.
const OVERLAP_STEPS: usize = 4;

pub(super) struct Runner {
    pub(super) level: Arc<LabLevel>,
    pub(super) rig: Rig,
    pub(super) settings: SurveySettings,
    pub(super) physics: Physics,
    pub(super) ground: Ground,
    pub(super) cells: Cells,
}

/// What one run found.
pub(super) struct RunResult {
    pub(super) seconds: f64,
    /// The cells that the character stood in while the live camera had its target.
    pub(super) visited: Vec<CellId>,
    /// Each finding, with the cells that the character was in while it lasted.
    pub(super) findings: Vec<(Spot, Vec<CellId>)>,
    pub(super) skipped: Vec<Kind>,
    /// Why each live camera that had no target had none.
    pub(super) missing_targets: Vec<String>,
}

impl Runner {
    pub(super) fn run_pass(&self, pass: &Pass, seed: u64) -> Result<Vec<RunResult>, LabError> {
        let mut random = Rng::with_seed(seed);
        let mut results = Vec::new();
        for route in pass.routes(&self.ground, &self.cells) {
            let mut start = 0;
            while start < route.len() {
                let plan = RunPlan::new(&route[start..], pass.max_speed(), random.u64(..));
                let script = plan.script(&self.physics, &self.ground);
                let steps = script.frames.last().map_or(0, |last| last.place as usize);
                if !script.frames.is_empty() {
                    results.push(self.audit(plan, &script)?);
                }
                let can_overlap = script.is_out_of_time() && steps > OVERLAP_STEPS;
                start += if can_overlap { steps - OVERLAP_STEPS } else { steps + 1 };
            }
        }
        Ok(results)
    }

    /// The first `seconds` of a script, as the scenario that a case made from it would load as.
    pub(super) fn scenario(&self, script: &Script, seconds: f64) -> Result<Scenario, LabError> {
        let keys = script.keys(seconds);
        Scenario::of_player(self.rig.clone(), self.level.clone(), keys, script.events(seconds))
    }

    /// Plays and audits a scenario, and passes each frame to `each`.
    pub(super) fn play(
        &self,
        scenario: &Scenario,
        mut each: impl FnMut(&Run<'_>),
    ) -> Result<Audit, LabError> {
        let mut run = Run::new(scenario, Clock::steady(FRAME_RATE)?)?;
        let mut auditor = Auditor::new(self.settings.limits);
        let solids = self.level.solids();
        while let Some(line) = run.step() {
            auditor.push(line, Some(solids)).map_err(LabError::new)?;
            each(&run);
        }
        Ok(auditor.finish(Some(solids)))
    }

    fn audit(&self, plan: RunPlan, script: &Script) -> Result<RunResult, LabError> {
        let mut targets = TargetLog::default();
        let audit =
            self.play(&self.scenario(script, script.seconds())?, |run| targets.add(run.brain()))?;
        let has_target = |frame: usize| targets.has_target[frame];
        // In the air, or hanging over an edge, the character counts as in the cell that it left.
        let mut last_cell = None;
        let cells_by_frame = script.frames.iter().map(|frame| {
            last_cell = self.cells.at(frame.feet()).filter(|_| frame.is_grounded()).or(last_cell);
            last_cell
        });
        let cells_by_frame: Vec<Option<CellId>> = cells_by_frame.collect();
        let cells_during = |first: usize, last: usize| {
            let frames = (first..=last).filter(|frame| has_target(*frame));
            let mut cells: Vec<CellId> = frames.filter_map(|frame| cells_by_frame[frame]).collect();
            cells.sort_unstable();
            cells.dedup();
            cells
        };

        let plan = Arc::new(plan);
        let mut findings = Vec::new();
        for finding in audit.findings {
            let first = script.frame_at(finding.t);
            if has_target(first) {
                let cells = cells_during(first, script.frame_at(finding.end_t));
                // A finding during a fall belongs to the ledge, as its cells do.
                let standing = script.frames[..=first].iter().rfind(|frame| frame.is_grounded());
                let feet = standing.unwrap_or(&script.frames[first]).feet();
                findings.push((Spot::new(finding, feet, plan.clone()), cells));
            }
        }
        Ok(RunResult {
            seconds: script.seconds(),
            visited: cells_during(0, script.frames.len() - 1),
            findings,
            skipped: audit.skipped,
            missing_targets: targets.missing.iter().map(ToString::to_string).collect(),
        })
    }
}

fn lacks_target(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::MissingTarget(_) | Fault::EmptyGroup(_) | Fault::MissingPath(_) | Fault::NoTarget
    )
}

/// Whether the live camera had its target in each frame of a run.
#[derive(Default)]
struct TargetLog {
    has_target: Vec<bool>,
    missing: Vec<Diagnostic>,
}

impl TargetLog {
    fn add(&mut self, brain: &Brain) {
        let mut own = brain.diagnostics().iter().filter(|it| it.camera == *brain.camera());
        let missing = own.find(|diagnostic| lacks_target(&diagnostic.fault));
        self.has_target.push(missing.is_none());
        if let Some(missing) = missing.filter(|it| !self.missing.contains(it)) {
            self.missing.push(missing.clone());
        }
    }
}
