//! A scene's skins and morph targets, in the one buffer that `deform.wgsl` reads.

use ash::vk;
use bytemuck::cast_slice;
use glam::{Affine3A, Vec3A};
use sightline_sim::scene::{Deformer, Mesh, Scene};

use super::meshes::pack;
use crate::gpu::{Buffer, GpuError, Uploader};

/// The largest storage buffer that Vulkan guarantees.
pub(in crate::render) const MAX_STORAGE_BYTES: usize = 128 << 20;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct GpuInfluence {
    joints: [u16; 4],
    weights: [f32; 4],
}

/// One mesh's offsets in the buffer, in words, and what bounds it in any pose.
pub(in crate::render) struct GpuDeformer {
    pub(in crate::render) vertex_count: u32,
    pub(in crate::render) vertices: u32,
    pub(in crate::render) influences: u32,
    pub(in crate::render) morphs: u32,
    /// 0 if it has no skin.
    pub(in crate::render) joint_count: usize,
    /// For each joint that moves any vertex: its index, and the centre and half size of those vertices.
    joint_boxes: Vec<(usize, Vec3A, Vec3A)>,
    /// The furthest that each morph target moves a vertex, along each axis.
    morph_reaches: Vec<Vec3A>,
}

pub(in crate::render) struct Deformers {
    pub(in crate::render) buffer: Buffer,
    /// Indexed by mesh. It is empty if no mesh deforms.
    pub(in crate::render) by_mesh: Vec<Option<GpuDeformer>>,
}

impl Deformers {
    pub(super) fn upload(uploader: &mut Uploader, scene: &Scene) -> Result<Self, GpuError> {
        let mut words = vec![0];
        let mut by_mesh = Vec::new();
        for (id, deformer) in &scene.deformers {
            let index = id.index();
            let Some(mesh) = scene.mesh(*id).filter(|mesh| fits(deformer, mesh)) else {
                let cause = format!("the deformer of mesh {index} does not match its vertices");
                return Err(GpuError::BadInput(cause));
            };
            by_mesh.resize_with(index, || None);
            by_mesh.push(Some(GpuDeformer::new(mesh, deformer, &mut words)));
        }
        let bytes: &[u8] = cast_slice(&words);
        if bytes.len() > MAX_STORAGE_BYTES {
            return Err(GpuError::BadInput(format!(
                "skins and morph targets take {} MiB, and the limit is {}; remove some morph targets",
                bytes.len() >> 20,
                MAX_STORAGE_BYTES >> 20
            )));
        }
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
        Ok(Self { buffer: uploader.buffer("skins and morph targets", bytes, usage)?, by_mesh })
    }
}

fn fits(deformer: &Deformer, mesh: &Mesh) -> bool {
    let count = mesh.vertices.len();
    [0, count].contains(&deformer.influences.len())
        && deformer.morph_targets.iter().all(|target| target.len() == count)
}

impl GpuDeformer {
    /// Appends the mesh's data to `words`.
    fn new(mesh: &Mesh, deformer: &Deformer, words: &mut Vec<u32>) -> Self {
        let vertices = words.len() as u32;
        for vertex in &mesh.vertices {
            words.extend(cast_slice(&[pack(vertex)]));
        }
        let influences = words.len() as u32;
        for influence in &deformer.influences {
            let packed =
                GpuInfluence { joints: influence.joints, weights: influence.weights.into() };
            words.extend(cast_slice(&[packed]));
        }
        let morphs = words.len() as u32;
        for offset in deformer.morph_targets.iter().flatten() {
            words.extend(cast_slice(&[offset.position, offset.normal]));
        }

        let joint_count = deformer.joint_count();
        let mut corners = vec![[Vec3A::MAX, Vec3A::MIN]; joint_count];
        for (vertex, influence) in mesh.vertices.iter().zip(&deformer.influences) {
            for (joint, weight) in influence.joints.into_iter().zip(influence.weights.to_array()) {
                let [low, high] = &mut corners[usize::from(joint)];
                if weight > 0.0 {
                    *low = low.min(vertex.position.into());
                    *high = high.max(vertex.position.into());
                }
            }
        }
        let used = corners.into_iter().enumerate().filter(|(_, [low, high])| low.x <= high.x);
        let reaches = deformer.morph_targets.iter().map(|target| {
            target.iter().fold(Vec3A::ZERO, |reach, it| reach.max(it.position.abs().into()))
        });
        Self {
            vertex_count: mesh.vertices.len() as u32,
            vertices,
            influences,
            morphs,
            joint_count,
            joint_boxes: used
                .map(|(it, [low, high])| (it, (low + high) / 2.0, (high - low) / 2.0))
                .collect(),
            morph_reaches: reaches.collect(),
        }
    }

    pub(in crate::render) fn morph_count(&self) -> usize {
        self.morph_reaches.len()
    }

    /// The centre and half size of a box round the posed mesh, given those of its bind pose.
    ///
    /// A skinned vertex is a weighted mean of where each of its joints would put it. So it lies within
    /// the bounds of the joints' transformed boxes.
    pub(in crate::render) fn bounds(
        &self,
        (center, half_size): (Vec3A, Vec3A),
        joints: &[Affine3A],
        weights: &[f32],
    ) -> (Vec3A, Vec3A) {
        let reaches = self.morph_reaches.iter().zip(weights);
        let reach: Vec3A = reaches.map(|(reach, weight)| *reach * weight.abs()).sum();
        if self.joint_boxes.is_empty() {
            return (center, half_size + reach);
        }
        let (mut low, mut high) = (Vec3A::MAX, Vec3A::MIN);
        for &(joint, center, half_size) in &self.joint_boxes {
            let center = joints[joint].transform_point3a(center);
            let half_size = joints[joint].matrix3.abs() * (half_size + reach);
            low = low.min(center - half_size);
            high = high.max(center + half_size);
        }
        ((low + high) / 2.0, (high - low) / 2.0)
    }
}
