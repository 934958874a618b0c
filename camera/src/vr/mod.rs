//! The camera of a headset, with no OpenXR in it.
//!
//! The headset owns the view. All that a game may do is to carry the room that the player stands
//! in, the [`PlaySpace`], and that has only a position and a yaw. No rig, stage or damper comes
//! between a tracked [`Head`] and its views, so nothing can shake, damp, roll, zoom or push it.
//! A [`Brain`](crate::Brain) films the player for whoever watches on the desktop.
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
