//! Procedural motion: say what a thing is doing, and in what frame, in place of keying its curves.
//!
//! What has a closed form ([`Phases`], [`Travel`], [`Staging`], [`Docking`], [`Waves`],
//! [`vibration`]) is sampled from seconds, so it can be sought. What is recurrent ([`Latch`],
//! [`Float`], a [`Piece`] of debris) runs on the fixed tick, and is shown interpolated. Nothing
//! counts frames.
//!
//! A vehicle's nose is its own +Y, as a [`Orientation`] takes it to be.

mod debris;
mod docking;
mod float;
mod joints;
mod latch;
mod orientation;
mod phases;
mod staging;
mod travel;
mod vibration;
mod water;

pub use debris::Piece;
pub use docking::{Docking, Motion};
pub use float::{Float, Hull};
pub use joints::{Joint, JointError, Joints};
pub use latch::Latch;
pub use orientation::Orientation;
pub use phases::{Phases, Progress};
pub use staging::Staging;
pub use travel::Travel;
pub use vibration::vibration;
pub use water::{Coupling, Surface, Water, Wave, Waves};
