//! Converts mesh primitives to indexed triangle lists.

use glam::{Vec2, Vec3};

use super::accessors::Accessors;
use super::error::{Notes, Result, check_limit, error_context, get_checked, refuse};
use super::hierarchy::Hierarchy;
use super::limits::{MAX_DEFORMED_VERTICES, MAX_NODES, MAX_TRIANGLES, MAX_VERTICES};
use super::materials::MaterialTable;
use super::schema::{Document, Node, Primitive};
use super::skins;
use crate::scene::{Color, MaterialId, Mesh, MeshId, Scene, Vertex};

/// The primitives of one glTF mesh.
pub(super) type Model = Vec<(MeshId, MaterialId)>;

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

/// The topology and declared size of a primitive that is made of triangles.
struct TriangleLayout {
    mode: Topology,
    positions: usize,
    vertices: u64,
    triangles: u64,
}

impl TriangleLayout {
    /// `None` for points and lines, and for a primitive with no positions.
    fn of(document: &Document, primitive: &Primitive) -> Result<Option<Self>> {
        let count = |index| {
            get_checked(&document.accessors, index, "accessor").map(|accessor| accessor.count)
        };
        for &index in primitive.attributes.values() {
            count(index)?;
        }
        let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(None) };
        let vertices = count(positions)?;
        let corners = count(primitive.indices.unwrap_or(positions))?;
        let (mode, triangles) = match primitive.mode.unwrap_or(4) {
            0..=3 => return Ok(None),
            4 => (Topology::List, corners / 3),
            5 => (Topology::Strip, corners.saturating_sub(2)),
            6 => (Topology::Fan, corners.saturating_sub(2)),
            other => refuse!("its mode {other} is not one of glTF's; export it again"),
        };
        Ok(Some(Self { mode, positions, vertices, triangles }))
    }
}

/// Checks the meshes and their instances against the limits, before any vertex is read.
pub(super) fn check_sizes(document: &Document, hierarchy: &Hierarchy) -> Result<()> {
    let mut vertices = 0;
    let mut deformed = 0_u64;
    let mut triangles = vec![0; document.meshes.len()];
    for (index, mesh) in document.meshes.iter().enumerate() {
        for primitive in &mesh.primitives {
            if let Some(layout) =
                TriangleLayout::of(document, primitive).map_err(error_context("mesh", index))?
            {
                let is_flat = !primitive.attributes.contains_key("NORMAL");
                let count = layout.vertices.max(if is_flat { 3 * layout.triangles } else { 0 });
                let skins = primitive.attributes.keys().filter(|it| it.starts_with("JOINTS_"));
                let copies = (skins.count() + primitive.targets.len()) as u64;
                vertices += count;
                deformed = deformed.saturating_add(count * copies);
                triangles[index] += layout.triangles;
            }
        }
    }
    check_limit(triangles.iter().sum(), MAX_TRIANGLES, "triangles")?;
    check_limit(vertices, MAX_VERTICES, "vertices")?;
    check_limit(deformed, MAX_DEFORMED_VERTICES, "skinned and morphed vertices")?;

    let mut placed_triangles = 0_u64;
    let mut placed_primitives = 0_u64;
    for &index in &hierarchy.scene {
        let node = &document.nodes[index];
        let copies = copy_count(document, node).map_err(error_context("node", index))?;
        let Some(mesh) = node.mesh else { continue };
        let primitives = document.meshes[mesh].primitives.len().max(1) as u64;
        placed_triangles = placed_triangles.saturating_add(copies * triangles[mesh]);
        placed_primitives = placed_primitives.saturating_add(copies * primitives);
    }
    check_limit(placed_triangles, MAX_TRIANGLES, "placed triangles")?;
    check_limit(placed_primitives, MAX_NODES, "placed primitives")
}

/// How many times a node places its mesh: once, unless it has `EXT_mesh_gpu_instancing`.
pub(super) fn copy_count(document: &Document, node: &Node) -> Result<u64> {
    let instancing = node.extensions.instancing.as_ref().filter(|_| node.mesh.is_some());
    match instancing.and_then(|it| it.attributes.values().next()) {
        Some(&index) => Ok(get_checked(&document.accessors, index, "accessor")?.count),
        None => Ok(1),
    }
}

