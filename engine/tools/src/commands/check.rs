//! `sightline check`: validates files without running them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use sightline_lab::CheckedFile;

use crate::terminal::{self, print};
use crate::tools::Tools;
use crate::verdict::Verdict;

#[derive(clap::Args)]
pub struct Args {
    /// Rigs, scenarios, clips, levels, glTF files and traces, in any mix.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args, tools: &Tools) -> Result<Verdict> {
    let mut rejected = 0;
    for path in &args.files {
        match check(path, tools) {
            Ok(checked) => {
                print(format_args!(
                    "ok: {} ({}: {})",
                    path.display(),
                    checked.kind,
                    checked.summary
                ))?;
                for note in &checked.notes {
                    print(format_args!("  note: {note}"))?;
                }
            }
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
