//! Makes a mesh's levels of detail, by vertex clustering.
//!
//! Edges are collapsed from the shortest up, as long as the cluster of vertices that they join
//! stays within a size. Each cluster then moves to the point that best fits its triangles' planes
//! (a quadric error metric), so large faces stay where they were and a bevel becomes a sharp edge.
//! The triangles that are left keep their normals, colours and texture coordinates. So a level
//! differs from the mesh only in features smaller than that size.

use fnv::FnvHashMap;
use glam::{DMat3, DVec3, Vec3};
use sightline_sim::scene::{Mesh, Vertex};

/// The sizes that are tried are the mesh's diagonal, halved from twice to this many times.
const MAX_HALVINGS: i32 = 10;
/// A level is kept only if it has at most this share of the triangles of the one before.
const MAX_TRIANGLE_SHARE: f64 = 0.75;
/// A cluster is no larger than this share of its part's thickness, so no rod or plate is flattened.
const MAX_THICKNESS_SHARE: f64 = 0.9;
/// The weight that draws a cluster to its centre, along any direction that its planes leave free.
const CENTERING_WEIGHT: f64 = 1e-3;

/// A simplified copy of a mesh.
pub(super) struct Simplified {
    pub(super) mesh: Mesh,
    /// The size of the largest feature that it lacks.
    pub(super) feature_size: f32,
}

/// For each vertex, the first one that has its position.
pub(super) fn weld(mesh: &Mesh) -> Vec<u32> {
    let mut firsts = FnvHashMap::default();
    let first_at = |(index, vertex): (u32, &Vertex)| {
        // Adding zero turns −0 into 0.
        let key = (vertex.position + Vec3::ZERO).to_array().map(f32::to_bits);
        *firsts.entry(key).or_insert(index)
    };
    (0..).zip(&mesh.vertices).map(first_at).collect()
}

/// The levels of `mesh`, from fine to coarse. There are none if it has no small features.
pub(super) fn levels_of(mesh: &Mesh) -> Vec<Simplified> {
    let mut clusters = Clusters::new(mesh);
    let (min, max) = mesh.bounds();
    let mut levels = Vec::<Simplified>::new();
    for halvings in (2..=MAX_HALVINGS).rev() {
        if !clusters.grow_to(f64::from(min.distance(max)) * 0.5_f64.powi(halvings)) {
            continue;
        }
        let finer = levels.last().map_or(mesh, |level| &level.mesh);
        let indices = clusters.remaining_indices();
        if indices.len() as f64 <= MAX_TRIANGLE_SHARE * finer.indices.len() as f64 {
            let feature_size = clusters.largest_size as f32;
            levels.push(Simplified { mesh: clusters.build_mesh(&indices), feature_size });
        }
    }
    levels
}

/// The bounds of some vertices, and the sum of their triangles' planes, weighted by area.
#[derive(Clone, Copy)]
struct Cluster {
    min: DVec3,
    max: DVec3,
    normal_products: DMat3,
    plane_offsets: DVec3,
    area: f64,
}

impl Cluster {
    fn at(point: DVec3) -> Self {
        let (normal_products, plane_offsets) = (DMat3::ZERO, DVec3::ZERO);
        Self { min: point, max: point, normal_products, plane_offsets, area: 0.0 }
    }

    /// Adds the plane through `point`. The length of `face` is its area.
    fn add_plane(&mut self, point: DVec3, face: DVec3) {
        let (normal, area) = (face.normalize_or_zero(), face.length());
        self.normal_products += DMat3::from_cols(face * normal.x, face * normal.y, face * normal.z);
        self.plane_offsets += face * normal.dot(point);
        self.area += area;
    }

    fn joined(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            normal_products: self.normal_products + other.normal_products,
            plane_offsets: self.plane_offsets + other.plane_offsets,
            area: self.area + other.area,
        }
    }

    /// The point within its bounds with the least squared distance to its planes.
    fn position(&self) -> Vec3 {
        let center = self.min.midpoint(self.max);
        let centering = DMat3::IDENTITY * (self.area * CENTERING_WEIGHT);
        let residual = self.plane_offsets - self.normal_products * center;
        let inverse = (self.normal_products + centering).inverse_or_zero();
        (center + inverse * residual).clamp(self.min, self.max).as_vec3()
    }
}

