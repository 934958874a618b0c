//! `sightline doctor`.

use std::io::{self, Write};

use anyhow::Result;
use sightline_engine::input::connected_pads;

use crate::verdict::Verdict;

pub(crate) fn run() -> Result<Verdict> {
    writeln!(io::stdout(), "Pads: {}", connected_pads()?.join(", "))?;
    Ok(Verdict::Passed)
}
