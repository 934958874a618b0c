//! Counts a camera's world queries, for profilers and budgets.

use std::cell::Cell;

use glam::DVec3;

use super::{Hit, Layer, Overlap, SolidId, WorldQuery};

/// Passes queries of every kind on to another world, and counts them.
pub struct CountingWorld<'a> {
    world: &'a dyn WorldQuery,
    queries: Cell<u32>,
}

impl<'a> CountingWorld<'a> {
    /// Starts from 0.
    pub fn new(world: &'a dyn WorldQuery) -> Self {
        Self { world, queries: Cell::new(0) }
    }

    /// The number of queries since the last call.
    pub fn take_count(&self) -> u32 {
        self.queries.take()
    }

    fn counted(&self) -> &dyn WorldQuery {
        self.queries.set(self.queries.get().saturating_add(1));
        self.world
    }
}

impl WorldQuery for CountingWorld<'_> {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        self.counted().sweep(from, to, radius, layer)
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        self.counted().overlap(center, radius, layer)
    }

    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        self.counted().ray(from, to, layer)
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        self.counted().fadeables(from, to, radius, found);
    }
}
