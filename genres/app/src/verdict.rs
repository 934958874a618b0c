//! How a command ends, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// How a command that could do its work came out. Of two, the worse is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// Status 0.
    Passed,
    /// Status 1: a finding, a validation message, or a failed expectation or comparison.
    Failed,
}

/// An error is bad input or something missing from the machine. It is printed, and is status 2.
pub(crate) fn exit_code(result: anyhow::Result<Verdict>) -> ExitCode {
    match result {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        // Whoever was reading, `head` say, has seen enough.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::from(2),
        Err(error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Tells the user, on standard error. Unlike `eprintln!`, it does not panic when nobody listens.
pub(crate) fn say(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}
