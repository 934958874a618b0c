//! Sightline's scenes, levels, physics and fixed tick, with no GPU or window.

pub mod level;
pub mod physics;
pub mod scene;
pub mod tick;
