//! Keyframed camera clips, the timeline that they share, and direct control of a free camera.
//!
//! The format is the camera clip JSON of KasugaLib, so that existing clips play. Its angles are
//! Minecraft's; [`Channels`] converts them at the boundary.
//!
//! ```
//! use sightline_camera::clips::{Channel, Clip};
//! use sightline_camera::math::Easing;
//!
//! let clip = Clip::builder("demo:pan", 4.0)
//!     .key(Channel::Yaw, 0.0, 350.0, Easing::Linear)
//!     .key(Channel::Yaw, 4.0, 370.0, Easing::Linear)
//!     .build()?;
//! assert_eq!(clip.camera(None)?.sample(1.0).get(Channel::Yaw), Some(355.0));
//! # Ok::<(), sightline_camera::clips::ClipError>(())
//! ```

mod clip;
mod document;
mod error;
mod feed;
mod free_camera;
mod keyer;
mod keys;
mod play;
mod scene;
mod timeline;
mod tracks;
mod unknown_keys;

pub use crate::cues::{Channel, Channels};
pub use clip::Clip;
pub use document::ClipBuilder;
pub use error::ClipError;
pub use feed::Feed;
pub use free_camera::FreeCamera;
pub use keyer::Keyer;
pub use play::Play;
pub use scene::Transform;
pub use timeline::Timeline;
pub use tracks::Tracks;
