//! A camera brain and virtual cameras for any engine, exact at any frame rate.
//!
//! A [`Rig`] describes cameras and the blends between them. A [`Brain`] runs one for one view. Each
//! frame the game publishes [`Cues`] (targets, states and events) and hands over a [`Frame`] (time,
//! look input and a [`WorldQuery`]); the brain gives back a [`View`].
//!
//! ```
//! use glam::DVec3;
//! use sightline_camera::stages::{Slot, aim::LookAt, body::Follow};
//! use sightline_camera::{Brain, Camera, Frame, Rig, Target};
//!
//! let chase = Camera::new("chase")
//!     .follow("player")
//!     .stage(Slot::Body, Follow::new(DVec3::new(0.0, 2.0, 5.0), 0.3))
//!     .stage(Slot::Aim, LookAt::default());
//! let mut brain = Brain::new(&Rig::builder().camera(chase).build()?);
//!
//! brain.cues_mut().set_target("player", Target::at(DVec3::X));
//! let view = brain.update(&Frame::new(1.0 / 60.0));
//! assert_eq!(view.pose.position, DVec3::new(1.0, 2.0, 5.0));
//! # Ok::<(), sightline_camera::rig::RigError>(())
//! ```
//!
//! Space is glTF's: right-handed, +Y up, −Z forward, metres and seconds. A `damping_s` is always the
//! time after which 1% of a gap is left. The crate has no globals and no clock, and allocates
//! nothing in a steady frame.
//!
//! | Feature | Adds |
//! |---|---|
//! | `toml` (default) | Rig files, and the built-in rigs |
//! | `json` | Reading and writing traces |
//! | `clips` | Keyframed clips, and their timeline |
//! | `schema` | A JSON Schema of rig files, with stages of your own |
//! | `rapier` | A world query over rapier |

#![forbid(unsafe_code)]

pub mod audit;
mod brain;
#[cfg(feature = "clips")]
pub mod clips;
pub mod cues;
pub mod directors;
#[cfg(any(feature = "json", feature = "toml"))]
pub mod file;
pub mod lens;
pub mod math;
#[cfg(feature = "toml")]
pub mod naive;
pub mod query;
pub mod report;
pub mod rig;
pub mod stages;
pub mod trace;
mod view;
pub mod vr;

pub use brain::{Brain, Override, Solo, Standing, UnknownCamera};
pub use cues::{Comfort, Cues, Frame, Look, Name, Profiler, SafeArea, Target};
pub use lens::Lens;
pub use math::Pose;
pub use query::{Layer, WorldQuery};
pub use rig::{Camera, Rig};
pub use view::{Basis, Held, Listener, View};
