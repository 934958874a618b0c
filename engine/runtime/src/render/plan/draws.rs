//! Culling batches into instanced draws.

use std::ops::Range;

use glam::Vec3A;
use sightline_shaders::Feature;

use super::batches::{Batch, BatchKey, Batches, Item};
use super::frustum::Sight;
use crate::gpu::DrawCall;
use crate::render::stock::Stock;
use crate::render::view::RenderView;

/// Nearest first spares shading hidden pixels, but a longer list costs more to sort than that saves.
const SORT_LIMIT: usize = 1024;
const OPAQUE: u32 = 255;

pub(in crate::render) struct Draw {
    pub(in crate::render) key: BatchKey,
    pub(in crate::render) dithered: bool,
    /// Its part of [`Draws::entries`].
    pub(in crate::render) entries: Range<u32>,
    order: f32,
}

/// Every draw of the frame, for all views and shadow maps.
#[derive(Default)]
pub(in crate::render) struct Draws {
    pub(in crate::render) list: Vec<Draw>,
    /// The same, as the GPU reads them.
    pub(in crate::render) calls: Vec<DrawCall>,
    /// Each is an instance's index, under 8 bits of opacity.
    pub(in crate::render) entries: Vec<u32>,
    /// A batch's visible entries, each with its distance.
    found: Vec<(f32, u32)>,
}

/// One view's question to the batches.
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

impl Draws {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.calls.clear();
        self.entries.clear();
    }

    /// Cuts `range` into runs of draws that are `alike`, and gives each with its first.
    pub(in crate::render) fn runs(
        &self,
        range: Range<usize>,
        alike: impl FnMut(&Draw, &Draw) -> bool,
    ) -> impl Iterator<Item = (&Draw, Range<usize>)> {
        let mut end = range.start;
        self.list[range].chunk_by(alike).map(move |run| {
            end += run.len();
            (&run[0], end - run.len()..end)
        })
    }

    /// Adds the opaque draws, roughly from front to back.
    pub(super) fn add_opaque(
        &mut self,
        batches: &Batches,
        stock: &Stock,
        viewer: &Viewer<'_>,
    ) -> Range<usize> {
        let first = self.list.len();
        for batch in batches.list.iter().filter(|batch| !is_blended(batch, stock)) {
            self.find(batch, viewer);
            if self.found.len() <= SORT_LIMIT {
                self.found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            }
            // Fading instances are drawn apart, since their shader cannot have its depth test first.
            for dithered in [false, true] {
                let (start, mut nearest) = (self.entries.len() as u32, f32::MAX);
                for &(distance, entry) in &self.found {
                    if (entry >> 24 < OPAQUE) == dithered {
                        self.entries.push(entry);
                        nearest = nearest.min(distance);
                    }
                }
                self.close(batch.key, start, dithered, nearest);
            }
        }
        self.sort_from(first, stock)
    }

    /// Adds a draw for each see-through instance, from back to front.
    pub(super) fn add_blended(
        &mut self,
        batches: &Batches,
        stock: &Stock,
        viewer: &Viewer<'_>,
    ) -> Range<usize> {
        let first = self.list.len();
        for batch in batches.list.iter().filter(|batch| is_blended(batch, stock)) {
            self.find(batch, viewer);
            for index in 0..self.found.len() {
                let (distance, entry) = self.found[index];
                self.entries.push(entry);
                self.close(batch.key, self.entries.len() as u32 - 1, false, -distance);
            }
        }
        self.sort_from(first, stock)
    }

    /// Adds the casters whose boxes pass `matters`.
    pub(super) fn add_casters(
        &mut self,
        batches: &Batches,
        stock: &Stock,
        matters: impl Fn(Vec3A, Vec3A) -> bool,
    ) -> Range<usize> {
        let first = self.list.len();
        for batch in
            batches.list.iter().filter(|batch| !batch.key.weapon && !is_blended(batch, stock))
        {
            let start = self.entries.len() as u32;
            for item in &batch.items {
                if item.casts_shadow && matters(item.center, item.half_size) {
                    self.entries.push(item.index);
                }
            }
            self.close(batch.key, start, false, 0.0);
        }
        self.calls.extend(self.list[first..].iter().map(|draw| {
            let mesh = &stock.meshes.parts[draw.key.mesh];
            let is_masked = stock.materials.list[draw.key.material].features.has(Feature::MASKED);
            let indices = if is_masked { &mesh.indices } else { &mesh.shadow_indices };
            DrawCall::new(indices.clone(), mesh.base_vertex, draw.entries.clone())
        }));
        first..self.list.len()
    }

    fn find(&mut self, batch: &Batch, viewer: &Viewer<'_>) {
        self.found.clear();
        // Opaque things sort by their far side, so that the ground comes after what stands on it.
        for item in batch.items.iter().filter(|item| item.layers.meets(viewer.view.layers)) {
            let distance = match batch.key.weapon {
                true if item.center.is_finite() => -1.0 / item.center.length(),
                false if viewer.sight.may_touch(item.center, item.half_size) => {
                    ((item.center - viewer.position).abs() + item.half_size).length()
                }
                _ => continue,
            };
            let opacity = viewer.opacity(item);
            if opacity > 0 {
                self.found.push((distance, opacity << 24 | item.index));
            }
        }
    }

    /// Makes a draw of the entries from `start` on, if there are any.
    fn close(&mut self, key: BatchKey, start: u32, dithered: bool, order: f32) {
        let entries = start..self.entries.len() as u32;
        if !entries.is_empty() {
            self.list.push(Draw { key, dithered, entries, order });
        }
    }

    fn sort_from(&mut self, first: usize, stock: &Stock) -> Range<usize> {
        self.list[first..].sort_unstable_by(|a, b| {
            a.order.total_cmp(&b.order).then(a.entries.start.cmp(&b.entries.start))
        });
        self.calls.extend(self.list[first..].iter().map(|draw| {
            let mesh = &stock.meshes.parts[draw.key.mesh];
            DrawCall::new(mesh.indices.clone(), mesh.base_vertex, draw.entries.clone())
        }));
        first..self.list.len()
    }
}

fn is_blended(batch: &Batch, stock: &Stock) -> bool {
    stock.materials.list[batch.key.material].features.has(Feature::BLENDED)
}
