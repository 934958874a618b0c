//! `sightline check`: validates files without running them.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::verdict::{Verdict, say};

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
                writeln!(
                    io::stdout(),
                    "ok: {} ({}: {})",
                    path.display(),
                    checked.kind,
                    checked.summary
                )?;
                checked
                    .notes
                    .iter()
                    .try_for_each(|note| writeln!(io::stdout(), "  note: {note}"))?;
            }
            Err(error) if args.files.len() == 1 => return Err(error.into()),
            Err(error) => {
                say(format_args!("error: {error}"));
                rejected += 1;
            }
        }
    }
    if rejected > 0 {
        bail!("rejected {rejected} of {} files", args.files.len());
    }
    Ok(Verdict::Passed)
}
