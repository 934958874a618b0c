//! Culls the frame's instances, and turns the visible ones into instanced draws.
//!
//! For each view or shadow map: frustum-cull the boxes, group the visible instances by batch key
//! into one draw each, then group the draws by render state into runs. Opaque instances are first
//! sorted roughly front to back, and blended ones are sorted exactly back to front.

use std::ops::Range;

use glam::{BVec4A, DVec3, Vec3A};

use super::aabbs::Aabb4;
use super::batches::{Batch, Shading, ShadowState, SurfaceState};
use super::counting_sort::CountingSort;
use super::detail::Detail;
use super::frustum::ViewFrustum;
use super::history::Motion;
use super::instances::{CullData, Instances};
use super::uniform::ViewUniform;
use crate::gpu::DrawCall;
use crate::render::view::RenderView;

const OPAQUE: u32 = 255;
const SHADINGS: u32 = Shading::ALL.len() as u32;
/// An entry holds an instance index in this many low bits, and an opacity in the rest.
const INDEX_BITS: u32 = 24;

/// What an entry of the motion vector pass holds in place of an opacity. `motion_vector.wgsl` explains
/// each.
#[derive(Clone, Copy)]
enum MotionKind {
    Exact,
    Trailing,
    Leading,
    New,
    InWeaponPass,
}

/// Consecutive draw calls with the same render state.
pub(in crate::render) struct Run<State> {
    pub(in crate::render) state: State,
    /// Its range in [`Draws::calls`].
    pub(in crate::render) calls: Range<usize>,
}

/// Every draw of the frame, for all views and shadow maps.
#[derive(Default)]
pub(in crate::render) struct Draws {
    pub(in crate::render) surfaces: Vec<Run<SurfaceState>>,
    pub(in crate::render) shadows: Vec<Run<ShadowState>>,
    pub(in crate::render) calls: Vec<DrawCall>,
    /// The per-instance vertex data: an instance index, with its opacity in the top 8 bits.
    pub(in crate::render) entries: Vec<u32>,
    /// Scratch lists for the view or shadow map that is being culled.
    opaque: CountingSort<VisibleInstance>,
    blended: Vec<VisibleInstance>,
    /// The view's opaque instances that are not the scene's.
    moving: Vec<VisibleInstance>,
    pending: CountingSort<PendingDraw>,
}

/// An instance that passed culling.
#[derive(Clone, Copy)]
struct VisibleInstance {
    key: BatchKey,
    entry: u32,
    distance: f32,
}

/// A batch index, and the instance's [`Shading`].
#[derive(Clone, Copy, PartialEq, Eq)]
struct BatchKey(u32);

/// A draw whose entries are written, but which is not yet sorted into the calls.
#[derive(Clone, Copy)]
struct PendingDraw {
    key: BatchKey,
    first_entry: u32,
    entries: u32,
}

/// Culling parameters for one view.
pub(super) struct CullParams<'a> {
    pub(super) view: &'a RenderView<'a>,
    pub(super) frustum: ViewFrustum,
    pub(super) position: Vec3A,
    pub(super) detail: Detail,
}

impl CullParams<'_> {
    /// Whether the instance is static, and rises above the feet of the view's cutaway.
    fn may_cut_away(&self, instances: &Instances, index: usize) -> bool {
        self.view.cutaway.is_some_and(|hole| {
            let (center, half_size) = instances.boxes.get(index);
            let feet_y = (hole.feet.y - instances.anchor.y) as f32;
            index < instances.static_count && center.y + half_size.y > feet_y + 1.0
        })
    }

    fn opacity(&self, item: &CullData) -> u32 {
        let faded = item.fade.and_then(|id| self.view.faded.iter().find(|faded| faded.0 == id));
        ((item.opacity * faded.map_or(1.0, |faded| faded.1) * 255.0 + 0.5) as u32).min(OPAQUE)
    }
}

impl VisibleInstance {
    fn index(&self) -> u32 {
        self.entry % (1 << INDEX_BITS)
    }
}

impl BatchKey {
    fn new(batch: u32, shading: Shading) -> Self {
        Self(SHADINGS * batch + shading as u32)
    }

    fn count(instances: &Instances) -> usize {
        SHADINGS as usize * instances.batches.len()
    }

    fn batch(self, instances: &Instances) -> &Batch {
        instances.batches.get(self.0 / SHADINGS)
    }

    fn shading(self) -> Shading {
        Shading::ALL[(self.0 % SHADINGS) as usize]
    }
}

impl Draws {
    pub(super) fn clear(&mut self) {
        self.surfaces.clear();
        self.shadows.clear();
        self.calls.clear();
        self.entries.clear();
    }

