//! Where the movement stick leads.

use glam::{DVec2, DVec3};

use crate::cues::Look;
use crate::stages::Shot;
use crate::view::Basis;

/// A change of camera that turns the basis by less than this has not moved it from under the stick.
const JUMP_DEG: f64 = 10.0;

/// Keeps a held stick's direction in the world when the camera changes under it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heading {
    /// The stick as it was at the change.
    held: Option<DVec2>,
    basis: Option<Basis>,
    /// The last heading and up, and the basis that they gave.
    derived: Option<([DVec3; 2], Basis)>,
}

impl Heading {
    /// `changed` says that the picture cut, or went to a camera that faces its own way; `looking`,
    /// that the player is turning the camera, and so has their bearings.
    #[inline]
    pub(super) fn step(
        &mut self,
        shot: &Shot,
        up: DVec3,
        look: &Look,
        changed: bool,
        looking: bool,
    ) -> Basis {
        // A heading seldom changes, and its basis costs a square root.
        let fresh = match (self.derived, shot.heading) {
            (Some((from, basis)), Some(heading)) if from == [heading, up] => basis,
            _ => self.derive(shot, up),
        };
        let jumps = |last: Basis| last.forward.angle_between(fresh.forward) > JUMP_DEG.to_radians();
        if changed && self.held.is_none() && self.basis.is_some_and(jumps) {
            self.held = Some(look.movement);
        }
        self.held = self.held.filter(|held| !looking && look.still_holds(*held));
        let kept = self.basis.filter(|_| self.held.is_some());
        *self.basis.insert(kept.unwrap_or(fresh))
    }

    fn derive(&mut self, shot: &Shot, up: DVec3) -> Basis {
        let across =
            |forward: DVec3| Some(forward.cross(up)).filter(|it| it.length_squared() > 1e-12);
        let from_heading = shot.heading.and_then(across);
        // Looking straight down, forward is toward the top of the picture.
        let right = from_heading
            .or_else(|| across(shot.pose.forward()))
            .unwrap_or_else(|| shot.pose.right());
        let right = right.normalize_or(DVec3::X);
        let basis = Basis { forward: up.cross(right), right };
        self.derived = from_heading.and(shot.heading).map(|heading| ([heading, up], basis));
        basis
    }
}
