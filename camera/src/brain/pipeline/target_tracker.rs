//! Smooths jumps in a target's position, so that stages see a continuous path.
//!
//! When a target is replaced, comes back, or is corrected by a server, the jump is stored as an
//! offset from its real position. A critically damped spring then takes that offset to zero.

use glam::DVec3;

use crate::cues::Target;
use crate::math::{Damper, Response};
use crate::query::Layer;
use crate::stages::Context;

/// The camera cuts to a new target that is further away than this, since a pan would be a blur.
const MAX_PAN_DISTANCE: f64 = 100.0;
/// An offset shorter than this is dropped.
const MIN_OFFSET: f64 = 1e-7;

/// One camera's record of one target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TargetTracker {
    last: Option<LastSeen>,
    offset: Option<Offset>,
}

#[derive(Clone, Copy, Debug)]
struct LastSeen {
    /// `None` once the target has gone missing.
    id: Option<u64>,
    position: DVec3,
}

#[derive(Clone, Copy, Debug)]
struct Offset {
    spring: Damper<DVec3>,
    damping_s: f64,
}

impl TargetTracker {
    /// The position that stages should use, or `None` if the camera must cut to the target.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        target: &Target,
        retarget_s: f64,
        cx: &Context<'_>,
    ) -> Option<DVec3> {
        let last = self.last.replace(LastSeen { id: Some(target.id), position: target.position });
        if let Some(last) = last.filter(|last| last.id != Some(target.id)) {
            let jump = target.position - target.velocity * cx.dt - last.position;
            if retarget_s == 0.0 || !can_pan(target, jump, cx) {
                return None;
            }
            self.absorb(jump, retarget_s);
        }
        let Some(Offset { spring, damping_s }) = &mut self.offset else {
            return Some(target.position);
        };
        let offset = spring.trail(DVec3::ZERO, Response::Spring.over(*damping_s), cx.dt);
        if offset.length() < MIN_OFFSET {
            self.offset = None;
        }
        Some(target.position + offset)
    }

    /// From the real target to the position that stages use, while a jump is being smoothed.
    pub(super) fn offset(&self) -> Option<DVec3> {
        self.offset.as_ref().map(|offset| offset.spring.gap())
    }

    /// Makes the next target count as a new one, even with the same id.
    pub(super) fn mark_lost(&mut self) {
        if let Some(last) = &mut self.last {
            last.id = None;
        }
    }

    /// Smooths a network correction over `damping_s`.
    pub(super) fn correct(&mut self, by: DVec3, damping_s: f64) {
        self.shift(by);
        self.absorb(by, damping_s);
    }

    /// Follows a warp or an origin shift, with no smoothing.
    pub(super) fn shift(&mut self, by: DVec3) {
        if let Some(last) = &mut self.last {
            last.position += by;
        }
    }

    /// Adds a jump to the offset, keeping the spring's velocity.
    #[cold]
    fn absorb(&mut self, jump: DVec3, damping_s: f64) {
        let mut spring = self.offset.map(|offset| offset.spring).unwrap_or_default();
        spring.set_gap(spring.gap() - jump);
        self.offset = Some(Offset { spring, damping_s });
    }
}

/// A pan must be short, and must not pass through a wall.
#[cold]
fn can_pan(to: &Target, jump: DVec3, cx: &Context<'_>) -> bool {
    let center = to.point(0.5);
    jump.length() <= MAX_PAN_DISTANCE
        && cx.world().ray(center - jump, center, Layer::Solid).is_none()
}
