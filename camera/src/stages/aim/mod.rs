//! Aim stages: they rotate the camera.

mod align;
mod compose;
mod fixed;
mod look_at;
mod pan_tilt;

pub use align::Align;
pub use compose::{Compose, ZoneShape};
pub use fixed::Fixed;
pub use look_at::LookAt;
pub use pan_tilt::PanTilt;
