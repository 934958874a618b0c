//! Stages: the steps that a virtual camera is made of.
//!
//! A camera's slots run in the order [`goal`] → [`steer`] → [`body`] → [`aim`] → [`lens`] →
//! [`limits`]. Each stage changes the [`Shot`] that the previous stage produced. The brain then runs
//! the rig's own [`limits`] and [`effects`] on the blended result.
//!
//! A stage's public fields are its keys in a rig file, and any of its numbers may be [`Driven`].
//! Custom stages implement the same [`Stage`] trait as the built-in ones, and the built-in ones use
//! only public items. To start from one, copy its file into your crate and replace `crate::` with
//! `sightline_camera::`. It needs `glam` and `serde`. For `pan`, copy the folder.
//! [`toolkit`] lists the parts that the stages share.

pub mod aim;

pub mod body;
pub mod check;
mod context;
mod driven;
mod drives;
pub mod effects;
pub mod goal;
mod instance;
mod kinds;
pub mod lens;
pub mod limits;
pub mod probe;
mod reads;
mod shot;
mod stage;
pub mod steer;
mod target_filter;
pub mod toolkit;

pub use check::Invalid;
pub use context::Context;
pub(crate) use context::{FrameContext, FrameReport};
#[cfg(feature = "schema")]
pub(crate) use driven::DrivenKeys;
pub(crate) use driven::PitchSource;
pub use driven::{Driven, Input};
pub(crate) use drives::Drives;
pub use instance::{Contribution, StageId};
pub(crate) use instance::{StageEntry, StageInstance};
#[cfg(feature = "toml")]
pub(crate) use kinds::with_built_in_kinds;
pub use reads::Reads;
pub use shot::{Amounts, Boom, Display, Hearing, Shot, Status, Steering};
pub use stage::{CloneStage, Slot, Stage, Warp};
pub use target_filter::TargetFilter;
