//! The lab, from trace lines to reports.

mod cookbook;
mod courses;
mod expectations;
mod false_positives;
mod faults;
mod fuzzing;
mod recordings;
mod reports;
mod scenario_files;
mod scenarios;
mod survey;
mod synthetic;
mod traces;
