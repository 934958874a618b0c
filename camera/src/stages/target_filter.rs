//! Smooths jumps in a target that a stage reads by name.
//!
//! The brain does this for a camera's `follow` and `look_at` targets. A small jump becomes an offset
//! that a critically damped spring removes. A large one is reported, so that the stage can cut.

use glam::DVec3;

use crate::cues::{Cue, Name, Target};
use crate::math::{Damper, Response, TurnSmoother};
use crate::report::Fault;
use crate::stages::Context;

/// A jump up to this long is eased, and a longer one is a cut.
const MAX_EASED_DISTANCE: f64 = 0.75;
/// A target that the game has warped has jumped if it is this far from where it should be.
const MIN_WARP_DISTANCE: f64 = 0.1;
/// So has any target that moves this much faster than its velocity says, in metres a second, and
/// further than [`MAX_EASED_DISTANCE`].
const MAX_SPEED_ERROR: f64 = 30.0;
const EASE_S: f64 = 0.6;

/// One target, with its changes of entity, its corrections and its changes of height or pose smoothed out.
#[derive(Clone, Copy, Debug, Default)]
pub struct TargetFilter {
    /// The target's id and position in the last step.
    last: Option<(u64, DVec3)>,
    offset: Damper<DVec3>,
    height: Damper<f64>,
    turn: TurnSmoother,
}

impl TargetFilter {
    /// Returns the target to frame, and whether it has jumped so far that the camera must cut.
    ///
    /// # Errors
    ///
    /// As [`Context::target`].
    pub fn step(&mut self, name: &Name, cx: &Context<'_>) -> Result<(Target, bool), Fault> {
        let mut target = *cx.target(name)?;
        let jump = self.last.map_or(DVec3::ZERO, |last| jump_since(last, &target, name, cx));
        let must_cut = jump.length() > MAX_EASED_DISTANCE;
        if must_cut {
            *self = Self::default();
        } else {
            self.offset.set_gap(self.offset.gap() - jump);
        }
        self.last = Some((target.id, target.position));
        let damping = Response::Spring.over(EASE_S);
        target.position += self.offset.trail(DVec3::ZERO, damping, cx.dt);
        target.height = self.height.follow(target.height, damping, cx.dt);
        target.rotation = self.turn.step(target.rotation, TurnSmoother::TARGET, 1.0, cx.dt);
        Ok((target, must_cut))
    }

    /// Moves the stored position. Call it from [`Stage::shift`](crate::stages::Stage::shift).
    pub fn shift(&mut self, by: DVec3) {
        if let Some((_, position)) = &mut self.last {
            *position += by;
        }
    }
}

/// The part of a target's move in this step that is not motion.
fn jump_since(
    (id, position): (u64, DVec3),
    target: &Target,
    name: &Name,
    cx: &Context<'_>,
) -> DVec3 {
    let error = target.position - target.velocity * cx.dt - position;
    let is_announced = cx.cues().events().iter().any(|event| match event {
        Cue::Correction { target, .. } => target == name,
        Cue::Warp { target, .. } => target == name && error.length() > MIN_WARP_DISTANCE,
        _ => false,
    });
    let is_too_fast = error.length() > MAX_EASED_DISTANCE.max(MAX_SPEED_ERROR * cx.dt);
    if id != target.id || is_announced || is_too_fast { error } else { DVec3::ZERO }
}
