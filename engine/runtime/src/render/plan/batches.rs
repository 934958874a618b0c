//! The frame's instances, grouped by what can be drawn together.

use fnv::FnvHashMap;
use glam::{DVec3, Mat3A, Vec3A, Vec4};
use sightline_sim::scene::{FadeId, Instance, Layers};

use crate::gpu::GpuError;
use crate::render::stock::Stock;

/// 128 MiB of them: the largest storage buffer that Vulkan guarantees.
const MAX_INSTANCES: usize = 1 << 21;
/// The anchor follows the first view once that is this far off, where `f32` still has 0.1 mm steps.
const ANCHOR_RANGE_M: f64 = 1000.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct GpuInstance {
    rows: [Vec4; 3],
    tint_and_glow: Vec4,
}
const _: () = assert!(size_of::<GpuInstance>() == 64, "the size that its shader reads");

/// What all instances of one draw share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) struct BatchKey {
    pub(in crate::render) mesh: usize,
    pub(in crate::render) material: usize,
    pub(in crate::render) mirrored: bool,
    pub(in crate::render) weapon: bool,
}

/// What culling needs of an instance.
pub(super) struct Item {
    pub(super) center: Vec3A,
    pub(super) half_size: Vec3A,
    pub(super) index: u32,
    pub(super) layers: Layers,
    pub(super) opacity: f32,
    pub(super) casts_shadow: bool,
    pub(super) fade: Option<FadeId>,
}

pub(super) struct Batch {
    pub(super) key: BatchKey,
    pub(super) items: Vec<Item>,
    /// How many of the first items are the scene's.
    standing: usize,
}

/// The scene's instances come first and stay; each frame replaces the rest. Batches stay too, so
/// that nothing is sorted or allocated.
#[derive(Default)]
pub(in crate::render) struct Batches {
    pub(super) list: Vec<Batch>,
    pub(in crate::render) instances: Vec<GpuInstance>,
    /// The point that the GPU's positions are measured from.
    pub(in crate::render) anchor: DVec3,
    /// Changes whenever the scene's instances must be uploaded again.
    pub(in crate::render) version: u64,
    standing: Vec<Instance>,
    by_key: FnvHashMap<BatchKey, usize>,
}

impl Batches {
    /// The batches of another scene, whose version no buffer can have yet.
    pub(in crate::render) fn succeeded_by(
        &self,
        standing: &[Instance],
        stock: &Stock,
    ) -> Result<Self, GpuError> {
        let mut next =
            Self { standing: standing.to_vec(), version: self.version, ..Self::default() };
        next.place_standing(stock)?;
        Ok(next)
    }

    pub(in crate::render) fn standing_count(&self) -> usize {
        self.standing.len()
    }

    pub(super) fn refill(
        &mut self,
        moving: &[Instance],
        eye: DVec3,
        stock: &Stock,
    ) -> Result<(), GpuError> {
        if eye.distance(self.anchor) > ANCHOR_RANGE_M {
            self.anchor = eye.round();
            self.place_standing(stock)?;
        }
        self.instances.truncate(self.standing.len());
        self.list.iter_mut().for_each(|batch| batch.items.truncate(batch.standing));
        self.add(moving, stock)
    }

    fn place_standing(&mut self, stock: &Stock) -> Result<(), GpuError> {
        self.version += 1;
        self.instances.clear();
        self.list.iter_mut().for_each(|batch| batch.items.clear());
        let standing = std::mem::take(&mut self.standing);
        let added = self.add(&standing, stock);
        self.standing = standing;
        self.list.iter_mut().for_each(|batch| batch.standing = batch.items.len());
        added
    }

    fn add(&mut self, instances: &[Instance], stock: &Stock) -> Result<(), GpuError> {
        let count = self.instances.len() + instances.len();
        if count > MAX_INSTANCES {
            return Err(GpuError::BadInput(format!(
                "{count} instances; the limit is {MAX_INSTANCES}"
            )));
        }
        let mut batch = 0;
        for instance in instances {
            let basis = Mat3A::from(instance.basis);
            let (mesh, material) = (instance.mesh.index(), instance.material.index());
            let key = BatchKey {
                mesh,
                material,
                mirrored: basis.determinant() < 0.0,
                weapon: instance.weapon,
            };
            // Neighbours in a list are usually alike, which spares the look-up.
            if self.list.get(batch).is_none_or(|batch| batch.key != key) {
                batch = self.batch_of(key, stock)?;
            }
            let origin = if instance.weapon { DVec3::ZERO } else { self.anchor };
            let (position, part) =
                ((instance.position - origin).as_vec3a(), &stock.meshes.parts[mesh]);
            let tint_and_glow = instance.tint.to_vec3().extend(instance.glow);
            // One pixel that is not a number would spread through the bloom.
            let opacity = if tint_and_glow.is_finite() { instance.tint.a } else { 0.0 };
            self.list[batch].items.push(Item {
                center: position + basis * part.center,
                half_size: basis.abs() * part.half_size,
                index: self.instances.len() as u32,
                layers: instance.layers,
                opacity,
                casts_shadow: instance.casts_shadow && opacity >= 0.5,
                fade: instance.fade,
            });
            let rows = basis.transpose();
            self.instances.push(GpuInstance {
                rows: [
                    rows.x_axis.extend(position.x),
                    rows.y_axis.extend(position.y),
                    rows.z_axis.extend(position.z),
                ],
                tint_and_glow,
            });
        }
        Ok(())
    }

    fn batch_of(&mut self, key: BatchKey, stock: &Stock) -> Result<usize, GpuError> {
        let BatchKey { mesh, material, .. } = key;
        if mesh >= stock.meshes.parts.len() || material >= stock.materials.list.len() {
            return Err(GpuError::BadInput(format!(
                "an instance uses mesh {mesh} and material {material}, which the loaded scene does \
                 not both have; add them to the scene before loading it"
            )));
        }
        Ok(*self.by_key.entry(key).or_insert_with(|| {
            self.list.push(Batch { key, items: Vec::new(), standing: 0 });
            self.list.len() - 1
        }))
    }
}
