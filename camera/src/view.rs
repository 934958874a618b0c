//! The brain's output for one frame.

use glam::{DVec2, DVec3};

use crate::lens::{CORNERS, Lens};
use crate::math::{Angles, Pose};
use crate::query::Ray;

/// One frame's camera: its pose, its lens, and how to present the image.
#[doc(alias("POV", "CameraOutput"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The pose to draw from, shake included.
    pub pose: Pose,
    /// The pose before shake and other effects. Aim and pick with this one.
    pub unshaken: Pose,
    /// The lens to draw with.
    pub lens: Lens,
    /// The viewport's width ÷ its height.
    pub aspect: f64,
    /// This frame does not continue the last: drop motion blur and other history.
    pub cut: bool,
    /// Collision made this cut, as when a door shuts between the camera and its subject.
    pub forced_cut: bool,
    /// More than one camera contributes to this frame, or the camera is panning to a new target.
    pub blending: bool,
    /// The subject is out of sight on purpose.
    pub blind_spot: bool,
    /// The player dragged the view directly in this frame, so abrupt motion is not a fault.
    pub dragged: bool,
    /// Fade to black: from 0, clear, to 1, black.
    pub fade: f64,
    /// The fraction of the screen's height that black bars cover, top and bottom together.
    pub letterbox: f64,
    /// How much motion blur the player wants, from 0 to 1.
    pub motion_blur: f64,
    /// The opacity of the player's character. It falls to 0 when the camera is too close to draw
    /// it.
    pub avatar_opacity: f64,
    /// How far the player is aiming down sights, from 0 to 1.
    pub sights: f64,
    /// The factor by which aiming down sights slows the mouse. It is 1 otherwise.
    pub mouse_scale: f64,
    /// The first-person weapon, if the rig has the `wield` effect.
    pub held: Option<Held>,
    /// The directions for camera-relative movement.
    pub basis: Basis,
    /// The world point under the crosshair, if the live camera has one.
    pub aim_point: Option<DVec3>,
    /// Where sound is heard from.
    pub listener: Listener,
}

/// The audio listener. It faces as the camera does, without shake, and stands between the camera
/// and its subject, where the camera's `listener` key puts it.
#[doc(alias("AudioListener", "Ears"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Listener {
    /// Its position, and the way that it faces.
    pub pose: Pose,
    /// Its velocity, for the Doppler effect: the part of the followed target's velocity that it
    /// shares. Cuts, warps, blends, zooms and look input add nothing, so none of them bends a pitch.
    pub velocity: DVec3,
}

impl Listener {
    /// A listener that is not moving.
    pub const fn at(pose: Pose) -> Self {
        Self { pose, velocity: DVec3::ZERO }
    }

    /// The same listener, with this velocity.
    pub const fn moving(self, velocity: DVec3) -> Self {
        Self { velocity, ..self }
    }

    /// The listener that hears a sound at `position`. In split screen, play each sound once, for
    /// this one. A tie goes to the first.
    pub fn nearest(listeners: impl IntoIterator<Item = Self>, position: DVec3) -> Option<Self> {
        let distance = |listener: &Self| listener.pose.position.distance_squared(position);
        listeners.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// A first-person weapon (view model). Draw it in its own pass, in front of the world, so that it
/// never clips into a wall and the field of view does not stretch it.
#[doc(alias("ViewModel"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Held {
    /// Its pose, relative to the view's `pose`.
    pub pose: Pose,
    /// The vertical field of view of its pass.
    pub vfov_deg: f64,
}

/// Horizontal directions for camera-relative movement, with no lag or shake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Basis {
    /// The direction of movement when the stick is pushed up.
    pub forward: DVec3,
    /// The direction of movement when the stick is pushed right.
    pub right: DVec3,
}

impl Default for Basis {
    fn default() -> Self {
        Self { forward: DVec3::NEG_Z, right: DVec3::X }
    }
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
            forced_cut: false,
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
            listener: Listener::at(pose),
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

    /// The picking ray through a screen position. Shake does not move it.
    pub fn ray(&self, screen: DVec2) -> Ray {
        Ray::through(self.unshaken, &self.lens, self.aspect, screen)
    }

    /// The corners of the visible area on flat ground at height `y`, up to `range` metres away.
    /// They run anticlockwise from the screen's bottom left.
    pub fn footprint(&self, y: f64, range: f64) -> [DVec3; 4] {
        CORNERS.map(|corner| self.ray(corner.into()).level_within(y, range))
    }

    /// The corners of the near plane, in the world.
    pub fn near_corners(&self) -> [DVec3; 4] {
        self.lens.corners(self.lens.near, self.aspect).map(|corner| self.pose.to_world(corner))
    }
}
