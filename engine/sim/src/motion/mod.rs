//! Procedural animation: describe what an object does, and in which reference frame, instead of
//! keyframing it.
//!
//! Closed-form motions ([`Phases`], [`Travel`], [`Staging`], [`Docking`], [`Waves`], [`vibration`])
//! are functions of time, so a timeline can seek them. Simulated motions ([`Latch`], [`Float`],
//! [`Basin`], a [`Piece`] of debris) run on the fixed tick, and are drawn interpolated. None depends
//! on the frame rate.
//!
//! A vehicle's nose is its local +Y, as [`Orientation`] assumes.

mod basin;
mod debris;
mod docking;
mod float;
mod joints;
mod latch;
mod model;
mod orientation;
mod phases;
mod staging;
mod travel;
mod vibration;
mod water;

pub use basin::{Balance, Basin, BasinError, BasinSettings};
pub use debris::Piece;
pub use docking::{Docking, DockingState};
pub use float::{Float, Hull};
pub use joints::{Joint, JointError, Joints};
pub use latch::Latch;
pub use model::Model;
pub use orientation::Orientation;
pub use phases::{Phases, Progress};
pub use staging::Staging;
pub use travel::Travel;
pub use vibration::vibration;
pub use water::{Coupling, Surface, Water, WaterReport, Wave, Waves};
