//! Limit stages: collision, bounds, and reports about what the camera can see.
//!
//! Each can be in a camera's `limits`, or in the rig's, where it acts on the blended pose.
//! [`HoldHeading`] works only in a camera's.

mod blind_spot;
mod collide;
mod confine_view;
mod confine_volume;
mod crosshair;
mod fade;
mod hold_heading;
mod slide;

pub use blind_spot::BlindSpot;
pub use collide::Collide;
pub use confine_view::{ConfineView, Oversize, Plane};
pub use confine_volume::ConfineVolume;
pub use crosshair::Crosshair;
pub use fade::Fade;
pub use hold_heading::HoldHeading;
pub use slide::Slide;
