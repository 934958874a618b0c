//! Sightline's Vulkan renderer, window, input, sound and frame loop.

mod backend;
pub mod frame;
pub mod gpu;
mod headless;
pub mod input;
mod profile;
pub mod render;
pub mod sound;
pub mod ui;
pub mod window;
pub mod xr;
