//! Rigs: immutable, validated descriptions of cameras and the blends between them.

mod blend;
mod bounds;
mod builder;
mod camera;
mod contract;
mod lens;
#[cfg(feature = "toml")]
mod mismatch;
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
mod warnings;

pub use blend::{Blend, Path};
pub(crate) use builder::Role;
pub use builder::{Rig, RigBuilder, RigError};
pub(crate) use camera::CameraDrives;
pub use camera::{Camera, Hold, Share};
pub use contract::{Contract, CueReader, ReadCue};
pub(crate) use lens::BaseLens;
pub use lens::LensSettings;
#[cfg(feature = "toml")]
pub use mismatch::Mismatch;
#[cfg(feature = "toml")]
pub use registry::Registry;
#[cfg(feature = "schema")]
pub use schema::Schema;
pub use switch::Switch;
pub use warnings::RigWarning;
