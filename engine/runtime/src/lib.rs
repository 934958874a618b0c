//! Sightline's Vulkan renderer, window, input and frame loop.

pub mod ui;
