//! The checks of `sightline doctor --self-test`. They need no file, so that anyone can run them on
//! hardware that the project's own tests never see.

mod known_answers;
mod report;
mod runs;
mod scenes;

use std::fmt;

use anyhow::Result;
use glam::UVec2;
use image::RgbaImage;
use sightline_engine::gpu::{DeviceInfo, GpuOptions};
use sightline_engine::render::Quality;

pub(crate) use report::html;

/// What to test, and on which device.
pub(crate) struct Plan {
    pub(crate) gpu: GpuOptions,
    pub(crate) device: DeviceInfo,
    pub(crate) tiers: Vec<Quality>,
    /// The size of the games' images.
    pub(crate) size: UVec2,
}

pub(crate) struct Check {
    /// The heading that it goes under.
    pub(crate) group: String,
    pub(crate) name: &'static str,
    pub(crate) outcome: Outcome,
    pub(crate) image: Option<RgbaImage>,
}

/// Each has what was measured, what is wrong, or what is missing.
pub(crate) enum Outcome {
    Passed(String),
    Failed(String),
    NotRun(String),
}

impl Outcome {
    fn of(result: Result<String>) -> Self {
        result.map_or_else(|error| Self::Failed(format!("{error:#}")), Self::Passed)
    }

    pub(crate) fn label(&self) -> &'static str {
        match self {
            Self::Passed(_) => "passed",
            Self::Failed(_) => "FAILED",
            Self::NotRun(_) => "not run",
        }
    }

    pub(crate) fn detail(&self) -> &str {
        let (Self::Passed(detail) | Self::Failed(detail) | Self::NotRun(detail)) = self;
        detail
    }
}

/// Runs every check, and gives each to `done` as it ends. Only an error from `done` stops it.
pub(crate) fn run(plan: &Plan, done: &mut dyn FnMut(Check) -> Result<()>) -> Result<()> {
    for &tier in &plan.tiers {
        known_answers::check_tier(plan, tier, done)?;
    }
    for game in sightline_games::GAMES {
        runs::check_game(plan, game, done)?;
    }
    done(known_answers::check_pipeline_cache(plan))?;
    done(runs::check_window(plan))?;
    done(runs::check_headset(plan))
}

/// Such as `80 passed, 0 failed, 1 not run`.
pub(crate) fn totals(checks: &[Check]) -> impl fmt::Display {
    let count = |label| checks.iter().filter(|check| check.outcome.label() == label).count();
    let [passed, failed, not_run] = ["passed", "FAILED", "not run"].map(count);
    format!("{passed} passed, {failed} failed, {not_run} not run")
}

/// Fails if the validation layer said anything.
fn ensure_silent(count: u64, messages: &[String]) -> Result<()> {
    anyhow::ensure!(count == 0, "validation gave {count} messages: {}", messages.join(" | "));
    Ok(())
}
