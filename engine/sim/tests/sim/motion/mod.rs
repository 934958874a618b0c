//! Procedural motion.

mod basin;
mod closed_forms;
mod joints;
mod simulated;
