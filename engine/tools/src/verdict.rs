//! A command's result, and its exit status.

use std::process::ExitCode;

use crate::terminal;

/// The result of a command that ran to its end. `max` gives the worse of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Status 0.
    Passed,
    /// Status 1: a finding, a validation message, or a failed expectation or comparison.
    Failed,
}

/// An error means bad input or something missing from the machine. It is printed, and is status 2.
pub fn exit_code(result: anyhow::Result<Verdict>) -> ExitCode {
    match result {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            terminal::error(error);
            ExitCode::from(2)
        }
    }
}