    /// Adds the draws of one view. Returns the ranges of its opaque runs and its blended runs.
    pub(super) fn add_view(
        &mut self,
        instances: &Instances,
        cull: &CullParams<'_>,
        uniform: &ViewUniform,
    ) -> [Range<usize>; 2] {
        self.collect_visible(instances, cull, uniform);

        // Front-to-back order reduces overdraw. The groupings that follow are stable, so they keep
        // most of it.
        self.opaque.sort(|visible| depth_bucket(visible.distance));
        self.batch_opaque(instances);
        self.pending.group_by(BatchKey::count(instances), |draw| {
            BatchKey::new(draw.key.batch(instances).same_surface, draw.key.shading()).0
        });
        let opaque = self.add_surfaces(instances);
        self.moving.clear();
        if cull.view.motion_blur > 0.0 && instances.packed.len() > instances.items.len() {
            let is_moving = |it: &&VisibleInstance| it.index() as usize >= instances.static_count;
            self.moving.extend(self.opaque.items.iter().filter(is_moving));
        }

        self.blended.sort_unstable_by(|a, b| {
            b.distance.total_cmp(&a.distance).then(a.index().cmp(&b.index()))
        });
        make_pending(&self.blended, &mut self.pending.items, &mut self.entries);
        [opaque, self.add_surfaces(instances)]
    }

    /// Adds the motion vector draws of the view that was added last, and returns the range of their
    /// runs. `is_streaked` says whether a point that has moved by a vector is blurred on screen.
    pub(super) fn add_motion(
        &mut self,
        instances: &Instances,
        motions: &[Motion],
        is_streaked: impl Fn(Vec3A, DVec3) -> bool,
    ) -> Range<usize> {
        let first = self.surfaces.len();
        // The shifted copies come first, so that no object's own vectors are overwritten.
        for are_copies in [true, false] {
            self.opaque.items.clear();
            for visible in &self.moving {
                let index = visible.index();
                let SurfaceState { weapon: is_weapon, deformed, .. } =
                    visible.key.batch(instances).surface;
                let center = || instances.boxes.get(index as usize).0;
                let kinds: &[_] = match motions[index as usize - instances.static_count] {
                    _ if is_weapon && !are_copies => &[MotionKind::InWeaponPass],
                    Motion::Moved(_) if !are_copies => &[MotionKind::Exact],
                    Motion::Reset if !are_copies => &[MotionKind::New],
                    Motion::Moved(by) if !is_weapon && (deformed || is_streaked(center(), by)) => {
                        &[MotionKind::Trailing, MotionKind::Leading]
                    }
                    _ => &[],
                };
                let entry = |&kind: &MotionKind| (kind as u32) << INDEX_BITS | index;
                let copies =
                    kinds.iter().map(|it| VisibleInstance { entry: entry(it), ..*visible });
                self.opaque.items.extend(copies);
            }
            make_pending(&self.opaque.items, &mut self.pending.items, &mut self.entries);
            self.add_surfaces(instances);
        }
        first..self.surfaces.len()
    }

    /// Adds the draws of the shadow casters whose boxes pass `is_visible`. Returns the range of
    /// their runs.
    pub(super) fn add_casters(
        &mut self,
        instances: &Instances,
        detail: &Detail,
        is_visible: impl Fn(&Aabb4) -> BVec4A,
    ) -> Range<usize> {
        let visible = &mut self.opaque.items;
        visible.clear();
        instances.boxes.select(is_visible, |index| {
            let item = &instances.items[index];
            if item.casts_shadow {
                let feature_m = detail.feature_m(instances.boxes.get(index));
                let key = BatchKey::new(instances.batch_of(item, feature_m), Shading::SunOnly);
                visible.push(VisibleInstance { key, entry: index as u32, distance: 0.0 });
            }
        });
        self.batch_opaque(instances);
        self.pending
            .group_by(instances.batches.len(), |draw| draw.key.batch(instances).same_shadow);
        let source = (instances, &self.entries[..]);
        add_runs(&self.pending.items, source, &mut self.calls, &mut self.shadows, |batch, _| {
            (batch.shadow, batch.shadow_indices.clone())
        })
    }

