//! Runs a scenario at several frame rates, and measures how far the paths diverge.

use super::clock::{Clock, REFERENCE_HZ};
use super::runner::Run;
use crate::scenario::INSTANT_S;
use crate::{LabError, Scenario};

const COMPARED_HZ: [f64; 3] = [30.0, 60.0, 144.0];

/// How far one run diverges from the run at 240 Hz, on the frames that they share.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// Its frame rate, as a label.
    pub clock: String,
    /// The greatest distance between the two cameras.
    pub position_m: f64,
    /// The time of that frame.
    pub position_t: f64,
    /// The greatest angle between them.
    pub angle_deg: f64,
    /// The time of that frame.
    pub angle_t: f64,
    /// The greatest difference in field of view.
    pub vfov_deg: f64,
}

/// The divergences at 30, 60 and 144 Hz, and with uneven frames.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// One for each frame rate.
    pub divergences: Vec<Divergence>,
}

impl Sweep {
    /// The greatest distance at any rate.
    pub fn position_m(&self) -> f64 {
        self.divergences.iter().map(|divergence| divergence.position_m).fold(0.0, f64::max)
    }

    /// The greatest angle at any rate.
    pub fn angle_deg(&self) -> f64 {
        self.divergences.iter().map(|divergence| divergence.angle_deg).fold(0.0, f64::max)
    }
}

/// Runs a scenario at every rate side by side, and compares the poses before effects.
pub fn sweep(scenario: &Scenario) -> Result<Sweep, LabError> {
    let steady = COMPARED_HZ.map(|hz| (format!("{hz} Hz"), Clock::fixed_rate(hz)));
    let mut runs = Vec::new();
    for (name, clock) in steady.into_iter().chain([("uneven".into(), Clock::uneven())]) {
        runs.push((
            Divergence { clock: name, ..Divergence::default() },
            Run::new(scenario, clock)?,
        ));
    }
    let mut reference_run = Run::new(scenario, Clock::fixed_rate(REFERENCE_HZ))?;
    while let Some(reference) = reference_run.step() {
        for (divergence, run) in &mut runs {
            while run.next_t() <= reference.t + INSTANT_S
                && let Some(line) = run.step()
            {
                if line.t < reference.t - INSTANT_S {
                    continue;
                }
                let ours = line.steady_pose();
                let theirs = reference.steady_pose();
                let position_m = ours.position.distance(theirs.position);
                if position_m > divergence.position_m {
                    divergence.position_m = position_m;
                    divergence.position_t = line.t;
                }
                let angle_deg = super::angle_between_deg(ours.rotation, theirs.rotation);
                if angle_deg > divergence.angle_deg {
                    divergence.angle_deg = angle_deg;
                    divergence.angle_t = line.t;
                }
                divergence.vfov_deg =
                    divergence.vfov_deg.max((line.lens.vfov_deg - reference.lens.vfov_deg).abs());
            }
        }
    }
    Ok(Sweep { divergences: runs.into_iter().map(|(divergence, _)| divergence).collect() })
}
