//! Runs `sightline bench`, and holds figures to their budgets.

use std::fs;
use std::ops::RangeBounds;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;

pub(super) struct Scorecard {
    pub(super) sightline: PathBuf,
    /// Where results and pictures are kept.
    pub(super) folder: PathBuf,
    lines: Vec<String>,
    misses: usize,
}

impl Scorecard {
    pub(super) fn new() -> Result<Self> {
        let folder = cargo::root().join("target").join("bench");
        fs::create_dir_all(&folder)?;
        Ok(Self { sightline: cargo::build_sightline(true)?, folder, lines: Vec::new(), misses: 0 })
    }

    /// `sightline bench` with the arguments in `words`, for [`results`](Self::results) to run.
    pub(super) fn bench(&self, words: &str) -> Command {
        let mut bench = Command::new(&self.sightline);
        bench.arg("bench").args(words.split_whitespace()).current_dir(&self.folder);
        bench
    }

    /// Runs it, and keeps its results under `name`.
    pub(super) fn results(&self, name: &str, bench: &mut Command) -> Result<Value> {
        let path = self.folder.join(format!("{name}.json"));
        eprintln!("Measuring {name}");
        cargo::output(bench.arg("--json").arg(&path))?;
        Ok(serde_json::from_slice(&fs::read(path)?)?)
    }

    pub(super) fn note(&mut self, line: String) {
        self.lines.push(line);
    }

    pub(super) fn hold(
        &mut self,
        name: &str,
        figure: f64,
        budget: impl RangeBounds<f64> + std::fmt::Debug,
    ) {
        let is_met = budget.contains(&figure);
        self.misses += usize::from(!is_met);
        self.note(format!(
            "{name}: {figure:.2} (budget {budget:?}){}",
            if is_met { "" } else { ", MISSED" }
        ));
    }

    pub(super) fn finish(self) -> Result<()> {
        self.lines.iter().for_each(|line| println!("{line}"));
        println!("The results are in {}", self.folder.display());
        ensure!(self.misses == 0, "{} figures missed their budgets", self.misses);
        Ok(())
    }
}

/// The number at a JSON pointer.
pub(super) fn number(results: &Value, pointer: &str) -> Result<f64> {
    results
        .pointer(pointer)
        .and_then(Value::as_f64)
        .with_context(|| format!("the results have no {pointer}"))
}

pub(super) fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}
