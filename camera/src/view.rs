//! What a brain gives its host each frame.

use glam::{DVec2, DVec3};

use crate::lens::{CORNERS, Lens};
use crate::math::{Angles, Pose};
use crate::query::Ray;

/// One frame's picture: where from, through what lens, and how to present it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The pose to draw from, shake included.
    pub pose: Pose,
    /// The pose before shake and other effects. Aim and pick with this one.
    pub unshaken: Pose,
    /// The lens to draw with.
    pub lens: Lens,
    /// The picture's width ÷ its height.
    pub aspect: f64,
    /// This frame does not continue the last: drop motion blur and other history.
    pub cut: bool,
    /// More than one camera has a share in this frame, or the camera is panning to a new target.
    pub blending: bool,
    /// The subject is out of sight, and the shot means it to be.
    pub blind_spot: bool,
    /// The player's hand has dragged the view in this frame, as abruptly as it liked.
    pub dragged: bool,
    /// From 0, clear, to 1, black.
    pub fade: f64,
    /// The fraction of the picture's height that black bars cover, top and bottom together.
    pub letterbox: f64,
    /// How much motion blur the player wants, from 0 to 1.
    pub motion_blur: f64,
    /// From 1, solid, to 0, when the camera is too close to draw the avatar.
    pub avatar_opacity: f64,
    /// How far the sights are up, from 0 to 1.
    pub sights: f64,
    /// How much the sights slow the mouse: 1 when they are down.
    pub mouse_scale: f64,
    /// What the player holds, in a first-person view whose rig has the `wield` effect.
    pub held: Option<Held>,
    /// The directions in which the movement stick leads.
    pub basis: Basis,
    /// What the crosshair is on, where the live camera has one.
    pub aim_point: Option<DVec3>,
}

/// A first-person weapon. Draw it in a pass of its own, in front of the world: it then enters no
/// wall, and no field of view stretches it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Held {
    /// Where it is, in the axes of the view's `pose`.
    pub pose: Pose,
    /// The vertical field of view of its pass.
    pub vfov_deg: f64,
}

/// Level directions for camera-relative movement, free of lag and shake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Basis {
    /// Where pushing the stick up leads.
    pub forward: DVec3,
    /// Where pushing the stick right leads.
    pub right: DVec3,
}

impl Basis {
    /// The world direction for a stick, with the stick's length.
    pub fn direction(&self, stick: DVec2) -> DVec3 {
        self.right * stick.x + self.forward * stick.y
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(Pose::default(), Lens::default(), 16.0 / 9.0)
    }
}

impl View {
    /// A plain view, for a host that places one itself.
    pub fn new(pose: Pose, lens: Lens, aspect: f64) -> Self {
        let level = Angles::new(Angles::with_roll(pose.rotation).0.yaw_deg, 0.0).rotation();
        Self {
            pose,
            unshaken: pose,
            lens,
            aspect,
            cut: false,
            blending: false,
            blind_spot: false,
            dragged: false,
            fade: 0.0,
            letterbox: 0.0,
            motion_blur: 0.0,
            avatar_opacity: 1.0,
            sights: 0.0,
            mouse_scale: 1.0,
            held: None,
            basis: Basis { forward: level * DVec3::NEG_Z, right: level * DVec3::X },
            aim_point: None,
        }
    }

    /// Where a world point appears, from −1 to 1 with y up, if it is ahead of the camera.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        self.lens.project(self.pose.to_local(point), self.aspect)
    }

    /// The world point that appears at `screen`, `depth` metres ahead.
    pub fn unproject(&self, screen: DVec2, depth: f64) -> DVec3 {
        self.pose.to_world(self.lens.unproject(screen, depth, self.aspect))
    }

    /// All that appears at `screen`, for picking. Shake does not move it.
    pub fn ray(&self, screen: DVec2) -> Ray {
        Ray::through(self.unshaken, &self.lens, self.aspect, screen)
    }

    /// The corners of what it shows of level ground at the height `y`, up to `range` metres away:
    /// anticlockwise from the picture's bottom left.
    pub fn footprint(&self, y: f64, range: f64) -> [DVec3; 4] {
        CORNERS.map(|corner| self.ray(corner.into()).level_within(y, range))
    }

    /// The corners of the near plane, in the world.
    pub fn near_corners(&self) -> [DVec3; 4] {
        self.lens.corners(self.lens.near, self.aspect).map(|corner| self.pose.to_world(corner))
    }
}
