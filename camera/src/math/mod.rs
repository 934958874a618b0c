//! Geometry, and the few damping primitives that every stage is built from.
//!
//! Space is glTF's: right-handed, +Y up, −Z forward, metres and seconds.

mod angles;
mod cuboid;
mod damping;
mod easing;
mod pose;

pub use angles::{Angles, wrap_deg};
pub use cuboid::Cuboid;
pub use damping::{Damper, Damping, Response, RotationDamper};
pub use easing::Easing;
pub use pose::Pose;
