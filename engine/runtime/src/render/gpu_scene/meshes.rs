//! A scene's meshes, in one vertex buffer and one index buffer.

use std::ops::Range;

use ash::vk;
use glam::{Vec3, Vec3A};
use sightline_sim::scene::{Mesh, Scene, Vertex};

use super::simplify::{self, Simplified};
use crate::gpu::{Buffer, GpuError, Uploader};
use crate::render::pipelines::GpuVertex;

/// Larger meshes are not welded or simplified, because that would slow down loading.
const MAX_PROCESSED_VERTICES: usize = 20_000;

/// One mesh's levels of detail, and its bounds.
pub(in crate::render) struct GpuMesh {
    /// From the mesh itself to the coarsest.
    pub(in crate::render) levels: Vec<MeshLevel>,
    pub(in crate::render) center: Vec3A,
    pub(in crate::render) half_size: Vec3A,
    /// It is a closed surface, so shadow passes can cull its back faces.
    pub(in crate::render) is_closed: bool,
}

/// The ranges of one level of detail in the shared buffers.
pub(in crate::render) struct MeshLevel {
    /// The size of the largest feature that it lacks.
    pub(in crate::render) feature_size: f32,
    pub(in crate::render) indices: Range<u32>,
    /// Indices for shadow passes, with vertices welded by position. A box then has a third as many
    /// vertices to transform.
    pub(in crate::render) shadow_indices: Range<u32>,
    pub(in crate::render) base_vertex: i32,
}

pub(in crate::render) struct Meshes {
    pub(in crate::render) vertices: Buffer,
    pub(in crate::render) indices: Buffer,
    pub(in crate::render) parts: Vec<GpuMesh>,
}

impl Meshes {
    pub(super) fn upload(uploader: &mut Uploader, scene: &Scene) -> Result<Self, GpuError> {
        let meshes = &scene.meshes;
        let mut vertices = Vec::with_capacity(meshes.iter().map(|mesh| mesh.vertices.len()).sum());
        let mut indices = Vec::new();
        let mut parts = Vec::new();
        let mut add_level = |mesh: &Mesh, feature_size: f32| {
            let mut append = |more: &[u32]| {
                indices.extend_from_slice(more);
                (indices.len() - more.len()) as u32..indices.len() as u32
            };
            let own = append(&mesh.indices);
            let shadow_indices = welded(mesh).map_or(own.clone(), |welded| append(&welded));
            let base_vertex = vertices.len() as i32;
            vertices.extend(mesh.vertices.iter().map(pack));
            MeshLevel { feature_size, indices: own, shadow_indices, base_vertex }
        };
        for (number, mesh) in meshes.iter().enumerate() {
            check(number, mesh)?;
            let mut levels = vec![add_level(mesh, 0.0)];
            if !scene.keeps_full_detail && mesh.vertices.len() <= MAX_PROCESSED_VERTICES {
                for Simplified { mesh, feature_size } in simplify::levels_of(mesh) {
                    levels.push(add_level(&mesh, feature_size));
                }
            }
            let (min, max) = mesh.bounds();
            parts.push(GpuMesh {
                levels,
                center: min.midpoint(max).into(),
                half_size: ((max - min) / 2.0).into(),
                is_closed: is_closed(mesh),
            });
        }
        let vertices = bytemuck::cast_slice(&vertices);
        let indices = bytemuck::cast_slice(&indices);
        Ok(Self {
            vertices: uploader.buffer("vertices", vertices, vk::BufferUsageFlags::VERTEX_BUFFER)?,
            indices: uploader.buffer("indices", indices, vk::BufferUsageFlags::INDEX_BUFFER)?,
            parts,
        })
    }
}

fn check(number: usize, mesh: &Mesh) -> Result<(), GpuError> {
    let count = mesh.vertices.len();
    let fault = if let Some(index) = mesh.indices.iter().find(|&&index| index as usize >= count) {
        format!("uses vertex {index}, and has only {count}")
    } else if !mesh.indices.len().is_multiple_of(3) {
        format!("has {} indices, which is not three to a triangle", mesh.indices.len())
    } else if mesh.vertices.iter().any(|vertex| !vertex.position.is_finite()) {
        "has a position that is not finite".into()
    } else {
        return Ok(());
    };
    Err(GpuError::BadInput(format!("mesh {number} {fault}")))
}

pub(super) fn pack(vertex: &Vertex) -> GpuVertex {
    let normal = (vertex.normal.normalize_or(Vec3::Y) * f32::from(i16::MAX)).extend(0.0);
    GpuVertex {
        position: vertex.position,
        uv: vertex.uv,
        color: (vertex.color.to_vec4() * f32::from(u16::MAX) + 0.5).as_u16vec4().to_array(),
        normal: normal.as_i16vec4().to_array(),
    }
}

fn welded(mesh: &Mesh) -> Option<Vec<u32>> {
    let firsts = (mesh.vertices.len() <= MAX_PROCESSED_VERTICES).then(|| simplify::weld(mesh))?;
    Some(mesh.indices.iter().map(|&index| firsts[index as usize]).collect())
}

/// Tests for a closed, outward-facing surface: its area vectors sum to zero, and its signed volume
/// is positive.
fn is_closed(mesh: &Mesh) -> bool {
    let mut sum = Vec3::ZERO;
    let mut area = 0.0;
    let mut volume = 0.0;
    for [a, b, c] in mesh.triangles() {
        let face = (b - a).cross(c - a);
        sum += face;
        area += face.length();
        volume += a.dot(face);
    }
    sum.length() < area * 1e-4 && volume > 0.0
}
