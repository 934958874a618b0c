//! The frame's instances, each with its box and its batch.

use glam::{DVec3, Mat3A, Vec3A, Vec4};
use sightline_sim::scene::{FadeId, Instance, Layers};

use super::batches::Batches;
use super::clusters::{Clusters, neighbourhood};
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

/// What culling needs of an instance whose box has passed.
pub(super) struct Item {
    pub(super) batch: u32,
    pub(super) layers: Layers,
    pub(super) opacity: f32,
    pub(super) fade: Option<FadeId>,
    pub(super) is_blended: bool,
    pub(super) casts_shadow: bool,
}

/// The scene's instances come first and stay; each frame replaces the rest.
#[derive(Default)]
pub(in crate::render) struct Instances {
    pub(super) batches: Batches,
    pub(in crate::render) packed: Vec<GpuInstance>,
    /// One for each of `packed`.
    pub(super) items: Vec<Item>,
    /// One for each of `packed`. A weapon is nowhere in the world, so its box passes no test.
    pub(super) boxes: Clusters,
    /// The index of each weapon, and its distance from the eye.
    pub(super) weapons: Vec<(usize, f32)>,
    /// The point that the GPU's positions are measured from.
    pub(in crate::render) anchor: DVec3,
    /// Changes whenever the scene's instances must be uploaded again.
    pub(in crate::render) version: u64,
    standing: Vec<Instance>,
}

impl Instances {
    /// The instances of another scene, whose version no buffer can have yet.
    pub(in crate::render) fn succeeded_by(
        &self,
        standing: &[Instance],
        stock: &Stock,
    ) -> Result<Self, GpuError> {
        let mut next =
            Self { standing: standing.to_vec(), version: self.version, ..Self::default() };
        next.standing.sort_by_cached_key(|instance| neighbourhood(instance.position));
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
        self.truncate(self.standing.len());
        self.add(moving, stock)
    }

    fn place_standing(&mut self, stock: &Stock) -> Result<(), GpuError> {
        self.version += 1;
        self.truncate(0);
        let standing = std::mem::take(&mut self.standing);
        let added = self.add(&standing, stock);
        self.standing = standing;
        added
    }

    fn truncate(&mut self, len: usize) {
        self.packed.truncate(len);
        self.items.truncate(len);
        self.boxes.truncate(len);
        self.weapons.retain(|&(index, _)| index < len);
    }

    fn add(&mut self, instances: &[Instance], stock: &Stock) -> Result<(), GpuError> {
        let count = self.packed.len() + instances.len();
        if count > MAX_INSTANCES {
            return Err(GpuError::BadInput(format!(
                "{count} instances; the limit is {MAX_INSTANCES}"
            )));
        }
        for instance in instances {
            let basis = Mat3A::from(instance.basis);
            let number = self.batches.number_of(instance, basis.determinant() < 0.0, stock)?;
            let batch = self.batches.get(number);
            let origin = if instance.weapon { DVec3::ZERO } else { self.anchor };
            let position = (instance.position - origin).as_vec3a();
            let mut center = position + basis * batch.center;
            if instance.weapon {
                self.weapons
                    .extend(center.is_finite().then(|| (self.items.len(), center.length())));
                center = Vec3A::NAN;
            }
            self.boxes.push(center, basis.abs() * batch.half_size);

            let tint_and_glow = instance.tint.to_vec3().extend(instance.glow);
            // One pixel that is not a number would spread through the bloom.
            let opacity = if tint_and_glow.is_finite() { instance.tint.a } else { 0.0 };
            self.items.push(Item {
                batch: number,
                layers: instance.layers,
                opacity,
                fade: instance.fade,
                is_blended: batch.is_blended,
                casts_shadow: instance.casts_shadow && opacity >= 0.5 && !batch.is_blended,
            });
            let rows = basis.transpose();
            self.packed.push(GpuInstance {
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
}
