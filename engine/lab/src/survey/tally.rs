//! Adds up the results of a survey's runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use sightline_camera::audit::Kind;

use super::ground::{CellId, Cells};
use super::runner::RunResult;
use super::spots::{self, Spot};
use crate::LabError;

/// The figures of a survey, and its trouble spots.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SurveySummary {
    /// The area of the ground that the character can reach, over all storeys.
    pub reachable_m2: f64,
    /// The part of that area which lies in visited 1 m cells, from 0 to 1.
    pub covered: f64,
    /// The part of the visited cells that have a finding, from 0 to 1.
    pub troubled: f64,
    /// How many findings there are.
    pub findings: usize,
    /// How many of those are of each kind.
    pub kinds: BTreeMap<Kind, usize>,
    /// The checks that no run had the data for.
    pub skipped: Vec<Kind>,
    /// A message for each camera that went live with no target. Its ground is not counted as covered.
    pub missing_targets: Vec<String>,
    /// How many runs the character made.
    pub runs: usize,
    /// Their total length, in simulated seconds.
    pub seconds: f64,
    /// The trouble spots, worst first.
    pub spots: Vec<Spot>,
}

impl SurveySummary {
    /// Whether there is no finding, and every live camera had its target.
    pub fn passed(&self) -> bool {
        self.findings == 0 && self.missing_targets.is_empty()
    }
}

impl fmt::Display for SurveySummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounding must not hide the last missed cell, or the only troubled one.
        let covered_percent = (self.covered * 1000.0).floor() / 10.0;
        let troubled_percent = (self.troubled * 1000.0).ceil() / 10.0;
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        write!(f, "{:.0} m² reachable, {covered_percent}% covered, ", self.reachable_m2)?;
        write!(f, "{troubled_percent}% troubled, ")?;
        write!(f, "{} finding{} ", self.findings, plural(self.findings))?;
        write!(f, "at {} spot{}", self.spots.len(), plural(self.spots.len()))
    }
}

/// What happened in one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct CellResult {
    /// How many runs passed through it.
    pub(super) visits: u32,
    pub(super) findings: u32,
}

pub(super) struct Tally {
    summary: SurveySummary,
    cells: Vec<CellResult>,
    missing_targets: BTreeSet<String>,
}

impl Tally {
    pub(super) fn new(cells: &Cells) -> Self {
        Self {
            summary: SurveySummary { skipped: Kind::ALL.to_vec(), ..SurveySummary::default() },
            cells: vec![CellResult::default(); cells.all.len()],
            missing_targets: BTreeSet::new(),
        }
    }

    pub(super) fn is_visited(&self, cell: CellId) -> bool {
        self.cells[cell].visits > 0
    }

    pub(super) fn add(&mut self, run: RunResult) {
        let summary = &mut self.summary;
        summary.runs += 1;
        summary.seconds += run.seconds;
        summary.skipped.retain(|kind| run.skipped.contains(kind));
        self.missing_targets.extend(run.missing_targets);
        for cell in run.visited {
            self.cells[cell].visits += 1;
        }
        for (spot, cells) in run.findings {
            summary.findings += 1;
            *summary.kinds.entry(spot.kind).or_default() += 1;
            summary.spots.push(spot);
            for cell in cells {
                self.cells[cell].findings += 1;
            }
        }
    }

    pub(super) fn finish(
        self,
        cells: &Cells,
    ) -> Result<(SurveySummary, Vec<CellResult>), LabError> {
        let visited: Vec<CellId> = (0..cells.all.len()).filter(|id| self.is_visited(*id)).collect();
        if visited.is_empty() {
            return Err(LabError::new(match self.missing_targets.first() {
                Some(cause) => format!(
                    "the rig never had its target ({cause}); a survey publishes only the target \
                     `player` and the level's camera volumes, so use a rig that follows `player`"
                ),
                None => "the level has no ground that a character can walk on; try --spawn".into(),
            }));
        }
        let reachable_m2: f64 = cells.all.iter().map(|cell| cell.area_m2).sum();
        let visited_m2: f64 = visited.iter().map(|id| cells.all[*id].area_m2).sum();
        let troubled_cells = self.cells.iter().filter(|cell| cell.findings > 0).count();
        let summary = SurveySummary {
            reachable_m2,
            covered: visited_m2 / reachable_m2,
            troubled: troubled_cells as f64 / visited.len() as f64,
            missing_targets: self.missing_targets.into_iter().collect(),
            spots: spots::merge(self.summary.spots),
            ..self.summary
        };
        Ok((summary, self.cells))
    }
}
