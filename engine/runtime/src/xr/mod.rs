//! Headset support, through OpenXR. No OpenXR type is public.
//!
//! `runtime` finds the runtime and has it create the Vulkan device. `session_state` tracks the
//! session's life cycle, and `display_clock` its time. `tracking_space` and `controllers` read poses and buttons, `swapchain`
//! holds the eyes' images, and `headset` runs each frame.
#![expect(unsafe_code, reason = "OpenXR is a C API; this module is where it is called")]

mod controllers;
mod display_clock;
mod error;
mod headset;
mod runtime;
mod session_state;
mod swapchain;
mod tracking_space;

pub use error::XrError;
pub use headset::XrSummary;
pub use runtime::describe_runtime;

pub(crate) use headset::Headset;
pub(crate) use runtime::Runtime;
