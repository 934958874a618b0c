//! Sightline's scenes, levels, physics and fixed tick, with no GPU or window.

pub mod scene;
