//! The frame's instances: their GPU data, bounding boxes and batches.
//!
//! World positions are `f64`. The GPU gets `f32` positions relative to an anchor near the first
//! view (camera-relative rendering).

use glam::{Affine3A, DVec3, Mat3, Mat3A, Vec3A, Vec4};
use sightline_sim::scene::{DrawList, FadeId, Instance, Layers, PoseId, Poses};

use super::batches::Batches;
use super::clusters::{ClusteredAabbs, morton_code};
use super::deforms::Deforms;
use crate::gpu::GpuError;
use crate::render::gpu_scene::{GpuDeformer, GpuScene};

/// This many fill 128 MiB, the largest storage buffer that Vulkan guarantees.
pub(in crate::render) const MAX_INSTANCES: usize = 1 << 21;
/// The most instances that all of a frame's views and shadow maps may draw together. They take 1 GiB.
pub(in crate::render) const MAX_ENTRIES: usize = 8 * MAX_INSTANCES;
/// The anchor moves to the first view when that is this far away. At this distance `f32` still has
/// 0.1 mm precision.
const ANCHOR_RANGE_M: f64 = 1000.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct GpuInstance {
    rows: [Vec4; 3],
    tint_and_glow: Vec4,
}
const _: () = assert!(size_of::<GpuInstance>() == 64, "the size that its shader reads");

/// The data that culling reads after an instance's box has passed.
pub(super) struct CullData {
    batch: u32,
    /// The square of its largest scale.
    scale_squared: f32,
    pub(super) layers: Layers,
    pub(super) opacity: f32,
    pub(super) fade: Option<FadeId>,
    pub(super) is_blended: bool,
    pub(super) casts_shadow: bool,
}

/// The scene's static instances come first and are kept. Each frame replaces the rest.
#[derive(Default)]
pub(in crate::render) struct Instances {
    pub(super) batches: Batches,
    pub(in crate::render) packed: Vec<GpuInstance>,
    pub(in crate::render) deforms: Deforms,
    /// One for each instance.
    pub(super) items: Vec<CullData>,
    /// One for each instance. A weapon is in view space, so its box is NaN and passes no test.
    pub(super) boxes: ClusteredAabbs,
    /// The index of each weapon, and its distance from the eye.
    pub(super) weapons: Vec<(usize, f32)>,
    /// The origin of the GPU's positions.
    pub(in crate::render) anchor: DVec3,
    /// Changes whenever the scene's instances must be uploaded again.
    pub(in crate::render) version: u64,
    pub(in crate::render) static_count: usize,
    static_instances: Vec<Instance>,
}

impl Instances {
    /// Builds the instances of a new scene. The version increases, so every buffer uploads them
    /// again.
    pub(in crate::render) fn for_new_scene(
        &self,
        static_instances: &[Instance],
        gpu_scene: &GpuScene,
    ) -> Result<Self, GpuError> {
        let mut next = Self {
            static_instances: static_instances.to_vec(),
            static_count: static_instances.len(),
            version: self.version,
            ..Self::default()
        };
        next.static_instances.sort_by_cached_key(|instance| morton_code(instance.position));
        next.rebuild_static(gpu_scene)?;
        Ok(next)
    }

    pub(super) fn refill(
        &mut self,
        list: &DrawList,
        eye: DVec3,
        gpu_scene: &GpuScene,
    ) -> Result<(), GpuError> {
        if eye.distance(self.anchor) > ANCHOR_RANGE_M {
            self.anchor = eye.round();
            self.rebuild_static(gpu_scene)?;
        }
        self.truncate(self.static_count);
        self.add(&list.instances, &list.poses, gpu_scene)
    }

    /// The batch of an instance's coarsest level of detail that keeps all features over `feature_m`.
    #[inline]
    pub(super) fn batch_of(&self, item: &CullData, feature_m: f32) -> u32 {
        self.batches.coarsest(item.batch, feature_m * feature_m / item.scale_squared)
    }

    fn rebuild_static(&mut self, gpu_scene: &GpuScene) -> Result<(), GpuError> {
        self.version += 1;
        self.truncate(0);
        let static_instances = std::mem::take(&mut self.static_instances);
        let added = self.add(&static_instances, &Poses::default(), gpu_scene);
        self.static_instances = static_instances;
        added
    }

