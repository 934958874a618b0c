//! A VR camera, with no dependency on OpenXR.
//!
//! The headset controls the view. A game can only move the tracking space, [`PlaySpace`], which has
//! just a position and a yaw. No rig, stage or damper comes between a tracked [`Head`] and its
//! views, so nothing can shake, damp, roll, zoom or push them. A [`Brain`](crate::Brain) provides
//! the spectator view on the desktop.
//!
//! ```
//! use glam::{DQuat, DVec3};
//! use sightline_camera::vr::{Eye, Head, PlaySpace};
//! use sightline_camera::{Frame, Pose, Target};
//!
//! let eye = |x| Pose::new(DVec3::new(x, 1.7, 0.0), DQuat::IDENTITY);
//! let head = Head::new([-0.03, 0.03].map(|x| Eye::from_angles(eye(x), [-0.8, 0.8, 0.8, -0.8])));
//!
//! let (mut space, frame) = (PlaySpace::default(), Frame::new(1.0 / 90.0));
//! space.update(&Target::at(DVec3::new(0.0, 5.0, 0.0)), &head, &frame);
//! let [left, _right] = space.views(&head, frame.world);
//! assert_eq!(left.pose.position, DVec3::new(-0.03, 6.7, 0.0));
//! ```

mod head;
mod play_space;
mod walls;

pub use head::{Eye, Head};
pub use play_space::{PlaySpace, Settings, SnapTurn};
