//! The world after a `shift_origin` event (a floating origin).

use glam::DVec3;
use sightline_camera::query::{Hit, Layer, Overlap, SolidId, WorldQuery};

pub(super) struct ShiftedWorld<'a> {
    pub(super) world: &'a dyn WorldQuery,
    pub(super) by: DVec3,
}

impl WorldQuery for ShiftedWorld<'_> {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        self.world.sweep(from - self.by, to - self.by, radius, layer)
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        self.world.overlap(center - self.by, radius, layer)
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        self.world.fadeables(from - self.by, to - self.by, radius, found);
    }
}
