//! A tracked head, as a headset reports it.

use glam::DVec2;

use crate::lens::{Lens, fov_deg};
use crate::math::Pose;

/// A near plane close enough for a hand in front of the face.
const NEAR_M: f64 = 0.05;

/// One eye, in tracking space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// Its pose.
    pub pose: Pose,
    /// Its projection.
    pub lens: Lens,
    /// Its image's width ÷ height.
    pub aspect: f64,
}

impl Eye {
    /// An eye with an asymmetric frustum, from four angles in radians: left, right, up and down.
    /// Left and down are usually negative.
    pub fn from_angles(pose: Pose, angles_rad: [f64; 4]) -> Self {
        let [left, right, up, down] = angles_rad.map(f64::tan);
        let half = DVec2::new(right - left, up - down) / 2.0;
        let shift = DVec2::new(right + left, up + down) / 2.0 / half;
        let lens = Lens { near: NEAR_M, shift, ..Lens::perspective(fov_deg(half.y)) };
        Self { pose, lens, aspect: half.x / half.y }
    }
}

/// A pair of eyes, in tracking space: metres from a point on the real floor, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Head {
    /// Left, then right.
    pub eyes: [Eye; 2],
}

impl Head {
    /// A head with these eyes: left, then right.
    pub const fn new(eyes: [Eye; 2]) -> Self {
        Self { eyes }
    }

    /// A head with both eyes at one point, to simulate a headset on a flat screen.
    pub const fn flat(pose: Pose, vfov_deg: f64, aspect: f64) -> Self {
        let lens = Lens { near: NEAR_M, ..Lens::perspective(vfov_deg) };
        Self::new([Eye { pose, lens, aspect }; 2])
    }

    /// The pose midway between the eyes. On some headsets, the displays are canted outward.
    pub fn pose(&self) -> Pose {
        let [left, right] = self.eyes.map(|eye| eye.pose);
        Pose::new(left.position.midpoint(right.position), left.rotation.slerp(right.rotation, 0.5))
    }
}
