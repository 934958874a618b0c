//! Primitives as triangle lists.

use glam::{Vec2, Vec3};

use super::accessors::Accessors;
use super::error::{Notes, Result, at_most, item, refuse, within};
use super::hierarchy::Tree;
use super::limits::{MAX_NODES, MAX_TRIANGLES, MAX_VERTICES};
use super::materials::Palette;
use super::schema::{Document, Primitive};
use crate::scene::{Color, MaterialId, Mesh, MeshId, Scene, Vertex};

/// The parts of one of the file's meshes.
pub(super) type Model = Vec<(MeshId, MaterialId)>;

#[derive(Clone, Copy)]
enum Mode {
    List,
    Strip,
    Fan,
}

/// A primitive that has a surface, and how large it says it is.
struct Surface {
    mode: Mode,
    positions: usize,
    vertices: u64,
    triangles: u64,
}

impl Surface {
    /// `None` for points and lines, and for a primitive with no positions.
    fn of(document: &Document, primitive: &Primitive) -> Result<Option<Self>> {
        let count =
            |index| item(&document.accessors, index, "accessor").map(|accessor| accessor.count);
        primitive.attributes.values().try_for_each(|&index| count(index).map(drop))?;
        let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(None) };
        let (vertices, corners) =
            (count(positions)?, count(primitive.indices.unwrap_or(positions))?);
        let (mode, triangles) = match primitive.mode.unwrap_or(4) {
            0..=3 => return Ok(None),
            4 => (Mode::List, corners / 3),
            5 => (Mode::Strip, corners.saturating_sub(2)),
            6 => (Mode::Fan, corners.saturating_sub(2)),
            other => refuse!("its mode {other} is not one of glTF's; export it again"),
        };
        Ok(Some(Self { mode, positions, vertices, triangles }))
    }
}

/// Holds the meshes, and the scene that places them, to the limits, before any is read.
pub(super) fn check_sizes(document: &Document, tree: &Tree) -> Result<()> {
    let mut vertices = 0;
    let mut triangles = vec![0; document.meshes.len()];
    for (index, mesh) in document.meshes.iter().enumerate() {
        for primitive in &mesh.primitives {
            if let Some(surface) =
                Surface::of(document, primitive).map_err(within("mesh", index))?
            {
                let is_flat = !primitive.attributes.contains_key("NORMAL");
                vertices += surface.vertices.max(if is_flat { 3 * surface.triangles } else { 0 });
                triangles[index] += surface.triangles;
            }
        }
    }
    at_most(triangles.iter().sum(), MAX_TRIANGLES, "triangles")?;
    at_most(vertices, MAX_VERTICES, "vertices")?;

    let placed = || tree.scene.iter().filter_map(|&node| document.nodes[node].mesh);
    at_most(placed().map(|mesh| triangles[mesh]).sum(), MAX_TRIANGLES, "placed triangles")?;
    let primitives = placed().map(|mesh| document.meshes[mesh].primitives.len() as u64);
    at_most(primitives.sum(), MAX_NODES, "placed primitives")
}

pub(super) fn load(
    document: &Document,
    accessors: &Accessors<'_>,
    palette: &Palette,
    scene: &mut Scene,
    notes: &mut Notes,
) -> Result<Vec<Model>> {
    let mut part = |primitive: &Primitive| {
        let Some(surface) = Surface::of(document, primitive)? else {
            notes.add(
                "points and lines are passed over: only triangles are drawn and collided with",
            );
            return Ok(None);
        };
        if !primitive.targets.is_empty() {
            notes.add("morph targets are passed over: meshes keep their base shape");
        }
        let (material, uv_set) = palette.get(primitive.material)?;
        let mesh = read(accessors, primitive, &surface, uv_set)?;
        Ok((!mesh.indices.is_empty()).then(|| (scene.add_mesh(mesh), material)))
    };
    let models = document.meshes.iter().enumerate().map(|(index, mesh)| {
        let parts = mesh.primitives.iter().filter_map(|primitive| part(primitive).transpose());
        parts.collect::<Result<Model>>().map_err(within("mesh", index))
    });
    models.collect()
}

fn read(
    accessors: &Accessors<'_>,
    primitive: &Primitive,
    surface: &Surface,
    uv_set: u32,
) -> Result<Mesh> {
    let count = surface.vertices as usize;
    let positions = accessors.floats::<3>(surface.positions, 3, count)?;
    let mut vertices: Vec<Vertex> =
        positions.into_iter().map(|at| Vertex::new(at.into(), Vec3::ZERO)).collect();
    if let Some(index) = vertices.iter().position(|vertex| !vertex.position.is_finite()) {
        refuse!(
            "vertex {index} has a non-finite position (NaN or infinite); mend the mesh in the editor"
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
    let mut mesh = Mesh { vertices, indices: triangle_list(corners, surface.mode) };

    // With no normals, the specification asks for flat shading.
    let Some(index) = attribute("NORMAL") else { return Ok(mesh.faceted()) };
    for (vertex, normal) in mesh.vertices.iter_mut().zip(accessors.floats::<3>(index, 3, count)?) {
        vertex.normal = Vec3::from(normal).normalize_or(Vec3::Y);
    }
    Ok(mesh)
}

fn triangle_list(mut corners: Vec<u32>, mode: Mode) -> Vec<u32> {
    let triples = corners.windows(3);
    match mode {
        Mode::List => {
            corners.truncate(corners.len() / 3 * 3);
            corners
        }
        // Every other triangle of a strip would face backwards.
        Mode::Strip => triples
            .enumerate()
            .flat_map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]])
            .collect(),
        Mode::Fan => triples.flat_map(|run| [run[1], run[2], corners[0]]).collect(),
    }
}
