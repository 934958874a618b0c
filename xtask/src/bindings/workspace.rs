//! What the bindings that have workspaces of their own share.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cargo;

/// A workspace, by the name of its folder in `camera/bindings`.
pub(super) struct Workspace(pub(super) &'static str);

impl Workspace {
    pub(super) fn sources(&self) -> PathBuf {
        super::sources().join(self.0)
    }

    pub(super) fn target(&self) -> PathBuf {
        cargo::root().join("target").join(self.0)
    }

    /// `cargo` with the arguments in `words`, to be run in this workspace.
    pub(super) fn cargo(&self, words: &str) -> Command {
        let mut command = cargo::command(words);
        command.current_dir(self.sources()).env("CARGO_TARGET_DIR", self.target());
        command
    }

    /// Runs rustfmt, and clippy with these options.
    pub(super) fn lint(&self, options: &str) -> Result<()> {
        cargo::run(&mut self.cargo("fmt --check"))?;
        cargo::run(&mut self.cargo(&format!("clippy --all-targets {options} -- --deny warnings")))
    }
}

/// Writes the lab's path for the scenario that every binding must match.
pub(super) fn write_lab_trace(file: &Path) -> Result<()> {
    let mut lab = Command::new(cargo::build_sightline(false)?);
    lab.arg("lab").arg(super::sources().join("parity/scenario.json"));
    cargo::run(lab.arg("--trace").arg(file))
}