pub(super) fn load(
    document: &Document,
    accessors: &Accessors<'_>,
    material_table: &MaterialTable,
    scene: &mut Scene,
    notes: &mut Notes,
) -> Result<Vec<Model>> {
    let mut part = |primitive: &Primitive| {
        let Some(layout) = TriangleLayout::of(document, primitive)? else {
            notes.add("points and lines are ignored: only triangles are drawn and collided with");
            return Ok(None);
        };
        let (material, uv_set) = material_table.get(primitive.material)?;
        let has_normal_map = scene.materials[material.index()].normal_texture.is_some();
        if has_normal_map && primitive.attributes.contains_key("TANGENT") {
            notes.add("`TANGENT` is ignored: tangents are computed from the texture coordinates");
        }
        let mut mesh = read(accessors, primitive, &layout, uv_set)?;
        let mut deformer = skins::read_deformer(accessors, primitive, mesh.vertices.len(), notes)?;
        // With no normals, the specification asks for flat shading.
        if !primitive.attributes.contains_key("NORMAL") {
            if let Some(deformer) = &mut deformer {
                let corners: Vec<u32> = mesh.faces().flat_map(|(corners, _)| corners).collect();
                *deformer = skins::reindexed(deformer, &corners);
            }
            mesh = mesh.faceted();
        }
        if mesh.indices.is_empty() {
            return Ok(None);
        }
        let id = scene.add_mesh(mesh);
        scene.deformers.extend(deformer.map(|deformer| (id, deformer)));
        Ok(Some((id, material)))
    };
    let models = document.meshes.iter().enumerate().map(|(index, mesh)| {
        let parts = mesh.primitives.iter().filter_map(|primitive| part(primitive).transpose());
        parts.collect::<Result<Model>>().map_err(error_context("mesh", index))
    });
    models.collect()
}

fn read(
    accessors: &Accessors<'_>,
    primitive: &Primitive,
    layout: &TriangleLayout,
    uv_set: u32,
) -> Result<Mesh> {
    let count = layout.vertices as usize;
    let positions = accessors.floats::<3>(layout.positions, 3, count)?;
    let mut vertices: Vec<Vertex> =
        positions.into_iter().map(|at| Vertex::new(at.into(), Vec3::ZERO)).collect();
    if let Some(index) = vertices.iter().position(|vertex| !vertex.position.is_finite()) {
        refuse!(
            "vertex {index} has a non-finite position (NaN or infinite); fix the mesh in the editor"
        );
    }

    let attribute = |name: &str| primitive.attributes.get(name).copied();
    if let Some(index) = attribute(&format!("TEXCOORD_{uv_set}")) {
        for (vertex, uv) in vertices.iter_mut().zip(accessors.floats::<2>(index, 2, count)?) {
            vertex.uv = Some(Vec2::from(uv)).filter(|uv| uv.is_finite()).unwrap_or_default();
        }
    }
    if let Some(index) = attribute("COLOR_0") {
        for (vertex, rgba) in vertices.iter_mut().zip(accessors.floats::<4>(index, 3, count)?) {
            let [r, g, b, a] =
                rgba.map(|value| if value.is_nan() { 1.0 } else { value.clamp(0.0, 1.0) });
            vertex.color = Color::rgb(r, g, b).with_alpha(a);
        }
    }

    let corners = match primitive.indices {
        Some(index) => accessors.indices(index)?,
        None => (0..count as u32).collect(),
    };
    if let Some(index) = corners.iter().find(|&&index| index as usize >= count) {
        refuse!(
            "vertex index {index} is out of range (the primitive has {count}); export it again"
        );
    }
    let mut mesh = Mesh { vertices, indices: triangle_list(corners, layout.mode) };
    let Some(index) = attribute("NORMAL") else { return Ok(mesh) };
    for (vertex, normal) in mesh.vertices.iter_mut().zip(accessors.floats::<3>(index, 3, count)?) {
        vertex.normal = Vec3::from(normal).normalize_or(Vec3::Y);
    }
    Ok(mesh)
}

fn triangle_list(mut corners: Vec<u32>, mode: Topology) -> Vec<u32> {
    let triples = corners.windows(3);
    match mode {
        Topology::List => {
            corners.truncate(corners.len() / 3 * 3);
            corners
        }
        // Every second triangle of a strip has reversed winding, so swap two of its corners.
        Topology::Strip => triples
            .enumerate()
            .flat_map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]])
            .collect(),
        Topology::Fan => triples.flat_map(|run| [run[1], run[2], corners[0]]).collect(),
    }
}
