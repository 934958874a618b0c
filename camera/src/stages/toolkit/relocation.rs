//! Cuts or eases when the place that a camera stands on jumps, as when a game replaces a path.
//!
//! It follows the 30-degree rule of film editing. A move that changes the view of the subject enough
//! is flagged as a cut. A smaller one would look like a glitch (a jump cut), so it goes into an
//! offset that a spring removes.

use glam::DVec3;

use crate::math::{Damper, JumpDetector, JumpThreshold, Response};
use crate::query::Layer;
use crate::stages::{Context, Shot};

/// The smallest move that counts as a jump, in metres.
const JUMP: JumpThreshold = JumpThreshold { speed: 3.0, size: 0.02 };
/// A cut must move the camera this far round its subject.
const MIN_CUT_DEG: f64 = 33.0;
/// Or it must change the distance to the subject by this factor.
const MIN_CUT_RATIO: f64 = 1.5;
/// With no subject, it must move the camera this far.
const MIN_CUT_DISTANCE: f64 = 3.0;
/// How long a smaller jump takes to ease out.
const EASE_S: f64 = 1.0;

/// Hides the jumps in a body's position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Relocation {
    jumps: JumpDetector,
    offset: Damper<DVec3>,
}

impl Relocation {
    /// Whether moving the camera `from` one place `to` another changes the shot enough for a cut.
    pub fn makes_a_cut(from: DVec3, to: DVec3, shot: &Shot) -> bool {
        let Some(focus) = shot.focus else { return from.distance(to) > MIN_CUT_DISTANCE };
        let [before, after] = [from - focus, to - focus];
        before.angle_between(after).to_degrees() > MIN_CUT_DEG
            || before.length().max(after.length())
                > MIN_CUT_RATIO * before.length().min(after.length())
    }

    /// Whether a move of the camera's place by `distance` in this step is a jump, and not continuous
    /// motion. Call it on every step.
    pub fn is_jump(&mut self, distance: f64, dt: f64) -> bool {
        self.jumps.step(distance, JUMP, dt)
    }

    /// Places the camera at `position`, which has jumped by `jump` in this step. It flags a cut, or
    /// eases the jump out. It never eases through a wall.
    pub fn place(&mut self, position: DVec3, jump: DVec3, shot: &mut Shot, cx: &Context<'_>) {
        if jump != DVec3::ZERO {
            let from = position - jump + self.offset.gap();
            self.offset.set_gap(from - position);
            shot.cut |= Self::makes_a_cut(from, position, shot)
                || cx.world().ray(from, position, Layer::Solid).is_some();
        }
        if shot.cut {
            self.offset = Damper::default();
        }
        shot.pose.position =
            position + self.offset.trail(DVec3::ZERO, Response::Spring.over(EASE_S), cx.dt);
    }
}
