//! The node hierarchy: validation, and local and world transforms.

use std::ops::Range;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::error::{Result, check_limit, error_context, get_checked, refuse};
use super::limits::MAX_NODES;
use super::schema::{self, Document};

/// A node of the file. Use it to find and animate the node's mesh, camera or children.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Its name, which may be empty.
    pub name: String,
    /// The index of its parent node.
    pub parent: Option<usize>,
    /// Its transform relative to its parent.
    pub local: DAffine3,
    /// Its transform relative to the world.
    pub world: DAffine3,
    /// The range of the scene's instances that draw its mesh.
    pub instances: Range<usize>,
    /// What an animation's keys replace parts of.
    pub(crate) rest: Trs,
    pub(crate) skin: Option<usize>,
    /// The name and the default weight of each morph target.
    pub(crate) morphs: Box<[(String, f32)]>,
}

/// A local transform, as animations key it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trs {
    pub(super) translation: DVec3,
    pub(super) rotation: DQuat,
    pub(super) scale: DVec3,
}

pub(super) struct Hierarchy {
    pub(super) nodes: Vec<Node>,
    /// The nodes of the default scene, each after its parent.
    pub(super) scene: Vec<usize>,
}

impl Hierarchy {
    pub(super) fn new(document: &Document) -> Result<Self> {
        check_limit(document.nodes.len() as u64, MAX_NODES, "nodes")?;
        let mut nodes = Vec::with_capacity(document.nodes.len());
        let mut morph_count = 0;
        for (index, node) in document.nodes.iter().enumerate() {
            check_indices(document, node).map_err(error_context("node", index))?;
            morph_count += node.mesh.map_or(0, |mesh| document.meshes[mesh].morph_count());
            check_limit(morph_count as u64, MAX_NODES, "morph targets")?;
            let local = local_transform(node);
            nodes.push(Node {
                name: node.name.clone().unwrap_or_default(),
                parent: None,
                local,
                world: local,
                instances: 0..0,
                rest: rest_trs(node),
                skin: node.skin,
                morphs: morphs(document, node),
            });
        }
        for (index, node) in document.nodes.iter().enumerate() {
            for &child in &node.children {
                if let Some(other) = nodes[child].parent.replace(index) {
                    refuse!(
                        "node {child} is a child of both node {other} and node {index}, so the \
                         nodes form a cycle or share a child, and are not a tree; export it again"
                    );
                }
            }
        }

        let roots: Vec<usize> =
            (0..nodes.len()).filter(|&index| nodes[index].parent.is_none()).collect();
        let mut reached = vec![false; nodes.len()];
        for index in depth_first_order(document, &roots) {
            reached[index] = true;
            if let Some(parent) = nodes[index].parent {
                nodes[index].world = nodes[parent].world * nodes[index].local;
            }
            if !nodes[index].world.is_finite() {
                refuse!("node {index}: its transform is non-finite; fix it in the editor");
            }
        }
        if let Some(index) = reached.iter().position(|reached| !reached) {
            refuse!(
                "node {index} is in or under a cycle of nodes that are each other's children; export it again"
            );
        }

        let scene = match document.scene.or((!document.scenes.is_empty()).then_some(0)) {
            Some(index) => &get_checked(&document.scenes, index, "scene")?.nodes,
            None => &roots,
        };
        for &index in scene {
            get_checked(&nodes, index, "the scene's node")?;
        }
        Ok(Self { scene: depth_first_order(document, scene), nodes })
    }
}

/// Extracts the rotation from a transform that may scale, shear, mirror or be singular. It keeps
/// the −Z axis exactly, and +Y as nearly as possible.
pub(super) fn rotation_of(transform: &DAffine3) -> DQuat {
    let back = transform.matrix3.z_axis.normalize_or(DVec3::Z);
    let right = transform.matrix3.y_axis.cross(back).normalize_or(back.any_orthonormal_vector());
    DQuat::from_mat3(&glam::DMat3::from_cols(right, back.cross(right), back)).normalize()
}

fn check_indices(document: &Document, node: &schema::Node) -> Result<()> {
    for &child in &node.children {
        get_checked(&document.nodes, child, "child node")?;
    }
    if let Some(mesh) = node.mesh {
        get_checked(&document.meshes, mesh, "mesh")?;
    }
    if let Some(skin) = node.skin {
        get_checked(&document.skins, skin, "skin")?;
    }
    if let Some(camera) = node.camera {
        get_checked(&document.cameras, camera, "camera")?;
    }
    if let Some(light) = node.extensions.punctual.light {
        get_checked(&document.extensions.punctual.lights, light, "light")?;
    }
    Ok(())
}

fn local_transform(node: &schema::Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    rest_trs(node).matrix()
}

fn rest_trs(node: &schema::Node) -> Trs {
    Trs {
        translation: node.translation.into(),
        rotation: normalized_quat(node.rotation.map_or(DVec4::W, DVec4::from)),
        scale: node.scale.map_or(DVec3::ONE, DVec3::from),
    }
}

/// The name and the default weight of each morph target of a node's mesh. A target with no name in
/// the mesh's `targetNames` is named by its index.
fn morphs(document: &Document, node: &schema::Node) -> Box<[(String, f32)]> {
    let Some(mesh) = node.mesh.map(|mesh| &document.meshes[mesh]) else { return Box::default() };
    let weights = if node.weights.is_empty() { &mesh.weights } else { &node.weights };
    let morph = |index: usize| {
        let name = mesh.extras["targetNames"][index].as_str();
        let name = name.map_or_else(|| index.to_string(), str::to_owned);
        (name, weights.get(index).copied().unwrap_or(0.0))
    };
    (0..mesh.morph_count()).map(morph).collect()
}

pub(super) fn normalized_quat(rotation: DVec4) -> DQuat {
    rotation.try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

/// `roots` and their descendants, once each, in depth-first order. It uses a stack and not
/// recursion, since a chain of nodes may be as long as the file.
fn depth_first_order(document: &Document, roots: &[usize]) -> Vec<usize> {
    let mut seen = vec![false; document.nodes.len()];
    let mut pending: Vec<usize> = roots.iter().rev().copied().collect();
    let mut order = Vec::new();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut seen[index], true) {
            order.push(index);
            pending.extend(document.nodes[index].children.iter().rev());
        }
    }
    order
}
