//! A camera brain and virtual cameras for any engine, exact at any frame rate.

#![forbid(unsafe_code)]

pub mod audit;
pub mod cues;
#[cfg(feature = "toml")]
pub mod file;
mod lens;
pub mod math;
pub mod query;
pub mod report;
pub mod trace;
mod view;

pub use cues::{Cues, Frame, Look, Name, Target};
pub use lens::Lens;
pub use math::Pose;
pub use query::{Layer, WorldQuery};
pub use view::{Basis, View};
