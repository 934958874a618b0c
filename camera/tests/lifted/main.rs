//! Proves that every built-in stage can be copied into another crate.
//!
//! [`copies`] compiles each stage's source file again, here. The glob import below makes `crate::`
//! mean the camera crate's public interface, as replacing it with `sightline_camera::` would. So a
//! stage that uses a private item fails to compile.

#![cfg(feature = "toml")]

use sightline_camera::*;

#[path = "../camera/allocator.rs"]
mod allocator;
#[allow(dead_code, reason = "this test binary uses only a part")]
#[path = "../camera/bench.rs"]
mod bench;
mod copies;
mod same_paths;
#[allow(dead_code, reason = "this test binary uses only a part")]
#[path = "../camera/specimens.rs"]
mod specimens;
mod toolkit;
