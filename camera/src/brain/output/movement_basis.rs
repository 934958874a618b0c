//! The directions for camera-relative movement.
//!
//! If the camera changes while the movement stick is held, the old directions are kept until the
//! stick is released or turned. Otherwise a cut to the reverse angle would turn the character round.
//! A clip's directions are never kept: a player who skips a cutscene by moving did not choose them.

use glam::{DVec2, DVec3};

use crate::stages::{FrameContext, Shot};
use crate::view::Basis;

/// A change of camera that turns the basis by less than this takes effect at once.
const MIN_LOCK_ANGLE_DEG: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MovementBasis {
    /// While the basis is locked, the stick's position at the change of camera.
    locked_stick: Option<DVec2>,
    /// The last frame's result.
    basis: Basis,
    /// Whether there is one that the player chose, and no clip did.
    may_lock: bool,
    /// The live camera's own basis, and the heading and up vector that gave it.
    current: Basis,
    heading_and_up: Option<[DVec3; 2]>,
}

impl MovementBasis {
    /// `changed` says that the view cut or changed camera. Look input ends the lock, since a player
    /// who turns the camera knows which way it faces.
    #[inline]
    pub(super) fn update(
        &mut self,
        shot: &Shot,
        frame: &FrameContext<'_>,
        changed: bool,
        has_look_input: bool,
    ) -> Basis {
        let up = frame.cues.up();
        // A heading seldom changes, and its basis costs a square root.
        if shot.heading.is_none_or(|heading| self.heading_and_up != Some([heading, up])) {
            self.compute(shot, up);
        }
        if changed || self.locked_stick.is_some() {
            self.update_lock(frame, has_look_input);
        }
        if self.locked_stick.is_none() {
            self.basis = self.current;
            self.may_lock = !shot.status.plays_clip;
        }
        self.basis
    }

    #[cold]
    fn update_lock(&mut self, frame: &FrameContext<'_>, has_look_input: bool) {
        let turn = self.basis.forward.angle_between(self.current.forward);
        let jumps = self.may_lock && turn > MIN_LOCK_ANGLE_DEG.to_radians();
        self.locked_stick = (self.locked_stick.or(jumps.then_some(frame.look.movement)))
            .filter(|stick| !has_look_input && frame.look.is_movement_held(*stick));
    }

    fn compute(&mut self, shot: &Shot, up: DVec3) {
        let right_of =
            |forward: DVec3| Some(forward.cross(up)).filter(|it| it.length_squared() > 1e-12);
        let from_heading = shot.heading.and_then(right_of);
        // When the camera looks straight down, forward is toward the top of the screen.
        let right = from_heading
            .or_else(|| right_of(shot.pose.forward()))
            .unwrap_or_else(|| shot.pose.right());
        let right = right.normalize_or(DVec3::X);
        self.current = Basis { forward: up.cross(right), right };
        self.heading_and_up = from_heading.and(shot.heading).map(|heading| [heading, up]);
    }
}
