//! `sightline check`: validates files without running them.

use std::path::PathBuf;

use anyhow::{Result, bail};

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
        match sightline_lab::check(path, &sightline_games::level) {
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
            Err(error) if args.files.len() == 1 => return Err(error.into()),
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
