//! Ctrl+C, SIGTERM and SIGHUP. The first asks the command to stop and finish its files. The second
//! exits at once.
//!
//! A command's run begins when it first polls [`is_requested`]. Until then it has nothing to finish,
//! and may be blocked, for example in opening a pipe that has no reader. So the first signal exits.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{output, terminal};

/// `timeout` signals its child and then the whole process group. Signals this close count as one.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// What a shell reports for a process that Ctrl+C killed.
const KILLED_STATUS: i32 = 130;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Starting,
    Running,
    /// The first signal came at this time.
    Stopping(Instant),
}

static STATE: Mutex<State> = Mutex::new(State::Starting);

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Installs the signal handler. A command that calls this must poll [`is_requested`].
pub fn install_handler() {
    if let Err(error) = ctrlc::set_handler(handle_signal) {
        terminal::warning(format_args!("Ctrl+C will not finish the output files: {error}"));
    }
}

fn handle_signal() {
    // The lock is held through an exit, so that the run cannot begin meanwhile.
    let mut state = state();
    match *state {
        State::Starting => {
            output::remove_unfinished();
            std::process::exit(KILLED_STATUS);
        }
        State::Running => {
            *state = State::Stopping(Instant::now());
            drop(state);
            terminal::message("Stopping. Press Ctrl+C again to exit without finishing the files");
        }
        State::Stopping(since) if since.elapsed() < DEBOUNCE => {}
        State::Stopping(_) => {
            output::report_unfinished();
            std::process::exit(KILLED_STATUS);
        }
    }
}

/// Whether the user has asked the command to stop.
pub fn is_requested() -> bool {
    let mut state = state();
    if *state == State::Starting {
        *state = State::Running;
    }
    matches!(*state, State::Stopping(_))
}

/// Fails if the user has asked to stop. It is for commands whose results are then incomplete, and
/// must not replace earlier ones.
pub fn check() -> anyhow::Result<()> {
    anyhow::ensure!(!is_requested(), "interrupted, so the results are incomplete");
    Ok(())
}
