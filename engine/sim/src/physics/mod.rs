//! Physics on the fixed tick, through rapier: a level's colliders, moving bodies, characters,
//! vehicles, and the cameras' collision world.
//!
//! Positions in this interface are `f64`. rapier gets `f32` positions relative to an anchor near
//! the level, so a level far from the origin loses no precision.

mod anchor;
mod camera_world;
mod character;
mod simulation;
pub mod spawn;
mod vehicle;
pub mod walking;

pub use camera_world::CameraWorld;
pub use character::{Character, CharacterPosition};
pub use simulation::{BodyId, BodyKind, Physics, RayHit};
pub use vehicle::{Chassis, Vehicle, VehicleInput, VehicleState};
