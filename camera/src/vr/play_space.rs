//! The tracking space's place in the world, and comfortable VR locomotion.
//!
//! It avoids acceleration and smooth rotation, which cause motion sickness. Turns are instant (snap
//! turn), teleports happen under a fade to black (blink), and smooth movement has a constant speed
//! and a vignette.

use glam::{DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::head::Head;
use super::walls;
use crate::cues::{Frame, Target};
use crate::math::{Angles, Pose, wrap_deg};
use crate::query::WorldQuery;
use crate::view::{Listener, View};

const FADE_OUT_S: f64 = 0.08;
const FADE_IN_S: f64 = 0.2;
const VIGNETTE_S: f64 = 0.15;
/// The stick deflection that triggers a snap turn.
const TURN_TILT: f64 = 0.7;
/// The stick must return within this before it can turn again.
const REARM_TILT: f64 = 0.3;
/// The stick deflection that starts smooth movement.
const MOVE_TILT: f64 = 0.4;

/// The angle of one snap turn.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SnapTurn {
    /// 30°.
    #[default]
    Thirty,
    /// 40°.
    Forty,
}

impl SnapTurn {
    /// The angle.
    pub const fn degrees(self) -> f64 {
        match self {
            Self::Thirty => 30.0,
            Self::Forty => 40.0,
        }
    }
}

/// One player's comfort settings.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The angle of a snap turn.
    pub snap_turn: SnapTurn,
    /// Whether the edge of the view darkens while the play space moves.
    pub vignette: bool,
    /// Whether recentring raises the eyes to [`PlaySpace::STANDING_EYES_M`].
    pub seated: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { snap_turn: SnapTurn::default(), vignette: true, seated: false }
    }
}

/// The player's tracking space. It is attached to a floor target that the game moves.
#[doc(alias("XROrigin", "TrackingSpace"))]
#[derive(Clone, Copy, Debug, Default)]
pub struct PlaySpace {
    /// The player's comfort settings.
    pub settings: Settings,
    /// The floor's id. It is `None` before the first update.
    floor_id: Option<u64>,
    floor: DVec3,
    /// The point in tracking space that is placed at the floor's position.
    pivot: DVec3,
    yaw_deg: f64,
    /// The head's last position that was not behind a wall.
    last_free_position: DVec3,
    fade: f64,
    vignette: f64,
    is_stick_out: bool,
    has_turned: bool,
    is_recentring: bool,
    cut: bool,
}

/// Locomotion.
impl PlaySpace {
    /// The eye height that a seated player is raised to.
    pub const STANDING_EYES_M: f64 = 1.65;

    /// Call it on each frame with the stick's deflection to the right. A flick turns at once, about
    /// the head.
    pub fn snap_turn(&mut self, tilt: f64, head: &Head) {
        if tilt.abs() < REARM_TILT {
            self.is_stick_out = false;
        } else if tilt.abs() > TURN_TILT && !self.is_stick_out {
            self.is_stick_out = true;
            let head = head.pose().position;
            let by_deg = -tilt.signum() * self.settings.snap_turn.degrees();
            self.pivot = head - DQuat::from_rotation_y(-by_deg.to_radians()) * (head - self.pivot);
            self.yaw_deg = wrap_deg(self.yaw_deg + by_deg);
            self.has_turned = true;
        }
    }

    /// The horizontal direction of smooth movement for a stick, relative to where the head faces.
    /// Its length is 1 or 0, because acceleration causes motion sickness and a constant speed does
    /// not.
    pub fn glide(&self, stick: DVec2, head: &Head) -> DVec3 {
        let facing = Angles::new(self.yaw_deg + yaw_deg(head.pose().rotation), 0.0).rotation();
        let direction = facing * DVec3::new(stick.x, 0.0, -stick.y);
        if stick.length() > MOVE_TILT { direction.normalize_or_zero() } else { DVec3::ZERO }
    }

    /// Fades to black, moves the head over the floor's position, and turns it to the floor's yaw.
    pub fn recentre(&mut self) {
        self.is_recentring = true;
    }

    /// Moves the play space rigidly with `floor`. A new `id` is a teleport: the play space stays
    /// until the view has faded to black, and then jumps so that the head is over the floor's
    /// position.
    pub fn update(&mut self, floor: &Target, head: &Head, frame: &Frame<'_>) {
        let head = head.pose();
        let dt = frame.seconds().0;
        if !floor.is_valid() || !head.is_finite() {
            return;
        }
        let mut jumps = self.floor_id.is_none();
        if jumps {
            self.yaw_deg = yaw_deg(floor.rotation);
        } else if self.floor_id != Some(floor.id) || self.is_recentring {
            self.fade = (self.fade + dt / FADE_OUT_S).min(1.0);
            jumps = self.fade == 1.0;
            if jumps {
                self.teleport(floor, head);
            }
        } else {
            self.fade = (self.fade - dt / FADE_IN_S).max(0.0);
        }
        if jumps || self.floor_id == Some(floor.id) {
            self.floor_id = Some(floor.id);
            self.floor = floor.position;
        }
        self.cut = std::mem::take(&mut self.has_turned) || jumps;

        let has_vignette = self.settings.vignette && floor.velocity != DVec3::ZERO;
        let step = if has_vignette { dt } else { -dt } / VIGNETTE_S;
        self.vignette = (self.vignette + step).clamp(0.0, 1.0);
        let at = self.place(head).position;
        if jumps || !walls::is_behind_wall(self.last_free_position, at, frame.world) {
            self.last_free_position = at;
        }
    }

    fn teleport(&mut self, floor: &Target, head: Pose) {
        self.pivot = head.position.with_y(self.pivot.y);
        if std::mem::take(&mut self.is_recentring) {
            self.yaw_deg = wrap_deg(yaw_deg(floor.rotation) - yaw_deg(head.rotation));
            let shortfall_m = Self::STANDING_EYES_M - head.position.y;
            self.pivot.y = if self.settings.seated { -shortfall_m } else { 0.0 };
        }
    }
}

/// Views and tracked poses.
impl PlaySpace {
    /// Converts a tracked pose, such as a hand's, to world space.
    pub fn place(&self, tracked: Pose) -> Pose {
        let position = self.floor + self.rotation() * (tracked.position - self.pivot);
        Pose::new(position, self.rotation() * tracked.rotation)
    }

    /// The rotation from tracking space to world space.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw_deg.to_radians())
    }

    /// Each eye's view. It changes no state, so call it just before drawing, with the latest head
    /// pose. Both have the same listener, which is the head.
    pub fn views(&self, head: &Head, world: &dyn WorldQuery) -> [View; 2] {
        let views = head.eyes.map(|eye| View::new(self.place(eye.pose), eye.lens, eye.aspect));
        let listener = Listener::at(self.place(head.pose()));
        let is_behind_wall =
            walls::is_behind_wall(self.last_free_position, listener.pose.position, world);
        // Fade both eyes equally, because a difference between them is uncomfortable.
        let wall_fades = views.iter().map(|view| walls::fade(view, world));
        let fade = wall_fades.fold(self.fade.max(is_behind_wall.into()), f64::max);
        views.map(|view| View { fade, cut: self.cut, avatar_opacity: 0.0, listener, ..view })
    }

    /// The strength of the comfort vignette, from 0 to 1.
    pub fn vignette(&self) -> f64 {
        self.vignette
    }

    /// Whether the play space jumped or turned in the last update.
    pub fn is_cut(&self) -> bool {
        self.cut
    }
}

fn yaw_deg(rotation: DQuat) -> f64 {
    Angles::with_roll(rotation).0.yaw_deg
}