    fn collect_visible(
        &mut self,
        instances: &Instances,
        cull: &CullParams<'_>,
        uniform: &ViewUniform,
    ) {
        let lights = &uniform.lights[..uniform.light_count as usize];
        let opaque = &mut self.opaque.items;
        let blended = &mut self.blended;
        opaque.clear();
        blended.clear();
        let mut add = |index: usize, distance: f32, shading: Shading, feature_m: f32| {
            let item = &instances.items[index];
            let opacity = cull.opacity(item);
            if opacity > 0 && item.layers.meets(cull.view.layers) {
                let is_dithered = opacity < OPAQUE || cull.may_cut_away(instances, index);
                let key = BatchKey::new(
                    instances.batch_of(item, feature_m),
                    if is_dithered && !item.is_blended { Shading::Special } else { shading },
                );
                let list = if item.is_blended { &mut *blended } else { &mut *opaque };
                list.push(VisibleInstance {
                    key,
                    entry: opacity << INDEX_BITS | index as u32,
                    distance,
                });
            }
        };
        for &(index, distance_m) in &instances.weapons {
            add(index, -1.0 / distance_m, Shading::Special, 0.0);
        }
        // Sort by the far corner, so that the ground is drawn after the objects on it.
        instances.boxes.select(
            |boxes| cull.frustum.may_intersect(boxes),
            |index| {
                let (center, half_size) = instances.boxes.get(index);
                // The lights with shadow maps come first.
                let shading = match lights.iter().position(|it| it.may_reach(center, half_size)) {
                    None => Shading::SunOnly,
                    Some(first) if first < uniform.spot_shadow_count as usize => {
                        Shading::ShadowedLights
                    }
                    Some(_) => Shading::Lights,
                };
                let distance = ((center - cull.position).abs() + half_size).length();
                add(index, distance, shading, cull.detail.feature_m((center, half_size)));
            },
        );
    }

    /// Groups the opaque instances into one pending draw for each batch key.
    fn batch_opaque(&mut self, instances: &Instances) {
        self.opaque.group_by(BatchKey::count(instances), |visible| visible.key.0);
        make_pending(&self.opaque.items, &mut self.pending.items, &mut self.entries);
    }

    fn add_surfaces(&mut self, instances: &Instances) -> Range<usize> {
        let source = (instances, &self.entries[..]);
        add_runs(
            &self.pending.items,
            source,
            &mut self.calls,
            &mut self.surfaces,
            |batch, shading| (SurfaceState { shading, ..batch.surface }, batch.indices.clone()),
        )
    }
}

/// A logarithmic depth bucket: 16 for each doubling of distance, from 1/8 m to 8 km. Weapons are in
/// the first.
fn depth_bucket(distance: f32) -> u8 {
    // The bits of a positive float are close to its logarithm.
    let sixteenths = |distance: f32| distance.to_bits() >> (f32::MANTISSA_DIGITS - 1 - 4);
    (sixteenths(distance.max(0.125)) - sixteenths(0.125)).min(255) as u8
}

/// Refills `pending` with one draw for each sequence of `visible` that has one batch key.
fn make_pending(
    visible: &[VisibleInstance],
    pending: &mut Vec<PendingDraw>,
    entries: &mut Vec<u32>,
) {
    let mut first_entry = entries.len() as u32;
    entries.extend(visible.iter().map(|visible| visible.entry));
    pending.clear();
    for same in visible.chunk_by(|a, b| a.key == b.key) {
        pending.push(PendingDraw { key: same[0].key, first_entry, entries: same.len() as u32 });
        first_entry += same.len() as u32;
    }
}

/// Appends a draw call for each pending draw, and merges calls with equal state into runs.
/// `describe` returns a batch's state and index range, given its shading.
fn add_runs<State: PartialEq>(
    pending: &[PendingDraw],
    (instances, entries): (&Instances, &[u32]),
    calls: &mut Vec<DrawCall>,
    runs: &mut Vec<Run<State>>,
    describe: impl Fn(&Batch, Shading) -> (State, Range<u32>),
) -> Range<usize> {
    let first = runs.len();
    for draw in pending {
        let batch = draw.key.batch(instances);
        let (state, indices) = describe(batch, draw.key.shading());
        let first_call = calls.len();
        let own = draw.first_entry..draw.first_entry + draw.entries;
        if batch.surface.deformed {
            // Each has vertices of its own.
            calls.extend(own.map(|entry| {
                let index = entries[entry as usize] % (1 << INDEX_BITS);
                DrawCall::new(
                    indices.clone(),
                    instances.deforms.base_vertex(index),
                    entry..entry + 1,
                )
            }));
        } else {
            calls.push(DrawCall::new(indices, batch.base_vertex, own));
        }
        match runs[first..].last_mut().filter(|run| run.state == state) {
            Some(run) => run.calls.end = calls.len(),
            None => runs.push(Run { state, calls: first_call..calls.len() }),
        }
    }
    first..runs.len()
}
