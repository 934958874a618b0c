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
    /// The last frame's, unless a clip was playing.
    basis: Option<Basis>,
    /// The last heading and up vector, and the basis that they gave.
    cache: Option<([DVec3; 2], Basis)>,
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
        let current = match (self.cache, shot.heading) {
            (Some((inputs, basis)), Some(heading)) if inputs == [heading, up] => basis,
            _ => self.compute(shot, up),
        };
        let jumps = |last: Basis| {
            last.forward.angle_between(current.forward) > MIN_LOCK_ANGLE_DEG.to_radians()
        };
        if changed && self.locked_stick.is_none() && self.basis.is_some_and(jumps) {
            self.locked_stick = Some(frame.look.movement);
        }
        self.locked_stick = self
            .locked_stick
            .filter(|stick| !has_look_input && frame.look.is_movement_held(*stick));
        let locked = self.basis.filter(|_| self.locked_stick.is_some());
        let basis = locked.unwrap_or(current);
        self.basis = (locked.is_some() || !shot.status.plays_clip).then_some(basis);
        basis
    }

    fn compute(&mut self, shot: &Shot, up: DVec3) -> Basis {
        let right_of =
            |forward: DVec3| Some(forward.cross(up)).filter(|it| it.length_squared() > 1e-12);
        let from_heading = shot.heading.and_then(right_of);
        // When the camera looks straight down, forward is toward the top of the screen.
        let right = from_heading
            .or_else(|| right_of(shot.pose.forward()))
            .unwrap_or_else(|| shot.pose.right());
        let right = right.normalize_or(DVec3::X);
        let basis = Basis { forward: up.cross(right), right };
        self.cache = from_heading.and(shot.heading).map(|heading| ([heading, up], basis));
        basis
    }
}
