//! Rigs: immutable, validated descriptions of cameras and the blends between them.

mod blend;
mod bounds;
mod builder;
mod camera;
mod lens;
#[cfg(feature = "toml")]
mod read;
#[cfg(feature = "toml")]
mod read_driven;
#[cfg(feature = "toml")]
mod registry;
#[cfg(feature = "schema")]
mod schema;
mod switch;
#[cfg(feature = "toml")]
mod tables;

pub use blend::{Blend, Path};
pub(crate) use builder::Role;
pub use builder::{Rig, RigBuilder, RigError};
pub(crate) use camera::CameraDrives;
pub use camera::{Camera, Hold, Share};
pub(crate) use lens::BaseLens;
pub use lens::LensSettings;
#[cfg(feature = "toml")]
pub use registry::Registry;
#[cfg(feature = "schema")]
pub use schema::Schema;
pub use switch::Switch;
