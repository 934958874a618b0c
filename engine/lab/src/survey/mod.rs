//! Finds where in a level a camera has faults, with no scenario written.
//!
//! 1. `ground` finds all the ground that a character can reach, as a graph.
//! 2. `passes` divides it into independent jobs, and `routes` plans each.
//! 3. `character` runs each route, and `look` adds the player's input. That makes a `script`.
//! 4. `runner` plays each script as a scenario, and audits it.
//! 5. `spots` groups the findings by place. `case` saves one, and `report` draws them all.

mod case;
mod character;
mod ground;
mod look;
mod parallel;
mod passes;
mod path;
mod report;
mod routes;
mod runner;
mod script;
mod spots;
mod start;
mod tally;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::Rig;
use sightline_camera::audit::Limits;
use sightline_sim::physics::Physics;

pub use case::CaseSources;
pub use spots::Spot;
pub use tally::SurveySummary;

use crate::{DEFAULT_SEED, LabError, LabLevel};
use ground::{Cells, Ground};
use passes::Pass;
use runner::Runner;
use tally::{CellResult, Tally};

/// How to run a survey. Start from the default, and set the fields that matter to you.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurveySettings {
    /// Start on the ground at or below this point, in place of the level's spawns.
    pub spawn: Option<DVec3>,
    /// The seed of the character's speeds and the look input.
    pub seed: u64,
    /// The detectors' limits.
    pub limits: Limits,
    /// How many threads to use; one for each core by default. The result does not depend on it.
    pub threads: usize,
}

impl Default for SurveySettings {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { spawn: None, seed: DEFAULT_SEED, limits: Limits::default(), threads }
    }
}

/// How far a survey has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SurveyProgress {
    /// It is still finding the reachable ground.
    FindingGround {
        /// The area found so far.
        area_m2: f64,
    },
    /// It is running through the level.
    Running {
        /// How many crossings of a cell are done.
        done: usize,
        /// How many are planned. This grows near the end, by the cells that were missed.
        total: usize,
    },
}

/// A finished survey of one level with one rig.
pub struct Survey {
    summary: SurveySummary,
    /// One for each of the runner's cells.
    cell_results: Vec<CellResult>,
    starts: Vec<DVec3>,
    runner: Runner,
}

impl Survey {
    /// The figures and the trouble spots.
    pub fn summary(&self) -> &SurveySummary {
        &self.summary
    }
}

/// Runs a character through all the ground that it can reach in `level`, as the target `player` of
/// `rig`, and audits the camera.
///
/// It is an error if there is no ground, too much of it, or if the rig never has its target.
pub fn survey(level: LabLevel, rig: Rig, settings: &SurveySettings) -> Result<Survey, LabError> {
    let survey = survey_until(level, rig, settings, |_| ControlFlow::Continue(()))?;
    Ok(survey.expect("the callback never stops the survey"))
}

/// As [`survey()`], but reports to `progress` from any of its threads. That can stop the survey,
/// and then there is no result.
pub fn survey_until(
    level: LabLevel,
    rig: Rig,
    settings: &SurveySettings,
    progress: impl Fn(SurveyProgress) -> ControlFlow<()> + Sync,
) -> Result<Option<Survey>, LabError> {
    settings.limits.validate().map_err(LabError::new)?;
    let physics = Physics::new(level.geometry(), 1.0 / character::FRAME_RATE);
    let starts = start::find(&physics, level.geometry(), settings.spawn)?;
    let on_area = |area_m2| progress(SurveyProgress::FindingGround { area_m2 });
    let kill_plane_y = start::kill_plane_y(level.geometry(), &starts);
    let found = Ground::find(&physics, &starts, kill_plane_y, settings.threads, on_area)?;
    let Some(ground) = found else { return Ok(None) };
    let cells = Cells::new(&ground);
    let settings = settings.clone();
    let runner = Runner { level: Arc::new(level), rig, settings, physics, ground, cells };

    let Some(tally) = run_all_passes(&runner, progress)? else { return Ok(None) };
    let (summary, cell_results) = tally.finish(&runner.cells)?;
    Ok(Some(Survey { summary, cell_results, starts, runner }))
}

/// Runs three rounds of passes. The second and third are for the cells that are still unvisited.
fn run_all_passes(
    runner: &Runner,
    progress: impl Fn(SurveyProgress) -> ControlFlow<()> + Sync,
) -> Result<Option<Tally>, LabError> {
    let Runner { ground, cells, settings, .. } = runner;
    let mut tally = Tally::new(cells);
    let mut random = Rng::with_seed(settings.seed);
    let done = AtomicUsize::new(0);
    let mut total = 0;
    for round in 0..3 {
        let is_missed = |cell| !tally.is_visited(cell);
        let passes = match round {
            0 => passes::main_passes(ground, cells),
            1 => passes::careful_passes(cells, is_missed),
            _ => passes::approach_passes(cells, is_missed),
        };
        total += passes.iter().map(Pass::cell_count).sum::<usize>();
        let report = |more: usize| {
            let done = done.fetch_add(more, Ordering::Relaxed) + more;
            progress(SurveyProgress::Running { done, total }).continue_value()
        };
        // Seeds are drawn here and results are added in order, so threads cannot change either.
        let jobs: Vec<(&Pass, u64)> = passes.iter().map(|pass| (pass, random.u64(..))).collect();
        let results = parallel::map(&jobs, settings.threads, |&(pass, seed)| {
            report(0)?;
            let runs = runner.run_pass(pass, seed);
            report(pass.cell_count()).map(|()| runs)
        });
        for runs in results {
            let Some(runs) = runs else { return Ok(None) };
            runs?.into_iter().for_each(|run| tally.add(run));
        }
    }
    Ok(Some(tally))
}
