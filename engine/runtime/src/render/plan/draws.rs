//! Culling the frame's instances into runs of instanced draws.

use std::ops::Range;

use glam::{BVec4A, Vec3A};

use super::batches::{Batch, Shadow, Surface};
use super::boxes::FourBoxes;
use super::buckets::Buckets;
use super::frustum::Sight;
use super::instances::{Instances, Item};
use crate::gpu::DrawCall;
use crate::render::view::RenderView;

const OPAQUE: u32 = 255;
/// An entry has its opacity above this many bits of index.
const INDEX_BITS: u32 = 24;

/// Neighbouring calls that need no change of state between them.
pub(in crate::render) struct Run<State> {
    pub(in crate::render) state: State,
    /// Its part of [`Draws::calls`].
    pub(in crate::render) calls: Range<usize>,
}

/// Every draw of the frame, for all views and shadow maps.
#[derive(Default)]
pub(in crate::render) struct Draws {
    pub(in crate::render) surfaces: Vec<Run<Surface>>,
    pub(in crate::render) shadows: Vec<Run<Shadow>>,
    pub(in crate::render) calls: Vec<DrawCall>,
    /// Each is an instance's index, under 8 bits of opacity.
    pub(in crate::render) entries: Vec<u32>,
    /// What the view or shadow map in hand has found.
    solids: Buckets<Found>,
    see_through: Vec<Found>,
    drafts: Buckets<Draft>,
}

/// An instance that is to be drawn.
#[derive(Clone, Copy)]
struct Found {
    lot: Lot,
    entry: u32,
    distance: f32,
}

/// A batch's solid instances or its fading ones, whose shader cannot have its depth test first.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Lot(u32);

/// A draw that has its entries, but not yet its place among the calls.
#[derive(Clone, Copy)]
struct Draft {
    lot: Lot,
    first_entry: u32,
    entries: u32,
}

/// One view's question to the instances.
pub(super) struct Viewer<'a> {
    pub(super) view: &'a RenderView<'a>,
    pub(super) sight: Sight,
    pub(super) position: Vec3A,
}

impl Viewer<'_> {
    fn opacity(&self, item: &Item) -> u32 {
        let faded = item.fade.and_then(|id| self.view.faded.iter().find(|faded| faded.0 == id));
        ((item.opacity * faded.map_or(1.0, |faded| faded.1) * 255.0 + 0.5) as u32).min(OPAQUE)
    }
}

impl Found {
    fn index(&self) -> u32 {
        self.entry % (1 << INDEX_BITS)
    }
}

impl Lot {
    fn new(batch: u32, dithered: bool) -> Self {
        Self(2 * batch + u32::from(dithered))
    }

    fn count(instances: &Instances) -> usize {
        2 * instances.batches.len()
    }

    fn batch(self, instances: &Instances) -> &Batch {
        instances.batches.get(self.0 / 2)
    }

