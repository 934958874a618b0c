//! Where the player's room is in the world, and the few ways in which it may move.

use glam::{DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::head::Head;
use super::walls;
use crate::cues::{Frame, Target};
use crate::math::{Angles, Pose, wrap_deg};
use crate::query::WorldQuery;
use crate::view::View;

const FADE_OUT_S: f64 = 0.08;
const FADE_IN_S: f64 = 0.2;
const VIGNETTE_S: f64 = 0.15;
/// A stick turns at this tilt, and must come back within the second before it turns again.
const TURN_TILT: (f64, f64) = (0.7, 0.3);
const GLIDE_TILT: f64 = 0.4;

/// How far one flick of the stick turns.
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
    /// How far a snap turn goes.
    pub snap_turn: SnapTurn,
    /// Whether the edge of the picture darkens while the room moves.
    pub vignette: bool,
    /// Whether recentring raises the eyes to [`PlaySpace::STANDING_EYES_M`].
    pub seated: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { snap_turn: SnapTurn::default(), vignette: true, seated: false }
    }
}

/// The player's room, carried through the world on a floor that the game moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlaySpace {
    /// The player's choices.
    pub settings: Settings,
    /// The floor's id, once there has been an update.
    floor_id: Option<u64>,
    floor: DVec3,
    /// The point of the room that is on the floor's.
    pivot: DVec3,
    yaw_deg: f64,
    /// Where the head last was in the open.
    open: DVec3,
    fade: f64,
    vignette: f64,
    is_stick_out: bool,
    has_turned: bool,
    is_recentring: bool,
    cut: bool,
}

/// Moving the room.
impl PlaySpace {
    /// How high a seated player's eyes are put.
    pub const STANDING_EYES_M: f64 = 1.65;

    /// Takes a stick's tilt to the right, each frame. A flick turns at once, about the head.
    pub fn snap_turn(&mut self, tilt: f64, head: &Head) {
        if tilt.abs() < TURN_TILT.1 {
            self.is_stick_out = false;
        } else if tilt.abs() > TURN_TILT.0 && !std::mem::replace(&mut self.is_stick_out, true) {
            let (head, by_deg) =
                (head.pose().position, -tilt.signum() * self.settings.snap_turn.degrees());
            self.pivot = head - DQuat::from_rotation_y(-by_deg.to_radians()) * (head - self.pivot);
            (self.yaw_deg, self.has_turned) = (wrap_deg(self.yaw_deg + by_deg), true);
        }
    }

    /// The level direction in which a stick leads, from where the head faces. It has length 1 or
    /// 0, because it is a change of speed that the inner ear misses.
    pub fn glide(&self, stick: DVec2, head: &Head) -> DVec3 {
        let facing = Angles::new(self.yaw_deg + yaw_deg(head.pose().rotation), 0.0).rotation();
        let way = facing * DVec3::new(stick.x, 0.0, -stick.y);
        if stick.length() > GLIDE_TILT { way.normalize_or_zero() } else { DVec3::ZERO }
    }

    /// Under a fade, puts the head over the floor's point and faces it the floor's way.
    pub fn recentre(&mut self) {
        self.is_recentring = true;
    }

    /// Carries the room with `floor`, rigidly. A floor with a new `id` is a teleport: the room stays
    /// until the picture is black, and then lands with the head over the floor's point.
    pub fn update(&mut self, floor: &Target, head: &Head, frame: &Frame<'_>) {
        let (head, dt) = (head.pose(), frame.seconds().0);
        if !floor.is_sound() || !head.is_finite() {
            return;
        }
        let mut jumps = self.floor_id.is_none();
        if jumps {
            self.yaw_deg = yaw_deg(floor.rotation);
        } else if self.floor_id != Some(floor.id) || self.is_recentring {
            self.fade = (self.fade + dt / FADE_OUT_S).min(1.0);
            jumps = self.fade == 1.0;
            if jumps {
                self.land(floor, head);
            }
        } else {
            self.fade = (self.fade - dt / FADE_IN_S).max(0.0);
        }
        if jumps || self.floor_id == Some(floor.id) {
            (self.floor_id, self.floor) = (Some(floor.id), floor.position);
        }
        self.cut = std::mem::take(&mut self.has_turned) || jumps;

        let narrows = self.settings.vignette && floor.velocity != DVec3::ZERO;
        let step = if narrows { dt } else { -dt } / VIGNETTE_S;
        self.vignette = (self.vignette + step).clamp(0.0, 1.0);
        let at = self.place(head).position;
        if jumps || !walls::is_beyond(self.open, at, frame.world) {
            self.open = at;
        }
    }

    fn land(&mut self, floor: &Target, head: Pose) {
        self.pivot = head.position.with_y(self.pivot.y);
        if std::mem::take(&mut self.is_recentring) {
            self.yaw_deg = wrap_deg(yaw_deg(floor.rotation) - yaw_deg(head.rotation));
            let shortfall_m = Self::STANDING_EYES_M - head.position.y;
            self.pivot.y = if self.settings.seated { -shortfall_m } else { 0.0 };
        }
    }
}

/// Seeing from it.
impl PlaySpace {
    /// A tracked pose, such as a hand's, in the world.
    pub fn place(&self, tracked: Pose) -> Pose {
        let position = self.floor + self.rotation() * (tracked.position - self.pivot);
        Pose::new(position, self.rotation() * tracked.rotation)
    }

    /// Turns the room's directions into the world's.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw_deg.to_radians())
    }

    /// What each eye sees. It changes nothing, so call it just before drawing, with the freshest head.
    pub fn views(&self, head: &Head, world: &dyn WorldQuery) -> [View; 2] {
        let views = head.eyes.map(|eye| View::new(self.place(eye.pose), eye.lens, eye.aspect));
        let is_beyond = walls::is_beyond(self.open, self.place(head.pose()).position, world);
        // Both eyes darken together: one dark eye is worse than none.
        let darkness = views.iter().map(|view| walls::darkness(view, world));
        let fade = darkness.fold(self.fade.max(is_beyond.into()), f64::max);
        views.map(|view| View { fade, cut: self.cut, avatar_opacity: 0.0, ..view })
    }

    /// How much to darken the edge of the picture, from 0 to 1.
    pub fn vignette(&self) -> f64 {
        self.vignette
    }

    /// Whether the room jumped or turned in the last update.
    pub fn is_cut(&self) -> bool {
        self.cut
    }
}

fn yaw_deg(rotation: DQuat) -> f64 {
    Angles::with_roll(rotation).0.yaw_deg
}
