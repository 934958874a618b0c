//! A headset, through OpenXR. No OpenXR type is public.
//!
//! `runtime` finds the runtime and lets it make the Vulkan device, `life` follows the session's
//! states, `controllers` and `chain` are its input and its images, and `headset` runs its frame.
#![expect(unsafe_code, reason = "OpenXR is a C API; this module is where it is called")]

mod chain;
mod controllers;
mod error;
mod headset;
mod life;
mod room;
mod runtime;

pub use error::XrError;
pub use headset::XrSummary;
pub use runtime::describe_runtime;

pub(crate) use headset::Headset;
pub(crate) use runtime::Runtime;
