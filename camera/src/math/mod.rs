//! Geometry, damping, easing, noise and splines: the maths that stages are built from.
//!
//! Space is glTF's: right-handed, +Y up, −Z forward, metres and seconds.

mod angles;
mod bisect;
mod confiner;
mod cuboid;
mod curve;
mod damping;
mod easing;
mod integral;
mod jumps;
mod noise;
mod pose;
mod ramp;
mod reference_frame;
mod spline;

pub use angles::look_rotation;
pub use angles::{Angles, wrap_deg};
pub use bisect::bisect;
pub use confiner::*;
pub use cuboid::Cuboid;
pub use curve::{BlendCurve, Curve, CurveError};
pub use damping::{Damper, Damping, Response, RotationDamper};
pub use easing::Easing;
pub use integral::Integral;
pub use jumps::{
    JumpDetector, JumpThreshold, OffsetSmoother, TurnOffset, TurnSmoother, rotation_vector,
};
pub use noise::noise3;
pub use pose::Pose;
pub use ramp::{Ramp, smoothstep};
pub use reference_frame::ReferenceFrame;
pub use spline::Spline;
