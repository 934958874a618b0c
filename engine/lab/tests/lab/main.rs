//! The lab, from trace lines to reports.

mod expectations;
mod false_positives;
mod faults;
mod film;
mod fuzzing;
mod recordings;
mod reports;
mod scenario_files;
mod scenarios;
mod traces;
