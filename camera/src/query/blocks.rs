//! A world made of boxes, for trying a camera with no physics engine.

use glam::DVec3;

use super::{Hit, Layer, Overlap, SolidId, WorldQuery};
use crate::math::Cuboid;

/// A sphere cast that comes this close counts as a hit.
const HIT_TOLERANCE: f64 = 1e-9;
/// A hit on a face takes one step. Grazing an edge only halves the distance with each step.
const MAX_STEPS: usize = 48;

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

/// A sphere cast by Newton's method on the box's signed distance. That distance is convex along any
/// line, so a step never passes the first hit.
fn sweep(block: &Cuboid, from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
    let (direction, length) = (to - from).normalize_and_length();
    let mut distance = 0.0;
    for _ in 0..MAX_STEPS {
        let (to_surface, normal) = block.distance_and_normal(from + direction * distance);
        let closing = -normal.dot(direction);
        if closing <= 0.0 || length == 0.0 {
            return None;
        }
        if to_surface - radius <= HIT_TOLERANCE {
            return Some(Hit { distance, normal });
        }
        // Stop just short, so that a ray stays outside and gets the normal of the face that it hit.
        distance += (to_surface - radius - HIT_TOLERANCE / 2.0) / closing;
        if distance > length {
            return None;
        }
    }
    None
}
