//! Procedural motion.

mod closed_forms;
mod joints;
mod simulated;
