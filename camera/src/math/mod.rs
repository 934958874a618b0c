//! Geometry, and the few damping primitives that every stage is built from.
//!
//! Space is glTF's: right-handed, +Y up, −Z forward, metres and seconds.

mod angles;
mod cuboid;
mod damping;
mod easing;
mod noise;
mod pose;
mod ramp;
mod reference_frame;
mod room;
mod search;
mod spline;

pub(crate) use angles::level_rotation;
pub use angles::{Angles, wrap_deg};
pub use cuboid::Cuboid;
pub use damping::{Damper, Damping, Response, RotationDamper};
pub use easing::Easing;
pub(crate) use noise::noise3;
pub use pose::Pose;
pub(crate) use ramp::Ramp;
pub use ramp::smoothstep;
pub use reference_frame::ReferenceFrame;
pub(crate) use room::{Room, turning_point};
pub(crate) use search::largest;
pub(crate) use spline::Spline;
