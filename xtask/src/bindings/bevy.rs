//! Tests and measures the Bevy plug-in.

use std::fs;

use anyhow::Result;

use super::workspace::{Workspace, write_lab_trace};
use crate::cargo;

const BEVY: Workspace = Workspace("bevy");

/// Runs the tests, which also builds the example, and then the linters.
pub(super) fn test() -> Result<()> {
    fs::create_dir_all(BEVY.target())?;
    let trace = BEVY.target().join("lab.jsonl");
    write_lab_trace(&trace)?;
    cargo::run(BEVY.cargo("test --features avian3d").env("SIGHTLINE_LAB_TRACE", trace))?;
    BEVY.lint("--features avian3d")
}

/// Prints the figures in docs/bevy.md. The benchmark subtracts an empty frame's time, so it can use
/// the tests' unoptimised build of Bevy.
pub(super) fn bench() -> Result<()> {
    let mut bench = BEVY.cargo("bench --features avian3d --bench chase --profile dev");
    for package in ["bevy_sightline", "sightline-camera"] {
        for setting in ["opt-level=3", "debug-assertions=false", "overflow-checks=false"] {
            bench.arg(format!("--config=profile.dev.package.{package}.{setting}"));
        }
    }
    cargo::run(&mut bench)
}
