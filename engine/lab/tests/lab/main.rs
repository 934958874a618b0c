//! The lab, from trace lines to reports.

mod faults;
mod film;
mod honest;
mod traces;
