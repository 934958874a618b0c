//! The tree of nodes, and the cameras that hang on it.

use std::ops::Range;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::error::{Result, at_most, item, refuse, within};
use super::limits::MAX_NODES;
use super::schema::{self, Document};

/// A node of the file, kept so that what hangs on it can be found and moved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Its name, or nothing.
    pub name: String,
    /// The index of the node that it hangs on.
    pub parent: Option<usize>,
    /// From its own space to its parent's.
    pub local: DAffine3,
    /// From its own space to the world's.
    pub world: DAffine3,
    /// Which of the level's instances are its own rigid mesh.
    pub instances: Range<usize>,
}

/// A camera placed in the file. It looks along its own −Z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The camera's name, or else its node's.
    pub name: String,
    /// The index of its node.
    pub node: usize,
    /// Where it is in the world.
    pub position: DVec3,
    /// How it is turned in the world.
    pub rotation: DQuat,
    /// How much it sees.
    pub projection: Projection,
    /// Width over height, where the file gives one.
    pub aspect: Option<f64>,
    /// The distance to its near plane.
    pub near_m: f64,
}

/// How much a [`Camera`] sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// A widening view.
    Perspective {
        /// The angle from the bottom edge to the top.
        vfov_deg: f64,
    },
    /// A parallel view.
    Orthographic {
        /// From the bottom edge to the top.
        height_m: f64,
    },
}

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// The nodes of the default scene, each after its parent.
    pub(super) scene: Vec<usize>,
}

impl Tree {
    pub(super) fn new(document: &Document) -> Result<Self> {
        at_most(document.nodes.len() as u64, MAX_NODES, "nodes")?;
        let mut nodes = Vec::with_capacity(document.nodes.len());
        for (index, node) in document.nodes.iter().enumerate() {
            check_indices(document, node).map_err(within("node", index))?;
            let local = local_transform(node);
            nodes.push(Node {
                name: node.name.clone().unwrap_or_default(),
                parent: None,
                local,
                world: local,
                instances: 0..0,
            });
        }
        for (index, node) in document.nodes.iter().enumerate() {
            for &child in &node.children {
                if let Some(other) = nodes[child].parent.replace(index) {
                    refuse!(
                        "node {child} is a child of both node {other} and node {index}, so the \
                         nodes form a cycle or a mesh, not a tree; export it again"
                    );
                }
            }
        }

        let roots: Vec<usize> =
            (0..nodes.len()).filter(|&index| nodes[index].parent.is_none()).collect();
        let mut reached = vec![false; nodes.len()];
        for index in descend(document, &roots) {
            reached[index] = true;
            if let Some(parent) = nodes[index].parent {
                nodes[index].world = nodes[parent].world * nodes[index].local;
            }
            if !nodes[index].world.is_finite() {
                refuse!("node {index}: its transform is non-finite; mend it in the editor");
            }
        }
        if let Some(index) = reached.iter().position(|reached| !reached) {
            refuse!(
                "node {index} is in or under a cycle of nodes that are each other's children; export it again"
            );
        }

        let scene = match document.scene.or((!document.scenes.is_empty()).then_some(0)) {
            Some(index) => &item(&document.scenes, index, "scene")?.nodes,
            None => &roots,
        };
        for &index in scene {
            item(&nodes, index, "the scene's node")?;
        }
        Ok(Self { scene: descend(document, scene), nodes })
    }

    pub(super) fn cameras(&self, document: &Document) -> Result<Vec<Camera>> {
        let placed =
            self.scene.iter().filter_map(|&node| Some((node, document.nodes[node].camera?)));
        let camera = |(node, index): (usize, usize)| {
            let camera = &document.cameras[index];
            let (projection, aspect, near_m) = match (&camera.perspective, &camera.orthographic) {
                (Some(lens), _) if lens.yfov > 0.0 && lens.yfov < std::f64::consts::PI => {
                    let projection = Projection::Perspective { vfov_deg: lens.yfov.to_degrees() };
                    (projection, lens.aspect_ratio, lens.znear)
                }
                (None, Some(lens)) if lens.ymag != 0.0 => {
                    let projection = Projection::Orthographic { height_m: 2.0 * lens.ymag.abs() };
                    (projection, Some((lens.xmag / lens.ymag).abs()), lens.znear)
                }
                _ => refuse!(
                    "camera {index} has no usable `yfov` or `ymag`; mend its lens in the editor"
                ),
            };
            let Node { name, world, .. } = &self.nodes[node];
            let name = camera.name.as_ref().unwrap_or(name).clone();
            let (position, rotation) = (world.translation, rotation_of(world));
            Ok(Camera { name, node, position, rotation, projection, aspect, near_m })
        };
        placed.map(camera).collect()
    }
}

/// The turn in a transform that may also scale, shear, mirror or flatten: it keeps −Z, then +Y.
pub(super) fn rotation_of(transform: &DAffine3) -> DQuat {
    let back = transform.matrix3.z_axis.normalize_or(DVec3::Z);
    let right = transform.matrix3.y_axis.cross(back).normalize_or(back.any_orthonormal_vector());
    DQuat::from_mat3(&glam::DMat3::from_cols(right, back.cross(right), back)).normalize()
}

fn check_indices(document: &Document, node: &schema::Node) -> Result<()> {
    node.children
        .iter()
        .try_for_each(|&child| item(&document.nodes, child, "child node").map(drop))?;
    node.mesh.map(|mesh| item(&document.meshes, mesh, "mesh")).transpose()?;
    node.skin.map(|skin| item(&document.skins, skin, "skin")).transpose()?;
    node.camera.map(|camera| item(&document.cameras, camera, "camera")).transpose()?;
    let lights = &document.extensions.punctual.lights;
    node.extensions.punctual.light.map(|light| item(lights, light, "light")).transpose()?;
    Ok(())
}

fn local_transform(node: &schema::Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    let [translation, rotation, scale] = rest_parts(node);
    DAffine3::from_scale_rotation_translation(
        scale.truncate(),
        unit(rotation),
        translation.truncate(),
    )
}

/// A node's translation, rotation and scale, as animation keys hold them.
pub(super) fn rest_parts(node: &schema::Node) -> [DVec4; 3] {
    let scale = node.scale.map_or(DVec3::ONE, DVec3::from);
    let rotation = node.rotation.map_or(DVec4::W, DVec4::from);
    [DVec3::from(node.translation).extend(1.0), rotation, scale.extend(1.0)]
}

pub(super) fn unit(rotation: DVec4) -> DQuat {
    rotation.try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

/// `roots` and all below them, each once and in the file's order. It does not recurse, since a
/// chain of nodes may be as long as the file.
fn descend(document: &Document, roots: &[usize]) -> Vec<usize> {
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
