//! `sightline check`: validates files without running them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use sightline_lab::CheckedFile;

use super::file_kind;
use crate::terminal::{self, print};
use crate::verdict::Verdict;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Rigs, scenarios, clips, levels, glTF files and traces, in any mix.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Verdict> {
    let mut rejected = 0;
    for path in &args.files {
        match check(path) {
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

fn check(path: &Path) -> Result<CheckedFile> {
    sightline_lab::check(path, &sightline_games::level).map_err(|error| {
        match file_kind::describe_other(path) {
            Some(what) => anyhow!(
                "{}: it is {what}, which `check` does not read; give it a rig, scenario, clip, \
                 level, glTF file or trace",
                path.display()
            ),
            None => error.into(),
        }
    })
}
