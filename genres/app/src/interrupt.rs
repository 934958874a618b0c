//! Ctrl+C, SIGTERM and SIGHUP. The first asks the command to stop and finish its files. The second
//! exits at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{output, terminal};

/// `timeout` signals its child and then the whole process group. Signals this close count as one.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// What a shell reports for a process that Ctrl+C killed.
const KILLED_STATUS: i32 = 130;

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Installs the signal handler. A command that calls this must poll [`is_requested`].
pub(crate) fn install_handler() {
    let mut first: Option<Instant> = None;
    let installed = ctrlc::set_handler(move || match first {
        None => {
            first = Some(Instant::now());
            IS_REQUESTED.store(true, Ordering::Relaxed);
            terminal::message("Stopping. Press Ctrl+C again to exit without finishing the files");
        }
        Some(first) if first.elapsed() < DEBOUNCE => {}
        Some(_) => {
            output::report_unfinished();
            std::process::exit(KILLED_STATUS);
        }
    });
    if let Err(error) = installed {
        terminal::warning(format_args!("Ctrl+C will not finish the output files: {error}"));
    }
}

/// Whether the user has asked the command to stop.
pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

/// Fails if the user has asked to stop. It is for commands whose results are then incomplete, and
/// must not replace earlier ones.
pub(crate) fn check() -> anyhow::Result<()> {
    anyhow::ensure!(!is_requested(), "interrupted, so the results are incomplete");
    Ok(())
}
