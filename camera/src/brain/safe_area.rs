//! Eases a change of the safe area, so that a panel that opens does not make the view jump.

use glam::DVec4;

use crate::cues::SafeArea;
use crate::math::{Damper, Response};

/// How long a change takes.
const CHANGE_S: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EasedSafeArea {
    /// What the stages see.
    pub(super) area: SafeArea,
    edges: Damper<DVec4>,
}

impl EasedSafeArea {
    /// Steps toward `wanted`. With no earlier view to ease from, it starts there.
    #[inline(never)]
    pub(super) fn follow(&mut self, wanted: &SafeArea, has_view: bool, dt: f64) {
        if has_view && *wanted == self.area {
            return;
        }
        let edges = |area: &SafeArea| DVec4::new(area.left, area.right, area.top, area.bottom);
        if has_view && self.area == SafeArea::WHOLE {
            self.edges = Damper::at(DVec4::ZERO);
        }
        let damping = Response::Spring.over(if has_view { CHANGE_S } else { 0.0 });
        let [left, right, top, bottom] = self.edges.approach(edges(wanted), damping, dt).to_array();
        self.area = SafeArea { left, right, top, bottom };
    }
}
