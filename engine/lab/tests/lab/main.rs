//! The lab, from trace lines to reports.

mod damage;
mod expectations;
mod faults;
mod film;
mod honest;
mod recordings;
mod refusals;
mod reports;
mod scenarios;
mod traces;
