//! Hiding a target's jumps from the stages that follow it.

use glam::DVec3;

use crate::cues::Target;
use crate::math::{Damper, Response};
use crate::query::Layer;
use crate::stages::Context;

/// A swapped target further away than this is cut to: a pan would be a blur.
const FURTHEST_PAN: f64 = 100.0;
/// A nearer offset than this has been absorbed.
const ABSORBED: f64 = 1e-7;

/// One camera's sight of one target. When the target is swapped, comes back or is corrected, the
/// jump becomes an offset that eases away, so stages only ever see a continuous path.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    last: Option<Sighting>,
    /// The offset, and the time that it takes to go.
    offset: Option<(Damper<DVec3>, f64)>,
}

#[derive(Clone, Copy, Debug)]
struct Sighting {
    /// `None` once the target has gone missing.
    id: Option<u64>,
    position: DVec3,
}

impl Track {
    /// Where stages should take the target to be, or `None` if the jump to it calls for a cut.
    #[inline(always)]
    pub(super) fn see(
        &mut self,
        target: &Target,
        retarget_s: f64,
        cx: &Context<'_>,
    ) -> Option<DVec3> {
        let last = self.last.replace(Sighting { id: Some(target.id), position: target.position });
        if let Some(last) = last.filter(|last| last.id != Some(target.id)) {
            let jump = target.position - target.velocity * cx.dt - last.position;
            if retarget_s == 0.0 || !can_pan(target, jump, cx) {
                return None;
            }
            self.absorb(jump, retarget_s);
        }
        let Some((offset, seconds)) = &mut self.offset else { return Some(target.position) };
        let offset = offset.trail(DVec3::ZERO, Response::Spring.over(*seconds), cx.dt);
        if offset.length() < ABSORBED {
            self.offset = None;
        }
        Some(target.position + offset)
    }

    /// How far from the real target stages take it to be.
    pub(super) fn offset(&self) -> Option<DVec3> {
        self.offset.as_ref().map(|(offset, _)| offset.gap())
    }

    pub(super) fn lose(&mut self) {
        self.last = self.last.map(|last| Sighting { id: None, ..last });
    }

    pub(super) fn correct(&mut self, by: DVec3, seconds: f64) {
        self.shift(by);
        self.absorb(by, seconds);
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.last = self.last.map(|last| Sighting { position: last.position + by, ..last });
    }

    #[cold]
    fn absorb(&mut self, jump: DVec3, seconds: f64) {
        let mut offset = self.offset.unwrap_or_default().0;
        offset.set_gap(offset.gap() - jump);
        self.offset = Some((offset, seconds));
    }
}

/// As with a blend, a wall in the way makes it a cut.
#[cold]
fn can_pan(to: &Target, jump: DVec3, cx: &Context<'_>) -> bool {
    let middle = to.point(0.5);
    jump.length() <= FURTHEST_PAN && cx.world().ray(middle - jump, middle, Layer::Solid).is_none()
}
