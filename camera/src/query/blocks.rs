//! A world made of boxes, for trying a camera with no physics engine.

use glam::DVec3;

use super::convex::sweep_convex;
use super::{Hit, Layer, Overlap, SolidId, WorldQuery};
use crate::math::Cuboid;

/// A sphere cast that comes this close counts as a hit.
const HIT_TOLERANCE: f64 = 1e-9;

/// A world made of boxes. It has no broad phase, so every query tests every box.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Blocks {
    /// Walls and floors.
    pub solid: Vec<Cuboid>,
    /// Boxes that fade when they hide the subject. Each one's [`SolidId`] is its index.
    pub fadeable: Vec<Cuboid>,
}

impl Blocks {
    /// A world of solid boxes.
    pub fn new(solid: impl IntoIterator<Item = Cuboid>) -> Self {
        Self { solid: solid.into_iter().collect(), fadeable: Vec::new() }
    }

    fn on(&self, layer: Layer) -> &[Cuboid] {
        if layer == Layer::Fadeable { &self.fadeable } else { &self.solid }
    }
}

impl WorldQuery for Blocks {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        let hits = self.on(layer).iter().filter_map(|block| sweep(block, from, to, radius));
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        (self.on(layer).iter().map(|block| block.distance_and_normal(center)))
            .map(|(distance, normal)| Overlap { depth: radius - distance, normal })
            .filter(|overlap| overlap.depth > HIT_TOLERANCE)
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        for (id, block) in (0..).zip(&self.fadeable) {
            if block.distance(from) < radius || sweep(block, from, to, radius).is_some() {
                found(SolidId(id));
            }
        }
    }
}

fn sweep(block: &Cuboid, from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
    sweep_convex(|point| block.distance_and_normal(point), from, to, radius)
}
