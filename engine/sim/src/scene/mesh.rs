//! Indexed triangle meshes.

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::color::Color;

/// Identifies a mesh of a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MeshId(pub(super) u32);

impl MeshId {
    /// Its index in the scene's list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In the mesh's own space, in metres.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// Texture coordinates, from the image's top left.
    pub uv: Vec2,
    /// Multiplies the material's base colour; channels run from 0 to 1.
    pub color: Color,
}

impl Vertex {
    /// A white vertex at texture coordinate 0.
    pub const fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, uv: Vec2::ZERO, color: Color::WHITE }
    }
}

/// A list of triangles, counter-clockwise seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Adds a flat-shaded convex polygon, given counter-clockwise. One with no area is left out.
    pub fn add_polygon(&mut self, corners: &[Vec3], color: Color) {
        let Some((&first, rest)) = corners.split_first() else { return };
        let area: Vec3 = rest.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
        let Some(normal) = area.try_normalize() else { return };
        let base = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&at| Vertex { color, ..Vertex::new(at, normal) }));
        self.indices.extend((2..corners.len() as u32).flat_map(|i| [base, base + i - 1, base + i]));
    }

    /// Adds a transformed, tinted copy of `part`, so that a prop of many parts is one mesh.
    pub fn append(&mut self, part: &Mesh, transform: Affine3A, tint: Color) {
        let linear = Mat3::from(transform.matrix3);
        let normals = linear.inverse().transpose();
        let base = self.vertices.len() as u32;
        self.vertices.extend(part.vertices.iter().map(|vertex| Vertex {
            position: transform.transform_point3(vertex.position),
            normal: (normals * vertex.normal).normalize_or(Vec3::Y),
            uv: vertex.uv,
            color: vertex.color * tint,
        }));
        // A mirroring transform reverses the winding, so swap two corners.
        let order = if linear.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let triangles = part.indices.chunks_exact(3);
        self.indices.extend(triangles.flat_map(|triangle| order.map(|i| base + triangle[i])));
    }

    /// A flat-shaded copy, with one normal for each triangle. Degenerate triangles are dropped.
    pub fn faceted(&self) -> Mesh {
        let mut vertices = Vec::with_capacity(self.indices.len());
        for (corners, normal) in self.faces() {
            vertices.extend(corners.map(|it| Vertex { normal, ..self.vertices[it as usize] }));
        }
        Mesh { indices: (0..vertices.len() as u32).collect(), vertices }
    }

    /// The vertex indices and the normal of each triangle that has an area.
    pub(crate) fn faces(&self) -> impl Iterator<Item = ([u32; 3], Vec3)> + '_ {
        self.corners().filter_map(|(corners, [a, b, c])| {
            Some((corners, (b - a).cross(c - a).try_normalize()?))
        })
    }

    /// The corner positions of each triangle. Triangles with an index out of range are skipped.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        self.corners().map(|(_, positions)| positions)
    }

    /// The minimum and maximum of the bounding box. Both are zero for an empty mesh.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.vertices.iter().map(|vertex| (vertex.position, vertex.position));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    fn corners(&self) -> impl Iterator<Item = ([u32; 3], [Vec3; 3])> + '_ {
        let at = |index: u32| Some(self.vertices.get(index as usize)?.position);
        let (triangles, _) = self.indices.as_chunks();
        triangles.iter().filter_map(move |&[a, b, c]| Some(([a, b, c], [at(a)?, at(b)?, at(c)?])))
    }
}
