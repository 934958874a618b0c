//! Builds and runs programs in C, C++ and C# against the library, as its users do. They are in
//! `tests/programs` and `examples`. The C# ones need `SIGHTLINE_FULL=1`.

#![cfg(target_os = "linux")]

mod commands;
mod parity;
mod physics;
mod programs;
mod toolchains;
