//! The frame's deformed instances: a compute dispatch for each, and the poses that they read.

use glam::Affine3A;

use crate::gpu::GpuError;
use crate::render::gpu_scene::{GpuDeformer, MAX_STORAGE_BYTES};
use crate::render::pipelines::GpuVertex;

const VERTEX_WORDS: u32 = size_of::<GpuVertex>() as u32 / 4;
const MAX_VERTICES: usize = MAX_STORAGE_BYTES / size_of::<GpuVertex>();

/// The push constants of `deform.wgsl`, which explains them.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct DeformConstants {
    pub(in crate::render) vertex_count: u32,
    vertices: u32,
    influences: u32,
    morphs: u32,
    joints: u32,
    weights: u32,
    morph_count: u32,
    is_skinned: u32,
    output: u32,
}

#[derive(Default)]
pub(in crate::render) struct Deforms {
    pub(in crate::render) jobs: Vec<DeformConstants>,
    /// The same jobs in the last frame's poses, while there is motion blur.
    pub(in crate::render) previous_jobs: Vec<DeformConstants>,
    pub(in crate::render) poses: Vec<f32>,
    pub(in crate::render) vertex_count: usize,
    /// The index of each job's instance. They increase.
    instances: Vec<u32>,
}

impl Deforms {
    pub(super) fn clear(&mut self) {
        self.jobs.clear();
        self.previous_jobs.clear();
        self.poses.clear();
        self.instances.clear();
        self.vertex_count = 0;
    }

    /// The pose must have all of the deformer's joints and morph weights.
    pub(super) fn add(
        &mut self,
        instance: usize,
        deformer: &GpuDeformer,
        joints: &[Affine3A],
        weights: &[f32],
    ) -> Result<(), GpuError> {
        let &GpuDeformer { vertex_count, vertices, influences, morphs, joint_count, .. } = deformer;
        let output = self.vertex_count as u32 * VERTEX_WORDS;
        self.vertex_count += vertex_count as usize;
        if self.vertex_count > MAX_VERTICES {
            let cause = format!("a frame can deform at most {MAX_VERTICES} vertices");
            return Err(GpuError::BadInput(cause));
        }
        let first_joint = self.poses.len() as u32;
        self.poses.reserve(12 * joint_count);
        for joint in &joints[..joint_count] {
            self.poses.extend_from_slice(&joint.to_cols_array());
        }
        self.instances.push(instance as u32);
        self.jobs.push(DeformConstants {
            vertex_count,
            vertices,
            influences,
            morphs,
            joints: first_joint,
            weights: self.poses.len() as u32,
            morph_count: deformer.morph_count() as u32,
            is_skinned: (joint_count > 0).into(),
            output,
        });
        self.poses.extend_from_slice(&weights[..deformer.morph_count()]);
        Ok(())
    }

    /// The job of a deformed instance.
    pub(super) fn job_of(&self, instance: u32) -> Option<usize> {
        self.instances.binary_search(&instance).ok()
    }

    /// Where a deformed instance's vertices start.
    pub(super) fn base_vertex(&self, instance: u32) -> i32 {
        self.job_of(instance).map_or(0, |job| (self.jobs[job].output / VERTEX_WORDS) as i32)
    }

    /// A job's joints and morph weights, as one run of `poses`.
    pub(super) fn pose_of(&self, job: usize) -> &[f32] {
        let DeformConstants { joints, weights, morph_count, .. } = self.jobs[job];
        &self.poses[joints as usize..(weights + morph_count) as usize]
    }

    /// Adds a copy of a job that reads `pose`, or else its own.
    pub(super) fn add_previous(&mut self, job: usize, pose: Option<&[f32]>) {
        let mut copy = self.jobs[job];
        if let Some(pose) = pose {
            let joint_words = copy.weights - copy.joints;
            copy.joints = self.poses.len() as u32;
            copy.weights = copy.joints + joint_words;
            self.poses.extend_from_slice(pose);
        }
        self.previous_jobs.push(copy);
    }
}