/// A mesh's vertices, as they are joined into clusters.
struct Clusters<'a> {
    mesh: &'a Mesh,
    sets: DisjointSets,
    /// Indexed by the root of a set.
    clusters: Vec<Cluster>,
    /// The edges that may yet collapse, shortest first, each with the limit on its cluster's size.
    edges: Vec<([u32; 2], f64)>,
    largest_size: f64,
}

impl<'a> Clusters<'a> {
    fn new(mesh: &'a Mesh) -> Self {
        let welded = weld(mesh);
        let point = |index: u32| mesh.vertices[index as usize].position.as_dvec3();
        let triangles: Vec<[u32; 3]> = (mesh.indices.as_chunks().0.iter())
            .map(|corners| corners.map(|index| welded[index as usize]))
            .collect();
        let mut parts = DisjointSets(welded.clone());
        for &[a, b, c] in &triangles {
            parts.join(a, b);
            parts.join(a, c);
        }

        let mut clusters: Vec<_> =
            mesh.vertices.iter().map(|it| Cluster::at(it.position.as_dvec3())).collect();
        let mut volumes_and_areas = vec![(0.0, 0.0); welded.len()];
        for corners in &triangles {
            let [a, b, c] = corners.map(point);
            let face = (b - a).cross(c - a) / 2.0;
            corners.iter().for_each(|&index| clusters[index as usize].add_plane(a, face));
            let part = parts.root(corners[0]);
            let (volume, area) = &mut volumes_and_areas[part as usize];
            *volume += (a - point(part)).dot(face) / 3.0;
            *area += face.length();
        }

        let with_limit = |ends: [u32; 2]| {
            let (volume, area): (f64, f64) = volumes_and_areas[parts.root(ends[0]) as usize];
            (ends, MAX_THICKNESS_SHARE * 2.0 * volume.abs() / area)
        };
        let length = |[a, b]: [u32; 2]| point(a).distance(point(b));
        let mut edges: Vec<_> = (triangles.iter())
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
            .map(with_limit)
            .filter(|&(ends, limit)| length(ends) < limit)
            .collect();
        edges.sort_by_cached_key(|&(ends, _)| (length(ends) as f32).to_bits());
        Self { mesh, sets: DisjointSets(welded), clusters, edges, largest_size: 0.0 }
    }

    /// Collapses every edge that leaves its cluster within `max_size`. Returns whether any did.
    fn grow_to(&mut self, max_size: f64) -> bool {
        let count = self.edges.len();
        self.edges.retain(|&(ends, limit)| {
            let [a, b] = ends.map(|index| self.sets.root(index));
            if a == b {
                return false;
            }
            let [first, second] = [a, b].map(|root| &self.clusters[root as usize]);
            let size = first.min.min(second.min).distance(first.max.max(second.max));
            if size > max_size.min(limit) {
                return true;
            }
            self.clusters[a as usize] = first.joined(*second);
            self.sets.join(a, b);
            self.largest_size = self.largest_size.max(size);
            false
        });
        self.edges.len() < count
    }

    /// The indices of the triangles whose corners are still in three clusters.
    fn remaining_indices(&mut self) -> Vec<u32> {
        let remains = |corners: &&[u32; 3]| {
            let [a, b, c] = corners.map(|index| self.sets.root(index));
            a != b && b != c && c != a
        };
        self.mesh.indices.as_chunks().0.iter().filter(remains).flatten().copied().collect()
    }

    fn build_mesh(&mut self, indices: &[u32]) -> Mesh {
        let mut vertices = Vec::new();
        let mut new_indices = vec![None; self.mesh.vertices.len()];
        let renumber = |&index: &u32| {
            *new_indices[index as usize].get_or_insert_with(|| {
                let mut vertex = self.mesh.vertices[index as usize];
                vertex.position = self.clusters[self.sets.root(index) as usize].position();
                vertices.push(vertex);
                vertices.len() as u32 - 1
            })
        };
        let indices = indices.iter().map(renumber).collect();
        Mesh { vertices, indices }
    }
}

/// Union-find, with path halving. It holds the parent of each element; a root is its own.
struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn root(&mut self, mut element: u32) -> u32 {
        while self.0[element as usize] != element {
            let grandparent = self.0[self.0[element as usize] as usize];
            self.0[element as usize] = grandparent;
            element = grandparent;
        }
        element
    }

    /// The root of `kept` becomes the root of both.
    fn join(&mut self, kept: u32, other: u32) {
        let [kept, other] = [kept, other].map(|element| self.root(element));
        self.0[other as usize] = kept;
    }
}
