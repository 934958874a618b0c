//! The steps that a camera is made of.
//!
//! A camera's slots run in the order [`goal`] → [`steer`] → [`body`] → [`aim`] → [`lens`] →
//! [`limits`], each stage working on the [`Shot`] that the last one left. The brain runs the rig's
//! own [`limits`] and [`effects`] on the blended result.
//!
//! A stage's public fields are its keys in a rig file. Your own stages implement the same [`Stage`]
//! trait as these.

pub mod aim;
mod arm;
pub mod body;
pub(crate) mod check;
mod context;
pub mod effects;
mod fitted;
pub mod goal;
pub mod lens;
pub mod limits;
pub(crate) mod probe;
mod roster;
mod shot;
mod stage;
pub mod steer;

pub use check::Invalid;
pub use context::Context;
pub(crate) use context::{Notes, Setting};
pub(crate) use fitted::Fitted;
pub use fitted::{Contribution, StageId};
pub use shot::{Amounts, Shot};
pub(crate) use stage::Stages;
pub use stage::{CloneStage, Slot, Stage};