    fn is_dithered(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Draws {
    pub(super) fn clear(&mut self) {
        self.surfaces.clear();
        self.shadows.clear();
        self.calls.clear();
        self.entries.clear();
    }

    /// Adds what a view sees, and gives its opaque runs and its blended ones.
    pub(super) fn add_view(
        &mut self,
        instances: &Instances,
        viewer: &Viewer<'_>,
    ) -> [Range<usize>; 2] {
        self.find(instances, viewer);

        // Nearest first spares shading hidden pixels. Each gathering keeps what it can of that order.
        self.solids.sort(|found| band(found.distance));
        self.draft_solids(instances);
        self.drafts.gather(Lot::count(instances), |draft| {
            Lot::new(draft.lot.batch(instances).same_surface, draft.lot.is_dithered()).0
        });
        let opaque = self.add_surfaces(instances);

        self.see_through.sort_unstable_by(|a, b| {
            b.distance.total_cmp(&a.distance).then(a.index().cmp(&b.index()))
        });
        draft(&self.see_through, &mut self.drafts.items, &mut self.entries);
        [opaque, self.add_surfaces(instances)]
    }

    /// Adds the casters whose boxes pass `matters`, and gives their runs.
    pub(super) fn add_casters(
        &mut self,
        instances: &Instances,
        matters: impl Fn(&FourBoxes) -> BVec4A,
    ) -> Range<usize> {
        let found = &mut self.solids.items;
        found.clear();
        instances.boxes.select(matters, |index| {
            let item = &instances.items[index];
            if item.casts_shadow {
                let lot = Lot::new(item.batch, false);
                found.push(Found { lot, entry: index as u32, distance: 0.0 });
            }
        });
        self.draft_solids(instances);
        self.drafts.gather(instances.batches.len(), |draft| draft.lot.batch(instances).same_shadow);
        add_runs(&self.drafts.items, &mut self.calls, &mut self.shadows, |lot| {
            let batch = lot.batch(instances);
            (batch.shadow, batch.shadow_indices.clone(), batch.base_vertex)
        })
    }

    fn find(&mut self, instances: &Instances, viewer: &Viewer<'_>) {
        let (solids, see_through) = (&mut self.solids.items, &mut self.see_through);
        solids.clear();
        see_through.clear();
        let mut add = |index: usize, distance: f32| {
            let item = &instances.items[index];
            let opacity = viewer.opacity(item);
            if opacity > 0 && item.layers.meets(viewer.view.layers) {
                let lot = Lot::new(item.batch, !item.is_blended && opacity < OPAQUE);
                let list = if item.is_blended { &mut *see_through } else { &mut *solids };
                list.push(Found { lot, entry: opacity << INDEX_BITS | index as u32, distance });
            }
        };
        for &(index, distance_m) in &instances.weapons {
            add(index, -1.0 / distance_m);
        }
        // Things sort by their far side, so that the ground comes after what stands on it.
        instances.boxes.select(
            |boxes| viewer.sight.may_touch(boxes),
            |index| {
                let (center, half_size) = instances.boxes.get(index);
                add(index, ((center - viewer.position).abs() + half_size).length());
            },
        );
    }

    /// Makes one draft of each lot.
    fn draft_solids(&mut self, instances: &Instances) {
        self.solids.gather(Lot::count(instances), |found| found.lot.0);
        draft(&self.solids.items, &mut self.drafts.items, &mut self.entries);
    }

    fn add_surfaces(&mut self, instances: &Instances) -> Range<usize> {
        add_runs(&self.drafts.items, &mut self.calls, &mut self.surfaces, |lot| {
            let batch = lot.batch(instances);
            let surface = Surface { dithered: lot.is_dithered(), ..batch.surface };
            (surface, batch.indices.clone(), batch.base_vertex)
        })
    }
}

/// One of 16 bands in each doubling of distance, from 1/8 m to 8 km. A weapon is in the first.
fn band(distance: f32) -> u8 {
    // The bits of a positive float are close to its logarithm.
    let sixteenths = |distance: f32| distance.to_bits() >> (f32::MANTISSA_DIGITS - 1 - 4);
    (sixteenths(distance.max(0.125)) - sixteenths(0.125)).min(255) as u8
}

/// Replaces `drafts` with one for each stretch of `found` that is of one lot.
fn draft(found: &[Found], drafts: &mut Vec<Draft>, entries: &mut Vec<u32>) {
    let mut first_entry = entries.len() as u32;
    entries.extend(found.iter().map(|found| found.entry));
    drafts.clear();
    for same in found.chunk_by(|a, b| a.lot == b.lot) {
        drafts.push(Draft { lot: same[0].lot, first_entry, entries: same.len() as u32 });
        first_entry += same.len() as u32;
    }
}

/// Makes a call of each draft, in runs of one state. `describe` gives a lot's state, indices and
/// base vertex.
fn add_runs<State: PartialEq>(
    drafts: &[Draft],
    calls: &mut Vec<DrawCall>,
    runs: &mut Vec<Run<State>>,
    describe: impl Fn(Lot) -> (State, Range<u32>, i32),
) -> Range<usize> {
    let first = runs.len();
    for &Draft { lot, first_entry, entries } in drafts {
        let (state, indices, base_vertex) = describe(lot);
        calls.push(DrawCall::new(indices, base_vertex, first_entry..first_entry + entries));
        match runs[first..].last_mut().filter(|run| run.state == state) {
            Some(run) => run.calls.end = calls.len(),
            None => runs.push(Run { state, calls: calls.len() - 1..calls.len() }),
        }
    }
    first..runs.len()
}
