//! The parts that several built-in stages share. Custom stages can use them too.
//!
//! | To | Use |
//! |---|---|
//! | Validate settings | [`check`](super::check) |
//! | Keep the camera out of walls | [`Probe`](super::probe::Probe) |
//! | Shorten a boom among walls, with no snap | [`SpringArm`] |
//! | Take the same decisions at any frame rate | [`FixedStep`] |
//! | Damp a number, a vector or a rotation | [`Damper`](crate::math::Damper), [`RotationDamper`](crate::math::RotationDamper) |
//! | Lag behind a goal, by axis | [`PositionDamper`], with [`per_axis`] to read its setting |
//! | Keep subjects clear of the HUD | [`Context::safe_area`](super::Context::safe_area), and [`uncover`] as a hard limit |
//! | Add up a rate that may be driven | [`Integral`](crate::math::Integral) |
//! | Fade something in and out | [`Stage::weight`](super::Stage::weight), or [`Ramp`](crate::math::Ramp) |
//! | Ease a one-step jump | [`ease_turn`] for a rotation, [`Relocation`] for a position, or [`JumpDetector`](crate::math::JumpDetector) |
//! | Ride a platform or a track | [`CarrierMotion`], [`TrackLean`], [`is_on_track`] |
//! | Follow a path | [`PathSpline`], or [`Spline`](crate::math::Spline) for your own points, and [`NearestOnRail`] |
//! | Frame a group | [`GroupMembers`], [`Majority`], [`FitDistance`] |
//! | Frame two subjects | [`ToricPair`], [`LineOfAction`] |
//! | Combine attractors | [`combine_pulls`] |
//! | Shake or kick the view | [`add_rotation_noise`], [`total_recoil`] |
//! | Keep state for each of many objects | [`IdMap`] |
//! | Work with any up vector | [`Context::up_frame`](super::Context::up_frame) |

mod carrier_motion;
mod fit_distance;
mod fixed_step;
mod group_members;
mod id_map;
mod majority;
mod nearest_on_rail;
mod path_spline;
mod position_damper;
mod pulls;
mod relocation;
mod riding;
mod shaking;
mod spring_arm;
mod toric_pair;
mod uncover;

pub use carrier_motion::{Carried, CarrierMotion};
pub use fit_distance::FitDistance;
pub use fixed_step::{FixedStep, Tick};
pub use group_members::GroupMembers;
pub use id_map::IdMap;
pub use majority::Majority;
pub use nearest_on_rail::NearestOnRail;
pub use path_spline::PathSpline;
#[cfg(feature = "schema")]
pub use position_damper::PerAxis;
pub use position_damper::{PositionDamper, per_axis};
pub use pulls::combine_pulls;
pub use relocation::Relocation;
pub use riding::{TrackLean, ease_turn, is_on_track};
pub use shaking::{add_rotation_noise, total_recoil};
pub use spring_arm::{ArmPose, ArmSettings, BoomCaster, BoomLine, SpringArm};
pub(crate) use spring_arm::{BodyGoal, CameraBody};
pub use toric_pair::{LineOfAction, ToricPair};
pub use uncover::uncover;

/// The height of a character's eyes, as a fraction of its full height.
pub const EYE_HEIGHT: f64 = 0.9;