    fn truncate(&mut self, len: usize) {
        self.packed.truncate(len);
        self.deforms.clear();
        self.items.truncate(len);
        self.boxes.truncate(len);
        self.weapons.retain(|&(index, _)| index < len);
    }

    fn add(
        &mut self,
        instances: &[Instance],
        poses: &Poses,
        gpu_scene: &GpuScene,
    ) -> Result<(), GpuError> {
        let count = self.packed.len() + instances.len();
        if count > MAX_INSTANCES {
            return Err(GpuError::BadInput(format!(
                "{count} instances; the limit is {MAX_INSTANCES}"
            )));
        }
        for instance in instances {
            let basis = Mat3A::from(instance.basis);
            let posed = match instance.pose {
                Some(id) => find_pose(instance, id, poses, gpu_scene)?,
                None => None,
            };
            let is_mirrored = basis.determinant() < 0.0;
            let number =
                self.batches.index_of(instance, is_mirrored, posed.is_some(), gpu_scene)?;
            let batch = self.batches.get(number);
            let (mut center, mut half_size) = (batch.center, batch.half_size);
            if let Some((deformer, joints, weights)) = posed {
                (center, half_size) = deformer.bounds((center, half_size), joints, weights);
                self.deforms.add(self.items.len(), deformer, joints, weights)?;
            }
            let origin = if instance.weapon { DVec3::ZERO } else { self.anchor };
            let position = (instance.position - origin).as_vec3a();
            let mut center = position + basis * center;
            if instance.weapon {
                if center.is_finite() {
                    self.weapons.push((self.items.len(), center.length()));
                }
                center = Vec3A::NAN;
            }
            self.boxes.push(center, basis.abs() * half_size);

            let tint_and_glow = instance.tint.to_vec3().extend(instance.glow);
            // Hide the instance if its tint is not finite: bloom would spread one NaN pixel over
            // the image.
            let opacity = if tint_and_glow.is_finite() { instance.tint.a } else { 0.0 };
            let Mat3A { x_axis: x, y_axis: y, z_axis: z } = basis.transpose();
            self.items.push(CullData {
                batch: number,
                scale_squared: (x * x + y * y + z * z).max_element(),
                layers: instance.layers,
                opacity,
                fade: instance.fade,
                is_blended: batch.is_blended,
                casts_shadow: instance.casts_shadow && opacity >= 0.5 && !batch.is_blended,
            });
            self.packed.push(GpuInstance::new(position, basis, tint_and_glow));
        }
        Ok(())
    }

    /// Adds the last frame's pose of the next moving instance. These follow all of this frame's.
    pub(super) fn add_previous(&mut self, position: DVec3, basis: Mat3) {
        let position = (position - self.anchor).as_vec3a();
        self.packed.push(GpuInstance::new(position, basis.into(), Vec4::ZERO));
    }
}

impl GpuInstance {
    #[inline]
    fn new(position: Vec3A, basis: Mat3A, tint_and_glow: Vec4) -> Self {
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = basis.transpose();
        let rows = [x.extend(position.x), y.extend(position.y), z.extend(position.z)];
        Self { rows, tint_and_glow }
    }
}

/// A deformer, and the joints and morph weights to apply.
type Posed<'a> = (&'a GpuDeformer, &'a [Affine3A], &'a [f32]);

/// `None` if the instance's mesh is rigid.
fn find_pose<'a>(
    instance: &Instance,
    id: PoseId,
    poses: &'a Poses,
    gpu_scene: &'a GpuScene,
) -> Result<Option<Posed<'a>>, GpuError> {
    let mesh = instance.mesh.index();
    let Some(Some(deformer)) = gpu_scene.deformers.by_mesh.get(mesh) else { return Ok(None) };
    let (joint_count, morph_count) = (deformer.joint_count, deformer.morph_count());
    match poses.get(id) {
        Some((joints, weights)) if joints.len() >= joint_count && weights.len() >= morph_count => {
            Ok(Some((deformer, joints, weights)))
        }
        _ => Err(GpuError::BadInput(format!(
            "mesh {mesh} needs a pose in the same draw list, with {joint_count} joints and \
             {morph_count} morph weights"
        ))),
    }
}
