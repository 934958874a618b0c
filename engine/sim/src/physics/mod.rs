//! rapier on the fixed tick: a level's colliders, moving bodies, walking characters, vehicles,
//! and the world as cameras see it.
//!
//! Positions come and go as `f64`. rapier gets them as `f32` relative to an anchor near the level,
//! so a level far from the origin is as steady as one beside it.

mod anchor;
mod camera_world;
mod character;
mod simulation;
mod vehicle;

pub use camera_world::CameraWorld;
pub use character::{Character, Stride};
pub use simulation::{BodyId, Drive, Physics, RayHit};
pub use vehicle::{Chassis, Ride, Traction, Vehicle};
