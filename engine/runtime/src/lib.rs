//! Sightline's Vulkan renderer, window, input and frame loop.

pub mod gpu;
#[expect(dead_code, unused_imports, reason = "the frame loop is its first user")]
pub mod input;
pub mod render;
pub mod ui;
