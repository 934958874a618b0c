//! Sightline's scenes, levels, physics and fixed tick, with no GPU or window.

pub mod gltf;
pub mod level;
pub mod motion;
pub mod physics;
pub mod scene;
pub mod text;
pub mod tick;
