//! `sightline check`: validates files without running them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use sightline_camera::rig::Contract;
use sightline_lab::CheckedFile;

use crate::terminal::{self, print};
use crate::tools::Tools;
use crate::verdict::Verdict;

/// The names of `--cues` are padded to a column of at most this width.
const MAX_NAME_WIDTH: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// Rigs, scenarios, clips, levels, glTF files and traces, in any mix. A rig may be a built-in
    /// one's name.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List every target, state, signal, group, zone, bounds and path that each rig reads.
    #[arg(long)]
    cues: bool,
}

pub(super) fn run(args: &Args, tools: &Tools) -> Result<Verdict> {
    let mut rejected = 0;
    for path in &args.files {
        match check(path, tools) {
            Ok(checked) => print_checked(path, &checked, args)?,
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => {
                terminal::error(error);
                rejected += 1;
            }
        }
    }
    if rejected > 0 {
        bail!("rejected {rejected} of {} files", args.files.len());
    }
    Ok(Verdict::Passed)
}

fn print_checked(path: &Path, checked: &CheckedFile, args: &Args) -> Result<()> {
    print(format_args!("ok: {} ({}: {})", path.display(), checked.kind, checked.summary))?;
    for note in &checked.notes {
        print(format_args!("  note: {note}"))?;
    }
    for warning in &checked.warnings {
        print(format_args!("  warning: {warning}"))?;
    }
    match &checked.contract {
        _ if !args.cues => Ok(()),
        Some(contract) => print_contract(contract),
        None => print("  note: it has no rig, so --cues has nothing to list"),
    }
}

fn print_contract(contract: &Contract) -> Result<()> {
    let widths = contract.cues.iter().map(|cue| cue.name.as_str().chars().count());
    let width = widths.max().unwrap_or_default().min(MAX_NAME_WIDTH);
    for cue in &contract.cues {
        print(format_args!("  {:6}  {:width$}  {}", cue.kind, cue.name, cue.describe_readers()))?;
    }
    for stage in &contract.unlisted_stages {
        print(format_args!(
            "  note: `{stage}` may read other names; list them in its `Stage::reads`"
        ))?;
    }
    Ok(())
}

fn check(path: &Path, tools: &Tools) -> Result<CheckedFile> {
    sightline_lab::check(path, &tools.levels, &tools.registry).map_err(|error| {
        match tools.describe_other(path) {
            Some(what) => anyhow!(
                "{}: it is {what}, which `check` does not read; give it a rig, scenario, clip, \
                 level, glTF file or trace",
                path.display()
            ),
            None => error.into(),
        }
    })
}
