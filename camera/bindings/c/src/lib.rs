//! The C API of `sightline-camera`. It checks arguments and converts spaces, and holds no camera logic.
//!
//! `cargo xtask bindings` generates `include/sightline.h` and C#'s `Native.g.cs` from these files, so
//! the doc comments of `pub` items are written for a C programmer. `cbindgen.toml` has the header's
//! opening, with the rules that every function follows.
//!
//! Each pointer that C passes has a type from `pointers`, which checks it. So the exported functions
//! are safe code.

#![allow(unsafe_code, reason = "exporting a symbol, and reading what C passes, both need it")]
#![allow(unreachable_pub, reason = "`pub` marks what is in the header, and C reaches that")]

mod audit;
mod brain;
mod clip;
mod control;
mod cues;
mod geometry;
mod library;
mod pointers;
mod reports;
mod rig;
mod status;
mod strings;
mod trace;
mod update;
mod view;
mod world;
