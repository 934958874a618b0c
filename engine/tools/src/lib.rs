//! The `lab`, `check`, `survey` and `audit` commands, for rigs with stages of your own. They need no
//! GPU, window or game.
//!
//! This is a whole program. Add each of your stages with [`Registry::with`]:
//!
//! ```no_run
//! use sightline_camera::rig::Registry;
//!
//! fn main() -> std::process::ExitCode {
//!     sightline_tools::Tools::new(Registry::default()).main()
//! }
//! ```
//!
//! The modules hold what these commands share with the rest of `sightline`: printing, output files,
//! Ctrl+C and the exit status.
//!
//! [`Registry::with`]: sightline_camera::rig::Registry::with

pub mod arguments;
mod commands;
pub mod interrupt;
pub mod output;
pub mod terminal;
mod tools;
pub mod verdict;

pub use commands::Command;
pub use tools::Tools;
